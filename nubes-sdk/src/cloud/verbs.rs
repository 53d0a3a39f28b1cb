//! The verbs. Typed and dynamic calls differ only in how the answer is wrapped.

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};

use super::client::Client;
use super::plan::Plan;
use super::resource::Resource;
use super::target::{Target, absent_as_none};
use crate::client::{InstanceQuery, InstanceRow, list_stream};
use crate::model::{AsSpec, Spec, Typed};
use crate::resource::OnDestroy;
use crate::resource::own::{DELETE, KEEP};
use crate::value::Value;
use crate::{Error, ErrorKind, Result, ServiceId};

/// What a destroy may do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Destroy {
    /// What the resource's flags say. With none, nothing that holds data is erased: an instance
    /// that can be suspended is, what is disposable is deleted, and other data is refused.
    #[default]
    Default,
    /// Delete it for good, data and all, as `delete_on_destroy` does.
    Delete,
    /// Leave it as it is, as `keep_on_destroy` does.
    Keep,
    /// Suspend it if it can be, and otherwise leave it, whatever `delete_on_destroy` says.
    Freeze,
    /// The same, except that a modifier is undone.
    Rollback,
}

/// The verbs that answer with a resource.
enum Verb {
    Create,
    Ensure,
    Update { earlier: Option<Spec> },
    Get,
    SetPower { suspended: bool },
}

impl Client {
    /// Creates a resource and waits for it.
    ///
    /// # Errors
    /// `NameTaken` if it exists, unless `adopt_existing_on_create` is set.
    pub async fn create<S: AsSpec>(&self, spec: S) -> Result<Resource<S::Model>> {
        Ok(self.apply(Verb::Create, spec.as_spec()).await?.cast())
    }

    /// Makes a resource exist, run and have the values that are set, by name.
    ///
    /// It finishes a create that was cut short, and runs no job if all is as described. A secret
    /// that the platform masks is taken to be unchanged; [`Client::update`] sends it.
    ///
    /// # Errors
    /// `InvalidInput`, with nothing written, if a value that is fixed at create differs.
    pub async fn ensure<S: AsSpec>(&self, spec: S) -> Result<Resource<S::Model>> {
        Ok(self.apply(Verb::Ensure, spec.as_spec()).await?.cast())
    }

    /// Changes the values that are set, and keeps all others.
    ///
    /// # Errors
    /// `NotFound` if it does not exist, `InvalidInput` if a value that is fixed at create differs.
    pub async fn update<S: AsSpec>(&self, spec: S) -> Result<Resource<S::Model>> {
        let verb = Verb::Update { earlier: None };
        Ok(self.apply(verb, spec.as_spec()).await?.cast())
    }

    /// [`Client::update`] for the values that differ from `earlier`, which is usually what `get` gave.
    ///
    /// So it does not undo what others have changed since. A masked secret that is set is always sent.
    pub async fn update_since<S: AsSpec>(
        &self,
        earlier: impl AsSpec,
        spec: S,
    ) -> Result<Resource<S::Model>> {
        let earlier = Some(earlier.as_spec());
        Ok(self
            .apply(Verb::Update { earlier }, spec.as_spec())
            .await?
            .cast())
    }

    /// Suspends an instance, unless it is suspended.
    pub async fn suspend<S: AsSpec>(&self, target: S) -> Result<Resource<S::Model>> {
        let verb = Verb::SetPower { suspended: true };
        Ok(self.apply(verb, target.as_spec()).await?.cast())
    }

    /// Resumes an instance, unless it is running.
    pub async fn resume<S: AsSpec>(&self, target: S) -> Result<Resource<S::Model>> {
        let verb = Verb::SetPower { suspended: false };
        Ok(self.apply(verb, target.as_spec()).await?.cast())
    }

    /// An instance by UUID or name, or a sub-resource as `<parent>/<name>`.
    ///
    /// # Errors
    /// `NotFound` if there is none, or it is deleted.
    pub async fn get<T: Typed>(&self, id: &str) -> Result<Resource<T>> {
        Ok(self.get_dynamic(T::TYPE_NAME, id).await?.cast())
    }

