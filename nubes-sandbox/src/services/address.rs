//! Which instances take an external address.

use super::names::{CLUSTER, VM};
use crate::model::params::text_of;
use crate::model::record::Record;

/// The IP space that the parameter `code` takes an address from, if it takes one.
pub fn ip_space<'a>(record: &'a Record, code: &str) -> Option<&'a str> {
    Some(record.text(code)).filter(|space| !matches!(*space, "" | "no-needed"))
}

/// Whether it has an external address of its own. An Edge's SNAT is none.
pub fn is_exposed(record: &Record) -> bool {
    let takes = |code| ip_space(record, code).is_some();
    match record.service.as_str() {
        CLUSTER => true,
        VM => takes("ipSpaceName"),
        _ => {
            takes("masterIpSpace")
                || takes("slaveIpSpace")
                || text_of(record.member("accessConfiguration", "allocationExternal")) == "true"
        }
    }
}
