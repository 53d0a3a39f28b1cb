//! Refreshing and importing a sub-resource.

use super::listing::Sighting;
use super::{ChildType, LISTED, PASSWORD};
use crate::client::Instance;
use crate::resource::controls::{ID, UNFINISHED};
use crate::resource::{Context, check_service};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

impl ChildType {
    pub(super) async fn refresh(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        let parent = cx.instance(self.parent.stored(state)?).await?;
        if parent.is_deleted {
            return Ok(None);
        }
        check_service(&parent, self.service.service_id)?;
        let values = self.params.wanted(cx, state);
        let unfinished = state.at(UNFINISHED).is_true();
        self.key(parent.uid, &values)
            .inspect(|key| cx.run().handover.observe(key, unfinished));
        if unfinished {
            return Ok(Some(state.clone()));
        }
        let sighting = self.sight_shared(cx, parent.uid, &values).await?;
        // A suspended instance has nothing running to list.
        if is_gone(state, &sighting) && !parent.is_suspended() {
            return Ok(None);
        }
        Ok(Some(self.observe(cx, state, &parent, &sighting).await))
    }

    /// The state of the sub-resource `<parent>/<name>`.
    pub(super) async fn find(&self, cx: &Context, id: &str) -> Result<Object> {
        let (parent, name) = id.split_once('/').ok_or_else(|| self.bad_id())?;
        let values = self.params.resolve(cx, &self.values_of(name)?).await?;
        let parent = cx.find(self.service.service_id, parent).await?;
        let sighting = self.sight_shared(cx, parent.uid, &values).await?;
        let what = self.label(&values);
        if sighting.is_absent() {
            return Err(Error::new(
                ErrorKind::NotFound,
                format!("{} has no {what}", parent.name),
            ));
        }
        sighting.check_alone(&what, "Manage them together, in the parent's own list.")?;
        if !sighting.has_list {
            let cause = format!(
                "{} does not show whether it has {what}. Only the name is imported, unchecked.",
                parent.name
            );
            cx.warn("Imported unseen", cause);
        }
        let mut state = Object::from([
            (ID.to_owned(), format!("{}/{name}", parent.uid).into()),
            (self.parent.attribute.clone(), parent.uid.to_string().into()),
            (LISTED.to_owned(), false.into()),
        ]);
        self.params.refresh(&mut state, &values, &Object::new());
        Ok(self.observe(cx, &state, &parent, &sighting).await)
    }

    /// `state`, brought up to date with what `parent` shows.
    pub(super) async fn observe(
        &self,
        cx: &Context,
        state: &Object,
        parent: &Instance,
        sighting: &Sighting,
    ) -> Object {
        let mut state = self.schema.complete(state);
        if let Some(listed) = &sighting.values {
            let shown = self
                .params
                .only(listed, |slot| !self.is_name(&slot.field.code));
            self.params.refresh(&mut state, &shown, &Object::new());
            state.insert(LISTED.to_owned(), true.into());
        }
        let user = self
            .name_in(&self.params.wanted(cx, &state))
            .filter(|_| self.has_password);
        if let Some(user) = user {
            match password(cx, parent, &user).await {
                Ok(Some(password)) => drop(state.insert(PASSWORD.to_owned(), password.into())),
                Ok(None) => {}
                Err(cause) => {
                    let cause =
                        format!("The password of {user} keeps its last known value: {cause}");
                    cx.warn_at(PASSWORD, "A secret could not be read", cause);
                }
            }
        }
        state
    }
}

/// Whether absence from the list is proof. It is not for what the list has never shown.
pub(super) fn is_gone(state: &Object, sighting: &Sighting) -> bool {
    sighting.is_absent() && *state.at(LISTED) != Value::Bool(false)
}

/// The password that the parent's vault holds under this user's name, and under no other.
async fn password(cx: &Context, parent: &Instance, user: &str) -> Result<Option<String>> {
    let names = &parent.vault.fields;
    let shared = names.iter().find(|name| name.eq_ignore_ascii_case("users"));
    let Some(name) = shared.or(names.iter().find(|name| *name == user)) else {
        return Ok(None);
    };
    let secret = serde_json::from_str::<serde_json::Value>(&cx.secret(parent.uid, name).await?);
    let secret = secret.map(Value::from).unwrap_or_default();
    let entry = match secret.as_object() {
        Some(users) if shared.is_some() => {
            let mut alike = users
                .iter()
                .filter(|(key, _)| key.eq_ignore_ascii_case(user));
            let sole = alike
                .next()
                .filter(|_| alike.next().is_none())
                .map(|(_, entry)| entry);
            users.get(user).or(sole)
        }
        _ => Some(&secret),
    };
    let keys = ["password", "user.password"];
    Ok(entry.and_then(|entry| {
        keys.iter()
            .map(|key| entry.at(key).to_text())
            .find(|text| !text.is_empty())
    }))
}
