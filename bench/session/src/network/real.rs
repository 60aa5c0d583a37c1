//! Runs a host in real time, on a thread and a loopback port of its own. Each client reaches it through a proxy that
//! spoils the link.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Sender, TryRecvError};

use soccar::net::{Arrival, Conditions, Host, Line};
use soccar_io::{Error, Result};
use soccar_transport::{Dialler, Proxy, Server};

type Job = Box<dyn FnOnce(&mut Server) + Send>;

/// It stops when the last clone is dropped.
#[derive(Clone)]
pub struct RealHost {
    pub address: SocketAddr,
    jobs: Sender<Job>,
}

fn no_port(error: std::io::Error) -> Error {
    Error::Machine {
        lack: format!("cannot listen on loopback: {error}"),
        fix: "let this process open ports on 127.0.0.1".into(),
    }
}

impl RealHost {
    pub fn start(host: Host) -> Result<Self> {
        let mut server = Server::listen((Ipv4Addr::LOCALHOST, 0).into(), host).map_err(no_port)?;
        let address = server.address().map_err(no_port)?;
        let (jobs, waiting) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            server.run(|server| {
                loop {
                    match waiting.try_recv() {
                        Ok(job) => job(server),
                        Err(cause) => return cause == TryRecvError::Empty,
                    }
                }
            })
        });
        Ok(Self { address, jobs })
    }

    /// Runs `job` on the host's thread, after its next tick.
    pub fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Server) -> T + Send + 'static,
    ) -> T {
        let (answer, answered) = mpsc::channel();
        let _ = self.jobs.send(Box::new(move |server| _ = answer.send(job(server))));
        answered.recv().expect("the host's thread runs for as long as this is kept")
    }

    pub fn proxy(&self, conditions: Conditions, seed: u64) -> Result<Proxy> {
        Proxy::open(self.address, conditions, seed).map_err(no_port)
    }
}

pub(super) struct RealLine {
    pub proxy: Proxy,
    dialler: Dialler,
}

impl RealLine {
    pub fn through(proxy: Proxy) -> Self {
        Self { dialler: Dialler::new(proxy.address.to_string(), Default::default()), proxy }
    }
}

impl Line for RealLine {
    /// It always dials the session's own host, whatever address the session names.
    fn dial(&mut self, _: &str) {
        self.dialler.dial("");
    }

    fn hang_up(&mut self, last_words: &[Vec<u8>]) {
        self.dialler.hang_up(last_words);
    }

    fn send(&mut self, packet: &[u8]) {
        self.dialler.send(packet);
    }

    fn arrivals(&mut self) -> Vec<Arrival> {
        self.dialler.arrivals()
    }
}
