//! SeaweedFS behind the shipped nginx configuration, with TLS, all on loopback.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;

use nubes_tests::{Run, Running, json, root};
use tempfile::TempDir;
use xtask::registry_tools::installed;
use xtask::terraform::isolated;

const BUCKET: &str = "nubes-registry";
const ACCESS_KEY: &str = "publisher";
pub const SECRET_KEY: &str = "throwaway-secret";

/// The servers, which are killed when this is dropped.
pub struct Servers {
    nginx: Running,
    _store: Running,
    folder: TempDir,
    /// The registry's host name and port.
    pub host: String,
    /// A further server of nginx that passes uploads on to the store, and logs them.
    upload_port: u16,
}

impl Servers {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let pair = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        fs::write(folder.path().join("tls.crt"), pair.cert.pem()).unwrap();
        fs::write(
            folder.path().join("tls.key"),
            pair.signing_key.serialize_pem(),
        )
        .unwrap();

        let [port, upload_port, store_port, store_ports @ ..] = free_ports::<11>();
        let mut store = start_store(folder.path(), store_port, store_ports);
        store.wait_until("the store listens", || listens(store_port));
        let mut nginx = start_nginx(folder.path(), port, upload_port, store_port);
        nginx.wait_until("nginx listens", || listens(port));
        let this = Self {
            nginx,
            _store: store,
            folder,
            host: format!("localhost:{port}"),
            upload_port,
        };
        Run::of(&mut this.rclone(&["mkdir", &format!(":s3:{BUCKET}")])).ok();
        this
    }

    pub fn certificate(&self) -> PathBuf {
        self.folder.path().join("tls.crt")
    }

    /// What `cargo xtask publish` reads.
    pub fn variables(&self) -> [(&'static str, String); 4] {
        [
            ("S3_ENDPOINT", self.endpoint()),
            ("S3_BUCKET", BUCKET.to_owned()),
            ("S3_ACCESS_KEY", ACCESS_KEY.to_owned()),
            ("S3_SECRET_KEY", SECRET_KEY.to_owned()),
        ]
    }

    /// The keys that were written since the last call, in order.
    pub fn take_writes(&self) -> Vec<String> {
        let log = self.folder.path().join("uploads.log");
        let text = fs::read_to_string(&log).unwrap();
        fs::write(log, "").unwrap();
        let prefix = format!("PUT 200 /{BUCKET}/");
        let keys = text.lines().filter_map(|line| line.strip_prefix(&prefix));
        keys.map(str::to_owned).collect()
    }

    /// Runs `during` while the store refuses to take any zip.
    pub fn refusing_zips(&self, during: impl FnOnce()) {
        let switch = self.folder.path().join("refuse-PUT");
        fs::write(&switch, "").unwrap();
        during();
        fs::remove_file(switch).unwrap();
    }

    /// Replaces an object, as `publish` never would.
    pub fn overwrite(&self, key: &str, file: &Path) {
        let mut rclone = self.rclone(&["copyto", "--ignore-times"]);
        Run::of(rclone.arg(file).arg(format!(":s3:{BUCKET}/{key}"))).ok();
    }

    /// The status, the content type and the body of the registry's answer.
    pub fn ask(&self, method: &str, path: &str) -> (u16, String, String) {
        let certificate = reqwest::Certificate::from_pem(&fs::read(self.certificate()).unwrap());
        let client = reqwest::Client::builder().no_proxy();
        let client = client.tls_certs_only([certificate.unwrap()]).build();
        let url = format!("https://{}{path}", self.host);
        let request = client.unwrap().request(method.parse().unwrap(), url);
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let reply = request.send().await.unwrap();
            assert!(!reply.status().is_server_error(), "{}", self.nginx.output());
            let kind = reply.headers()["content-type"].to_str().unwrap().to_owned();
            (reply.status().as_u16(), kind, reply.text().await.unwrap())
        })
    }

    fn endpoint(&self) -> String {
        format!("http://127.0.0.1:{}", self.upload_port)
    }

    fn rclone(&self, arguments: &[&str]) -> Command {
        let mut rclone = isolated(&installed("rclone").unwrap(), self.folder.path());
        rclone
            .args(arguments)
            .args(["--s3-provider=Other", "--s3-endpoint", &self.endpoint()])
            .args(["--s3-access-key-id", ACCESS_KEY])
            .args(["--s3-secret-access-key", SECRET_KEY]);
        rclone
    }
}

