//! A desktop game's way to a backend, and a host's.

use std::io::ErrorKind;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use soccar_ports::Trust;
use soccar_psynet::Disconnect;
use soccar_psynet::{Carrier, Incoming, Outgoing};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, Message, WebSocket};

use crate::address::{Address, Tls};
use crate::post::post;
use crate::socket::Stream;

const PATIENCE: Duration = Duration::from_secs(10);
const USUAL_PORT: u16 = 8120;

type Socket = WebSocket<Stream>;

pub struct Courier {
    address: Address,
    trust: Trust,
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

fn open(
    address: &Address,
    trust: &Trust,
    [session, token]: [&str; 2],
) -> Result<Socket, Box<dyn std::error::Error>> {
    let mut request = format!("ws://{}/ws", address.authority()).into_client_request()?;
    request.headers_mut().insert("PsySessionID", session.parse()?);
    request.headers_mut().insert("PsyToken", token.parse()?);
    let (socket, _) = tungstenite::client(request, address.connect(trust, PATIENCE)?)
        .map_err(|error| error.to_string())?;
    socket.get_ref().tcp().set_nonblocking(true)?;
    Ok(socket)
}

impl Courier {
    /// `address` is a URL, or a machine's name with or without a port.
    pub fn new(address: &str, trust: Trust) -> Result<Self, String> {
        let address = Address::parse(address, "http", (USUAL_PORT, Tls::OffLoopback))?;
        if !address.path.is_empty() {
            return Err("a backend is NAME, NAME:PORT, or the address of its page".into());
        }
        Ok(Self { address, trust, posting: None, opening: None, socket: None })
    }

    /// Its `NAME:PORT`, which is the same however the address was written.
    pub fn server(&self) -> String {
        self.address.server()
    }
}

impl Carrier for Courier {
    fn carry(&mut self, outgoing: Outgoing) {
        match outgoing {
            Outgoing::Post { path, body } => {
                let (address, trust) = (self.address.clone(), self.trust.clone());
                self.posting = meanwhile(move || {
                    let stream = address.connect(&trust, PATIENCE)?;
                    post(stream, &address.authority(), &path, &body, PATIENCE)
                });
            }
            // The client knows better than a backend behind a proxy how that is reached, so its URL is not used.
            Outgoing::Open { session, token, .. } => {
                let (address, trust) = (self.address.clone(), self.trust.clone());
                self.socket = None;
                self.opening = meanwhile(move || {
                    open(&address, &trust, [&session, &token]).map_err(|error| error.to_string())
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
            Some(Err(cause)) => arrivals.push(Incoming::Closed(Disconnect::Other(cause))),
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
                Ok(Message::Close(Some(frame))) => Disconnect::from_close_frame(&frame.reason),
                Ok(Message::Close(None)) | Err(_) => Disconnect::Closed,
                Ok(_) => continue,
            };
            self.socket = None;
            arrivals.push(Incoming::Closed(cause));
        }
        arrivals
    }
}
