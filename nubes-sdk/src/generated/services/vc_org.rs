// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_org`.

crate::model::declare::choice! {
    "The values of `organization_type`." OrganizationType {
        "iaas" Iaas = "iaas",
        "saas" Saas = "saas",
    }
}

crate::model::declare::record! {
    "`VIpConfigureEntry`."
    VIpConfigureEntry, VIpConfigureEntryBuilder<R0 = name, R1 = count>,
    secrets [];
    "IP space name"
    name "name", set std::string::String => self::VIpConfigureEntryBuilder<crate::model::Given, R1>, get &str;
    "number of external addresses"
    count "count", set i64 => self::VIpConfigureEntryBuilder<R0, crate::model::Given>, get i64;
}
crate::model::declare::nested!(VIpConfigureEntry, VIpConfigureEntryBuilder);

crate::model::declare::record! {
    "Cloud Director organization"
    VcOrg, VcOrgBuilder<R0 = resource_name>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::VcOrgBuilder<crate::model::Given>, get &str;
    "hosting cloud; choices depend on installation and account"
    resource_realm "resource_realm", set std::string::String => Self, get &str;
    "iaas: direct tenant access; saas: run by Nubes, no access"
    organization_type "organization_type", set self::OrganizationType => Self, get self::OrganizationType;
    "`v_ip_configure`."
    v_ip_configure "v_ip_configure", set std::vec::Vec<self::VIpConfigureEntry> => Self, get std::vec::Vec<self::VIpConfigureEntry>;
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
crate::model::declare::resource!(VcOrg, VcOrgBuilder, "vc_org");
