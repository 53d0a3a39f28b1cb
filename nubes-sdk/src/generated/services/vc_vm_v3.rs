// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_vm_v3`.

crate::model::declare::choice! {
    "The values of `type`." Type {
        "tcp" Tcp = "tcp",
        "udp" Udp = "udp",
        "all" All = "all",
    }
}

crate::model::declare::record! {
    "externally open ports; platform adds 22/tcp and 10050/tcp"
    AccessPortListEntry, AccessPortListEntryBuilder<>,
    secrets [];
    "`port`."
    port "port", set std::string::String => Self, get &str;
    "protocol; all is tcp plus udp"
    type_ "type", set self::Type => Self, get self::Type;
}
crate::model::declare::nested!(AccessPortListEntry, AccessPortListEntryBuilder);

crate::model::declare::record! {
    "Virtual machine"
    VcVmV3, VcVmV3Builder<R0 = resource_name, R1 = vapp_uid, R2 = ip_space_name, R3 = image_vm, R4 = user_public_key, R5 = access_port_list>,
    secrets ["cloud_init", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::VcVmV3Builder<crate::model::Given, R1, R2, R3, R4, R5>, get &str;
    "`vapp_uid`."
    vapp_uid "vapp_uid", set std::string::String => self::VcVmV3Builder<R0, crate::model::Given, R2, R3, R4, R5>, get &str;
    "must be unique"
    vm_name "vm_name", set std::string::String => Self, get &str;
    "core count"
    vm_cpu "vm_cpu", set i64 => Self, get i64;
    "GB"
    vm_ram "vm_ram", set i64 => Self, get i64;
    "extra disk, GB, up to 2048; the image fixes the system disk"
    vm_disk "vm_disk", set i64 => Self, get i64;
    "IP space of the external address, or no-needed for none"
    ip_space_name "ip_space_name", set std::string::String => self::VcVmV3Builder<R0, R1, crate::model::Given, R3, R4, R5>, get &str;
    "allowed IPv4 sources or CIDRs; needs external IP; unset admits everyone"
    access_ip_list "access_ip_list", set crate::value::Value => Self, get crate::value::Value;
    "OS image, e.g. Ubuntu_22-20G, Debian_13-20G, RockyLinux_9-16G-cloudinit"
    image_vm "image_vm", set std::string::String => self::VcVmV3Builder<R0, R1, R2, crate::model::Given, R4, R5>, get &str;
    "cloud-config text; 5 minute limit, no file writing"
    cloud_init "cloud_init", set std::string::String => Self, get &str;
    "SSH user name"
    user_login "user_login", set std::string::String => Self, get &str;
    "OpenSSH format"
    user_public_key "user_public_key", set std::string::String => self::VcVmV3Builder<R0, R1, R2, R3, crate::model::Given, R5>, get &str;
    "externally open ports; platform adds 22/tcp and 10050/tcp"
    access_port_list "access_port_list", set std::vec::Vec<self::AccessPortListEntry> => self::VcVmV3Builder<R0, R1, R2, R3, R4, crate::model::Given>, get std::vec::Vec<self::AccessPortListEntry>;
    "true: own external IP; false: the shared SNAT"
    same_snat "same_snat", set bool => Self, get bool;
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
    "Its own external address. Null if it has none, or reports several."
    external_ip "external_ip", get &str;
    "Its address in the Edge's network. Null if it reports several private addresses."
    internal_ip "internal_ip", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(VcVmV3, VcVmV3Builder, "vc_vm_v3");
