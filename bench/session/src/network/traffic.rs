//! Records each call and push between a session's backend and its clients, by parsing the frames that they send.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use soccar::backend::{Frame, Incoming, Outgoing};

use super::virtual_backend::{Endpoint, HOST};

#[derive(Clone, Debug, Serialize)]
pub struct Exchange {
    /// The session's tick in which it came.
    pub tick: u64,
    /// The client's number, from 1. `None` for the host.
    pub client: Option<usize>,
    /// The name of the push, or of the service without its version.
    pub name: String,
    /// `None` for a push.
    pub request: Option<Value>,
    /// The result, the error or what was pushed.
    pub answer: Value,
    /// The error's type.
    pub refusal: Option<String>,
}

impl Exchange {
    /// Whether it matches `wanted`. A name alone matches a success. A name, a space and an error's type match that
    /// error.
    pub fn is(&self, wanted: &str) -> bool {
        let (name, refusal) = wanted.split_once(' ').unwrap_or((wanted, ""));
        self.name.eq_ignore_ascii_case(name)
            && self.refusal.as_deref().unwrap_or("").eq_ignore_ascii_case(refusal.trim())
    }

    /// Whether it is a periodic report of presence or load. Those would crowd out the rest in a list.
    pub fn is_routine(&self) -> bool {
        ["Players/SetRichPresence", "Friends/FriendStatusUpdate", "GameServer/UpdateGameServer"]
            .into_iter()
            .any(|name| self.is(name))
    }
}

#[derive(Clone, Default)]
pub(super) struct Traffic {
    pub tick: u64,
    /// A backend in virtual time answers at once, so only one call is ever waiting.
    waiting: Option<(String, Value)>,
    pub exchanges: Vec<Arc<Exchange>>,
}

/// Parses a body and masks its passwords, since traffic is shown and saved.
fn json(text: &str) -> Value {
    let mut value = serde_json::from_str(text).unwrap_or_default();
    mask(&mut value);
    value
}

fn mask(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                mask(item);
            }
        }
        Value::Object(fields) => {
            for (name, value) in fields {
                if name.ends_with("Password") && *value != "" {
                    *value = "•••".into();
                }
                mask(value);
            }
        }
        _ => {}
    }
}

impl Traffic {
    pub fn record_sent(&mut self, outgoing: &Outgoing) {
        self.waiting = match outgoing {
            Outgoing::Post { path, body } => path
                .trim_start_matches("/rpc/")
                .rsplit_once('/')
                .map(|(name, _)| (name.into(), json(body))),
            Outgoing::Text(text) => Frame::parse(text).and_then(|frame| {
                Some((frame.header("PsyService")?.split(' ').next()?.into(), json(frame.body)))
            }),
            _ => None,
        };
    }

    pub fn record_received(&mut self, endpoint: Endpoint, incoming: &Incoming) {
        let (pushed, body) = match incoming {
            Incoming::Posted(Ok(body)) => (None, json(body)),
            Incoming::Text(text) if let Some(frame) = Frame::parse(text) => {
                (frame.header("PsyService"), json(frame.body))
            }
            _ => return,
        };
        let (name, request, answer, refusal) = match pushed {
            Some(name) => (name.into(), None, body, None),
            None => {
                let Some((name, request)) = self.waiting.take() else { return };
                let refusal = body["Error"]["Type"].as_str().map(String::from);
                (
                    name,
                    Some(request),
                    body[if refusal.is_some() { "Error" } else { "Result" }].clone(),
                    refusal,
                )
            }
        };
        let client = (endpoint != HOST).then_some(endpoint + 1);
        self.exchanges
            .push(Exchange { tick: self.tick, client, name, request, answer, refusal }.into());
    }
}
