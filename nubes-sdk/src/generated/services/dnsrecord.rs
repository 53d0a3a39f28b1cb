// Written by `cargo xtask generate`. Do not edit.

//! The resource type `dnsrecord`.

crate::model::declare::choice! {
    "The values of `record_type`." RecordType {
        "A" A = "A",
        "AAAA" Aaaa = "AAAA",
        "CNAME" Cname = "CNAME",
        "MX" Mx = "MX",
        "PTR" Ptr = "PTR",
        "SOA" Soa = "SOA",
        "SRV" Srv = "SRV",
        "TXT" Txt = "TXT",
        "LUA" Lua = "LUA",
        "NS" Ns = "NS",
        "SSHFP" Sshfp = "SSHFP",
    }
}

crate::model::declare::record! {
    "DNS record"
    Dnsrecord, DnsrecordBuilder<R0 = resource_name, R1 = zone_uid, R2 = record_type, R3 = record_name, R4 = record_input>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::DnsrecordBuilder<crate::model::Given, R1, R2, R3, R4>, get &str;
    "`zone_uid`."
    zone_uid "zone_uid", set std::string::String => self::DnsrecordBuilder<R0, crate::model::Given, R2, R3, R4>, get &str;
    "`record_type`."
    record_type "record_type", set self::RecordType => self::DnsrecordBuilder<R0, R1, crate::model::Given, R3, R4>, get self::RecordType;
    "without the zone suffix"
    record_name "record_name", set std::string::String => self::DnsrecordBuilder<R0, R1, R2, crate::model::Given, R4>, get &str;
    "record value; format follows recordType"
    record_input "record_input", set std::string::String => self::DnsrecordBuilder<R0, R1, R2, R3, crate::model::Given>, get &str;
    "`record_ttl`."
    record_ttl "record_ttl", set i64 => Self, get i64;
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
    "The record's full name."
    fqdn "fqdn", get &str;
    "The IPv4 addresses of the zone's name servers."
    name_servers "name_servers", get std::vec::Vec<std::string::String>;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Dnsrecord, DnsrecordBuilder, "dnsrecord");
