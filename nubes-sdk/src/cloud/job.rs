//! Running any operation, and waiting for a job that was started earlier.

use futures_util::future::BoxFuture;

use super::client::Client;
use super::target::mismatch;
use crate::client::Operation;
use crate::model::{AsSpec, Spec};
use crate::operation::Lock;
use crate::resource::observe::same_name;
use crate::resource::own::{ID, NAME};
use crate::resource::{Context, Invocation, check_service, real_name};
use crate::value::{Object, Value};
use crate::{Error, InstanceUid, OperationUid, Result};

/// A job on the platform. Its id is all that another process needs for [`Client::job`].
#[derive(Debug, Clone)]
pub struct Job {
    client: Client,
    id: OperationUid,
}

impl Job {
    /// The operation's id.
    pub fn id(&self) -> OperationUid {
        self.id
    }

    /// How far it is now.
    pub async fn status(&self) -> Result<Operation> {
        let cx = self.client.context();
        cx.options()
            .guard(self.client.api().operation(self.id))
            .await
    }

    /// Waits for its end.
    ///
    /// # Errors
    /// `JobFailed` if it failed. After `Timeout` or `Cancelled` it may still finish.
    pub async fn wait(&self) -> Result<()> {
        let cx = self.client.context();
        cx.run().runner()?.wait(self.id, cx.options()).await
    }
}

impl Client {
    /// Runs any operation on an instance and waits for its end. It asks for no flag: `delete`
    /// deletes, unless data or another instance is inside.
    ///
    /// `params` are keyed by code or attribute name. Those of the instance that are left out keep
    /// their live values, and so do the other members of a structure or a map if the key
    /// is `parent.member`.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// let www = nubes_sdk::Spec::existing("dnsrecord", "www");
    /// client.run(www, "modify", &[("record_input", "203.0.113.2".into())]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn run(
        &self,
        instance: impl AsSpec,
        operation: &str,
        params: &[(&str, Value)],
    ) -> Result<Job> {
        self.invoke(instance.as_spec(), operation, params, true)
            .await
    }

    /// [`Client::run`], returning as soon as the job is submitted.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// let job = client.start(nubes_sdk::Spec::existing("postgres", "main"), "restart", &[]).await?;
    /// println!("{}", job.id());
    /// # Ok(()) }
    /// ```
    pub async fn start(
        &self,
        instance: impl AsSpec,
        operation: &str,
        params: &[(&str, Value)],
    ) -> Result<Job> {
        self.invoke(instance.as_spec(), operation, params, false)
            .await
    }

    /// The job with this id, whoever started it.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// # let id = nubes_sdk::OperationUid::parse("").unwrap();
    /// client.job(id).wait().await?;
    /// # Ok(()) }
    /// ```
    pub fn job(&self, id: OperationUid) -> Job {
        Job {
            client: self.clone(),
            id,
        }
    }

    fn invoke<'a>(
        &'a self,
        instance: Spec,
        operation: &'a str,
        params: &'a [(&str, Value)],
        wait: bool,
    ) -> BoxFuture<'a, Result<Job>> {
        Box::pin(async move {
            let mut values = Object::new();
            for (key, value) in params {
                if values.insert((*key).to_owned(), value.clone()).is_some() {
                    return Err(Error::invalid(*key, format!("{key} is given twice")));
                }
            }
            let invocation = Invocation {
                catalog: self.engine()?.catalog(),
                operation,
                params: &values,
            };
            let cx = self.context();
            let mut lock = self.lock_on(&cx, &instance).await?;
            let id = match wait {
                true => invocation.run(&cx, &mut lock).await?,
                false => invocation.start(&cx, &mut lock).await?,
            };
            Ok(self.job(id))
        })
    }

    /// The type `instance` takes the UUID of an instance of any service.
    pub(super) async fn lock_on(&self, cx: &Context, instance: &Spec) -> Result<Lock> {
        let named = instance.attribute(ID).as_str().or(instance.name());
        let named = named.ok_or_else(|| Error::invalid(NAME, format!("{NAME} is required")))?;
        let (uid, service) = match InstanceUid::parse(named) {
            Some(uid) if instance.type_name() == "instance" => (uid, None),
            _ => {
                let service = self.service_called(instance.type_name())?;
                (cx.resolve(service, named).await?, Some(service))
            }
        };
        let lock = cx.for_resource(instance.attributes()).lock(uid).await?;
        service.map_or(Ok(()), |service| check_service(lock.instance(), service))?;
        let actual = real_name(lock.instance());
        if instance
            .attribute(NAME)
            .as_str()
            .is_some_and(|name| !instance.attribute(ID).is_null() && !same_name(name, &actual))
        {
            return Err(mismatch(NAME, &actual));
        }
        Ok(lock)
    }
}
