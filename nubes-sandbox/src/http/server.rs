//! The server, on a thread and a runtime of its own so that its owner needs neither.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::thread::{self, JoinHandle};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{Request, StatusCode};
use axum::response::Response;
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

async fn handle(State(shared): State<Shared>, head: Parts, body: Bytes) -> Response {
    let answer = answer(shared, Request::from_parts(head, body.into())).await;
    answer.map_or_else(dropped, |response| response.map(Body::from))
}

/// The answer to one request. `None` drops the connection.
pub async fn answer(shared: Shared, request: Request<Vec<u8>>) -> Option<Response<Vec<u8>>> {
    let body = String::from_utf8_lossy(request.body()).into_owned();
    let reply = match target::read(request.method().as_str(), request.uri(), body) {
        Target::Api(call) => gateway::pass(&shared, &call, request.headers()).await?,
        Target::Control(call) => control::handle(&shared, &call, request.headers()),
        Target::Neither => bodies::reply(
            404,
            &crate::Body::Html,
            &format!("The API is at {}", target::DIRECT_BASE),
        ),
    };
    Some(respond(reply))
}

fn respond(reply: Reply) -> Response<Vec<u8>> {
    let with_header =
        |response: axum::http::response::Builder, (name, value)| response.header(name, value);
    let response = reply
        .headers
        .into_iter()
        .fold(Response::builder().status(reply.status), with_header);
    response.body(reply.body.into()).unwrap_or_else(|cause| {
        let mut response =
            Response::new(format!("The injected reply is not valid HTTP: {cause}").into());
        *response.status_mut() = StatusCode::INTERNAL_SERVER_ERROR;
        response
    })
}

/// A body that fails at once makes the server close the connection before it has sent anything.
fn dropped() -> Response {
    let failure = Err::<Bytes, _>(io::Error::from(io::ErrorKind::ConnectionAborted));
    Response::new(Body::from_stream(futures_util::stream::iter([failure])))
}
