//! A backend in virtual time that can be cloned as a snapshot. Its database cannot be cloned, so clones share a log of
//! every operation and its results. A clone that repeats the log reads its answers there. One that departs from the log
//! gets a new backend, on which the log is replayed up to that point.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use soccar::backend::{Carrier, Incoming, Outgoing};
use soccar_io::{Error, Result};
use soccar_server::Database;
use soccar_server::local::{Local, LocalCarrier};

use super::traffic::Traffic;
use crate::language::AdminForm;

/// A client by its index, or [`HOST`].
pub type Endpoint = usize;
pub const HOST: Endpoint = 1000;

/// The endpoint that receives the errors of admin forms.
const ADMIN: Endpoint = HOST + 1;

#[derive(Clone, PartialEq)]
pub(super) enum Operation {
    Send(Endpoint, Outgoing),
    Cut(Endpoint),
    /// Moves the clock by so many milliseconds, and lets the backend act on it.
    Advance(i64),
    /// Moves the clock by so many milliseconds, and runs no upkeep.
    Skip(i64),
    /// A player's name, a playlist and a rating.
    SetRating(String, u32, f64),
    Submit(AdminForm),
}

struct LoggedBackend {
    local: Local,
    carriers: BTreeMap<Endpoint, LocalCarrier>,
    log: Vec<(Operation, Vec<(Endpoint, Incoming)>)>,
}

impl LoggedBackend {
    fn start(seed: u64) -> soccar_server::Result<Self> {
        let local = Local::start(Local::settings(Database::Memory, seed << 32))?;
        Ok(Self { local, carriers: BTreeMap::new(), log: Vec::new() })
    }

    fn run(&mut self, operation: Operation) {
        let mut refusal = None;
        match operation.clone() {
            Operation::Submit(AdminForm { form, fields }) => {
                refusal =
                    self.local.administer(&form, &serde_json::Value::from(fields).to_string()).err()
            }
            Operation::Send(endpoint, outgoing) => self
                .carriers
                .entry(endpoint)
                .or_insert_with(|| self.local.carrier(endpoint as u16))
                .carry(outgoing),
            Operation::Cut(endpoint) => {
                if let Some(carrier) = self.carriers.get_mut(&endpoint) {
                    carrier.cut();
                }
            }
            Operation::Advance(ms) => self.local.advance(ms),
            Operation::Skip(ms) => self.local.clock().advance(ms),
            Operation::SetRating(name, playlist, rating) => {
                self.local.rate(&name, playlist, rating).expect("they have just signed up")
            }
        }
        let arrivals = self.carriers.iter_mut().flat_map(|(endpoint, carrier)| {
            carrier.arrivals().into_iter().map(|incoming| (*endpoint, incoming))
        });
        let refusal = refusal.map(|error| {
            (ADMIN, Incoming::Closed(soccar::backend::Disconnect::Other(error.to_string())))
        });
        self.log.push((operation, arrivals.chain(refusal).collect()));
    }
}

#[derive(Clone)]
pub(super) struct VirtualBackend {
    logged: Arc<Mutex<LoggedBackend>>,
    seed: u64,
    done: usize,
    inboxes: BTreeMap<Endpoint, Vec<Incoming>>,
    pub host_token: String,
    pub traffic: Traffic,
}

impl VirtualBackend {
    pub fn new(seed: u64) -> Result<Self> {
        let logged = LoggedBackend::start(seed).map_err(|error| Error::Machine {
            lack: format!("a backend cannot be started in memory: {error}"),
            fix: "see that this process may start threads and has memory to spare".into(),
        })?;
        let host_token = logged.local.backend().own_host_token().into();
        Ok(Self {
            logged: Arc::new(logged.into()),
            seed,
            done: 0,
            inboxes: BTreeMap::new(),
            host_token,
            traffic: Traffic::default(),
        })
    }

    pub fn perform(&mut self, operation: Operation) {
        if let Operation::Send(_, outgoing) = &operation {
            self.traffic.record_sent(outgoing);
        }
        let shared = self.logged.clone();
        let mut logged = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let arrivals = match logged.log.get(self.done) {
            Some((known, arrivals)) if *known == operation => arrivals.clone(),
            Some(_) => {
                let mut own = LoggedBackend::start(self.seed).expect("one has started before");
                for operation in logged.log[..self.done]
                    .iter()
                    .map(|(operation, _)| operation.clone())
                    .chain([operation])
                {
                    own.run(operation);
                }
                let arrivals = own.log[self.done].1.clone();
                self.logged = Arc::new(own.into());
                arrivals
            }
            None => {
                logged.run(operation);
                logged.log[self.done].1.clone()
            }
        };
        self.done += 1;
        for (endpoint, incoming) in arrivals {
            self.traffic.record_received(endpoint, &incoming);
            self.inboxes.entry(endpoint).or_default().push(incoming);
        }
    }

    pub fn submit(&mut self, form: &AdminForm) -> std::result::Result<(), String> {
        self.perform(Operation::Submit(form.clone()));
        match self.inboxes.remove(&ADMIN).unwrap_or_default().pop() {
            Some(Incoming::Closed(why)) => {
                Err(format!("the form `{}` was refused: {why}", form.form))
            }
            _ => Ok(()),
        }
    }

    pub fn carrier(&mut self, endpoint: Endpoint) -> impl Carrier {
        EndpointCarrier(self, endpoint)
    }
}

struct EndpointCarrier<'a>(&'a mut VirtualBackend, Endpoint);

impl Carrier for EndpointCarrier<'_> {
    fn carry(&mut self, outgoing: Outgoing) {
        self.0.perform(Operation::Send(self.1, outgoing));
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        self.0.inboxes.remove(&self.1).unwrap_or_default()
    }
}
