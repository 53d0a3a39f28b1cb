//! Learning the secrets that a job may echo although we never sent them.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::timeout;

use super::WaitOptions;
use crate::client::{Api, Instance};
use crate::value::Field;

/// How long a job's report is held back for the vault.
const VAULT_LIMIT: Duration = Duration::from_secs(5);

/// Adds the secret parameters of `live`, and what can be read of its vault, to those of `options`.
pub(super) async fn learn(api: &dyn Api, live: &Instance, options: &WaitOptions) {
    for (code, json) in &live.params {
        let field = Field::unlisted(code);
        let value = field.normalize(&json.into());
        options.secrets.add_from(&field, &value);
    }
    join_all(live.vault.fields.iter().map(async |name| {
        match timeout(VAULT_LIMIT, options.guard(api.secret(live.uid, name))).await {
            Ok(Ok(secret)) => options.secrets.add_stored(name, &secret),
            _ => options.secrets.add_unread(name),
        }
    }))
    .await;
}
