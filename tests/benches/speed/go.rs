//! A model of the Go provider: the requests and waits counted in its source, replayed.
//!
//! It has no Terraform around it and does no work of its own, so its time is waiting alone.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use nubes_sandbox::Request;
use nubes_sdk::InstanceUid;
use nubes_sdk::unstable::client::Carrier;
use nubes_tests::{Cloud, Value, fixtures, json};

const AGENT: &str = "Mozilla/5.0 (model of the Go provider)";
const TICK: Duration = Duration::from_secs(5);
/// Terraform's default.
const PARALLELISM: usize = 10;

pub struct Model {
    line: Arc<dyn Carrier>,
    endpoint: String,
    token: String,
}

struct Socket(reqwest::Client);

#[async_trait]
impl Carrier for Socket {
    async fn carry(&self, request: http::Request<Vec<u8>>) -> io::Result<http::Response<Vec<u8>>> {
        let reply = self.0.execute(request.try_into().unwrap()).await.unwrap();
        let (status, headers) = (reply.status(), reply.headers().clone());
        let mut response = http::Response::new(reply.bytes().await.unwrap().to_vec());
        (*response.status_mut(), *response.headers_mut()) = (status, headers);
        Ok(response)
    }
}

/// The seconds of `ours` and of `theirs`, which run at the same time on the same sandbox.
pub fn beside(
    cloud: &Cloud,
    ours: impl FnOnce() + Send,
    theirs: impl AsyncFnOnce(&Model),
) -> [f64; 2] {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let model = Model::new(cloud, Arc::new(Socket(client)));
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().build().unwrap();
    cloud.clear_logs();
    thread::scope(|scope| {
        let ours = scope.spawn(|| seconds(ours));
        let theirs = seconds(|| runtime.block_on(theirs(&model)));
        [ours.join().unwrap(), theirs]
    })
}

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// Our requests and the model's, since the logs were cleared.
pub fn requests(cloud: &Cloud) -> [Vec<Request>; 2] {
    let all = cloud.requests().into_iter();
    let (ours, theirs) = all.partition(|request| request.user_agent != AGENT);
    [ours, theirs]
}

/// Does `work` on each item, as many at a time as Terraform does.
pub async fn in_parallel<T>(items: impl IntoIterator<Item = T>, work: impl AsyncFn(T)) {
    let items = stream::iter(items);
    items
        .for_each_concurrent(PARALLELISM, |item| work(item))
        .await;
}

impl Model {
    pub fn new(cloud: &Cloud, line: Arc<dyn Carrier>) -> Self {
        Self {
            line,
            endpoint: cloud.endpoint(),
            token: cloud.token(),
        }
    }

    /// The refresh of an instance: is it there, and then its outputs.
    pub async fn read(&self, service: &str, uid: &str) {
        self.instance(uid).await;
        self.outputs(service, uid).await;
    }

    /// The refresh of a modifier, whose target is given by UUID.
    pub async fn read_modifier(&self, uid: &str) {
        self.instance(uid).await;
        self.instance(uid).await;
    }

    /// Creates an instance whose references are UUIDs.
    pub async fn create(&self, service: &str, name: &str, params: &Value) -> String {
        let id = fixtures::of(service).spec().service_id;
        // Once for a conflict, and once for something to adopt.
        for _ in 0..2 {
            let search =
                format!("isDeleted=false&page=1&pageSize=100&search={name}&serviceId={id}");
            self.get(&format!("/instances?{search}")).await;
            self.scan().await;
        }
        let new = json!({"serviceId": id, "displayName": name, "descr": ""});
        let uid = self.post("/instances", new).await;
        let draft = self.draft(&uid, "create").await;
        for field in self.form(&draft).await {
            let value = params.get(code(&field)).unwrap_or(&field["defaultValue"]);
            self.submit(&draft, &field, value).await;
        }
        self.validate_and_run(&draft).await;
        self.read(service, &uid).await;
        uid
    }

