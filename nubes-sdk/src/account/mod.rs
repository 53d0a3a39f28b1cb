//! An account as its operator sees it: instances of any service, with no secret in view.

mod detail;
mod listing;

pub use detail::{Detail, JobDetail, StageDetail, inspect, job_of};
pub use listing::{Entry, Filter, Leftover, list, locate, service_id};

use crate::client::Instance;
use crate::contract::Catalog;
use crate::value::{Field, Object};

/// The keys of `params` whose values hold a secret of some operation of `live`.
pub fn secret_keys(catalog: &Catalog, live: &Instance, params: &Object) -> Vec<String> {
    let service = catalog.service_by_id(live.service);
    let operations = service.iter().flat_map(|service| &service.operations);
    let fields = Vec::from_iter(operations.flat_map(|it| &it.params).map(Field::of));
    let mut params = params.clone();
    params.retain(|key, value| {
        fields.iter().any(|field| {
            (field.code.eq_ignore_ascii_case(key) || field.attribute == *key)
                && !field.secrets_in(&field.normalize(value)).is_empty()
        })
    });
    params.into_keys().collect()
}

/// Whether an operation may lose data or interrupt a service. One that we do not know may.
pub fn is_destructive(operation: &str) -> bool {
    const HARMLESS: [&str; 6] = ["create", "add", "modify", "update", "resume", "reconcile"];
    let name = operation.trim().to_lowercase();
    !HARMLESS.contains(&name.split('_').next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_operations_known_to_be_harmless_are_not_destructive() {
        let destructive = "delete delete_user remove_vdc rollback recovery recovery_secrets \
                           redeploy suspend restart DELETE purge";
        assert!(destructive.split(' ').all(is_destructive));
        let harmless = ["modify", " Resume ", "create_user", "add_vdc", "reconcile"];
        assert!(!harmless.into_iter().any(is_destructive));
    }
}
