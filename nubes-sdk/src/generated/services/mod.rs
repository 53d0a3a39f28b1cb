// Written by `cargo xtask generate`. Do not edit.

//! A struct for each service and each sub-resource.
//!
//! Its builder, nested structs and enums are in the module of the same name.

pub mod akhq;
pub use self::akhq::Akhq;

pub mod clickhouse;
pub use self::clickhouse::Clickhouse;

pub mod clickhouse_database;
pub use self::clickhouse_database::ClickhouseDatabase;

pub mod clickhouse_user;
pub use self::clickhouse_user::ClickhouseUser;

pub mod dnsrecord;
pub use self::dnsrecord::Dnsrecord;

pub mod dummy;
pub use self::dummy::Dummy;

pub mod flask;
pub use self::flask::Flask;

pub mod gitea;
pub use self::gitea::Gitea;

pub mod harbor;
pub use self::harbor::Harbor;

pub mod http;
pub use self::http::Http;

pub mod k8s_openbao;
pub use self::k8s_openbao::K8sOpenbao;

pub mod k8s_openbao_kv;
pub use self::k8s_openbao_kv::K8sOpenbaoKv;

pub mod k8s_openbao_policy;
pub use self::k8s_openbao_policy::K8sOpenbaoPolicy;

pub mod k8s_openbao_secrets;
pub use self::k8s_openbao_secrets::K8sOpenbaoSecrets;

pub mod k8s_sthutrval_cluster;
pub use self::k8s_sthutrval_cluster::K8sSthutrvalCluster;

pub mod k8s_sthutrval_cluster_user;
pub use self::k8s_sthutrval_cluster_user::K8sSthutrvalClusterUser;

pub mod k8s_velero;
pub use self::k8s_velero::K8sVelero;

pub mod kafka;
pub use self::kafka::Kafka;

pub mod kafka_topic;
pub use self::kafka_topic::KafkaTopic;

pub mod kafka_user;
pub use self::kafka_user::KafkaUser;

pub mod llm_ai;
pub use self::llm_ai::LlmAi;

pub mod llm_ai_secrets;
pub use self::llm_ai_secrets::LlmAiSecrets;

pub mod llm_ai_team;
pub use self::llm_ai_team::LlmAiTeam;

pub mod lucee;
pub use self::lucee::Lucee;

pub mod mariadb;
pub use self::mariadb::Mariadb;

pub mod mariadb_database;
pub use self::mariadb_database::MariadbDatabase;

pub mod mariadb_user;
pub use self::mariadb_user::MariadbUser;

pub mod mongodb;
pub use self::mongodb::Mongodb;

pub mod mongodb_backup;
pub use self::mongodb_backup::MongodbBackup;

pub mod mongodb_user;
pub use self::mongodb_user::MongodbUser;

pub mod nextcloud;
pub use self::nextcloud::Nextcloud;

pub mod nextcloud_backup;
pub use self::nextcloud_backup::NextcloudBackup;

pub mod nodejs;
pub use self::nodejs::Nodejs;

pub mod pgadmin;
pub use self::pgadmin::Pgadmin;

pub mod postgres;
pub use self::postgres::Postgres;

pub mod postgres_backup;
pub use self::postgres_backup::PostgresBackup;

pub mod postgres_database;
pub use self::postgres_database::PostgresDatabase;

pub mod postgres_user;
pub use self::postgres_user::PostgresUser;

pub mod rabbitmq;
pub use self::rabbitmq::Rabbitmq;

pub mod redis;
pub use self::redis::Redis;

pub mod s3;
pub use self::s3::S3;

pub mod s3_sub_user;
pub use self::s3_sub_user::S3SubUser;

pub mod s3bucket;
pub use self::s3bucket::S3bucket;

pub mod superset;
pub use self::superset::Superset;

pub mod template;
pub use self::template::Template;

pub mod valo_tenant;
pub use self::valo_tenant::ValoTenant;

pub mod vapp;
pub use self::vapp::Vapp;

pub mod vc_mgmt_sthutrval_cluster;
pub use self::vc_mgmt_sthutrval_cluster::VcMgmtSthutrvalCluster;

pub mod vc_nsxt;
pub use self::vc_nsxt::VcNsxt;

pub mod vc_org;
pub use self::vc_org::VcOrg;

pub mod vc_org_user;
pub use self::vc_org_user::VcOrgUser;

pub mod vc_vdc;
pub use self::vc_vdc::VcVdc;

pub mod vc_vdc_group;
pub use self::vc_vdc_group::VcVdcGroup;

pub mod vc_vdc_group_vdc;
pub use self::vc_vdc_group_vdc::VcVdcGroupVdc;

pub mod vc_vm_v3;
pub use self::vc_vm_v3::VcVmV3;

pub mod vcexternalip;
pub use self::vcexternalip::Vcexternalip;

pub mod zones_v2;
pub use self::zones_v2::ZonesV2;

pub mod zones_v2_record;
pub use self::zones_v2_record::ZonesV2Record;
