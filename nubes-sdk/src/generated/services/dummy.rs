// Written by `cargo xtask generate`. Do not edit.

//! The resource type `dummy`.

crate::model::declare::record! {
    "`MapExample`."
    MapExample, MapExampleBuilder<>,
    secrets ["secret"];
    "`subparam1`."
    subparam1 "subparam1", set std::string::String => Self, get &str;
    "`subparam2`."
    subparam2 "subparam2", set std::string::String => Self, get &str;
    "write-only; reads back masked"
    secret_ "secret", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(MapExample, MapExampleBuilder);

crate::model::declare::choice! {
    "The values of `param2`." Param2 {
        "1" V1 = "1",
        "2" V2 = "2",
        "3" V3 = "3",
    }
}

crate::model::declare::choice! {
    "The values of `min_str1`." MinStr1 {
        "abracadabra" Abracadabra = "abracadabra",
    }
}

crate::model::declare::record! {
    "`MapFixed`."
    MapFixed, MapFixedBuilder<>,
    secrets ["param1"];
    "`param1`."
    param1 "param1", set i64 => Self, get i64;
    "intended choices are 1, 2, 3"
    param2 "param2", set self::Param2 => Self, get self::Param2;
    "`param3`."
    param3 "param3", set i64 => Self, get i64;
    "`bol1`."
    bol1 "bol1", set bool => Self, get bool;
    "minimum length 10"
    min_str1 "min_str1", set self::MinStr1 => Self, get self::MinStr1;
}
crate::model::declare::nested!(MapFixed, MapFixedBuilder);

crate::model::declare::choice! {
    "The values of `param2`." Param2_ {
        "1" V1 = "1",
        "2" V2 = "2",
        "3" V3 = "3",
    }
}

crate::model::declare::choice! {
    "The values of `min_str1`." MinStr1_ {
        "abracadabra" Abracadabra = "abracadabra",
    }
}

crate::model::declare::record! {
    "`ArrayMapFixedExampleEntry`."
    ArrayMapFixedExampleEntry, ArrayMapFixedExampleEntryBuilder<R0 = param1, R1 = param2, R2 = bol1, R3 = min_str1>,
    secrets ["param1"];
    "`param1`."
    param1 "param1", set i64 => self::ArrayMapFixedExampleEntryBuilder<crate::model::Given, R1, R2, R3>, get i64;
    "`param2`."
    param2 "param2", set self::Param2_ => self::ArrayMapFixedExampleEntryBuilder<R0, crate::model::Given, R2, R3>, get self::Param2_;
    "`param3`."
    param3 "param3", set i64 => Self, get i64;
    "`bol1`."
    bol1 "bol1", set bool => self::ArrayMapFixedExampleEntryBuilder<R0, R1, crate::model::Given, R3>, get bool;
    "minimum length 10"
    min_str1 "minStr1", set self::MinStr1_ => self::ArrayMapFixedExampleEntryBuilder<R0, R1, R2, crate::model::Given>, get self::MinStr1_;
}
crate::model::declare::nested!(ArrayMapFixedExampleEntry, ArrayMapFixedExampleEntryBuilder);

crate::model::declare::record! {
    "Dummy test service"
    Dummy, DummyBuilder<R0 = resource_name, R1 = resource_realm, R2 = arr>,
    secrets ["bodymessage", "map_example", "map_fixed", "array_map_fixed_example", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::DummyBuilder<crate::model::Given, R1, R2>, get &str;
    "artificial job delay, milliseconds"
    duration_ms "duration_ms", set i64 => Self, get i64;
    "job fails and the operation stays PENDING forever"
    fail_at_start "fail_at_start", set bool => Self, get bool;
    "job aborts midway; no state is saved"
    fail_in_progress "fail_in_progress", set bool => Self, get bool;
    "failInProgress stage: 1 prepare, 2 data fill, 3 after Vault write"
    where_fail "where_fail", set i64 => Self, get i64;
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => self::DummyBuilder<R0, crate::model::Given, R2>, get &str;
    "stored in Vault"
    bodymessage "bodymessage", set std::string::String => Self, get &str;
    "`map_example`."
    map_example "map_example", set self::MapExample => Self, get self::MapExample;
    "any valid JSON"
    json_example "json_example", set crate::value::Value => Self, get crate::value::Value;
    "`nested_ref_example`."
    nested_ref_example "nested_ref_example", set std::string::String => Self, get &str;
    "`map_fixed`."
    map_fixed "map_fixed", set self::MapFixed => Self, get self::MapFixed;
    "`array_map_fixed_example`."
    array_map_fixed_example "array_map_fixed_example", set std::vec::Vec<self::ArrayMapFixedExampleEntry> => Self, get std::vec::Vec<self::ArrayMapFixedExampleEntry>;
    "`arr`."
    arr "arr", set crate::value::Value => self::DummyBuilder<R0, R1, crate::model::Given>, get crate::value::Value;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "On destroy, suspend it. If false it is left running and only forgotten."
    suspend_on_destroy "suspend_on_destroy", set bool => Self;
    "When it is deleted, also erase the data and the instances inside it."
    delete_contents "delete_contents", set bool => Self;
    "The wanted power state. If it is not set, the state is left alone."
    suspended "suspended", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Dummy, DummyBuilder, "dummy");
