//! Questions that a draft answers without being run.

use super::assumptions::Assumption::{self, *};
use super::exam::{Exam, nameless};
use super::throwaway::Throwaway;
use crate::client::{Api, Instance};
use crate::contract::OperationSpec;
use crate::operation::Request;
use crate::value::MASK;
use crate::{Error, ErrorKind, OperationUid, Result};

struct Draft {
    uid: OperationUid,
    form: OperationSpec,
}

impl Draft {
    fn id(&self, code: &str) -> Result<u32> {
        self.form.param(code).map(|param| param.id).ok_or_else(|| {
            let cause = format!("this installation's form has no parameter {code}");
            Error::new(ErrorKind::Protocol, cause)
        })
    }
}

impl Exam<'_> {
    /// Tries drafts of `create` on an empty instance, and gives the last of them.
    pub(super) async fn create_drafts(
        &mut self,
        plan: &Throwaway,
        empty: &Instance,
        create: &dyn Request,
    ) -> Result<OperationUid> {
        if let Some((code, item)) = plan.extras.as_ref().map(|extras| extras.array) {
            let spellings = [
                (format!("[\"{item}\"]"), "JSON"),
                (item.to_owned(), "a comma list"),
            ];
            for (text, spelling) in spellings {
                let draft = self.draft(empty, "create").await?;
                let posted = self.api.set_param(draft.uid, draft.id(code)?, &text).await;
                let is_taken = verdict(posted)?.is_ok();
                let detail = (!is_taken).then(|| format!("{spelling} is refused"));
                self.see_with(ArrayEncoding, is_taken, detail.unwrap_or_default());
            }
        }
        let draft = self.draft(empty, "create").await?;
        let is_busy = self.api.instance(empty.uid).await?.busy;
        self.see(IdleDrafts, !is_busy);

        let mut required = draft.form.clone();
        required.params.retain(|param| param.required);
        for posting in create.postings(&draft.form, empty)? {
            for text in [&posting.text].into_iter().chain(&posting.alternative) {
                let post = || self.api.set_param(draft.uid, posting.id, text);
                if required.param(&posting.code).is_none() || verdict(post().await)?.is_ok() {
                    break;
                }
            }
        }
        if required.params.len() < draft.form.params.len() {
            self.see_verdict(OptionalParams, self.api.validate(draft.uid).await)?;
        }
        Ok(draft.uid)
    }

    pub(super) async fn modify_drafts(&mut self, plan: &Throwaway, live: &Instance) -> Result<()> {
        let draft = self.draft(live, "modify").await?;
        let id = draft.id(plan.text_param)?;
        self.api.set_param(draft.uid, id, "first").await?;
        let listed = self.api.submitted_params(draft.uid).await;
        let is_held =
            listed.map(|listed| listed.iter().any(|it| it.id == id && !it.value.is_empty()));
        if self.see_call(ValuesShow, is_held) == Some(false) {
            self.see(ValuesShow, false);
        } else {
            self.see_verdict(
                SecondValue,
                self.api.set_param(draft.uid, id, "second").await,
            )?;
        }
        let draft = self.draft(live, "modify").await?;
        let id = draft.id(plan.text_param)?;
        self.see_verdict(MaskTaken, self.api.set_param(draft.uid, id, MASK).await)
    }

    async fn draft(&mut self, live: &Instance, operation: &str) -> Result<Draft> {
        let offered = live.operations.get(operation).copied();
        let uid = self.api.draft(live.uid, operation, offered).await?;
        let own = self.api.form(uid).await;
        self.see_call(DraftForm, own.as_ref().map_err(Error::clone));
        let form = match (own, offered) {
            (Err(_), Some(id)) => self.api.default_form(id).await?,
            (own, _) => own?,
        };
        Ok(Draft { uid, form })
    }

    fn see_verdict(&mut self, assumption: Assumption, answer: Result<()>) -> Result<()> {
        match verdict(answer)? {
            Ok(()) => self.see(assumption, true),
            Err(refusal) => self.see_with(assumption, false, nameless(&refusal)),
        }
        Ok(())
    }
}

/// A refusal is an answer to the question. Any other failure is none.
fn verdict(answer: Result<()>) -> Result<Result<()>> {
    match answer {
        Err(error) if !error.may_refuse_request() => Err(error),
        answer => Ok(answer),
    }
}
