//! The server, on a thread and a runtime of its own so that its owner needs neither.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::thread::{self, JoinHandle};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use tokio::sync::oneshot;

use super::target::{self, Target};
use super::{bodies, control, gateway};
use crate::api::Reply;
use crate::shared::Shared;

/// Stops when it is dropped.
pub struct Server {
    pub address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start(listener: TcpListener, shared: Shared) -> io::Result<Self> {
        let address = listener.local_addr()?;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = {
            let _context = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        let router = Router::new().fallback(handle).with_state(shared);
        runtime.spawn(axum::serve(listener, router).into_future());
        // Dropping the runtime closes the listener and every connection, stalled ones included.
        let thread = thread::Builder::new()
            .name("nubes-sandbox".into())
            .spawn(move || drop(runtime.block_on(stopped)))?;
        Ok(Self {
            address,
            running: Some((stop, thread)),
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // A panic on that thread has been printed already.
            let _ = thread.join();
        }
    }
}

async fn handle(
    State(shared): State<Shared>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let reply = match target::read(
        method.as_str(),
        &uri,
        String::from_utf8_lossy(&body).into_owned(),
    ) {
        Target::Api(call) => gateway::pass(&shared, &call, &headers).await,
        Target::Control(call) => Some(control::handle(&shared, &call, &headers)),
        Target::Neither => Some(bodies::reply(
            404,
            &crate::Body::Html,
            &format!("The API is at {}", target::DIRECT_BASE),
        )),
    };
    reply.map_or_else(dropped, respond)
}

fn respond(reply: Reply) -> Response {
    let with_header =
        |response: axum::http::response::Builder, (name, value)| response.header(name, value);
    let response = reply
        .headers
        .into_iter()
        .fold(Response::builder().status(reply.status), with_header);
    response.body(reply.body.into()).unwrap_or_else(|cause| {
        (
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("The injected reply is not valid HTTP: {cause}"),
        )
            .into_response()
    })
}

/// A body that fails at once makes the server close the connection before it has sent anything.
fn dropped() -> Response {
    let failure = Err::<Bytes, _>(io::Error::from(io::ErrorKind::ConnectionAborted));
    Response::new(Body::from_stream(futures_util::stream::iter([failure])))
}
