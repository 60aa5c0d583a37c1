//! One end of a login and its socket, for a game and for a host alike. Whoever has one carries its messages.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::facts::PING_S;
use crate::records::Grant;
use crate::{Access, Disconnect, ErrorType, Failure, Frame, Keys, PING, Push, Service};

#[derive(Clone, Debug, PartialEq)]
pub enum Outgoing {
    /// To this path of the backend, with the header `PsyBuildID`.
    Post {
        path: String,
        body: String,
    },
    /// In place of any socket that is open.
    Open {
        url: String,
        session: String,
        token: String,
    },
    Text(String),
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Incoming {
    /// The answer to the last post, or why there is none.
    Posted(Result<String, String>),
    Opened,
    Text(String),
    Closed(Disconnect),
}

/// A client's end of a transport. Nothing here may block.
pub trait Carrier {
    fn carry(&mut self, outgoing: Outgoing);
    fn arrivals(&mut self) -> Vec<Incoming>;
}

/// The carrier of a game that has no backend.
#[derive(Clone, Default)]
pub struct Nowhere(Vec<Incoming>);

impl Carrier for Nowhere {
    fn carry(&mut self, outgoing: Outgoing) {
        self.0.extend(
            matches!(outgoing, Outgoing::Post { .. })
                .then(|| Incoming::Posted(Err("there is none here".into()))),
        );
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        std::mem::take(&mut self.0)
    }
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub service: &'static str,
    /// What [`Client::call`] returned.
    pub number: u64,
    pub outcome: Result<serde_json::Value, Failure>,
}

impl Reply {
    pub fn is<S: Service>(&self) -> bool {
        self.service == S::NAME
    }

    /// If it is a result of that service.
    pub fn of<S: Service>(&self) -> Option<S::Result> {
        if self.is::<S>() { self.result() } else { None }
    }

    pub fn result<T: serde::de::DeserializeOwned>(&self) -> Option<T> {
        // Through text, so that the page holds one decoder of each record and not two.
        serde_json::from_str(&self.outcome.as_ref().ok()?.to_string()).ok()
    }

    fn read(service: &'static str, number: u64, body: &str) -> Self {
        #[derive(Deserialize)]
        enum Envelope {
            Result(serde_json::Value),
            Error(Failure),
        }
        let outcome = match serde_json::from_str(body) {
            Ok(Envelope::Result(result)) => Ok(result),
            Ok(Envelope::Error(failure)) => Err(failure),
            Err(_) => Err(ErrorType::UnknownError.because("What answered is not a backend.")),
        };
        Self { service, number, outcome }
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    Connected,
    Replied(Reply),
    Pushed(Push),
    /// The socket, with the cause. No call that was waiting will be answered.
    Lost(Disconnect),
}

#[derive(Clone, Default)]
pub struct Client {
    keys: Option<Keys>,
    is_open: bool,
    calls: u64,
    posted: Option<(&'static str, u64)>,
    waiting: BTreeMap<u64, &'static str>,
    /// Since the backend was last heard, and since it was last pinged.
    quiet_s: [f32; 2],
    /// The backend's clock, when it last spoke.
    time: i64,
    pub outbox: Vec<Outgoing>,
}

impl Client {
    pub fn is_connected(&self) -> bool {
        self.is_open
    }

    /// A login or a socket is under way.
    pub fn is_connecting(&self) -> bool {
        self.posted.is_some() || (self.keys.is_some() && !self.is_open)
    }

    /// A post has yet to be answered, so no other can go.
    pub fn is_posting(&self) -> bool {
        self.posted.is_some()
    }

    /// In Unix seconds, by the backend's clock.
    pub fn time(&self) -> i64 {
        self.time + self.quiet_s[0] as i64
    }

    /// Returns the number that its reply will have, or `None` if it cannot go now.
    pub fn call<S: Service>(&mut self, request: &S) -> Option<u64> {
        self.send(S::NAME, S::ACCESS, serde_json::to_string(request).ok()?)
    }

