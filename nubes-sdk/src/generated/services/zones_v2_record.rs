// Written by `cargo xtask generate`. Do not edit.

//! The resource type `zones_v2_record`.

crate::model::declare::choice! {
    "The values of `record_type`." RecordType {
        "A" A = "A",
        "AAAA" Aaaa = "AAAA",
        "CNAME" Cname = "CNAME",
        "MX" Mx = "MX",
        "SRV" Srv = "SRV",
        "TXT" Txt = "TXT",
        "LUA" Lua = "LUA",
        "NS" Ns = "NS",
        "SSHFP" Sshfp = "SSHFP",
    }
}

crate::model::declare::record! {
    "record values; checked only while the operation runs"
    RecordInputEntry, RecordInputEntryBuilder<R0 = record>,
    secrets [];
    "`record`."
    record "record", set std::string::String => self::RecordInputEntryBuilder<crate::model::Given>, get &str;
}
crate::model::declare::nested!(RecordInputEntry, RecordInputEntryBuilder);

crate::model::declare::record! {
    "DNS zone: record"
    ZonesV2Record, ZonesV2RecordBuilder<R0 = zones_v2_id, R1 = record_name, R2 = record_input>,
    secrets [];
    "The instance, by UUID or name."
    zones_v2_id "zones_v2_id", set std::string::String => self::ZonesV2RecordBuilder<crate::model::Given, R1, R2>, get &str;
    "without the zone suffix"
    record_name "record_name", set std::string::String => self::ZonesV2RecordBuilder<R0, crate::model::Given, R2>, get &str;
    "`record_ttl`."
    record_ttl "record_ttl", set i64 => Self, get i64;
    "`record_type`."
    record_type "record_type", set self::RecordType => Self, get self::RecordType;
    "record values; checked only while the operation runs"
    record_input "record_input", set std::vec::Vec<self::RecordInputEntry> => self::ZonesV2RecordBuilder<R0, R1, crate::model::Given>, get std::vec::Vec<self::RecordInputEntry>;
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
crate::model::declare::resource!(ZonesV2Record, ZonesV2RecordBuilder, "zones_v2_record");
