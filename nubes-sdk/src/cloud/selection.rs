//! The verb `select`, and its rows as the targets of other verbs.

use super::client::Client;
use crate::Result;
use crate::client::InstanceRow;
use crate::model::{AsSpec, Spec};
pub use crate::resource::query::{Selection, service_id};

impl AsSpec for InstanceRow {
    type Model = Spec;

    fn as_spec(&self) -> Spec {
        let service = self.service_name.clone();
        Spec::existing(service.unwrap_or(self.service.to_string()), self.uid)
    }
}

impl Client {
    /// The instances in `selection`, sorted by name. A row can be passed to any verb.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::Selection;
    ///
    /// for row in client.select(&Selection::new(["dev-*"]).service("postgres")).await? {
    ///     println!("{} is {:?} old", row.name, row.age());
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// `NotFound` for a plain name that no instance has or had, and `Conflict` if several have it.
    pub async fn select(&self, selection: &Selection) -> Result<Vec<InstanceRow>> {
        Box::pin(selection.read(&self.context(), self.engine()?.catalog())).await
    }
}