    /// The same, with the request as JSON.
    pub fn send(&mut self, service: &'static str, access: Access, body: String) -> Option<u64> {
        let number = self.calls;
        match (access, &self.keys) {
            (Access::Login, _) if self.posted.is_none() => {
                self.posted = Some((service, number));
                self.outbox.push(Outgoing::Post {
                    path: format!("/rpc/{}", service.replace(' ', "/")),
                    body,
                });
            }
            (Access::Player | Access::Host, Some(keys)) if self.is_open => {
                self.waiting.insert(number, service);
                self.outbox.push(Outgoing::Text(keys.request(number, service, &body)));
            }
            _ => return None,
        }
        self.calls += 1;
        Some(number)
    }

    pub fn close(&mut self) {
        self.outbox.extend(self.keys.take().map(|_| Outgoing::Close));
        (self.is_open, self.waiting) = Default::default();
    }

    fn lose(&mut self, cause: Disconnect) -> Option<Event> {
        let had_socket = self.keys.is_some();
        self.close();
        had_socket.then_some(Event::Lost(cause))
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) -> Option<Event> {
        self.keys.as_ref()?;
        self.quiet_s = self.quiet_s.map(|quiet_s| quiet_s + seconds);
        if self.is_open && self.quiet_s[1] >= PING_S[0] as f32 {
            self.quiet_s[1] = 0.0;
            self.outbox.push(Outgoing::Text(PING.into()));
        }
        if self.quiet_s[0] > (PING_S[0] + PING_S[1]) as f32 {
            self.lose(Disconnect::Silent)
        } else {
            None
        }
    }

    pub fn receive(&mut self, incoming: Incoming) -> Option<Event> {
        match incoming {
            Incoming::Posted(answer) => self.take_post(answer),
            Incoming::Opened => {
                self.is_open = self.keys.is_some();
                self.is_open.then_some(Event::Connected)
            }
            Incoming::Text(text) => self.take_frame(&text),
            Incoming::Closed(cause) => self.lose(cause),
        }
    }

    /// A result that grants a socket opens it.
    fn take_post(&mut self, answer: Result<String, String>) -> Option<Event> {
        let (service, number) = self.posted.take()?;
        let reply = match answer {
            Ok(body) => Reply::read(service, number, &body),
            Err(cause) => {
                let failure = ErrorType::UnknownError
                    .because(format!("The backend cannot be reached: {cause}."));
                Reply { service, number, outcome: Err(failure) }
            }
        };
        if let Some(grant) = reply.result::<Grant>().filter(|grant| grant.use_web_socket) {
            (self.is_open, self.waiting, self.quiet_s) = Default::default();
            self.keys = Some(Keys::new(&grant.request_key, &grant.response_key));
            self.outbox.push(Outgoing::Open {
                url: grant.per_con_url_v2,
                session: grant.session_id,
                token: grant.psy_token,
            });
        }
        Some(Event::Replied(reply))
    }

    fn take_frame(&mut self, text: &str) -> Option<Event> {
        let frame = Frame::parse(text);
        if frame.as_ref().is_some_and(|frame| frame.header("PsyPong").is_some()) {
            self.time = self.time();
            self.quiet_s[0] = 0.0;
            return None;
        }
        let Some(frame) =
            frame.filter(|frame| self.keys.as_ref().is_some_and(|keys| keys.is_backends(frame)))
        else {
            return self.lose(Disconnect::Unsigned);
        };
        self.time = frame.header("PsyTime")?.parse().ok()?;
        self.quiet_s[0] = 0.0;
        match frame.number("PsyResponseID") {
            Some(number) => {
                Some(Event::Replied(Reply::read(self.waiting.remove(&number)?, number, frame.body)))
            }
            None => Push::parse(frame.header("PsyService")?, frame.body).map(Event::Pushed),
        }
    }
}
