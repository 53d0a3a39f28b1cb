//! From nothing to a checked draft: drafting, the form, the parameters and `validate-cfs`.
//!
//! Nothing here starts a job, so these steps may be dropped at any point.

use backon::Retryable;
use tokio::time::sleep;

use super::clock::{doubtful, resend_pauses};
use super::{Posting, Redactor, Request};
use crate::client::{Api, Instance, confirmed_default_form, mentions};
use crate::contract::{DataType, OperationSpec, ParamSpec};
use crate::value::{Field, Rules, Value};
use crate::{Error, ErrorKind, OperationUid, Result};

/// The operations that are known to run with no form read and no validation.
const BARE_OPERATIONS: [&str; 3] = ["delete", "suspend", "resume"];

/// A draft with its values posted.
pub(super) struct Draft {
    pub uid: OperationUid,
    form: OperationSpec,
    postings: Vec<Posting>,
    /// The ids of the parameters that got a blank, for want of a value.
    blanked: Vec<u32>,
}

/// What came of posting a request's values.
pub(super) enum Filled {
    Draft(Draft),
    /// A reply was lost and the draft may not hold what it should, so it must not run.
    Spoilt(Error),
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

    /// Posts the request's values. One that the platform takes is trusted, as in the public clients.
    pub async fn fill(
        api: &dyn Api,
        uid: OperationUid,
        request: &dyn Request,
        live: &Instance,
        secrets: &Redactor,
    ) -> Result<Filled> {
        let catalog = request.catalog_form();
        if is_bare(request) {
            return Ok(Filled::Draft(Self {
                uid,
                form: catalog.clone(),
                postings: Vec::new(),
                blanked: Vec::new(),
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
                let error = error.map_message(|why| format!("parameter {}: {why}", posting.code));
                blame(error, request, posting)
            })?;
            if posted == Posted::Unknown {
                return Ok(unconfirmed(posting));
            }
        }
        let mut draft = Self {
            uid,
            form,
            postings,
            blanked: Vec::new(),
        };
        if request.operation() == "create" {
            // The Go provider posts these, so nothing shows that a job copes without them.
            let scalars = draft.omitted().filter(|spec| is_scalar(spec));
            for blank in Vec::from_iter(scalars.map(blank)) {
                match post(api, uid, &blank).await {
                    Ok(Posted::Yes) => draft.blanked.push(blank.id),
                    Ok(Posted::Unknown) => return Ok(unconfirmed(&blank)),
                    // Some types are known to take no blank.
                    Err(error) if error.kind() == ErrorKind::Rejected => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(Filled::Draft(draft))
    }

    /// The optional parameters for which nothing was posted.
    fn omitted(&self) -> impl Iterator<Item = &ParamSpec> {
        self.form.params.iter().filter(|spec| {
            let is_posted = self.postings.iter().any(|it| it.id == spec.id);
            !(spec.required || is_posted || self.blanked.contains(&spec.id))
        })
    }

    /// Has the platform check the draft as a whole.
    ///
    /// Some optional parameters are left out at first. One client holds that all must be posted, so a
    /// refusal that is about none of our values is answered with a blank for each.
    pub async fn check(&self, api: &dyn Api, request: &dyn Request) -> Result<()> {
        if is_bare(request) {
            return Ok(());
        }
        let refusal = match self.validate(api).await {
            Err(error) if error.kind() == ErrorKind::Rejected || threw(&error) => error,
            result => return result,
        };
        if let Some(posting) = self.named_in(&refusal) {
            return Err(blame(refusal, request, posting));
        }
        let blanks: Vec<_> = self.omitted().map(blank).collect();
        let is_missed = |blank: &Posting| mentions(refusal.reason_text(), &blank.code);
        if blanks.is_empty() || (threw(&refusal) && !blanks.iter().any(is_missed)) {
            return Err(refusal);
        }
        for blank in &blanks {
            match post(api, self.uid, blank).await {
                Ok(Posted::Yes) => {}
                Err(error) if error.kind() != ErrorKind::Rejected => return Err(error),
                _ => return Err(refusal),
            }
        }
        self.validate(api)
            .await
            .map_err(|error| match self.named_in(&error) {
                _ if error.kind() != ErrorKind::Rejected => error,
                Some(posting) => blame(error, request, posting),
                None => refusal,
            })
    }

    /// The check also refuses by throwing, but only a 500 that names a value of ours is surely that.
    async fn validate(&self, api: &dyn Api) -> Result<()> {
        let ask = || async {
            api.validate(self.uid).await.map_err(|error| {
                if threw(&error) && self.named_in(&error).is_some() {
                    return error.with_kind(ErrorKind::Rejected);
                }
                error
            })
        };
        ask.retry(resend_pauses()).when(threw).await
    }

    /// The posted parameter that a refusal names, by its code or else by a member's.
    fn named_in(&self, refusal: &Error) -> Option<&Posting> {
        let reason = refusal.reason_text();
        let named = |spec: &ParamSpec| mentions(reason, &spec.code);
        let by_member = |posting: &&Posting| {
            let spec = self.form.param(&posting.code);
            spec.is_some_and(|spec| spec.sub_params.iter().any(named))
        };
        let by_code = self.postings.iter().find(|it| mentions(reason, &it.code));
        by_code.or_else(|| self.postings.iter().find(by_member))
    }

    /// Whether it could undo or repeat the work of a job that ran since it was built.
    pub fn can_go_stale(&self, request: &dyn Request, built_from: &Instance) -> bool {
        let has_values = built_from.is_created && !self.postings.is_empty();
        built_from.busy || (has_values && request.depends_on_instance())
    }

    /// Whether `request` would make the same draft from `live`.
    pub fn still_fits(&self, request: &dyn Request, live: &Instance) -> Result<bool> {
        Ok(request.needed(live)? && request.postings(&self.form, live)? == self.postings)
    }
}

/// Whether this is a 500 that may as well be a passing fault as a refusal.
fn threw(error: &Error) -> bool {
    error.status() == Some(500) && error.kind() == ErrorKind::Unavailable
}

fn unconfirmed(posting: &Posting) -> Filled {
    let cause = format!(
        "the platform did not confirm the value that it was sent for {}, so nothing was run",
        posting.code
    );
    Filled::Spoilt(Error::new(ErrorKind::Unavailable, cause))
}

fn is_scalar(spec: &ParamSpec) -> bool {
    use DataType::{Array, ArrayMapFixed, Json, Map, MapFixed};
    let is_structure = matches!(
        spec.parsed_type(),
        Some(Array | ArrayMapFixed | Json | Map | MapFixed)
    );
    !is_structure && spec.sub_params.is_empty()
}

fn is_bare(request: &dyn Request) -> bool {
    request.catalog_form().params.is_empty() && BARE_OPERATIONS.contains(&request.operation())
}

/// Points a refusal of `posting` at the attribute that it came from.
fn blame(error: Error, request: &dyn Request, posting: &Posting) -> Error {
    if error.kind() != ErrorKind::Rejected {
        return error;
    }
    let attribute = request.attribute(&posting.code, error.reason_text());
    error.at(attribute)
}

/// What means the same as leaving a parameter out: a blank, or an object of its members' defaults.
fn blank(spec: &ParamSpec) -> Posting {
    let defaults = spec.sub_params.iter().filter_map(|member| {
        let default = Rules::new(&Field::of(member), member).default?;
        Some((member.code.clone(), default))
    });
    let structure = match spec.parsed_type() {
        Some(DataType::MapFixed) => Some(Value::Object(defaults.collect()).to_text()),
        Some(DataType::Json | DataType::Map) => Some("{}".to_owned()),
        Some(DataType::Array | DataType::ArrayMapFixed) => Some("[]".to_owned()),
        _ => None,
    };
    Posting {
        id: spec.id,
        code: spec.code.clone(),
        alternative: structure.as_ref().map(|_| String::new()),
        text: structure.unwrap_or_default(),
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
        Err(error) if doubtful(&error) || error.may_refuse_request() => error,
        result => return result,
    };
    if let Some(id) = live_id(api, request, live).await {
        return api.default_form(id).await;
    }
    confirmed_default_form(api, request.catalog_form())
        .await
        .ok_or(failure)
}

/// The operation's id in this installation, from whichever source has it.
async fn live_id(api: &dyn Api, request: &dyn Request, live: &Instance) -> Option<u32> {
    if let Some(id) = offered_id(live, request) {
        return Some(id);
    }
    // A new instance has not been read yet.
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

/// Posts one value. After a lost reply it looks at the draft, which only saves making a new one:
/// no public client reads a draft back, so what that shows is not known.
async fn post_text(api: &dyn Api, uid: OperationUid, id: u32, text: &str) -> Result<Posted> {
    let mut pauses = resend_pauses();
    let mut may_have_arrived = false;
    loop {
        let Err(error) = api.set_param(uid, id, text).await else {
            return Ok(Posted::Yes);
        };
        // The platform may be refusing a second value. A new draft will tell.
        if may_have_arrived && error.kind() == ErrorKind::Rejected {
            return Ok(Posted::Unknown);
        }
        match pauses.next() {
            Some(pause) if doubtful(&error) => sleep(pause).await,
            _ => return Err(error),
        }
        may_have_arrived = true;
        let submitted = match api.submitted_params(uid).await {
            Ok(submitted) => submitted,
            Err(_) => return Ok(Posted::Unknown),
        };
        match submitted.iter().find(|param| param.id == id) {
            Some(param) if param.value == text => return Ok(Posted::Yes),
            Some(_) => return Ok(Posted::Unknown),
            None => {}
        }
    }
}
