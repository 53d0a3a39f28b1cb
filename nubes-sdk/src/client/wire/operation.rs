//! Operations, their stages and their submitted values.

use std::time::{Duration, SystemTime};

use serde_json::Value;

use super::body::json;
use super::members::{Members, missing, unexpected};
use super::text::unescape;
use crate::client::{Operation, Phase, Stage, StageMessage, SubmittedParam};
use crate::contract::text_of;
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

/// The fields that [`operation`] reads. Unasked, the server also computes the form, and may fail.
pub const FIELDS: &str = "instanceOperationUid,instanceUid,operation,submitResult,dtCreated,\
                          dtStart,dtFinish,isSuccessful,errorLog,isInProgress,isPending,duration,\
                          stages,dtSubmit,updaterLogin";

/// The fields that the Go provider polls with. They do not tell a draft from a refused job.
pub const GO_FIELDS: &str = "dtFinish,isSuccessful,errorLog,isInProgress,isPending,duration,stages";

/// The operation `asked` for.
pub fn operation(body: &str, asked: OperationUid) -> Result<Operation> {
    let value = json(body)?;
    let object = envelope(&value, asked)?;
    Ok(Operation {
        uid: asked,
        instance: object
            .text("instanceUid")
            .as_deref()
            .and_then(InstanceUid::parse),
        name: object.filled("operation").unwrap_or_default(),
        phase: phase(object)?,
        stages: object.objects("stages").map(stage).collect(),
        error_log: object.filled("errorLog").map(|log| unescape(&log)),
        duration: duration(object),
        started_by: object.filled("updaterLogin"),
        submitted: time(object, "dtSubmit").or(time(object, "dtCreated")),
        started: time(object, "dtStart"),
        finished: time(object, "dtFinish"),
    })
}

pub(super) fn envelope(value: &Value, asked: OperationUid) -> Result<Members<'_>> {
    let object = Members::new(value)?.object("instanceOperation")?;
    match object.filled("instanceOperationUid") {
        Some(uid) if OperationUid::parse(&uid) != Some(asked) => {
            Err(unexpected("the answer is about another operation"))
        }
        _ => Ok(object),
    }
}

fn phase(object: Members) -> Result<Phase> {
    let submitted = object.filled("submitResult");
    let refused = submitted
        .as_ref()
        .is_some_and(|code| !code.trim().starts_with('2'));
    if object.filled("dtFinish").is_some() {
        return Ok(match object.flag("isSuccessful")? {
            Some(true) => Phase::Succeeded,
            _ if refused => Phase::Refused,
            Some(false) => Phase::Failed,
            None => Phase::Ended,
        });
    }
    let (pending, running) = (object.flag("isPending")?, object.flag("isInProgress")?);
    if running == Some(true) {
        Ok(Phase::Running)
    } else if pending == Some(true) {
        Ok(Phase::Queued)
    } else if refused {
        Ok(Phase::Refused)
    } else if object.filled("dtStart").is_some() {
        Ok(Phase::Running)
    } else if submitted.is_some() {
        Ok(Phase::Queued)
    } else if object.member("dtCreated").is_some() && object.filled("dtCreated").is_none() {
        let cause = "the platform does not show the operation yet";
        Err(Error::new(ErrorKind::Unavailable, cause))
    } else if object.filled("dtCreated").is_some() || pending.and(running).is_some() {
        Ok(Phase::Draft)
    } else {
        // A caller runs a draft, so a hollow answer must not pass for one.
        Err(missing("submitResult"))
    }
}

fn time(object: Members, key: &str) -> Option<SystemTime> {
    let time: jiff::Timestamp = object.filled(key)?.trim().parse().ok()?;
    Some(time.into())
}

fn duration(object: Members) -> Option<Duration> {
    Duration::try_from_secs_f64(object.number("duration")?).ok()
}

fn stage(object: Members) -> Stage {
    Stage {
        name: unescape(&object.text("stage").unwrap_or_default()),
        finished: object.filled("dtFinish").is_some(),
        successful: object.flag("isSuccessful").ok().flatten(),
        duration: duration(object),
        messages: object
            .filled("stageMsg")
            .map(|text| messages(&text))
            .unwrap_or_default(),
    }
}

/// `stageMsg` is JSON text of `[name, text]` pairs, escaped inside or as a whole.
fn messages(text: &str) -> Vec<StageMessage> {
    let read = |json: &str, decode: fn(&str) -> String| {
        let entries: Vec<Value> = serde_json::from_str(json).ok()?;
        let message = |entry: &Value| {
            let (name, text) = match entry.as_array().map(Vec::as_slice) {
                Some([name, text]) => (text_of(name), text_of(text)),
                _ => (String::new(), text_of(entry)),
            };
            StageMessage {
                name: decode(&name),
                text: decode(&text),
            }
        };
        Some(entries.iter().map(message).collect())
    };
    read(text, unescape).unwrap_or_else(|| {
        let text = unescape(text);
        let name = String::new();
        read(&text, str::to_owned).unwrap_or_else(|| vec![StageMessage { name, text }])
    })
}

/// The values that an operation was given.
pub fn submitted(body: &str) -> Result<Vec<SubmittedParam>> {
    let value = json(body)?;
    let read = |item| {
        let object = Members::new(item)?;
        Ok(SubmittedParam {
            id: object.required_number("svcOperationCfsParamId")?,
            code: object.text("svcOperationCfsParam").unwrap_or_default(),
            value: object.text("paramValue").unwrap_or_default(),
        })
    };
    Members::new(&value)?
        .list("results")?
        .iter()
        .map(read)
        .collect()
}
