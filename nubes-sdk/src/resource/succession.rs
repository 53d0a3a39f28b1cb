//! What a successor's configuration asks of the delete that comes before its create.

use super::disposal::{Disposal, Policy};
use super::{Context, Params, Schema, Terms};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

impl Terms {
    /// The terms of the create that `config` asks for.
    pub(super) fn of(cx: &Context, schema: &Schema, params: &Params, config: &Object) -> Self {
        let flags = schema.attributes.iter().filter_map(|attribute| {
            match (config.at(&attribute.name), &attribute.default) {
                (Value::Bool(set), Value::Bool(_)) | (Value::Null, Value::Bool(set)) => {
                    Some((attribute.name.clone(), *set))
                }
                _ => None,
            }
        });
        let references = params.references(&params.wanted(cx, config)).into_iter();
        let by_name = references.filter(|(_, text, _)| InstanceUid::parse(text).is_none());
        Self {
            flags: flags.collect(),
            references: by_name.map(|(service, name, _)| (service, name)).collect(),
        }
    }

    /// Refuses to delete `what` against the successor's flags, or for a successor that must fail.
    pub(super) async fn check(
        &self,
        cx: &Context,
        policy: Policy,
        prior: &Object,
        what: &str,
    ) -> Result<()> {
        if policy.disposal(prior) != Disposal::Delete {
            return Ok(());
        }
        let mut next = prior.clone();
        next.extend(
            self.flags
                .iter()
                .map(|(name, set)| (name.clone(), (*set).into())),
        );
        if policy.disposal(&next) != Disposal::Delete {
            let cause = format!(
                "replacing {what} would delete it by the flags that were last applied, although \
                 the configuration now says to keep it. Nothing was changed. Apply the flags alone."
            );
            return Err(Error::new(ErrorKind::Protected, cause));
        }
        for (service, name) in &self.references {
            cx.resolve(*service, name).await.map_err(|error| {
                error.map_message(|cause| {
                    format!(
                        "{what} was not deleted, since its successor could not be created: \
                         {cause}. Correct the name, or create that instance first."
                    )
                })
            })?;
        }
        Ok(())
    }
}
