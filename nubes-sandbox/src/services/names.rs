//! The catalog's names of the services that several rules mention.

pub const ORGANIZATION: &str = "vc_org";
pub const VDC: &str = "vc_vdc";
pub const VDC_GROUP: &str = "vc_vdc_group";
pub const EDGE: &str = "vc_nsxt";
pub const VAPP: &str = "vapp";
pub const VM: &str = "vc_vm_v3";
pub const CLUSTER: &str = "k8s_sthutrval_cluster";
pub const EXTERNAL_ADDRESS: &str = "vcexternalip";
pub const ZONE: &str = "zones_v2";
pub const LLM: &str = "llm_ai";
