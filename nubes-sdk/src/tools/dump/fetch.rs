//! Reading an installation's catalog.

use std::collections::BTreeSet;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::OnceCell;

use crate::client::{Api, describe_service};
use crate::contract::conventions::{self, Convention};
use crate::contract::{Catalog, ParamSpec, ServiceSpec};
use crate::{Error, ErrorKind, Result, ServiceId};

/// Enough to keep the client's connections busy, since a service's operations are read at once.
const SERVICES_AT_ONCE: usize = 8;

/// An installation's services.
#[derive(Debug, Clone, Default)]
pub struct Fetched {
    /// Those that it described, by id.
    pub services: Vec<ServiceSpec>,
    /// Those that were not asked for by id, and that it does not have.
    pub absent: Vec<ServiceId>,
    /// What it would not tell.
    pub notes: Vec<String>,
}

/// Describes the services `only` or, if that is empty, those that the installation lists and those
/// in `known`. A service in `known` keeps its name there, and its draw of a random default.
///
/// # Errors
/// The first failure of an attested call, and `NotFound` if nothing, or one of `only`, is there.
pub async fn fetch(api: &dyn Api, only: &[ServiceId], known: &Catalog) -> Result<Fetched> {
    let mut fetched = Fetched::default();
    let mut ids = BTreeSet::from_iter(only.iter().copied());
    if only.is_empty() {
        ids.extend(known.services().map(|service| service.service_id));
        match api.services().await {
            Ok(listed) => ids.extend(listed.iter().map(|service| service.id)),
            Err(error) => fetched.notes.push(format!(
                "the installation does not list its services, so only known ids are read ({error})"
            )),
        }
    }
    let read = |id| async move {
        match read_service(api, id, known).await {
            Err(error) if error.kind() == ErrorKind::NotFound && only.is_empty() => Ok((id, None)),
            Err(error) => Err(error.map_message(|cause| format!("service {id}: {cause}"))),
            Ok(service) => Ok((id, Some(service))),
        }
    };
    let all = stream::iter(ids).map(read).buffered(SERVICES_AT_ONCE);
    for (id, service) in all.try_collect::<Vec<_>>().await? {
        match service {
            Some((service, notes)) => {
                fetched.services.push(service);
                fetched.notes.extend(notes);
            }
            None => fetched.absent.push(id),
        }
    }
    if fetched.services.is_empty() {
        let cause = "the installation describes no service. Check the endpoint: a gateway may not serve the catalog, where the one with index.cfm does";
        return Err(Error::new(ErrorKind::NotFound, cause));
    }
    give_names(&mut fetched.services, known);
    Ok(fetched)
}

async fn read_service(
    api: &dyn Api,
    id: ServiceId,
    known: &Catalog,
) -> Result<(ServiceSpec, Option<String>)> {
    let mut service = describe_service(api, id).await?;
    if let Some(known) = known.service_by_id(id) {
        keep_random_defaults(api, &mut service, known).await?;
    }
    let note = fill_lists(api, &mut service).await?;
    Ok((service, note))
}

/// A default that differs between two reads is random, and a new draw of it would be no news.
async fn keep_random_defaults(
    api: &dyn Api,
    service: &mut ServiceSpec,
    known: &ServiceSpec,
) -> Result<()> {
    let mut again = None;
    for (operation, path, param) in places(service) {
        let old = default_at(known, &operation, &path);
        if old.is_none() || old == param.default.as_ref() {
            continue;
        }
        if again.is_none() {
            again = Some(describe_service(api, known.service_id).await?);
        }
        let second = again
            .as_ref()
            .and_then(|again| default_at(again, &operation, &path));
        if second != param.default.as_ref() {
            *param.default = old.cloned();
        }
    }
    Ok(())
}

/// Asks for the allowed values that the server computes and the form leaves out.
async fn fill_lists(api: &dyn Api, service: &mut ServiceSpec) -> Result<Option<String>> {
    let (id, realms) = (service.service_id, OnceCell::new());
    for (_, path, param) in places(service) {
        let code = path.last().map_or("", String::as_str);
        let list = if !param.value_list.is_empty() {
            continue;
        } else if conventions::of(code).contains(&Convention::PerInstallation) {
            realms.get_or_init(|| api.realms(id)).await.clone()
        } else if param.is_computed && path.len() == 1 {
            api.value_list(param.id).await
        } else {
            continue;
        };
        *param.value_list = match list {
            Err(error) if error.is_unserved() => Vec::new(),
            list => list?,
        };
    }
    let refusal = realms.into_inner().and_then(Result::err);
    Ok(refusal.map(|error| format!("service {id}: its realms are left out ({error})")))
}

