// Written by `cargo xtask generate`. Do not edit.

//! The resource type `k8s_sthutrval_cluster`.

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<R0 = vdc_uid, R1 = nsxt_uid>,
    secrets [];
    "`vdc_uid`."
    vdc_uid "vdc_uid", set std::string::String => self::StartupConfigurationBuilder<crate::model::Given, R1>, get &str;
    "`nsxt_uid`."
    nsxt_uid "nsxt_uid", set std::string::String => self::StartupConfigurationBuilder<R0, crate::model::Given>, get &str;
    "`cluster_name`."
    cluster_name "cluster_name", set std::string::String => Self, get &str;
    "ships to Loki; portal logs need it"
    ex_logging "ex_logging", set bool => Self, get bool;
    "ships to VictoriaMetrics; portal metrics need it"
    ex_monitoring "ex_monitoring", set bool => Self, get bool;
    "`ex_local_csi`."
    ex_local_csi "ex_local_csi", set bool => Self, get bool;
    "`ex_vip`."
    ex_vip "ex_vip", set bool => Self, get bool;
    "`ex_update`."
    ex_update "ex_update", set bool => Self, get bool;
    "`ex_ingress`."
    ex_ingress "ex_ingress", set bool => Self, get bool;
    "`ex_named_csi`."
    ex_named_csi "ex_named_csi", set bool => Self, get bool;
}
crate::model::declare::nested!(StartupConfiguration, StartupConfigurationBuilder);

crate::model::declare::record! {
    "`ControlPlaneConfiguration`."
    ControlPlaneConfiguration, ControlPlaneConfigurationBuilder<R0 = sizing_policy>,
    secrets [];
    "choices come from the vDC"
    sizing_policy "sizing_policy", set std::string::String => self::ControlPlaneConfigurationBuilder<crate::model::Given>, get &str;
    "GB, on the first storage policy of the vDC"
    sizing_disk "sizing_disk", set i64 => Self, get i64;
    "`count`."
    count "count", set i64 => Self, get i64;
}
crate::model::declare::nested!(ControlPlaneConfiguration, ControlPlaneConfigurationBuilder);

crate::model::declare::record! {
    "`WorkerConfigurationEntry`."
    WorkerConfigurationEntry, WorkerConfigurationEntryBuilder<R0 = sizing_policy>,
    secrets [];
    "unique per cluster"
    group_name "groupName", set std::string::String => Self, get &str;
    "choices come from the vDC"
    sizing_policy "sizingPolicy", set std::string::String => self::WorkerConfigurationEntryBuilder<crate::model::Given>, get &str;
    "GB, on the first storage policy of the vDC"
    sizing_disk "sizingDisk", set i64 => Self, get i64;
    "`count`."
    count "count", set i64 => Self, get i64;
    "true overrides count"
    autoscale "autoscale", set bool => Self, get bool;
    "used with autoscale; at least 1"
    autoscale_min "autoscaleMin", set i64 => Self, get i64;
    "used with autoscale; at least autoscaleMin"
    autoscale_max "autoscaleMax", set i64 => Self, get i64;
    "true lets portal services run on this group"
    label_deck "labelDeck", set bool => Self, get bool;
}
crate::model::declare::nested!(WorkerConfigurationEntry, WorkerConfigurationEntryBuilder);

crate::model::declare::record! {
    "`AccessConfiguration`."
    AccessConfiguration, AccessConfigurationBuilder<>,
    secrets [];
    "public Kubernetes API address; always true"
    need_external_address_api "need_external_address_api", set bool => Self, get bool;
    "JSON array of addresses; empty allows everyone"
    access_ip_list_api "access_ip_list_api", set crate::value::Value => Self, get crate::value::Value;
    "`need_external_address_ingress`."
    need_external_address_ingress "need_external_address_ingress", set bool => Self, get bool;
    "JSON array of addresses; empty allows everyone"
    access_ip_list_ingress "access_ip_list_ingress", set crate::value::Value => Self, get crate::value::Value;
}
crate::model::declare::nested!(AccessConfiguration, AccessConfigurationBuilder);

crate::model::declare::choice! {
    "The values of `app_version`." AppVersion {
        "2.14.0" V2_14_0 = "2.14.0",
        "2.13.1" V2_13_1 = "2.13.1",
        "2.12.1" V2_12_1 = "2.12.1",
        "2.11.0" V2_11_0 = "2.11.0",
    }
}

crate::model::declare::record! {
    "`ClusterConfiguration`."
    ClusterConfiguration, ClusterConfigurationBuilder<>,
    secrets [];
    "`app_version`."
    app_version "app_version", set self::AppVersion => Self, get self::AppVersion;
}
crate::model::declare::nested!(ClusterConfiguration, ClusterConfigurationBuilder);

crate::model::declare::record! {
    "Shturval Kubernetes cluster"
    K8sSthutrvalCluster, K8sSthutrvalClusterBuilder<R0 = resource_name, R1 = startup_configuration, R2 = control_plane_configuration, R3 = worker_configuration>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::K8sSthutrvalClusterBuilder<crate::model::Given, R1, R2, R3>, get &str;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => self::K8sSthutrvalClusterBuilder<R0, crate::model::Given, R2, R3>, get self::StartupConfiguration;
    "`control_plane_configuration`."
    control_plane_configuration "control_plane_configuration", set self::ControlPlaneConfiguration => self::K8sSthutrvalClusterBuilder<R0, R1, crate::model::Given, R3>, get self::ControlPlaneConfiguration;
    "`worker_configuration`."
    worker_configuration "worker_configuration", set std::vec::Vec<self::WorkerConfigurationEntry> => self::K8sSthutrvalClusterBuilder<R0, R1, R2, crate::model::Given>, get std::vec::Vec<self::WorkerConfigurationEntry>;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => Self, get self::AccessConfiguration;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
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
    "The external address of the Kubernetes API, as the platform spells it."
    api_address "api_address", get &str;
    "The external address of its ingress, as the platform spells it."
    ingress_address "ingress_address", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(K8sSthutrvalCluster, K8sSthutrvalClusterBuilder, "k8s_sthutrval_cluster");
