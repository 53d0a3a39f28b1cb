//! Reading many instances, where one that cannot be read must not hide the others.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::try_join_all;

use crate::client::{Instance, InstanceRow};
use crate::resource::Context;
use crate::resource::query::is_about_one_instance;
use crate::{InstanceUid, Result};

/// Reads `rows` side by side. Each that cannot be read is named in a warning with this `title`.
///
/// # Errors
/// A failure that is not about one instance, such as a refused token. Or there are several rows and
/// none can be read, which is not about one instance either.
pub async fn read_each<'a>(
    cx: &Context,
    rows: impl Iterator<Item = &'a InstanceRow>,
    title: &str,
) -> Result<HashMap<InstanceUid, Arc<Instance>>> {
    let reads = rows.map(|row| async move {
        match cx.instance_of(row).await {
            Err(error) if !is_about_one_instance(&error) => Err(error),
            read => Ok(read),
        }
    });
    let mut instances = HashMap::new();
    let mut failures = Vec::new();
    for read in try_join_all(reads).await? {
        match read {
            Ok(live) => drop(instances.insert(live.uid, live)),
            Err(error) => failures.push(error),
        }
    }
    if instances.is_empty() && failures.len() > 1 {
        let count = failures.len();
        let rewrite = |cause: &str| format!("none of the {count} instances can be read. {cause}");
        return Err(failures.swap_remove(0).map_message(rewrite));
    }
    for error in failures {
        cx.warn(title, error.message());
    }
    Ok(instances)
}
