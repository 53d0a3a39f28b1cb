//! Running any operation, and waiting for a job that was started earlier.

use futures_util::future::BoxFuture;

use super::identity::check_name;
use super::{AsSpec, Client, Spec};
use crate::client::Operation;
use crate::model::NAME;
use crate::operation::Lock;
use crate::resource::controls::{self, ID};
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
        cx.watch().guard(self.client.api().operation(self.id)).await
    }

    /// Waits for its end.
    ///
    /// # Errors
    /// `JobFailed` if it failed. After `Timeout` or `Cancelled` it may still finish.
    pub async fn wait(&self) -> Result<()> {
        let cx = self.client.context();
        cx.run().runner()?.wait(self.id, cx.watch()).await
    }
}

impl Client {
    /// Runs any operation on an instance and waits for its end. No flag guards it: `delete` deletes.
    ///
    /// `params` are keyed by code or attribute name. Those left out keep their live values.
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
            let mut turn = self.turn_on(&cx, &instance).await?;
            let id = match wait {
                true => invocation.run_in(&cx, &mut turn).await?,
                false => invocation.start(&cx, &mut turn).await?,
            };
            Ok(self.job(id))
        })
    }

    /// The type `instance` takes the UUID of an instance of any service.
    async fn turn_on(&self, cx: &Context, instance: &Spec) -> Result<Lock> {
        let named = instance.attribute(ID).as_str().or(instance.name());
        let named = named.ok_or_else(|| Error::invalid(NAME, format!("{NAME} is required")))?;
        let (uid, service) = match InstanceUid::parse(named) {
            Some(uid) if instance.type_name() == "instance" => (uid, None),
            _ => {
                let service = self.service_called(instance.type_name())?;
                (cx.resolve(service, named).await?, Some(service))
            }
        };
        let watch = controls::watch(cx, instance.attributes());
        let turn = cx.run().runner()?.lock(uid, &watch).await?;
        service.map_or(Ok(()), |service| check_service(turn.instance(), service))?;
        if !instance.attribute(ID).is_null() {
            check_name(instance.attributes(), &real_name(turn.instance()))?;
        }
        Ok(turn)
    }
}
