//! From nothing to a checked draft: drafting, the form, the parameters and `validate-cfs`.
//!
//! Nothing here starts a job, so these steps may be dropped at any point.

use backon::Retryable;
use tokio::time::sleep;

use super::clock::{doubtful, resend_pauses};
use super::{Posting, Redactor, Request};
use crate::client::{Api, Instance};
use crate::contract::OperationSpec;
use crate::{ErrorKind, OperationUid, Result};

/// The operations that are known to run with no form read and no validation.
const BARE_OPERATIONS: [&str; 3] = ["delete", "suspend", "resume"];

/// A draft with its values posted.
pub(super) struct Draft {
    pub uid: OperationUid,
    form: OperationSpec,
    postings: Vec<Posting>,
}

impl Draft {
    /// Makes an empty draft. One whose reply was lost never runs, so another is simply made.
    pub async fn open(
        api: &dyn Api,
        request: &dyn Request,
        live: &Instance,
    ) -> Result<OperationUid> {
        let send = || api.draft(live.uid, request.operation(), offered_id(live, request));
        send.retry(resend_pauses()).when(doubtful).await
    }

    /// Posts the request's values and has them checked. `None` means that this draft is spoilt.
    pub async fn fill(
        api: &dyn Api,
        uid: OperationUid,
        request: &dyn Request,
        live: &Instance,
        secrets: &Redactor,
    ) -> Result<Option<Self>> {
        let catalog = request.catalog_form();
        if catalog.params.is_empty() && BARE_OPERATIONS.contains(&request.operation()) {
            return Ok(Some(Self {
                uid,
                form: catalog.clone(),
                postings: Vec::new(),
            }));
        }
        let form = live_form(api, uid, request, live).await?;
        let postings = request.postings(&form, live)?;
        for posting in &postings {
            let mut params = [&form, catalog]
                .into_iter()
                .filter_map(|form| form.param(&posting.code));
            if params.any(|param| param.is_sensitive) {
                secrets.add(&posting.text);
                posting
                    .alternative
                    .iter()
                    .for_each(|text| secrets.add(text));
            }
        }
        for posting in &postings {
            let posted = post(api, uid, posting).await.map_err(|error| {
                error.map_message(|why| format!("parameter {}: {why}", posting.code))
            })?;
            if posted == Posted::Unknown {
                return Ok(None);
            }
        }
        api.validate(uid).await?;
        Ok(Some(Self {
            uid,
            form,
            postings,
        }))
    }

    /// Whether it could undo or repeat the work of a job that ran since it was built.
    pub fn can_go_stale(&self, built_from: &Instance) -> bool {
        built_from.busy || (built_from.is_created && !self.postings.is_empty())
    }

    /// Whether `request` would make the same draft from `live`.
    pub fn still_fits(&self, request: &dyn Request, live: &Instance) -> Result<bool> {
        Ok(request.needed(live)? && request.postings(&self.form, live)? == self.postings)
    }
}

fn offered_id(live: &Instance, request: &dyn Request) -> Option<u32> {
    live.operations
        .get(&request.operation().to_lowercase())
        .copied()
}

/// The draft's own form, or the operation's default form where the platform fails to give that.
async fn live_form(
    api: &dyn Api,
    uid: OperationUid,
    request: &dyn Request,
    live: &Instance,
) -> Result<OperationSpec> {
    let failure = match api.form(uid).await {
        Err(error) if doubtful(&error) => error,
        result => return result,
    };
    if let Some(id) = live_id(api, request, live).await {
        return api.default_form(id).await;
    }
    // In another installation the catalog's id can belong to some other operation.
    let catalog = request.catalog_form();
    let same = |form: &OperationSpec| {
        (form.name.is_empty() || form.name.eq_ignore_ascii_case(&catalog.name))
            && catalog
                .params
                .iter()
                .all(|param| form.param(&param.code).is_some())
    };
    api.default_form(catalog.id)
        .await
        .ok()
        .filter(same)
        .ok_or(failure)
}

/// The operation's id in this installation, from whichever source has it.
async fn live_id(api: &dyn Api, request: &dyn Request, live: &Instance) -> Option<u32> {
    if let Some(id) = offered_id(live, request) {
        return Some(id);
    }
    // A new record has not been read yet.
    if !live.is_created
        && let Ok(read) = api.instance(live.uid).await
        && let Some(id) = offered_id(&read, request)
    {
        return Some(id);
    }
    let operations = api.service(live.service).await.ok()?.operations;
    let operation = operations
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case(request.operation()))?;
    Some(operation.id)
}

#[derive(PartialEq)]
enum Posted {
    Yes,
    /// The draft may hold some value, and what a second one does to it is not known.
    Unknown,
}

async fn post(api: &dyn Api, uid: OperationUid, posting: &Posting) -> Result<Posted> {
    match (
        post_text(api, uid, posting.id, &posting.text).await,
        &posting.alternative,
    ) {
        (Err(first), Some(text)) if first.status() == Some(400) => {
            let second = post_text(api, uid, posting.id, text).await;
            second.map_err(|error| {
                if error.status() == Some(400) {
                    first
                } else {
                    error
                }
            })
        }
        (result, _) => result,
    }
}

async fn post_text(api: &dyn Api, uid: OperationUid, id: u32, text: &str) -> Result<Posted> {
    let mut pauses = resend_pauses();
    loop {
        match (api.set_param(uid, id, text).await, pauses.next()) {
            (Err(error), Some(pause)) if doubtful(&error) => sleep(pause).await,
            (result, _) => return result.map(|()| Posted::Yes),
        }
        let submitted = match api.submitted_params(uid).await {
            Ok(submitted) => submitted,
            Err(error) if error.kind() == ErrorKind::Unauthorized => return Err(error),
            Err(_) => return Ok(Posted::Unknown),
        };
        match submitted.iter().find(|param| param.id == id) {
            Some(param) if param.value == text => return Ok(Posted::Yes),
            Some(_) => return Ok(Posted::Unknown),
            None => {}
        }
    }
}
