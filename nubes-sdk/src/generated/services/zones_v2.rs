// Written by `cargo xtask generate`. Do not edit.

//! The resource type `zones_v2`.

crate::model::declare::choice! {
    "The values of `zone_kind`." ZoneKind {
        "NATIVE" Native = "NATIVE",
        "SLAVE" Slave = "SLAVE",
    }
}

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
        "CAA" Caa = "CAA",
    }
}

crate::model::declare::record! {
    "complete desired content of the zone"
    RecordsEntry, RecordsEntryBuilder<R0 = record_name, R1 = record_input>,
    secrets [];
    "`record_type`."
    record_type "recordType", set self::RecordType => Self, get self::RecordType;
    "without the zone suffix"
    record_name "recordName", set std::string::String => self::RecordsEntryBuilder<crate::model::Given, R1>, get &str;
    "record value; checked only while the operation runs"
    record_input "recordInput", set std::string::String => self::RecordsEntryBuilder<R0, crate::model::Given>, get &str;
    "`record_ttl`."
    record_ttl "recordTTL", set i64 => Self, get i64;
}
crate::model::declare::nested!(RecordsEntry, RecordsEntryBuilder);

crate::model::declare::record! {
    "DNS zone"
    ZonesV2, ZonesV2Builder<R0 = resource_name, R1 = zone_name>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::ZonesV2Builder<crate::model::Given, R1>, get &str;
    "`zone_name`."
    zone_name "zone_name", set std::string::String => self::ZonesV2Builder<R0, crate::model::Given>, get &str;
    "NATIVE: primary here; SLAVE: mirrors an outside server"
    zone_kind "zone_kind", set self::ZoneKind => Self, get self::ZoneKind;
    "space-separated primary server IPs; for SLAVE zones"
    zone_masters_for_slave "zone_masters_for_slave", set std::string::String => Self, get &str;
    "SOA refresh interval"
    zone_refresh "zone_refresh", set i64 => Self, get i64;
    "SOA retry interval"
    zone_retry "zone_retry", set i64 => Self, get i64;
    "SOA expire time"
    zone_expire "zone_expire", set i64 => Self, get i64;
    "`zone_ttl`."
    zone_ttl "zone_ttl", set i64 => Self, get i64;
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => Self, get &str;
    "complete desired content of the zone"
    records "records", set std::vec::Vec<self::RecordsEntry> => Self, get std::vec::Vec<self::RecordsEntry>;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "When it is deleted, also erase the data and the instances inside it."
    delete_contents "delete_contents", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The IPv4 addresses of the zone's name servers."
    name_servers "name_servers", get std::vec::Vec<std::string::String>;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(ZonesV2, ZonesV2Builder, "zones_v2");
