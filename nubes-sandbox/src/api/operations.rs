//! `/instanceOperations` and `/instanceOperationCfsParams`.

use std::time::Duration;

use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::call::Call;
use super::form::{self, Form};
use super::reply::{Answer, Reply, escape, timestamp};
use super::{catalog, instances, state, strict};
use crate::fault::Mishap;
use crate::model::clock::Moment;
use crate::model::record::{Operation, Run};
use crate::model::uid::Uid;
use crate::platform::drafts::spec_of;
use crate::platform::jobs::CONCURRENT;
use crate::platform::{Platform, Refusal};
use crate::services::parts;
use crate::{Quirk, Settings};

/// How long a job stays hidden under [`Quirk::RunShowsLate`].
const LATE: Duration = Duration::from_millis(3500);

fn find(platform: &Platform, uid: &str) -> Result<Operation, Refusal> {
    let found = Uid::parse(uid).and_then(|uid| platform.store.operation(uid));
    found
        .cloned()
        .ok_or_else(|| Refusal::new(404, "Instance operation not found"))
}

pub fn draft(platform: &mut Platform, call: &Call) -> Answer {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct New {
        instance_uid: String,
        operation: Option<String>,
        svc_operation_id: Option<u32>,
    }
    let new: New = call.json()?;
    let name = new
        .operation
        .ok_or_else(|| Refusal::new(500, "key [OPERATION] doesn't exist"))?;
    let record = instances::find(platform, &new.instance_uid)?;
    let true_id = catalog::id_of(
        spec_of(&platform.service_of(record), &name)?,
        &platform.settings,
    );
    if let Some(id) = new.svc_operation_id.filter(|id| *id != true_id) {
        return Err(Refusal::new(
            400,
            format!("svcOperationId {id} is not the service's '{name}'"),
        ));
    }
    let draft = platform.draft(record.uid, &name)?;
    Ok(Reply::created(draft.uid, &platform.settings))
}

pub fn submit(platform: &mut Platform, call: &Call) -> Answer {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct New {
        instance_operation_uid: String,
        svc_operation_cfs_param_id: u32,
        param_value: String,
    }
    let new: New = call.json()?;
    let draft = find(platform, &new.instance_operation_uid)?;
    let value = format!(
        "value {} {}",
        draft.instance, new.svc_operation_cfs_param_id
    );
    if platform.settings.has(Quirk::ValuesDropped)
        && draft.name == "modify"
        && platform.first_time(value)
    {
        return Ok(Reply::json(&json!({})));
    }
    platform.submit(draft, new.svc_operation_cfs_param_id, new.param_value)?;
    Ok(Reply::empty(201))
}

pub fn submitted(platform: &Platform, call: &Call) -> Answer {
    let operation = find(
        platform,
        call.item("instanceOperationUid").unwrap_or_default(),
    )?;
    let service = platform.service_of(platform.store.instance_of(&operation));
    let results = spec_of(&service, &operation.name)?
        .params
        .iter()
        .filter_map(|spec| {
            Some(json!({
                "svcOperationCfsParamId": spec.id.wrapping_add(operation.id_shift),
                "svcOperationCfsParam": spec.code,
                "paramValue": operation.values.get(&spec.code)?.text,
            }))
        });
    Ok(Reply::json(&json!({"results": results.collect::<Value>()})))
}

pub fn validate(platform: &Platform, uid: &str) -> Answer {
    platform
        .validate(&find(platform, uid)?)
        .map_err(|fault| Refusal::new(400, fault))?;
    Ok(Reply::empty(200))
}

pub fn run(platform: &mut Platform, uid: &str) -> Answer {
    let draft = find(platform, uid)?;
    if platform.settings.has(Quirk::ConcurrentRefusal)
        && platform.first_time(format!("run {}", draft.uid))
    {
        return Err(Refusal::new(422, CONCURRENT));
    }
    if platform.settings.has(Quirk::SubResource424) && parts::creates(&draft.name) {
        // By its values, so that a second attempt passes with the same draft or a new one.
        let values: Vec<_> = draft.values.values().map(|value| &value.text).collect();
        if platform.first_time(format!("{} {} {values:?}", draft.name, draft.instance)) {
            return Err(Refusal::new(
                424,
                "missing dependency: orchestrator communication error:404 not found",
            ));
        }
    }
    strict::check_run(platform, &draft)?;
    platform.run(draft, false)?;
    if platform.settings.has(Quirk::RunShowsLate) {
        return Err(Refusal::new(500, "key [RESPONSEHEADER] doesn't exist"));
    }
    if platform.settings.has(Quirk::RunAnswers500) {
        return Err(Refusal::new(500, "key [EXECUTABLE] doesn't exist"));
    }
    Ok(Reply::empty(201))
}

