//! Destroying one resource.

use std::collections::HashSet;

use super::client::Client;
use super::target::{Target, absent_as_none};
use crate::model::{AsSpec, Spec};
use crate::resource::decide::{Existence, Facts, Fate, Removal, Step, decide_destroy};
use crate::resource::execute::explain;
use crate::resource::observe::{AsOf, add_dependants, look, resolve, rows_called};
use crate::resource::own::{DELETE, DELETE_CONTENTS, ID, KEEP, LISTED};
use crate::resource::{Intent, OnDestroy, Owner, Params, Role, Thing, Work};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

/// What a destroy may do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Destroy {
    /// What the resource's flags say. With none, nothing that holds data is erased: an instance
    /// that can be suspended is, what is disposable is deleted, and other data is refused.
    #[default]
    Default,
    /// Delete it for good, as `delete_on_destroy` does. It is refused while it holds a database,
    /// a bucket or another instance.
    Delete,
    /// Delete it with all that it holds, as `delete_contents` allows.
    DeleteWithContents,
    /// Leave it as it is, as `keep_on_destroy` does.
    Keep,
    /// Suspend it if it can be, and otherwise leave it, whatever `delete_on_destroy` says.
    Freeze,
    /// The same, except that a modifier is undone.
    Rollback,
}

/// What a destroy did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destroyed {
    /// It is deleted or, if it is a modifier, undone.
    Deleted,
    /// It is suspended.
    Suspended,
    /// It is left as it is.
    Kept,
    /// There was no such thing, or only an empty instance.
    Absent,
}

impl Client {
    /// Suspends, deletes or leaves a resource, as `how` says. What is gone already is no error.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::{Destroy, Destroyed, services::Redis};
    ///
    /// let done = client.destroy(Redis::existing("cache").build(), Destroy::Default).await?;
    /// assert_eq!(done, Destroyed::Suspended);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// `Protected` if it would erase data, and neither `how` nor a flag allows that, or if `how`
    /// deletes and `keep_on_destroy` is set. `InvalidInput` if the name is another service's.
    pub async fn destroy(&self, target: impl AsSpec, how: Destroy) -> Result<Destroyed> {
        Box::pin(self.destroy_spec(target.as_spec(), how)).await
    }

    async fn destroy_spec(&self, spec: Spec, how: Destroy) -> Result<Destroyed> {
        let cx = self.context();
        let mut target = Target::new(self.engine()?, &cx, &spec).await?;
        let deletes = matches!(how, Destroy::Delete | Destroy::DeleteWithContents);
        if deletes && ![Value::Null, false.into()].contains(spec.attribute(KEEP)) {
            let cause = format!("{KEEP} is set on {spec}, so it is not deleted. Unset it first");
            return Err(Error::new(ErrorKind::Protected, cause).at(KEEP));
        }
        if deletes || how == Destroy::Keep {
            target.set_flag(DELETE, deletes);
            target.set_flag(KEEP, !deletes);
        }
        if how == Destroy::DeleteWithContents {
            target.set_flag(DELETE_CONTENTS, true);
        }
        let mode = match how {
            Destroy::Freeze => OnDestroy::Freeze,
            Destroy::Rollback => OnDestroy::Rollback,
            _ => OnDestroy::Default,
        };
        target.destroy(mode).await
    }
}

impl Target<'_> {
    pub async fn destroy(&self, mode: OnDestroy) -> Result<Destroyed> {
        let Some((state, ..)) = self.existing_state().await? else {
            return Ok(Destroyed::Absent);
        };
        let intent = Intent::Destroy(mode);
        Ok(match self.ty.delete(self.cx, &state, &intent).await? {
            Some(Fate::Delete) => Destroyed::Deleted,
            Some(Fate::Suspend) => Destroyed::Suspended,
            Some(Fate::Forget(_)) => Destroyed::Kept,
            None => Destroyed::Absent,
        })
    }

    /// The steps that [`Target::destroy`] would take, once all that is `going` is gone.
    pub async fn plan_destroy(&self, mode: OnDestroy, going: &HashSet<Thing>) -> Result<Vec<Step>> {
        let Some((state, work, mut facts)) = self.existing_state().await? else {
            return Ok(Vec::new());
        };
        if let Some(live) = work.live().filter(|live| live.is_created) {
            add_dependants(self.kind(), self.cx, &state, live, AsOf::Run, &mut facts).await?;
        }
        for found in [&mut facts.contents, &mut facts.users] {
            found.retain(|(thing, _)| !going.contains(thing));
        }
        let removal = Removal {
            prior: &state,
            mode,
            planned: None,
            replacement: None,
        };
        let named = Work {
            attributes: &state,
            ..work
        };
        decide_destroy(self.def(), removal, &facts).map_err(|it| explain(self.kind(), &named, it))
    }

    /// What exists, as a state that the engine can destroy.
    async fn existing_state(&self) -> Result<Option<(Object, Work<'_>, Facts)>> {
        let (kind, def) = (self.kind(), self.def());
        let Some(mut work) = absent_as_none(self.locate(false).await)? else {
            return self.check_no_namesake().await.map(|()| None);
        };
        kind.check_named(&self.config)?;
        // A record's type tells which record is meant.
        work.name = kind
            .values(&self.config)
            .overlaid(&resolve(&def.fields, self.cx, &def.name_parts(&work.name)).await?);
        work.known = work.name.clone();
        work.owner = Some(Owner::Mine);
        let facts = look(kind, &mut work, &Params::default()).await?;
        let Some(live) = work.live() else {
            return self.check_no_namesake().await.map(|()| None);
        };
        if facts.existence == Existence::Absent && !live.busy {
            if !facts.namesakes.is_empty() {
                let what = def.label(&self.config, &work.name);
                let cause = format!("There is {what} only as {}.", facts.namesakes.join(", "));
                self.cx.warn("Nothing was destroyed", cause);
            }
            return Ok(None);
        }
        let mut state = self.state(&work);
        if def.role == Role::Instance {
            kind.note_imported(live, &mut state);
        }
        state
            .entry(LISTED.to_owned())
            .and_modify(|it| *it = (facts.existence != Existence::Unseen).into());
        let state = kind.describe(self.cx, &state, live).await;
        Ok(Some((state, work, facts)))
    }

    /// Fails if the instance that was not found is one of another service: the type is mistaken.
    async fn check_no_namesake(&self) -> Result<()> {
        let def = self.def();
        let name = match self.spec.attribute(ID).as_str() {
            Some(id) => self.kind().parse_id(id)?.0.to_owned(),
            None => self.config.at(&def.anchor.attribute).to_text(),
        };
        let rows = rows_called(self.cx, None, &name).await?;
        let Some(other) = rows
            .iter()
            .find(|it| Some(it.service) != def.anchor.service_id())
        else {
            return Ok(());
        };
        let cause = format!(
            "{} ({}) is an instance of service {}, so it is not what a {} names. Nothing was changed",
            other.name, other.uid, other.service, def.name
        );
        Err(Error::new(ErrorKind::InvalidInput, cause).with_instance(other.uid))
    }
}
