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
use crate::resource::model::Step;
use crate::resource::query::{Choices, service_id, values_of, with_service_name};
use crate::{Result, ServiceId};

/// The verbs that answer with a resource.
enum Verb {
    Create,
    Ensure,
    Update { earlier: Option<Spec> },
    Get,
    Rotate,
    SetPower { suspended: bool },
}

impl Client {
    /// Creates a resource and waits for it.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::services::PostgresUser;
    ///
    /// let user = PostgresUser::builder().postgres_id("main").username("app").role("ddl_user");
    /// let user = client.create(user.build()).await?;
    /// # Ok(()) }
    /// ```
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
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::services::PostgresDatabase;
    ///
    /// let shop = PostgresDatabase::builder().postgres_id("main").db_name("shop").db_owner("app");
    /// let shop = client.ensure(shop.build()).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// `InvalidInput`, with nothing written, if a value that is fixed at create differs.
    pub async fn ensure<S: AsSpec>(&self, spec: S) -> Result<Resource<S::Model>> {
        Ok(self.apply(Verb::Ensure, spec.as_spec()).await?.cast())
    }

    /// Changes the values that are set, and keeps all others.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::services::Dnsrecord;
    ///
    /// client.update(Dnsrecord::existing("www").record_input("203.0.113.2").build()).await?;
    /// # Ok(()) }
    /// ```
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
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::AsSpec;
    ///
    /// let www = client.get_dynamic("dnsrecord", "www").await?;
    /// client.update_since(&www, www.as_spec().set("record_input", "203.0.113.2")).await?;
    /// # Ok(()) }
    /// ```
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
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// client.suspend(nubes_sdk::services::Redis::existing("cache").build()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn suspend<S: AsSpec>(&self, target: S) -> Result<Resource<S::Model>> {
        let verb = Verb::SetPower { suspended: true };
        Ok(self.apply(verb, target.as_spec()).await?.cast())
    }

    /// Resumes an instance, unless it is running.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// client.resume(nubes_sdk::services::Redis::existing("cache").build()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn resume<S: AsSpec>(&self, target: S) -> Result<Resource<S::Model>> {
        let verb = Verb::SetPower { suspended: false };
        Ok(self.apply(verb, target.as_spec()).await?.cast())
    }

    /// Gives a user or an API key new credentials, by deleting it and creating it again with the same values.
    ///
    /// If that stops in between, the same call finishes it, provided that `target` is a whole
    /// description. [`Client::plan_rotate`] gives one for an id.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::services::PostgresUser;
    ///
    /// let user = client.plan_rotate(PostgresUser::existing("main/app").build()).await?;
    /// let user = client.rotate(&user).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// `Protected` if it owns a database. `InvalidInput` if a value is neither shown nor given.
    pub async fn rotate<S: AsSpec>(&self, target: S) -> Result<Resource<S::Model>> {
        Ok(self.apply(Verb::Rotate, target.as_spec()).await?.cast())
    }

    /// The whole description that [`Client::rotate`] would create the user with. Nothing is written.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// let user = nubes_sdk::Spec::existing("postgres_user", "main/app");
    /// println!("{}", client.plan_rotate(&user).await?.attribute("role").to_text());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Those of [`Client::rotate`].
    pub async fn plan_rotate(&self, target: impl AsSpec) -> Result<Spec> {
        let (whole, _) = self.plan_rotation(target.as_spec()).await?;
        Ok(whole)
    }

    /// An instance by UUID or name, or a sub-resource as `<parent>/<name>`.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// let user = client.get::<nubes_sdk::services::PostgresUser>("main/app").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// `NotFound` if there is none, or it is deleted. `InvalidInput` for a sub-resource of which
    /// the platform cannot tell.
    pub async fn get<T: Typed>(&self, id: &str) -> Result<Resource<T>> {
        Ok(self.get_dynamic(T::TYPE_NAME, id).await?.cast())
    }

    /// [`Client::get`], with `None` if the platform shows that there is none.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// if let Some(cache) = client.find::<nubes_sdk::services::Redis>("cache").await? {
    ///     println!("{}", cache.id());
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Every other failure, a 404 too, which suggests a wrong account or endpoint.
    pub async fn find<T: Typed>(&self, id: &str) -> Result<Option<Resource<T>>> {
        absent_as_none(self.get(id).await)
    }

    /// The instances of a service, apart from deleted ones and the platform's helpers. The first
    /// page is given before the others are read.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use futures_util::TryStreamExt;
    ///
    /// let servers: Vec<_> = client.list::<nubes_sdk::services::Postgres>().try_collect().await?;
    /// # Ok(()) }
    /// ```
    pub fn list<T: Typed>(&self) -> BoxStream<'_, Result<InstanceRow>> {
        self.list_dynamic(Some(T::TYPE_NAME))
    }

    /// [`Client::get`] for a type that is known by name.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// let cache = client.get_dynamic("redis", "cache").await?;
    /// # Ok(()) }
    /// ```
    pub async fn get_dynamic(&self, type_name: &str, id: &str) -> Result<Resource> {
        self.apply(Verb::Get, Spec::existing(type_name, id)).await
    }

    /// [`Client::find`] for a type that is known by name.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// let exists = client.find_dynamic("redis", "cache").await?.is_some();
    /// # Ok(()) }
    /// ```
    pub async fn find_dynamic(&self, type_name: &str, id: &str) -> Result<Option<Resource>> {
        absent_as_none(self.get_dynamic(type_name, id).await)
    }

    /// [`Client::list`] for a service that is known by name or id, or for the whole account.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use futures_util::TryStreamExt;
    ///
    /// let everything: Vec<_> = client.list_dynamic(None).try_collect().await?;
    /// # Ok(()) }
    /// ```
    pub fn list_dynamic(&self, service: Option<&str>) -> BoxStream<'_, Result<InstanceRow>> {
        let rows = self.engine().and_then(|engine| {
            let query = InstanceQuery {
                service: service.map(|name| self.service_called(name)).transpose()?,
                skip_auxiliary: true,
                with_created: true,
                ..InstanceQuery::default()
            };
            Ok(list_stream(self.api(), &query)
                .map_ok(|row| with_service_name(row, engine.catalog())))
        });
        stream::iter([rows]).try_flatten().boxed()
    }

    /// What [`Client::ensure`] would do. Nothing is written.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::services::Dnsrecord;
    ///
    /// let www = Dnsrecord::existing("www").record_input("203.0.113.2").build();
    /// println!("{}", client.plan(&www).await?);
    /// # Ok(()) }
    /// ```
    pub async fn plan(&self, spec: impl AsSpec) -> Result<Plan> {
        self.plan_spec(spec.as_spec()).await
    }

    /// The values that a parameter of `type_name` takes: the platform's list or, if it has none,
    /// those that up to five instances use. A member is written `parent.member`.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// let realms = client.values("postgres", "startup_configuration.resource_realm").await?;
    /// # Ok(()) }
    /// ```
    pub async fn values(&self, type_name: &str, parameter: &str) -> Result<Vec<String>> {
        Ok(self.choices(type_name, parameter).await?.values)
    }

    /// [`Client::values`], and whether they are only those in use.
    #[doc(hidden)]
    pub async fn choices(&self, type_name: &str, parameter: &str) -> Result<Choices> {
        let cx = self.context();
        let ty = self.engine()?.get(type_name)?;
        Box::pin(values_of(&cx, ty.def(), parameter)).await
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
                Verb::Rotate => target.rotate().await,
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

    pub(crate) fn plan_rotation(&self, spec: Spec) -> BoxFuture<'_, Result<(Spec, Vec<Step>)>> {
        Box::pin(async move {
            let cx = self.context();
            Target::new(self.engine()?, &cx, &spec)
                .await?
                .plan_rotate()
                .await
        })
    }

    pub(super) fn service_called(&self, name: &str) -> Result<ServiceId> {
        service_id(self.engine()?.catalog(), name)
    }
}
