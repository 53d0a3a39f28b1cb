//! The two libraries, pointed at a sandbox.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex};

use nubes_sdk::{Client, Spec};
use serde_json::Value;

use crate::{Cloud, own_profile};

/// The folder in which the wheel is installed.
pub(crate) static PYTHON_PACKAGE: LazyLock<PathBuf> =
    LazyLock::new(|| xtask::python::install(&own_profile()).unwrap());

impl Cloud {
    /// A client of the Rust library.
    pub fn client(&self) -> Client {
        let builder = Client::builder()
            .endpoint(self.endpoint())
            .token(self.token());
        builder.build().unwrap().on_warning(|_| {})
    }

    /// [`Cloud::client`], and the titles of the warnings that it gives.
    pub fn watched_client(&self) -> (Client, Arc<Mutex<Vec<String>>>) {
        let titles = Arc::new(Mutex::new(Vec::new()));
        let seen = titles.clone();
        let client = self
            .client()
            .on_warning(move |it| seen.lock().unwrap().push(it.title.clone()));
        (client, titles)
    }

    /// Python in `folder`, pointed here. The first call builds the wheel and installs it.
    pub fn python(&self, folder: &Path) -> Command {
        let mut python = self.command(&xtask::python::tools().unwrap(), folder);
        python.env("PYTHONPATH", &*PYTHON_PACKAGE);
        python
    }
}

/// A resource of the type `kind`, with the attributes in a JSON object.
pub fn spec(kind: &str, attributes: &Value) -> Spec {
    let attributes = nubes_sdk::unstable::value::Value::from(attributes);
    Spec::with_attributes(kind, attributes.as_object().unwrap().clone())
}