pub fn read(platform: &mut Platform, call: &Call, uid: &str) -> Answer {
    let operation = find(platform, uid)?;
    let is_hidden = |run: &Run| {
        platform.settings.has(Quirk::RunShowsLate) && platform.clock.now().since(run.queued) < LATE
    };
    let run = operation.run.as_ref().filter(|run| !is_hidden(run));
    let result = run.and_then(|run| run.result.as_ref());
    let flag_trails = result.is_some()
        && platform.settings.has(Quirk::LateSuccessFlag)
        && platform.first_time(format!("end {}", operation.uid));
    let (settings, now) = (&platform.settings, platform.clock.now());
    if call.wants("cfsParams") && run.is_none() && settings.has(Quirk::DraftFormFails) {
        return Err(Refusal::new(
            500,
            "The function getResourceRealmConfig failed",
        ));
    }
    let record = platform.store.instance_of(&operation);
    let service = platform.service_of(record);
    let spec = spec_of(&service, &operation.name)?;
    let refused = run.is_some_and(|run| matches!(run.mishap, Some(Mishap::RefusedByQueue(_))));
    let span = run.and_then(|run| run.span);
    let start = span.map(|(start, _)| start).filter(|start| *start <= now);
    let finish = span.map(|(_, end)| end).filter(|_| result.is_some());
    let succeeded = finish.and(result).map(Result::is_ok);
    let withheld = flag_trails || (succeeded == Some(true) && settings.has(Quirk::NoSuccessFlag));
    let submitted = run.map(|_| match settings.has(Quirk::SubmitResult200) {
        _ if refused => "500",
        true => "200",
        false => "201",
    });
    let time = |moment| timestamp(moment, settings);

    let mut attributes = json!({
        "instanceOperationUid": operation.uid,
        "instanceUid": record.uid,
        "displayName": record.name,
        "serviceId": service.service_id,
        "svc": service.service_display_name,
        "operation": operation.name,
        "svcOperationId": catalog::id_of(spec, settings),
        "updaterLogin": "sandbox",
        "dtCreated": time(Some(operation.created)),
        "dtUpdated": time(finish.or(start).or(Some(operation.created))),
        "dtSubmit": time(run.map(|run| run.queued)),
        "dtStart": time(start),
        "dtFinish": time(finish),
        "submitResult": submitted,
        "isPending": submitted == Some("201") && start.is_none(),
        "isInProgress": submitted == Some("201") && start.is_some() && finish.is_none(),
        "isSuccessful": succeeded.filter(|_| !withheld),
        "duration": start.map(|start| finish.unwrap_or(now).since(start).as_secs_f64()),
        "errorLog": result.and_then(|result| result.as_ref().err()).map(|reason| escape(reason, settings)),
        "stages": run.map(|run| stages(operation.uid, run, now, settings)).unwrap_or_default(),
        "state": null,
    });
    if succeeded == Some(true) && call.wants("state") {
        attributes["state"] = state::of(platform, record);
    }
    let rng = Some(Rng::with_seed(operation.uid.seed()));
    let form = Form {
        settings,
        id_shift: operation.id_shift,
        rng,
        draft: Some(&operation),
    };
    let fields = call.wants("cfsParams").then(|| form.fields(&spec.params));
    Ok(form::reply(
        "instanceOperation",
        call.pick(attributes),
        fields,
    ))
}

/// The stages that have begun. They share the job's time equally.
fn stages(operation: Uid, run: &Run, now: Moment, settings: &Settings) -> Vec<Value> {
    let Some((start, end)) = run.span else {
        return Vec::new();
    };
    let count = run.stages.len();
    let boundary = |nth: usize| start + end.since(start) * nth as u32 / count as u32;
    let stage = |(nth, name): (usize, &String)| {
        let (from, to) = (boundary(nth), boundary(nth + 1));
        let result = if nth + 1 == count {
            run.result.clone()
        } else {
            (to <= now).then_some(Ok(()))
        };
        let message = result.as_ref().map(|result| {
            let text = result
                .as_ref()
                .err()
                .map_or_else(|| "ok".into(), |reason| escape(reason, settings));
            json!([["log", format!("[{}] {text}", to.format("%H:%M:%S"))]]).to_string()
        });
        json!({
            "instanceOperationStageUid": operation.child(nth),
            "stage": name,
            "dtStart": timestamp(Some(from), settings),
            "dtFinish": timestamp(result.as_ref().map(|_| to), settings),
            "duration": to.min(now).since(from).as_secs_f64(),
            "isSuccessful": result.map(|result| result.is_ok()),
            "stageMsg": message,
        })
    };
    run.stages
        .iter()
        .enumerate()
        .filter(|(nth, _)| boundary(*nth) <= now)
        .map(stage)
        .collect()
}
