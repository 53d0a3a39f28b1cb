// Written by `cargo xtask generate`. Do not edit.

//! A struct for each modifier.
//!
//! Its builder, nested structs and enums are in the module of the same name.

pub mod vc_nsxt_alb;
pub use self::vc_nsxt_alb::VcNsxtAlb;

pub mod vc_nsxt_routed_net;
pub use self::vc_nsxt_routed_net::VcNsxtRoutedNet;

pub mod vc_nsxt_snat;
pub use self::vc_nsxt_snat::VcNsxtSnat;

pub mod vc_org_ip_allocation;
pub use self::vc_org_ip_allocation::VcOrgIpAllocation;
