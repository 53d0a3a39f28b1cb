//! Destroying one resource.

use std::collections::HashSet;

use super::client::Client;
use super::target::{Target, absent_as_none};
use crate::model::{AsSpec, Spec};
use crate::resource::model::{Fate, History, Prior, Removal, Step, Want};
use crate::resource::observe::{find_anchor, resolve, resolve_existing, rows_called};
use crate::resource::own::{DELETE, DELETE_CONTENTS, ID, KEEP};
use crate::resource::pipeline::{self, Planned};
use crate::resource::{Context, OnDestroy, Thing, guard};
use crate::value::{Lookup, Value};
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
        Box::pin(self.destroy_spec(target.as_spec(), how, false)).await
    }

    /// What [`Client::destroy`] would do, with its warnings. Nothing is written.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::{Destroy, Destroyed, services::Redis};
    ///
    /// let fate = client.plan_destroy(Redis::existing("cache").build(), Destroy::Default).await?;
    /// assert_eq!(fate, Destroyed::Suspended);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Those with which [`Client::destroy`] would refuse.
    pub async fn plan_destroy(&self, target: impl AsSpec, how: Destroy) -> Result<Destroyed> {
        Box::pin(self.destroy_spec(target.as_spec(), how, true)).await
    }

    /// What [`Client::destroy`] would do to each of `specs`, if it took them in the order in which
    /// they need each other. Nothing is written, and no warning is given.
    #[doc(hidden)]
    pub async fn plan_destroy_all(
        &self,
        specs: &[Spec],
        how: Destroy,
    ) -> Result<Vec<Result<Vec<Step>>>> {
        let cx = self.context();
        let mut targets = Vec::new();
        let mut going = HashSet::new();
        for spec in specs {
            let target = self.destroy_target(&cx, spec, how).await?;
            going.extend(target.thing().await?);
            targets.push(target);
        }

        let mut plans = Vec::new();
        for target in &targets {
            let removal = Removal {
                going: Some(&going),
                ..how.removal()
            };
            plans.push(match target.plan_destroy(removal).await {
                Ok(Some(planned)) => planned.refuse_obstacles().map(|()| planned.decision.steps),
                Ok(None) => Ok(Vec::new()),
                Err(error) => Err(error),
            });
        }
        Ok(plans)
    }

    async fn destroy_spec(&self, spec: Spec, how: Destroy, is_plan: bool) -> Result<Destroyed> {
        let cx = self.context();
        let target = self.destroy_target(&cx, &spec, how).await?;
        if !is_plan {
            return Ok(target.destroy(how.removal()).await?.into());
        }
        let Some(planned) = target.plan_destroy(how.removal()).await? else {
            return Ok(Destroyed::Absent);
        };
        planned.refuse_obstacles()?;
        planned.tell_notices();
        Ok(planned.decision.limit.fate.into())
    }

    /// `spec` with the flags that `how` stands for.
    async fn destroy_target<'a>(
        &self,
        cx: &'a Context,
        spec: &'a Spec,
        how: Destroy,
    ) -> Result<Target<'a>> {
        let mut target = Target::new(self.engine()?, cx, spec).await?;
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
        Ok(target)
    }
}

impl Destroy {
    fn removal<'a>(self) -> Removal<'a> {
        let mode = match self {
            Self::Freeze => OnDestroy::Freeze,
            Self::Rollback => OnDestroy::Rollback,
            _ => OnDestroy::Default,
        };
        Removal {
            mode,
            ..Removal::default()
        }
    }
}

impl From<Option<Fate>> for Destroyed {
    fn from(fate: Option<Fate>) -> Self {
        match fate {
            Some(Fate::Delete | Fate::Undo) => Self::Deleted,
            Some(Fate::Suspend) => Self::Suspended,
            Some(Fate::Forget(_) | Fate::HandOver) => Self::Kept,
            Some(Fate::Discard) | None => Self::Absent,
        }
    }
}

impl Target<'_> {
    /// Destroys it, and tells how, unless it was gone.
    pub async fn destroy(&self, removal: Removal<'_>) -> Result<Option<Fate>> {
        Ok(self.destroy_with_history(removal).await?.0)
    }

    /// The same, with the steps that it took.
    pub async fn destroy_with_history(
        &self,
        removal: Removal<'_>,
    ) -> Result<(Option<Fate>, History)> {
        let Some(prior) = self.pointed_at().await? else {
            return Ok((None, History::default()));
        };
        guard(self.kind(), self.cx, &[&self.config], async {
            let request = self.request(prior, Want::Absent(removal));
            let reached = pipeline::apply(self.kind(), self.cx, request, None).await?;
            Ok((reached.outcome?, reached.history))
        })
        .await
    }

    /// What [`Target::destroy`] would do. `None` if its anchor does not exist.
    pub async fn plan_destroy<'b>(&'b self, removal: Removal<'b>) -> Result<Option<Planned<'b>>> {
        match self.pointed_at().await? {
            Some(prior) => self.decide(prior, Want::Absent(removal)).await.map(Some),
            None => Ok(None),
        }
    }

    /// How the guards of other resources know it.
    async fn thing(&self) -> Result<Option<Thing>> {
        let Some(Prior::Named {
            anchor: Some(anchor),
            name,
        }) = self.pointed_at().await?
        else {
            return Ok(None);
        };
        let mut claims = self.kind().claims(anchor, &name).into_iter();
        Ok(claims.find(|it| it.is_itself).map(|it| it.thing))
    }

    /// What the description stands for. `None` if its anchor does not exist.
    async fn pointed_at(&self) -> Result<Option<Prior<'static>>> {
        let def = self.def();
        let Some(Prior::Named { anchor, name }) = absent_as_none(self.locate(false).await)? else {
            return self.check_no_namesake().await.map(|()| None);
        };
        self.kind().check_named(&self.config)?;
        let anchor = match anchor {
            Some(uid) => Some(uid),
            None => find_anchor(def, self.cx, &self.config).await?,
        };
        if anchor.is_none() {
            return self.check_no_namesake().await.map(|()| None);
        }
        // A record's type tells which record is meant.
        let identity = resolve(&def.fields, self.cx, &def.name_parts(&name)).await?;
        let values = self.kind().values(&self.config);
        let fixed = def.fields.only(&values, |slot| !slot.field.is_modifiable());
        let fixed = resolve_existing(&def.fields, self.cx, &fixed.overlaid(&identity)).await;
        let name = values.patched(def.fields.slots(), &fixed);
        Ok(Some(Prior::Named { anchor, name }))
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