    /// A modify by code: what is given, then live values for the rest of the form.
    pub async fn modify(&self, uid: &str, params: &Value) {
        self.instance(uid).await;
        let draft = self.draft(uid, "modify").await;
        let form = self.form(&draft).await;
        let live = self.instance(uid).await;
        for field in form {
            let kept = &live["state"]["params"][code(&field)];
            let value = params.get(code(&field)).unwrap_or(kept);
            self.submit(&draft, &field, value).await;
        }
        self.validate_and_run(&draft).await;
    }

    /// Reads the instance, then each secret, then each instance that it refers to.
    pub async fn outputs(&self, service: &str, uid: &str) {
        let state = self.instance(uid).await["state"].take();
        for name in state["vault"]["fields"].as_array().into_iter().flatten() {
            let name = name.as_str().unwrap();
            self.get(&format!("/instances/{uid}/vault/{name}")).await;
        }
        let create = fixtures::of(service).spec().operation("create").unwrap();
        for param in create.params.iter().filter(|it| it.ref_svc_id.is_some()) {
            let value = state["params"][&param.code].as_str();
            if let Some(target) = value.filter(|text| InstanceUid::parse(text).is_some()) {
                self.instance(target).await;
            }
        }
    }

    pub async fn instance(&self, uid: &str) -> Value {
        self.get(&format!("/instances/{uid}")).await["instance"].take()
    }

    pub async fn draft(&self, uid: &str, operation: &str) -> String {
        let new = json!({"instanceUid": uid, "operation": operation});
        self.post("/instanceOperations", new).await
    }

    /// Runs a draft, and polls on a ticker whose first tick is a whole period away.
    pub async fn run(&self, draft: &str) {
        let path = format!("/instanceOperations/{draft}");
        self.post(&format!("{path}/run"), json!({})).await;
        let mut ticker = tokio::time::interval_at(tokio::time::Instant::now() + TICK, TICK);
        loop {
            ticker.tick().await;
            let job = self.get(&path).await["instanceOperation"].take();
            if !job["dtFinish"].is_null() {
                assert_eq!(job["isSuccessful"], true, "{job}");
                return;
            }
        }
    }

    /// Lists the whole account up to an empty page, in the largest pages that there are.
    async fn scan(&self) {
        for page in 1..=100 {
            let path = format!("/instances?page={page}&pageSize=100");
            if self.get(&path).await["results"] == json!([]) {
                return;
            }
        }
    }

    async fn form(&self, draft: &str) -> Vec<Value> {
        let path = format!("/instanceOperations/{draft}?fields=cfsParams");
        let fields = self.get(&path).await["instanceOperation"]["cfsParams"].take();
        serde_json::from_value(fields).unwrap()
    }

    async fn submit(&self, draft: &str, field: &Value, value: &Value) {
        let text = match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let id = &field["svcOperationCfsParamId"];
        let body = json!({"instanceOperationUid": draft, "svcOperationCfsParamId": id, "paramValue": text});
        self.post("/instanceOperationCfsParams", body).await;
    }

    async fn validate_and_run(&self, draft: &str) {
        let path = format!("/instanceOperations/{draft}/validate-cfs");
        self.get(&path).await;
        self.run(draft).await;
    }

    async fn get(&self, path: &str) -> Value {
        let reply = self.call("GET", path, Vec::new()).await;
        serde_json::from_slice(reply.body()).unwrap_or_default()
    }

    /// Gives the UUID of what was made, if anything was.
    async fn post(&self, path: &str, body: Value) -> String {
        let reply = self.call("POST", path, body.to_string().into()).await;
        let location = reply.headers().get("location");
        let location = location.map_or("", |it| it.to_str().unwrap());
        location.trim_start_matches("./").to_lowercase()
    }

    async fn call(&self, method: &str, path: &str, body: Vec<u8>) -> http::Response<Vec<u8>> {
        let request = http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.endpoint))
            .header("authorization", format!("Bearer {}", self.token))
            .header("content-type", "application/json")
            .header("user-agent", AGENT);
        let reply = self.line.carry(request.body(body).unwrap()).await.unwrap();
        let text = String::from_utf8_lossy(reply.body());
        assert!(reply.status().is_success(), "{method} {path}: {text}");
        reply
    }
}

fn code(field: &Value) -> &str {
    field["svcOperationCfsParam"].as_str().unwrap()
}