/// Ports below the range that the system hands out, so that no other test's socket takes one
/// before its server starts.
fn free_ports<const N: usize>() -> [u16; N] {
    let ports = fastrand::u16(20_000..30_000)..;
    let mut free = ports.filter(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok());
    std::array::from_fn(|_| free.next().unwrap())
}

fn listens(port: u16) -> bool {
    TcpStream::connect(("127.0.0.1", port)).is_ok()
}

fn start_store(folder: &Path, tls_port: u16, ports: [u16; 8]) -> Running {
    let credentials = json!([{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]);
    let identities = json!({"identities": [
        {"name": "anonymous", "actions": [format!("Read:{BUCKET}")]},
        {"name": ACCESS_KEY, "credentials": credentials, "actions": ["Admin"]},
    ]});
    fs::write(folder.join("s3.json"), identities.to_string()).unwrap();
    let names = ["master", "volume", "filer", "s3"].into_iter();
    let names = names.flat_map(|name| [format!("{name}.port"), format!("{name}.port.grpc")]);
    let mut weed = isolated(&installed("weed").unwrap(), folder);
    weed.env("TMPDIR", folder)
        .args(["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"])
        .args(["-master.telemetry=false", "-master.peers=none"])
        .args(["-volume.minFreeSpace=0", "-master.volumeSizeLimitMB=500"])
        .args(["-volume.max=20", "-filer.localSocket=filer.sock"])
        .args(["-s3", "-s3.config=s3.json", "-s3.localSocket=s3.sock"])
        .args(["-s3.cert.file=tls.crt", "-s3.key.file=tls.key"])
        .args(["-s3.port.iceberg=0", &format!("-s3.port.https={tls_port}")])
        .args(
            names
                .zip(ports)
                .map(|(name, port)| format!("-{name}={port}")),
        );
    Running::start(&mut weed)
}

fn start_nginx(folder: &Path, port: u16, upload_port: u16, store_port: u16) -> Running {
    let here = folder.display();

    let mut shipped = fs::read_to_string(root().join("deploy/nginx.conf")).unwrap();
    for (sample, ours) in [
        ("listen 443", format!("listen 127.0.0.1:{port}")),
        ("/etc/nginx/tls/registry", format!("{here}/tls")),
        ("/etc/ssl/certs/ca-certificates", format!("{here}/tls")),
        (
            "https://s3.example.com",
            format!("https://localhost:{store_port}"),
        ),
    ] {
        assert!(shipped.contains(sample), "{sample}");
        shipped = shipped.replace(sample, &ours);
    }
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = temporary.map(|name| format!("{name}_temp_path {here}/{name};"));
    let temporary = temporary.join("\n");
    let configuration = format!(
        r#"daemon off;
        master_process off;
        user root; # ignored for other users; Debian lacks the default group
        pid {here}/nginx.pid;
        events {{}}
        http {{
            {temporary}
            access_log off;
            log_format uploads '$request_method $status $uri';
            {shipped}
            server {{
                listen 127.0.0.1:{upload_port};
                access_log {here}/uploads.log uploads;
                client_max_body_size 0;
                proxy_http_version 1.1;
                proxy_set_header Host $http_host;
                location ~ \.zip$ {{
                    if (-f {here}/refuse-$request_method) {{ return 403; }}
                    proxy_pass https://127.0.0.1:{store_port};
                }}
                location / {{ proxy_pass https://127.0.0.1:{store_port}; }}
            }}
        }}"#
    );
    let file = folder.join("nginx.conf");
    fs::write(&file, configuration).unwrap();
    let mut nginx = isolated(&installed("nginx").unwrap(), folder);
    Running::start(nginx.args(["-e", "stderr", "-c"]).arg(file))
}
