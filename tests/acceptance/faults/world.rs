//! What the simulated tests work on: a clock, a platform and the blocks of a configuration.

use std::sync::LazyLock;
use std::time::Duration;

use nubes_sandbox::{Quirk, Sandbox};
use nubes_sdk::unstable::cloud::{bundled_catalog, bundled_overlay};
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::resource::Engine;
use nubes_sdk::unstable::value::{self, Object};
use nubes_tests::{Cloud, Settings, Value, json};

/// The bundled catalog, in which PostgreSQL keeps two of its parameters.
pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut catalog = bundled_catalog().unwrap();
    let mut postgres = (**catalog.service("postgres").unwrap()).clone();
    for operation in &mut postgres.operations {
        if matches!(operation.name.as_str(), "create" | "modify") {
            let kept = ["clusterConfiguration", "postgresConf"];
            operation
                .params
                .retain(|param| kept.contains(&param.code.as_str()));
        }
    }
    catalog.merge(Catalog::from_iter([postgres]));
    engine_of(catalog)
});

/// The bundled catalog as it is.
pub static WHOLE_ENGINE: LazyLock<Engine> = LazyLock::new(|| engine_of(bundled_catalog().unwrap()));

fn engine_of(catalog: Catalog) -> Engine {
    let mut engine = Engine::new(catalog).unwrap();
    bundled_overlay().unwrap().install(&mut engine).unwrap();
    engine
}

/// Runs `test` on a clock that jumps ahead whenever everything waits.
pub fn simulate<T>(test: impl Future<Output = T>) -> T {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime
        .enable_time()
        .start_paused(true)
        .build()
        .unwrap()
        .block_on(test)
}

/// An empty platform with these switches, whose jobs take a moment.
pub fn platform(quirks: &[Quirk]) -> Cloud {
    let settings = Settings {
        job_length: Duration::from_millis(20),
        quirks: quirks.iter().copied().collect(),
        ..Settings::default()
    };
    Sandbox::in_process(ENGINE.catalog().clone(), settings)
        .unwrap()
        .into()
}

/// One resource of a configuration. It comes after those that it refers to, which it does by name
/// or as `"${nubes_KIND.LABEL.id}"`.
#[derive(Debug, Clone)]
pub struct Block {
    pub label: String,
    pub kind: &'static str,
    pub config: Object,
    /// Its `ignore_changes`: dotted paths, or `all`.
    pub ignored: Vec<String>,
    /// Whether this run is given `-replace` for it.
    pub is_forced: bool,
}

impl Block {
    pub fn new(kind: &'static str, label: &str, config: Value) -> Self {
        let config = value::Value::from(config).as_object().unwrap().clone();
        Self {
            label: label.to_owned(),
            kind,
            config,
            ignored: Vec::new(),
            is_forced: false,
        }
    }

    /// The PostgreSQL server `db`, which a destroy deletes.
    pub fn server(cpu: u32) -> Self {
        let config = json!({"resource_name": "db", "cluster_configuration": {"cpu": cpu}, "delete_on_destroy": true});
        Self::new("postgres", "db", config)
    }

    /// A user of `db`.
    pub fn user(name: &str) -> Self {
        Self::new(
            "postgres_user",
            name,
            json!({"postgres_id": "db", "username": name, "role": "app_user"}),
        )
    }

    /// The same instance under another name.
    pub fn named(mut self, name: &str) -> Self {
        self.label = name.to_owned();
        self.with("resource_name", name)
    }

    pub fn with(mut self, attribute: &str, value: impl Into<Value>) -> Self {
        self.config
            .insert(attribute.to_owned(), value.into().into());
        self
    }
}
