//! A task that runs an operation.

use super::Report;
use crate::cloud::client::Client;
use crate::cloud::target::{Target, absent_as_none};
use crate::contract::Risk;
use crate::resource::model::{Missing, Notice, Refusal, Subject};
use crate::resource::own::{self, ID};
use crate::resource::{Invocation, Role};
use crate::value::Object;
use crate::{Error, ErrorKind, Result};

pub async fn run(
    client: &Client,
    target: &Target<'_>,
    operation: &str,
    params: &Object,
    is_plan: bool,
) -> Result<Report> {
    let def = target.def();
    if def.role != Role::Instance {
        let cause = format!(
            "an operation runs on an instance, and a {} is none",
            def.name
        );
        return Err(Error::new(ErrorKind::InvalidInput, cause));
    }
    Error::all(own::check(&target.config))?;
    let invocation = Invocation {
        catalog: client.engine()?.catalog(),
        operation,
        params,
    };
    let mut report = Report {
        action: Some("run"),
        ..Report::default()
    };
    let cx = &target.cx.for_resource(&target.config);

    if !is_plan {
        let unknown = params.iter().filter(|(_, it)| !it.is_known());
        Error::all(
            unknown.map(|(key, _)| Error::invalid(key.as_str(), format!("{key} must be known"))),
        )?;
        let mut lock = client.lock_on(cx, target.spec).await?;
        if invocation.is_reached(lock.instance()) {
            return Ok(Report::default());
        }
        report.job = Some(invocation.run(cx, &mut lock).await?);
        return Ok(report);
    }

    // An instance that an earlier task would create cannot be asked.
    if let Some(id) = target.spec.attribute(ID).as_str() {
        match absent_as_none(client.lock_on(cx, target.spec).await)? {
            Some(lock) if invocation.is_reached(lock.instance()) => return Ok(Report::default()),
            Some(mut lock) => invocation.check(cx, &mut lock).await?,
            None => {
                let missing = Missing {
                    attribute: ID.into(),
                    text: id.to_owned(),
                };
                tell(target, Notice::Obstacle(Refusal::Missing(missing)));
            }
        }
    }
    if Risk::of(operation, &def.rules) == Risk::MayErase {
        tell(target, Notice::MayErase(operation.to_owned()));
    }
    Ok(report)
}

fn tell(target: &Target<'_>, notice: Notice) {
    let label = target.spec.to_string();
    let words = target.cx.run().options.words;
    target
        .cx
        .tell(notice.explain(Subject::labelled(&label), words));
}
