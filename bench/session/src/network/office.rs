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
use crate::language::Form;

/// A client by its index, or [`HOST`].
pub type Party = usize;
pub const HOST: Party = 1000;

/// The endpoint that receives the errors of admin forms.
const ADMIN: Party = HOST + 1;

#[derive(Clone, PartialEq)]
pub(super) enum Deed {
    Carry(Party, Outgoing),
    Cut(Party),
    /// Moves the clock by so many milliseconds, and lets the backend act on it.
    Pass(i64),
    /// Moves the clock by so many milliseconds, and runs no upkeep.
    Skip(i64),
    /// A player's name, a playlist and a rating.
    Rate(String, u32, f64),
    Submit(Form),
}

struct Logged {
    local: Local,
    carriers: BTreeMap<Party, LocalCarrier>,
    log: Vec<(Deed, Vec<(Party, Incoming)>)>,
}

impl Logged {
    fn start(seed: u64) -> soccar_server::Result<Self> {
        let local = Local::start(Local::settings(Database::Memory, seed << 32))?;
        Ok(Self { local, carriers: BTreeMap::new(), log: Vec::new() })
    }

    fn run(&mut self, deed: Deed) {
        let mut refusal = None;
        match deed.clone() {
            Deed::Submit(Form { form, fields }) => {
                refusal =
                    self.local.administer(&form, &serde_json::Value::from(fields).to_string()).err()
            }
            Deed::Carry(party, outgoing) => self
                .carriers
                .entry(party)
                .or_insert_with(|| self.local.carrier(party as u16))
                .carry(outgoing),
            Deed::Cut(party) => {
                if let Some(carrier) = self.carriers.get_mut(&party) {
                    carrier.cut();
                }
            }
            Deed::Pass(ms) => self.local.advance(ms),
            Deed::Skip(ms) => self.local.clock().advance(ms),
            Deed::Rate(name, playlist, rating) => {
                self.local.rate(&name, playlist, rating).expect("they have just signed up")
            }
        }
        let arrivals = self.carriers.iter_mut().flat_map(|(party, carrier)| {
            carrier.arrivals().into_iter().map(|incoming| (*party, incoming))
        });
        let refusal = refusal.map(|error| (ADMIN, Incoming::Closed(error.to_string())));
        self.log.push((deed, arrivals.chain(refusal).collect()));
    }
}

#[derive(Clone)]
pub(super) struct Office {
    logged: Arc<Mutex<Logged>>,
    seed: u64,
    done: usize,
    inboxes: BTreeMap<Party, Vec<Incoming>>,
    pub host_token: String,
    pub traffic: Traffic,
}

impl Office {
    pub fn new(seed: u64) -> Result<Self> {
        let logged = Logged::start(seed).map_err(|error| Error::Machine {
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

    pub fn perform(&mut self, deed: Deed) {
        if let Deed::Carry(_, outgoing) = &deed {
            self.traffic.note_sent(outgoing);
        }
        let shared = self.logged.clone();
        let mut logged = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let arrivals = match logged.log.get(self.done) {
            Some((known, arrivals)) if *known == deed => arrivals.clone(),
            Some(_) => {
                let mut own = Logged::start(self.seed).expect("one has started before");
                for deed in
                    logged.log[..self.done].iter().map(|(deed, _)| deed.clone()).chain([deed])
                {
                    own.run(deed);
                }
                let arrivals = own.log[self.done].1.clone();
                self.logged = Arc::new(own.into());
                arrivals
            }
            None => {
                logged.run(deed);
                logged.log[self.done].1.clone()
            }
        };
        self.done += 1;
        for (party, incoming) in arrivals {
            self.traffic.note_heard(party, &incoming);
            self.inboxes.entry(party).or_default().push(incoming);
        }
    }

    pub fn submit(&mut self, form: &Form) -> std::result::Result<(), String> {
        self.perform(Deed::Submit(form.clone()));
        match self.inboxes.remove(&ADMIN).unwrap_or_default().pop() {
            Some(Incoming::Closed(why)) => {
                Err(format!("the form `{}` was refused: {why}", form.form))
            }
            _ => Ok(()),
        }
    }

    pub fn counter(&mut self, party: Party) -> impl Carrier {
        Counter(self, party)
    }
}

struct Counter<'a>(&'a mut Office, Party);

impl Carrier for Counter<'_> {
    fn carry(&mut self, outgoing: Outgoing) {
        self.0.perform(Deed::Carry(self.1, outgoing));
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        self.0.inboxes.remove(&self.1).unwrap_or_default()
    }
}
