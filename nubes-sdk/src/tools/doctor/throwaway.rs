//! The instance that a trial with writes makes, changes and deletes.

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::client::Api;
use crate::contract::{Catalog, ServiceSpec};
use crate::resource::observe::{check_alive, check_service, scan};
use crate::{Error, ErrorKind, InstanceUid, Result};

/// What a trial will make. `Display` tells a user, who should agree first.
#[derive(Debug)]
pub struct Throwaway {
    pub(super) name: String,
    pub(super) service: Arc<ServiceSpec>,
    /// The values of its create and of its modify, by code.
    pub(super) create: Value,
    pub(super) modify: Value,
    /// A parameter of the modify that takes any text.
    pub(super) text_param: &'static str,
    /// What only the test service offers.
    pub(super) extras: Option<Extras>,
    what: String,
}

#[derive(Debug)]
pub(super) struct Extras {
    /// The flag that makes a job fail.
    pub failure_flag: &'static str,
    /// An array, and an item that it takes.
    pub array: (&'static str, &'static str),
    /// An optional parameter that the create sets and the modify omits.
    pub omitted: &'static str,
}

impl Throwaway {
    /// An instance of the platform's test service, in `realm` or else the first that is on offer.
    ///
    /// # Errors
    /// The failure of the read of realms, unless the platform merely lacks that call.
    pub async fn dummy(api: &dyn Api, catalog: &Catalog, realm: Option<String>) -> Result<Self> {
        let (name, service) = (new_name(), service(catalog, "dummy")?);
        let realm = match realm {
            Some(realm) => realm,
            None => match api.realms(service.service_id).await {
                Err(error) if !error.may_refuse_request() => return Err(error),
                offered => (offered.into_iter().flatten().next()).unwrap_or("test".to_owned()),
            },
        };
        Ok(Self {
            what: format!(
                "It makes {name}, an instance of the test service `dummy` in the\nrealm {realm:?}. \
                 One create is made to fail; then it runs create, modify,\nsuspend, resume and \
                 delete. If the platform clears an empty instance, or takes\nno second create on \
                 one, another takes its place."
            ),
            name,
            service,
            create: json!({"resourceRealm": realm, "arr": ["test"], "jsonExample": {"set": 1}}),
            // Long enough for a look at the list while the job runs.
            modify: json!({"durationMs": 2500, "bodymessage": "changed by the trial"}),
            text_param: "bodymessage",
            extras: Some(Extras {
                failure_flag: "failInProgress",
                array: ("arr", "test"),
                omitted: "jsonExample",
            }),
        })
    }

    /// A TXT record in the zone with that name or id.
    ///
    /// # Errors
    /// `NotFound` unless exactly one zone is meant.
    pub async fn record(api: &dyn Api, catalog: &Catalog, zone: &str) -> Result<Self> {
        let zones = service(catalog, "zones_v2")?.service_id;
        let uid = match InstanceUid::parse(zone) {
            Some(uid) => Some(uid),
            None => scan(api, zones, zone).await?.holder,
        };
        let Some(uid) = uid else {
            let cause =
                format!("{zone:?} is not the name or the id of exactly one zone; see `nubes ls`");
            return Err(Error::new(ErrorKind::NotFound, cause));
        };
        let found = api.instance(uid).await?;
        check_service(&found, zones)?;
        check_alive(&found)?;
        let name = new_name();
        Ok(Self {
            what: format!(
                "It makes the TXT record {name} in the zone {:?},\nchanges it and deletes it. If \
                 the platform clears an empty instance, another\ntakes its place.",
                found.name
            ),
            service: service(catalog, "dnsrecord")?,
            create: json!({
                "zoneUid": found.uid, "recordType": "TXT", "recordName": name, "recordInput": "made",
            }),
            modify: json!({"recordInput": "changed"}),
            text_param: "recordInput",
            extras: None,
            name,
        })
    }
}

fn new_name() -> String {
    format!("nubes-doctor-{:08x}", fastrand::u32(..))
}

fn service(catalog: &Catalog, name: &str) -> Result<Arc<ServiceSpec>> {
    catalog.service(name).cloned().ok_or_else(|| {
        let cause = format!("the catalog has no service {name}");
        Error::new(ErrorKind::Configuration, cause)
    })
}

impl fmt::Display for Throwaway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)
    }
}