/// The parts of a parameter that a second look may change.
struct Open<'a> {
    id: u32,
    is_computed: bool,
    default: &'a mut Option<String>,
    value_list: &'a mut Vec<String>,
}

/// Every parameter and member, with its operation's name and the codes that lead to it.
fn places(service: &mut ServiceSpec) -> Vec<(String, Vec<String>, Open<'_>)> {
    let mut pending = Vec::from_iter(
        service
            .operations
            .iter_mut()
            .map(|operation| (operation.name.clone(), Vec::new(), &mut operation.params)),
    );
    let mut all = Vec::new();
    while let Some((operation, parent, params)) = pending.pop() {
        for param in params {
            let path = [parent.as_slice(), std::slice::from_ref(&param.code)].concat();
            pending.push((operation.clone(), path.clone(), &mut param.sub_params));
            let open = Open {
                id: param.id,
                is_computed: param.func.is_some(),
                default: &mut param.default,
                value_list: &mut param.value_list,
            };
            all.push((operation.clone(), path, open));
        }
    }
    all
}

fn default_at<'a>(
    service: &'a ServiceSpec,
    operation: &str,
    path: &[String],
) -> Option<&'a String> {
    let (first, rest) = path.split_first()?;
    let top = service.operation(operation)?.param(first)?;
    let member = |parent: &'a ParamSpec, code: &String| ParamSpec::find(&parent.sub_params, code);
    rest.iter().try_fold(top, member)?.default.as_ref()
}

/// A name is in users' configurations, so a known one never changes and is never given again.
fn give_names(services: &mut [ServiceSpec], known: &Catalog) {
    let mut taken = BTreeSet::from_iter(known.services().map(|service| service.name.clone()));
    for service in services {
        match known.service_by_id(service.service_id) {
            Some(known) => service.name.clone_from(&known.name),
            None => {
                while !taken.insert(service.name.clone()) {
                    service.name = format!("{}_{}", service.name, service.service_id);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::{MockApi, ServiceInfo};
    use crate::contract::OperationSpec;

    /// An installation whose definitions fail with `definition`, and one list with `list`.
    fn api(definition: Option<ErrorKind>, list: ErrorKind) -> MockApi {
        let computed = |id, code: &str| ParamSpec {
            id,
            code: code.into(),
            func: Some("list".into()),
            ..ParamSpec::default()
        };
        let create = OperationSpec {
            name: "create".into(),
            params: vec![
                computed(3, "refused"),
                computed(2, "image"),
                computed(1, "resourceRealm"),
            ],
            ..OperationSpec::default()
        };
        let info = ServiceInfo {
            id: ServiceId(7),
            short_name: "novel".into(),
            title: String::new(),
            operations: vec![create.clone()],
            extra: Default::default(),
        };
        let mut api = MockApi::new();
        api.expect_service().return_const(Ok(info));
        api.expect_default_form().return_const(Ok(create.clone()));
        let defined = definition.map_or(Ok(create), |kind| Err(Error::new(kind, "no definition")));
        api.expect_service_operation().return_const(defined);
        api.expect_realms().return_const(Ok(vec!["north".into()]));
        api.expect_value_list().returning(move |id| match id {
            2 => Ok(vec!["debian".into()]),
            _ => Err(Error::new(list, "no list")),
        });
        api
    }

    #[tokio::test]
    async fn a_failure_that_may_pass_gives_no_poorer_service() {
        let (down, refused) = (ErrorKind::Unavailable, ErrorKind::NotFound);
        for api in [api(Some(down), refused), api(None, down)] {
            let fetched = fetch(&api, &[ServiceId(7)], &Catalog::default()).await;
            assert_eq!(fetched.unwrap_err().kind(), down);
        }
    }

    #[tokio::test]
    async fn computed_lists_are_filled_where_the_api_answers() {
        let api = api(None, ErrorKind::NotFound);
        let fetched = fetch(&api, &[ServiceId(7)], &Catalog::default()).await;
        let params = &fetched.unwrap().services[0].operations[0].params;
        let lists = Vec::from_iter(params.iter().map(|param| param.value_list.join(",")));
        assert_eq!(lists, ["north", "debian", ""]);
    }
}
