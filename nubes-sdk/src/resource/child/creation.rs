//! The request that creates a sub-resource.

use std::sync::Mutex;

use super::ChildType;
use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::operation::{Payload, Posting, Request};
use crate::resource::Context;
use crate::resource::run::lock;
use crate::value::{Object, Value};
use crate::{Path, Result};

/// It remembers what it sent, since even the name may be a random default of the draft.
pub(super) struct Creation<'a> {
    child: &'a ChildType,
    payload: Payload<'a>,
    sent: Mutex<Sent>,
}

#[derive(Default)]
pub(super) struct Sent {
    /// The values last posted, in normal form.
    pub values: Object,
    /// Whether the parent's list lacked them just before.
    pub was_absent: bool,
}

impl<'a> Creation<'a> {
    pub fn new(child: &'a ChildType, cx: &Context, values: &Object) -> Self {
        Self {
            child,
            payload: Payload {
                values: child.params.for_create(values),
                ..Payload::new(&child.create, child.params.fields(), &cx.watch().secrets)
            },
            sent: Mutex::default(),
        }
    }

    pub fn sent(self) -> Sent {
        std::mem::take(&mut lock(&self.sent))
    }
}

impl Request for Creation<'_> {
    fn operation(&self) -> &str {
        self.payload.operation()
    }

    fn catalog_form(&self) -> &OperationSpec {
        self.payload.catalog_form()
    }

    fn needed(&self, live: &Instance) -> Result<bool> {
        let mut values = self.payload.values.clone();
        // Unset, the variant is the default one, and any other under that name is a sibling.
        if let Some(variant) = self.child.variant()
            && let Some(default) = variant.create.as_ref().and_then(|it| it.default.clone())
        {
            values.entry(variant.code.clone()).or_insert(default);
        }
        let sighting = self.child.sight(live, &values);
        let way_out = "Choose another name, or manage them together in the parent's own list.";
        sighting.check_alone(&self.child.label(&values), way_out)?;
        Ok(sighting.values.is_none() && self.payload.needed(live)?)
    }

    fn attribute(&self, code: &str, reason: &str) -> Path {
        self.payload.attribute(code, reason)
    }

    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>> {
        let postings = self.payload.postings(form, live)?;
        let texts = postings
            .iter()
            .map(|posting| (posting.code.clone(), posting.text.as_str().into()));
        let values = self.child.params.normalize(&Value::Object(texts.collect()));
        let was_absent = self.child.sight(live, &values).is_absent();
        *lock(&self.sent) = Sent { values, was_absent };
        Ok(postings)
    }
}
