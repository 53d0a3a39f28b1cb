//! The live catalog against ours.

use futures_util::future::join_all;

use super::assumptions::Assumption::*;
use super::exam::Exam;
use crate::client::{Api, HttpApi, ServiceInfo};
use crate::contract::{OperationSpec, ParamSpec, ServiceSpec};
use crate::value::{Field, OperationKind};
use crate::{ErrorKind, Result};

/// What an installation says of one service and its `create`.
struct Answers {
    info: Result<ServiceInfo>,
    definitions: [Result<OperationSpec>; 2],
    form: Result<OperationSpec>,
}

async fn ask(api: &HttpApi, service: &ServiceSpec, create: &OperationSpec) -> Answers {
    let info = api.service(service.service_id).await;
    let mut listed = info.iter().flat_map(|info| &info.operations);
    let id = listed.find(|it| it.name == "create").unwrap_or(create).id;
    let definition = || api.service_operation(id);
    Answers {
        definitions: [definition().await, definition().await],
        form: api.default_form(id).await,
        info,
    }
}

impl Exam<'_> {
    pub(super) async fn services(&mut self) {
        let (api, catalog) = (self.api, self.catalog);
        self.see_call(ServiceList, api.services().await);
        let ours = Vec::from_iter(
            catalog
                .services()
                .filter_map(|service| Some((service, service.operation("create")?))),
        );
        let asked = ours
            .iter()
            .map(|(service, create)| ask(api, service, create));
        let all = join_all(asked).await;
        let any_described = all.iter().any(|answers| answers.info.is_ok());
        let mut realms_tried = false;
        for ((service, create), answers) in ours.into_iter().zip(all) {
            // An installation need not have every service.
            let missing = matches!(&answers.info, Err(it) if it.kind() == ErrorKind::NotFound);
            if missing && any_described {
                continue;
            }
            self.compare(create, answers);
            if !realms_tried && create.params.iter().any(|param| param.func.is_some()) {
                realms_tried = true;
                self.realms(service).await;
            }
        }
    }

    fn compare(&mut self, ours: &OperationSpec, answers: Answers) {
        let described = self.see_call(ServiceRead, answers.info).is_some();
        let [first, second] = answers
            .definitions
            .map(|read| self.see_call(Definitions, read));
        if let (Some(first), Some(second)) = (&first, &second) {
            self.see(SteadyDefinitions, first == second);
        }
        let Some(live) = self.see_call(DefaultForms, answers.form).or(first) else {
            return;
        };
        self.see(OperationIds, live.id == ours.id && live.name == ours.name);
        let same_codes = ours.params.iter().all(|it| live.param(&it.code).is_some());
        // Without the service's own list, our id may have led to another operation.
        if !described && !same_codes {
            return;
        }
        let is_new_need = |param: &ParamSpec| {
            ours.param(&param.code).is_none() && Field::of(param).is_needed(OperationKind::Create)
        };
        self.see(Codes, same_codes && !live.params.iter().any(is_new_need));
        for param in &ours.params {
            let Some(theirs) = live.param(&param.code) else {
                continue;
            };
            self.see(ParameterIds, theirs.id == param.id);
            if let Some(name) = theirs
                .data_type
                .as_ref()
                .filter(|it| it.contains(['>', '&']))
            {
                self.see(Entities, !name.contains('>'));
            }
        }
        let limited = |params: &[ParamSpec]| {
            params.iter().any(|param| {
                param.regex.is_some() || param.minvalue.is_some() || param.maxvalue.is_some()
            })
        };
        if limited(&ours.params) {
            self.see(Constraints, limited(&live.params));
        }
    }

    async fn realms(&mut self, service: &ServiceSpec) {
        let read = self.api.realms(service.service_id).await;
        if self.see_call(Realms, read).is_some() {
            let id = service.service_id.to_string();
            let raw = self
                .raw("/resourceRealms/available", &[("svcId", &id)])
                .await;
            if !raw["results"].is_null() {
                self.see(RealmsAsText, raw["results"].is_string());
            }
        }
    }
}
