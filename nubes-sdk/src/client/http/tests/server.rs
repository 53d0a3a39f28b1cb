//! A server that follows a script, down to breaking the connection.

use std::collections::VecDeque;
use std::future::pending;
use std::io;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;

#[derive(Clone)]
pub enum Answer {
    /// Sends these bytes and keeps the connection.
    Send(String),
    /// Sends these bytes and hangs up.
    Cut(String),
    /// Never answers.
    Stall,
}

impl Answer {
    pub fn new(status: u16, body: impl ToString) -> Self {
        let body = body.to_string();
        Self::Send(format!(
            "HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    pub fn with(self, name: &str, value: &str) -> Self {
        let Self::Send(text) = self else {
            panic!("only a whole answer has headers");
        };
        Self::Send(text.replacen("\r\n", &format!("\r\n{name}: {value}\r\n"), 1))
    }
}

#[derive(Debug, Clone)]
pub struct Request {
    /// Which connection it came on, counted from 0.
    pub connection: usize,
    /// The method and the target.
    pub line: String,
    headers: Vec<String>,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut pairs = self.headers.iter().filter_map(|line| line.split_once(": "));
        pairs.find_map(|(key, value)| key.eq_ignore_ascii_case(name).then_some(value))
    }
}

/// How the server speaks TLS.
pub struct Tls {
    pub acceptor: TlsAcceptor,
    /// How many connections are accepted and then left without a handshake.
    pub stalled_handshakes: usize,
}

#[derive(Clone)]
pub struct Server {
    pub url: String,
    answers: Arc<Mutex<VecDeque<Answer>>>,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    pub async fn start(answers: impl IntoIterator<Item = Answer>) -> Self {
        Self::start_with(None, answers).await
    }

    pub async fn start_with(tls: Option<Tls>, answers: impl IntoIterator<Item = Answer>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let server = Self {
            url: format!("{scheme}://{}", listener.local_addr().unwrap()),
            answers: Arc::new(Mutex::new(answers.into_iter().collect())),
            requests: Arc::default(),
        };
        tokio::spawn(server.clone().listen(listener, tls));
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    pub fn count(&self) -> usize {
        self.requests().len()
    }

    async fn listen(self, listener: TcpListener, tls: Option<Tls>) {
        let mut stalled = Vec::new();
        for connection in 0.. {
            let (stream, _) = listener.accept().await.unwrap();
            let server = self.clone();
            match &tls {
                None => drop(tokio::spawn(server.serve(stream, connection))),
                Some(tls) if connection < tls.stalled_handshakes => stalled.push(stream),
                Some(tls) => {
                    let handshake = tls.acceptor.accept(stream);
                    tokio::spawn(async move { server.serve(handshake.await?, connection).await });
                }
            }
        }
    }

    pub async fn serve(
        self,
        stream: impl AsyncRead + AsyncWrite + Unpin,
        connection: usize,
    ) -> io::Result<()> {
        let mut stream = BufReader::new(stream);
        loop {
            let request = read(&mut stream, connection).await?;
            self.requests.lock().unwrap().push(request);
            match self.next_answer() {
                Answer::Send(text) => stream.write_all(text.as_bytes()).await?,
                Answer::Cut(text) => return stream.write_all(text.as_bytes()).await,
                Answer::Stall => pending().await,
            }
            stream.flush().await?;
        }
    }

    fn next_answer(&self) -> Answer {
        let mut answers = self.answers.lock().unwrap();
        match answers.len() {
            1 => answers[0].clone(),
            _ => answers.pop_front().unwrap(),
        }
    }
}

async fn read(
    stream: &mut BufReader<impl AsyncRead + Unpin>,
    connection: usize,
) -> io::Result<Request> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        if stream.read_line(&mut head).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    let mut lines = head.lines().map(str::to_owned);
    let mut request = Request {
        connection,
        line: lines.next().unwrap().replace(" HTTP/1.1", ""),
        headers: lines.collect(),
        body: String::new(),
    };
    let length = request
        .header("content-length")
        .map_or(0, |text| text.parse().unwrap());
    stream
        .take(length)
        .read_to_string(&mut request.body)
        .await?;
    Ok(request)
}
