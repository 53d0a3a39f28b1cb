//! The rules of the manuals for an operation that is run by name, and so has no decision.

use std::sync::Arc;

use crate::client::Instance;
use crate::contract::{Level, OperationSpec, ServiceSpec};
use crate::operation::Subject as Progress;
use crate::resource::context::Context;
use crate::resource::decide::{Outlook, checks, own_breaches, refusals, resent_faults};
use crate::resource::model::{Notice, Subject};
use crate::resource::observe::{Checked, Scan, broken_rules};
use crate::resource::param_index::AsOf;
use crate::resource::schema::{Fields, Params};
use crate::{Error, Result};

/// One run of an operation, as the rules see it.
pub struct Job<'a> {
    pub service: &'a ServiceSpec,
    pub operation: &'a OperationSpec,
    /// The operation's parameters.
    pub fields: &'a Fields,
    /// The live values that it keeps unless they are sent.
    pub kept: &'a Params,
    pub sent: &'a Params,
}

impl Job<'_> {
    /// Fails with each rule that the job would break on `live`, and warns of those that only warn.
    pub async fn check(&self, cx: &Context, live: &Instance) -> Result<()> {
        let name = &self.operation.name;
        let outlook = Outlook::of_job(self.fields, name, self.kept, self.sent);
        let rules = self.service.overlay.conditions();
        let rules = rules.filter(|it| it.on.contains(name));
        let mut broken = own_breaches(rules.clone(), self.fields, &outlook);

        let scan = Scan {
            cx,
            subject: &Progress::new(live, name),
            as_of: AsOf::at(cx.run().reads.since),
        };
        let checked = Checked {
            service: self.service,
            parent: Some(&Arc::new(live.clone())),
            apart: &[live.uid],
            awaits_others: false,
            after: &[],
        };
        let checks = checks(rules, self.fields, &outlook);
        broken.extend(broken_rules(scan, checked, &checks).await?);

        let mut faults = refusals(&broken);
        if name == "modify" && !resent_faults(self.fields, None, self.kept, self.sent).is_empty() {
            let form = cx.default_form(self.operation).await;
            let resent = resent_faults(self.fields, form.as_deref(), self.kept, self.sent);
            faults.extend(resent.into_iter().filter(|it| it.1).map(|it| it.0));
        }
        for rule in broken.into_iter().filter(|it| it.level != Level::Refuse) {
            let words = cx.run().options.words;
            cx.tell(Notice::Rule(rule).explain(Subject::labelled(&live.name), words));
        }
        Error::all(faults)
    }
}