    /// [`Client::get`], with `None` if the platform shows that there is none.
    ///
    /// # Errors
    /// Every other failure, a 404 too, which suggests a wrong account or endpoint.
    pub async fn find<T: Typed>(&self, id: &str) -> Result<Option<Resource<T>>> {
        absent_as_none(self.get(id).await)
    }

    /// The instances of a service, apart from deleted ones. Pages are read as they are needed.
    pub fn list<T: Typed>(&self) -> BoxStream<'_, Result<InstanceRow>> {
        self.list_dynamic(Some(T::TYPE_NAME))
    }

    /// [`Client::get`] for a type that is known by name.
    pub async fn get_dynamic(&self, type_name: &str, id: &str) -> Result<Resource> {
        self.apply(Verb::Get, Spec::existing(type_name, id)).await
    }

    /// [`Client::find`] for a type that is known by name.
    pub async fn find_dynamic(&self, type_name: &str, id: &str) -> Result<Option<Resource>> {
        absent_as_none(self.get_dynamic(type_name, id).await)
    }

    /// [`Client::list`] for a service that is known by name or id, or for the whole account.
    pub fn list_dynamic(&self, service: Option<&str>) -> BoxStream<'_, Result<InstanceRow>> {
        let service = service.map(|name| self.service_called(name)).transpose();
        let rows = service.map(|service| {
            let query = InstanceQuery {
                service,
                ..InstanceQuery::default()
            };
            list_stream(self.api(), &query)
        });
        stream::iter([rows]).try_flatten().boxed()
    }

    /// What [`Client::ensure`] would do. Nothing is written.
    pub async fn plan(&self, spec: impl AsSpec) -> Result<Plan> {
        self.plan_spec(spec.as_spec()).await
    }

    /// Suspends, deletes or leaves a resource, as `how` says. What is gone already is no error.
    ///
    /// # Errors
    /// `Protected` if it would erase data, and neither `how` nor a flag allows that, or if
    /// `how` is `Delete` and `keep_on_destroy` is set.
    pub async fn destroy(&self, target: impl AsSpec, how: Destroy) -> Result<()> {
        self.destroy_spec(target.as_spec(), how).await
    }

    // These are boxed and not generic, so that a caller's crate does not compile the engine again.
    fn apply(&self, verb: Verb, spec: Spec) -> BoxFuture<'_, Result<Resource>> {
        Box::pin(async move {
            let cx = self.context();
            let target = Target::new(self.engine()?, &cx, &spec).await?;
            match verb {
                Verb::Create => target.create().await,
                Verb::Ensure => target.ensure().await,
                Verb::Update { earlier } => target.update(earlier.as_ref()).await,
                Verb::Get => target.get().await,
                Verb::SetPower { suspended } => target.set_power(suspended).await,
            }
        })
    }

    fn plan_spec(&self, spec: Spec) -> BoxFuture<'_, Result<Plan>> {
        Box::pin(async move {
            let cx = self.context();
            Target::new(self.engine()?, &cx, &spec).await?.plan().await
        })
    }

    fn destroy_spec(&self, spec: Spec, how: Destroy) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            let cx = self.context();
            let mut target = Target::new(self.engine()?, &cx, &spec).await?;
            if how == Destroy::Delete && ![Value::Null, false.into()].contains(spec.attribute(KEEP))
            {
                let cause =
                    format!("{KEEP} is set on {spec}, so it is not deleted. Unset it first");
                return Err(Error::new(ErrorKind::Protected, cause).at(KEEP));
            }
            if matches!(how, Destroy::Delete | Destroy::Keep) {
                target.set_flag(DELETE, how == Destroy::Delete);
                target.set_flag(KEEP, how == Destroy::Keep);
            }
            let mode = match how {
                Destroy::Freeze => OnDestroy::Freeze,
                Destroy::Rollback => OnDestroy::Rollback,
                _ => OnDestroy::Default,
            };
            target.destroy(mode).await.map(drop)
        })
    }

    pub(super) fn service_called(&self, name: &str) -> Result<ServiceId> {
        if let Ok(id) = name.parse() {
            return Ok(ServiceId(id));
        }
        let service = self.engine()?.catalog().service(name);
        service.map(|service| service.service_id).ok_or_else(|| {
            let cause = format!("{name:?} is not a service, so it has no instances");
            Error::new(ErrorKind::InvalidInput, cause)
        })
    }
}
