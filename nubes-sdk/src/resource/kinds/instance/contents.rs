//! All that lies inside an instance, at any depth.

use std::collections::HashSet;

use super::InstanceType;
use crate::contract::{Catalog, Link};
use crate::resource::context::Context;
use crate::resource::decide::Facts;
use crate::resource::observe::{AsOf, add_dependants};
use crate::resource::ownership::Thing;
use crate::value::Object;
use crate::{InstanceUid, Result, ServiceId};

/// The data and the instances inside `uid`, with their labels. What is `apart` is left out, and so
/// is what lies inside that.
pub async fn contents(
    catalog: &Catalog,
    cx: &Context,
    uid: InstanceUid,
    apart: &HashSet<Thing>,
    as_of: AsOf,
) -> Result<Vec<(Thing, String)>> {
    let (mut open, mut seen, mut all) = (vec![uid], HashSet::new(), Vec::new());
    while let Some(uid) = open.pop() {
        let live = cx.instance(uid).await?;
        let Some(service) = catalog.service_by_id(live.service) else {
            continue;
        };
        let (kind, mut facts) = (InstanceType::new(service.clone()), Facts::default());
        add_dependants(&kind, cx, &Object::new(), &live, as_of, &mut facts).await?;
        // One that only keeps data here outlives the delete, and so do its own contents.
        let lies_inside = |other: ServiceId| {
            let mut links = service.manual.dependants.iter();
            links.any(|it| it.service == other && matches!(it.link, Link::Inside(_)))
        };
        for (thing, label) in facts.contents {
            if !apart.contains(&thing) && seen.insert(thing.clone()) {
                if thing.part.is_empty() && lies_inside(cx.instance(thing.instance).await?.service)
                {
                    open.push(thing.instance);
                }
                all.push((thing, label));
            }
        }
    }
    Ok(all)
}
