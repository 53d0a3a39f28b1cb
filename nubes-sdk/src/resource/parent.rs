//! The instance that a sub-resource or an operation resource acts on.

use super::controls;
use super::{Attribute, Context, Presence, check_alive, check_service};
use crate::contract::ServiceSpec;
use crate::operation::Lock;
use crate::value::{Lookup, Object, Value};
use crate::{InstanceUid, Result, ServiceId};

/// The attribute that names the parent. The resource's `id` begins with the parent's UUID.
pub(super) struct Parent {
    pub attribute: String,
    /// `None` takes an instance of any service, by UUID only.
    service: Option<ServiceId>,
}

impl Parent {
    pub fn of(service: &ServiceSpec) -> Self {
        Self {
            attribute: format!("{}_id", service.name),
            service: Some(service.service_id),
        }
    }

    pub fn any() -> Self {
        Self {
            attribute: "instance_uid".to_owned(),
            service: None,
        }
    }

    pub fn schema(&self) -> Attribute {
        let description = match self.service {
            Some(_) => "The instance, by UUID or name.",
            None => "The instance's UUID.",
        };
        Attribute::text(&self.attribute, Presence::Required, description)
    }

    /// Checks offline that there is a UUID where no name will do.
    pub fn check(&self, config: &Object) -> Result<()> {
        if self.service.is_none() && config.at(&self.attribute).as_str().is_some() {
            controls::uid_at(config, &self.attribute)?;
        }
        Ok(())
    }

    /// The parent of a stored resource.
    pub fn stored(&self, state: &Object) -> Result<InstanceUid> {
        controls::instance_of(state).map_or_else(|| controls::uid_at(state, &self.attribute), Ok)
    }

    /// The configured parent, if it can be known while planning.
    pub async fn planned(&self, cx: &Context, config: &Object) -> Result<Option<InstanceUid>> {
        match (config.at(&self.attribute), self.service) {
            (Value::String(text), Some(service)) => cx
                .lookup(service, text)
                .await
                .map_err(|error| error.at(self.attribute.as_str())),
            (value, _) => Ok(InstanceUid::parse(&value.to_text())),
        }
    }

    /// Fails if the configured parent can be known, and is deleted or of another service.
    pub async fn check_planned(&self, cx: &Context, config: &Object) -> Result<()> {
        let (Some(uid), Some(service)) = (self.planned(cx, config).await?, self.service) else {
            return Ok(());
        };
        let found = cx.find(service, &uid.to_string()).await;
        found
            .map(drop)
            .map_err(|error| error.at(self.attribute.as_str()))
    }

    /// Whether `config` names the parent of `prior`. If so, `planned` keeps the prior spelling.
    pub async fn stays(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &mut Object,
    ) -> Result<bool> {
        let was = prior.at(&self.attribute);
        let stays = was == config.at(&self.attribute)
            || self.planned(cx, config).await? == Some(self.stored(prior)?);
        if stays && !was.is_null() {
            planned.insert(self.attribute.clone(), was.clone());
        }
        Ok(stays)
    }

    /// The configured parent right now, for a write.
    pub async fn resolve(&self, cx: &Context, config: &Object) -> Result<InstanceUid> {
        let Some(service) = self.service else {
            return controls::uid_at(config, &self.attribute);
        };
        let resolved = cx
            .resolve(service, &config.at(&self.attribute).to_text())
            .await;
        resolved.map_err(|error| error.at(self.attribute.as_str()))
    }

    /// The turn on the parent, which must be alive and of the right service.
    pub async fn lock(&self, cx: &Context, uid: InstanceUid, attributes: &Object) -> Result<Lock> {
        let turn = cx
            .run()
            .runner()?
            .lock(uid, &controls::watch(cx, attributes))
            .await?;
        let right = self
            .service
            .map_or(Ok(()), |service| check_service(turn.instance(), service));
        right
            .and(check_alive(turn.instance()))
            .map_err(|error| error.at(self.attribute.as_str()))?;
        Ok(turn)
    }
}
