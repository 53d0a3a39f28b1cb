// Written by `cargo xtask generate`. Do not edit.

//! The resource type `kafka_topic`.

crate::model::declare::record! {
    "Apache Kafka cluster: topic"
    KafkaTopic, KafkaTopicBuilder<R0 = kafka_id, R1 = name_topic, R2 = partitions, R3 = replicas>,
    secrets [];
    "The instance, by UUID or name."
    kafka_id "kafka_id", set std::string::String => self::KafkaTopicBuilder<crate::model::Given, R1, R2, R3>, get &str;
    "unique per cluster"
    name_topic "name_topic", set std::string::String => self::KafkaTopicBuilder<R0, crate::model::Given, R2, R3>, get &str;
    "cannot shrink"
    partitions "partitions", set i64 => self::KafkaTopicBuilder<R0, R1, crate::model::Given, R3>, get i64;
    "at most the broker count"
    replicas "replicas", set i64 => self::KafkaTopicBuilder<R0, R1, R2, crate::model::Given>, get i64;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "Let a destroy succeed when the platform answers that it does not exist."
    skip_missing_on_delete "skip_missing_on_delete", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "Whether the parent's state has shown it. If not, drift cannot be seen."
    listed "listed", get bool;
}
crate::model::declare::resource!(KafkaTopic, KafkaTopicBuilder, "kafka_topic");
