//! The account's machines: the instances of any service that has the output `internal_ip`.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::listing::WIDTH;
use crate::client::InstanceRow;
use crate::resource::decide::text_at;
use crate::resource::outputs::shown_outputs;
use crate::value::{Lookup, Value};
use crate::{Client, InstanceUid, Result, Selection};

const INTERNAL: &str = "internal_ip";

/// A machine, as far as one needs to know it to log in.
pub struct Machine {
    /// Its id.
    pub id: InstanceUid,
    /// Its display name.
    pub name: String,
    /// Its address in its own network.
    pub internal_ip: Option<String>,
    /// Its address on the internet.
    pub external_ip: Option<String>,
    /// The user that it was made with.
    pub user: Option<String>,
    /// What it lies inside, each as its service's name and its own.
    pub containers: Vec<(String, String)>,
}

/// The machines in `selection`.
pub async fn machines(client: &Client, selection: &Selection) -> Result<Vec<Machine>> {
    let (cx, catalog) = (client.context(), client.engine()?.catalog());
    let read = async |row: InstanceRow| {
        let manual = catalog.service_by_id(row.service).map(|it| &it.manual);
        let Some(manual) = manual.filter(|it| it.outputs.contains_key(INTERNAL)) else {
            return Ok(None);
        };
        let live = cx.instance(row.uid).await?;
        let params = Value::from(serde_json::Value::from(live.params.clone()));
        let outputs = shown_outputs(&live, manual, &Value::Null);
        let text = |value: &Value| Some(value.to_text()).filter(|it| !it.is_empty());
        let mut containers = Vec::new();
        for path in &manual.inside {
            if let Some(uid) = InstanceUid::parse(&text_at(&params, path)) {
                let outer = cx.instance(uid).await?;
                let service = catalog.service_by_id(outer.service);
                containers.extend(service.map(|it| (it.name.clone(), outer.name.clone())));
            }
        }
        Ok(Some(Machine {
            id: row.uid,
            name: row.name,
            internal_ip: text(outputs.at(INTERNAL)),
            external_ip: text(outputs.at("external_ip")),
            user: text(params.at("userLogin")),
            containers,
        }))
    };
    let rows = stream::iter(selection.read(&cx, catalog).await?);
    let read = rows.map(read).buffered(WIDTH);
    read.try_filter_map(async |it| Ok(it)).try_collect().await
}
