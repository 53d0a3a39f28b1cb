use std::io::{Read, Write};
use std::net::TcpStream;
use std::ops::Deref;
use std::path::Path;
use std::sync::LazyLock;

use nubes_sandbox::{Quirk, Sandbox, Settings};
use nubes_sdk::unstable::contract::Catalog;
use serde_json::{Value, json};
use url::{Position, Url};

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    Catalog::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../resources_yaml")).unwrap()
});

/// A job that no test outlasts.
pub const HOUR: std::time::Duration = std::time::Duration::from_secs(3600);

/// What came back. The status is 0 if no byte did.
#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub fn uid(&self) -> String {
        assert_eq!(self.status, 201, "{self:?}");
        self.header("location").unwrap()[2..].to_lowercase()
    }
}

/// One exchange. HTTP/1.0 ends the connection without a `Connection` header, which a filter may judge.
pub fn http(method: &str, url: &str, headers: &str, body: &str) -> Reply {
    let url = Url::parse(url).unwrap();
    let mut socket = TcpStream::connect(&url[Position::BeforeHost..Position::AfterPort]).unwrap();
    let (target, length) = (&url[Position::BeforePath..], body.len());
    let request =
        format!("{method} {target} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
    socket.write_all(request.as_bytes()).unwrap();
    let mut text = String::new();
    socket.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap_or_default();
    let status = head
        .split(' ')
        .nth(1)
        .map_or(0, |status| status.parse().unwrap());
    Reply {
        status,
        head: head.to_owned(),
        body: body.to_owned(),
    }
}

pub struct Api(Sandbox);

impl Deref for Api {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Api {
    pub fn start() -> Self {
        Self::with(Settings::default())
    }

    pub fn with(settings: Settings) -> Self {
        Self(Sandbox::start(CATALOG.clone(), settings).unwrap())
    }

    pub fn only(&self, quirk: Quirk) {
        self.configure(|settings| settings.quirks = [quirk].into());
    }

    pub fn headers(&self) -> String {
        format!(
            "Authorization: Bearer {}\r\nContent-Type: application/json\r\n",
            self.token()
        )
    }

    pub fn call(&self, method: &str, path: &str, body: &str) -> Reply {
        http(
            method,
            &format!("{}{path}", self.endpoint()),
            &self.headers(),
            body,
        )
    }

    pub fn get(&self, path: &str) -> Reply {
        self.call("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.call("POST", path, &body.to_string())
    }

    pub fn register(&self, service: &str, name: &str) -> Reply {
        let id = CATALOG.service(service).unwrap().service_id;
        self.post(
            "/instances",
            json!({"serviceId": id, "displayName": name, "descr": ""}),
        )
    }

    pub fn draft(&self, uid: &str, operation: &str) -> Reply {
        self.post(
            "/instanceOperations",
            json!({"instanceUid": uid, "operation": operation}),
        )
    }

    pub fn operation(&self, uid: &str) -> Value {
        self.get(&format!("/instanceOperations/{uid}")).json()["instanceOperation"].take()
    }

    pub fn read(&self, uid: &str) -> Value {
        self.get(&format!("/instances/{uid}")).json()["instance"].take()
    }

    pub fn field(&self, draft: &str, code: &str) -> Value {
        let form = self.operation(draft)["cfsParams"].take();
        form.as_array()
            .unwrap()
            .iter()
            .find(|field| field["svcOperationCfsParam"] == code)
            .unwrap()
            .clone()
    }

    pub fn submit(&self, draft: &str, code: &str, text: &str) -> Reply {
        let id = &self.field(draft, code)["svcOperationCfsParamId"];
        let body = json!({"instanceOperationUid": draft, "svcOperationCfsParamId": id, "paramValue": text});
        self.post("/instanceOperationCfsParams", body)
    }

    pub fn launch(&self, draft: &str) -> Reply {
        self.post(&format!("/instanceOperations/{draft}/run"), json!({}))
    }

    /// Drafts, fills in and runs an operation, and gives its UUID.
    #[track_caller]
    pub fn begin(&self, uid: &str, operation: &str, params: Value) -> String {
        let draft = self.draft(uid, operation).uid();
        for (code, value) in params.as_object().unwrap() {
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            let reply = self.submit(&draft, code, &text);
            assert_eq!(reply.status, 201, "{reply:?}");
        }
        assert_eq!(self.launch(&draft).status, 201);
        draft
    }

    #[track_caller]
    pub fn succeeds(&self, uid: &str, operation: &str, params: Value) {
        let job = self.operation(&self.begin(uid, operation, params));
        assert_eq!(job["isSuccessful"], true, "{}", job["errorLog"]);
    }

    #[track_caller]
    pub fn fails(&self, uid: &str, operation: &str, params: Value, reason: &str) {
        let job = self.operation(&self.begin(uid, operation, params));
        assert_eq!(job["isSuccessful"], false);
        assert!(
            job["errorLog"].as_str().unwrap().contains(reason),
            "{}",
            job["errorLog"]
        );
    }

    pub fn seeded(&self, service: &str) -> String {
        self.seed(service, service, json!({})).unwrap()
    }
}

/// The required parameters of the test service's create, and `more`.
pub fn dummy(more: Value) -> Value {
    let mut params = json!({"durationMs": 0, "failAtStart": false, "failInProgress": false, "resourceRealm": "sandbox", "arr": ["test"]});
    params
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    params
}
