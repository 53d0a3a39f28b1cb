//! Taking over a sub-resource that exists.

use super::ChildType;
use crate::client::Instance;
use crate::operation::Lock;
use crate::resource::Context;
use crate::resource::controls::ADOPT;
use crate::value::{Object, Value};
use crate::{Error, ErrorKind, Result};

impl ChildType {
    /// Takes over what exists with the values `actual`. A differing create-only one is an error.
    pub(super) async fn adopt(
        &self,
        cx: &Context,
        turn: &mut Lock,
        wanted: &Object,
        actual: &Object,
    ) -> Result<()> {
        let (mut errors, mut unseen, mut differs) = (Vec::new(), Vec::new(), false);
        for slot in self.params.slots() {
            let (field, wanted) = (slot.field, slot.of(wanted));
            let actual = field.unmask_or_drop(slot.of(actual), &Value::Null);
            match actual {
                _ if self.is_name(&field.code) || field.matches(wanted, &actual) => {}
                Value::Null => unseen.push(field),
                _ if field.is_modifiable() => differs = true,
                _ => errors.push(slot.fixed_difference(wanted, &actual)),
            }
        }
        Error::all(errors)?;
        let mut values = actual.clone();
        values.extend(wanted.clone());
        let may_differ = unseen.iter().any(|field| field.is_modifiable());
        if differs || (may_differ && self.reset_by_modify(&values).is_empty()) {
            self.run_modify(cx, turn, actual, wanted).await?;
            unseen.retain(|field| !field.is_modifiable());
        }
        if !unseen.is_empty() {
            let names = Vec::from_iter(unseen.iter().map(|field| field.attribute.as_str()));
            let message = format!(
                "{} was adopted. The platform does not show its {}, so what is configured was \
                 stored unchecked.",
                self.label(&values),
                names.join(", ")
            );
            cx.warn("Adopted unseen", message);
        }
        Ok(())
    }

    /// The error for one that exists and may not be adopted.
    pub(super) fn taken(&self, parent: &Instance, values: &Object) -> Error {
        let cause = format!(
            "{} exists already in {}. To manage it, set {ADOPT} = true, or import it as {}/{}.",
            self.label(values),
            parent.name,
            parent.uid,
            self.name_in(values).unwrap_or_default(),
        );
        Error::new(ErrorKind::NameTaken, cause)
            .with_instance(parent.uid)
            .with_remedies([crate::Remedy::Adopt])
    }
}
