//! The library's client and a sandbox in one process, on a simulated clock.

use std::io;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use nubes_sandbox::{Quirk, Sandbox};
use nubes_sdk::unstable::client::Carrier;
use nubes_sdk::unstable::cloud::{bundled_catalog, bundled_overlay};
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::resource::Engine;
use nubes_sdk::{Client, LogLevel, Spec};
use nubes_tests::{Cloud, Settings, json, spec};
use tokio_util::sync::CancellationToken;

/// The bundled catalog, in which PostgreSQL keeps two of its parameters, so that a sweep is short.
pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let mut catalog = bundled_catalog().unwrap();
    let mut postgres = (**catalog.service("postgres").unwrap()).clone();
    let kept = ["clusterConfiguration", "postgresConf"];
    for operation in &mut postgres.operations {
        if matches!(operation.name.as_str(), "create" | "modify") {
            operation
                .params
                .retain(|param| kept.contains(&param.code.as_str()));
        }
    }
    catalog.merge(Catalog::from_iter([postgres]));
    catalog
});

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new(CATALOG.clone()).unwrap();
    bundled_overlay().unwrap().install(&mut engine).unwrap();
    engine
});

/// Runs `test` on a clock that jumps ahead whenever everything waits.
pub fn simulate<T>(test: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .start_paused(true)
        .build()
        .unwrap()
        .block_on(test)
}

/// An empty platform with these quirks, whose jobs take a moment.
pub fn platform(quirks: &[Quirk]) -> Cloud {
    let settings = Settings {
        job_length: Duration::from_millis(20),
        quirks: quirks.iter().copied().collect(),
        ..Settings::default()
    };
    Sandbox::in_process(CATALOG.clone(), settings)
        .unwrap()
        .into()
}

/// The PostgreSQL server `db`, which a destroy deletes.
pub fn server(cpu: u32) -> Spec {
    let attributes = json!({
        "resource_name": "db", "cluster_configuration": {"cpu": cpu}, "delete_on_destroy": true,
    });
    spec("postgres", &attributes)
}

/// A user of `db`.
pub fn user(name: &str) -> Spec {
    let attributes = json!({"postgres_id": "db", "username": name, "role": "app_user"});
    spec("postgres_user", &attributes)
}

/// A client that reaches `cloud` with no socket, and has the types of `engine`.
pub fn client_of(cloud: &Cloud, engine: &Engine) -> Client {
    let line = Line {
        cloud: cloud.clone(),
        alarm: Mutex::default(),
    };
    let builder = Client::builder()
        .endpoint(cloud.endpoint())
        .token(cloud.token())
        .engine(engine.clone())
        .carrier(Arc::new(line));
    builder.build().unwrap().on_warning(|_| {})
}

/// One run of a user's program: a client, and what it has shown.
pub struct Program {
    pub cloud: Cloud,
    pub client: Client,
    line: Arc<Line>,
    shown: Arc<Mutex<String>>,
}

impl Program {
    /// On a new platform with these quirks.
    pub fn new(quirks: &[Quirk]) -> Self {
        Self::on(&platform(quirks))
    }

    pub fn on(cloud: &Cloud) -> Self {
        Self::logging(cloud, LogLevel::Info)
    }

    pub fn logging(cloud: &Cloud, level: LogLevel) -> Self {
        let line = Arc::new(Line {
            cloud: cloud.clone(),
            alarm: Mutex::default(),
        });
        let shown = Arc::new(Mutex::new(String::new()));
        let progress = shown.clone();
        let warnings = shown.clone();
        let client = Client::builder()
            .endpoint(cloud.endpoint())
            .token(cloud.token())
            .log_level(level)
            .engine(ENGINE.clone())
            .carrier(line.clone())
            .build()
            .unwrap()
            .on_progress(move |event| *progress.lock().unwrap() += &format!("{event}\n"))
            .on_warning(move |warning| {
                *warnings.lock().unwrap() += &format!("{}: {}\n", warning.title, warning.message);
            });
        Self {
            cloud: cloud.clone(),
            client,
            line,
            shown,
        }
    }

    /// Every warning and line of progress so far.
    pub fn shown(&self) -> String {
        self.shown.lock().unwrap().clone()
    }

    /// A token that fires as the `nth` request from now leaves.
    pub fn alarm_at(&self, nth: usize) -> CancellationToken {
        let token = CancellationToken::new();
        *self.line.alarm.lock().unwrap() = Some(Alarm {
            requests_left: nth,
            token: token.clone(),
        });
        token
    }

    /// The client, whose calls are cancelled as the `nth` request from now leaves.
    pub fn interrupted_at(&self, nth: usize) -> Client {
        self.client.clone().with_cancellation(self.alarm_at(nth))
    }
}

struct Alarm {
    requests_left: usize,
    token: CancellationToken,
}

/// The way from a client to its sandbox.
struct Line {
    cloud: Cloud,
    alarm: Mutex<Option<Alarm>>,
}

#[async_trait]
impl Carrier for Line {
    async fn carry(&self, request: http::Request<Vec<u8>>) -> io::Result<http::Response<Vec<u8>>> {
        // A request that has left arrives, even if its sender stops waiting for the answer.
        let answer = tokio::spawn(self.cloud.answer(request));
        if let Some(alarm) = &mut *self.alarm.lock().unwrap() {
            alarm.requests_left = alarm.requests_left.saturating_sub(1);
            if alarm.requests_left == 0 {
                alarm.token.cancel();
            }
        }
        answer
            .await
            .unwrap()
            .ok_or_else(|| io::ErrorKind::ConnectionReset.into())
    }
}
