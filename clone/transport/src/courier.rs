//! A desktop game's way to a backend, and a host's.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use soccar_psynet::{Carrier, Incoming, Outgoing, VERSION, build_id};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, Message, WebSocket};

use crate::socket::{Stream, tcp};

const PATIENCE: Duration = Duration::from_secs(10);
const USUAL_PORT: u16 = 8120;

type Socket = WebSocket<Stream>;

pub struct Courier {
    url: String,
    posting: Option<Receiver<Result<String, String>>>,
    opening: Option<Receiver<Result<Socket, String>>>,
    socket: Option<Socket>,
}

/// Looking a name up can only be done by waiting.
fn meanwhile<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Option<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(job()));
    Some(receiver)
}

fn finished<T>(waiting: &mut Option<Receiver<T>>) -> Option<T> {
    waiting.as_ref()?.try_recv().ok().inspect(|_| *waiting = None)
}

fn post(url: &str, path: &str, body: &str) -> Result<String, String> {
    let config =
        ureq::Agent::config_builder().timeout_global(Some(PATIENCE)).max_redirects(0).proxy(None);
    let request = config
        .build()
        .new_agent()
        .post(format!("{url}{path}"))
        .header("PsyBuildID", build_id(VERSION).to_string());
    request.send(body).and_then(|mut answer| answer.body_mut().read_to_string()).map_err(|error| {
        match error {
            ureq::Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
                format!("nothing answers at {url}")
            }
            ureq::Error::StatusCode(status) => format!("{url} answers with status {status}"),
            error => format!("{url}: {error}"),
        }
    })
}

fn open(url: &str, session: &str, token: &str) -> Result<Socket, Box<dyn std::error::Error>> {
    let mut request = url.into_client_request()?;
    request.headers_mut().insert("PsySessionID", session.parse()?);
    request.headers_mut().insert("PsyToken", token.parse()?);
    let port = request.uri().port_u16().unwrap_or(if url.starts_with("wss:") { 443 } else { 80 });
    let mut addresses = (request.uri().host().unwrap_or_default().trim_matches(['[', ']']), port)
        .to_socket_addrs()?;
    let stream = addresses
        .find_map(|address| TcpStream::connect_timeout(&address, PATIENCE).ok())
        .ok_or("nothing answers")?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    let (socket, _) =
        tungstenite::client_tls(request, stream).map_err(|error| error.to_string())?;
    tcp(&socket)?.set_nonblocking(true)?;
    Ok(socket)
}

impl Courier {
    /// `address` is a URL, or a machine's name with or without a port.
    pub fn new(address: &str) -> Result<Self, String> {
        let address = address.trim().trim_end_matches('/');
        let url = match address.split_once("://") {
            Some(("http" | "https", _)) => address.into(),
            Some(_) => String::new(),
            None if address.rsplit_once(':').is_some_and(|(_, port)| !port.ends_with(']')) => {
                format!("http://{address}")
            }
            None => format!("http://{address}:{USUAL_PORT}"),
        };
        let has_host = |uri: tungstenite::http::Uri| {
            uri.host().is_some_and(|host| !host.is_empty())
                && uri.path() == "/"
                && uri.query().is_none()
        };
        if !url.parse().is_ok_and(has_host) {
            return Err(
                "a backend is NAME, NAME:PORT, or the http:// or https:// address of its page"
                    .into(),
            );
        }
        #[allow(
            deprecated,
            reason = "ureq chooses no provider itself, and this one is built already"
        )]
        let _another_was_first = rustls::crypto::ring::default_provider().install_default();
        Ok(Self { url, posting: None, opening: None, socket: None })
    }

    pub fn url(&self) -> &str {
        &self.url
    }
}

impl Carrier for Courier {
    fn carry(&mut self, outgoing: Outgoing) {
        match outgoing {
            Outgoing::Post { path, body } => {
                let url = self.url.clone();
                self.posting = meanwhile(move || post(&url, &path, &body));
            }
            Outgoing::Open { url, session, token } => {
                // Behind a proxy, a backend may not know that it is reached over TLS.
                let url = if self.url.starts_with("https:") {
                    url.replacen("ws:", "wss:", 1)
                } else {
                    url
                };
                self.socket = None;
                self.opening = meanwhile(move || {
                    open(&url, &session, &token).map_err(|error| error.to_string())
                });
            }
            // What would block is kept for the next read to flush, and a failure shows there too.
            Outgoing::Text(text) => {
                self.socket.iter_mut().for_each(|socket| _ = socket.send(text.as_str().into()))
            }
            Outgoing::Close => {
                self.opening = None;
                self.socket.take().map(|mut socket| socket.close(None));
            }
        }
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        let mut arrivals = Vec::from_iter(finished(&mut self.posting).map(Incoming::Posted));
        match finished(&mut self.opening) {
            Some(Ok(socket)) => {
                self.socket = Some(socket);
                arrivals.push(Incoming::Opened);
            }
            Some(Err(cause)) => arrivals.push(Incoming::Closed(cause)),
            None => {}
        }
        while let Some(socket) = &mut self.socket {
            let _shows_when_reading = socket.flush();
            let cause = match socket.read() {
                Ok(Message::Text(text)) => {
                    arrivals.push(Incoming::Text(text.as_str().into()));
                    continue;
                }
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
                Ok(Message::Close(Some(farewell))) if !farewell.reason.is_empty() => {
                    farewell.reason.to_string()
                }
                Ok(Message::Close(_)) | Err(_) => "the connection was closed".into(),
                Ok(_) => continue,
            };
            self.socket = None;
            arrivals.push(Incoming::Closed(cause));
        }
        arrivals
    }
}
