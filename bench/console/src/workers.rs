//! Runs jobs on other threads. A job ends by sending back a closure that updates the [`App`].

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use soccar_io::Result;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use crate::App;

pub type Update = Box<dyn FnOnce(&mut App) + Send>;

#[derive(Clone)]
pub struct Workers {
    updates: UnboundedSender<Update>,
    unfinished: Arc<AtomicUsize>,
}

impl Workers {
    pub fn new() -> (Self, UnboundedReceiver<Update>) {
        let (updates, receiver) = mpsc::unbounded_channel();
        (Self { updates, unfinished: Arc::default() }, receiver)
    }

    pub fn is_busy(&self) -> bool {
        self.unfinished.load(Ordering::SeqCst) > 0
    }

    /// Sends an update. It is dropped if the console has closed.
    pub fn send(&self, update: impl FnOnce(&mut App) + Send + 'static) {
        let _ = self.updates.send(Box::new(update));
    }

    pub fn spawn<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        self.unfinished.fetch_add(1, Ordering::SeqCst);
        let workers = self.clone();
        std::thread::spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(job));
            let unfinished = workers.unfinished.clone();
            workers.send(move |app| {
                unfinished.fetch_sub(1, Ordering::SeqCst);
                // The panic has already restored the terminal, so the console must end too.
                then(app, outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)));
            });
        });
    }
}

/// The result of a job that is run again whenever its key changes. One job runs at a time, and a key that came and went
/// meanwhile is never computed.
pub struct LatestJob<K, T> {
    running: bool,
    done: Option<(K, Result<T>)>,
}

impl<K, T> Default for LatestJob<K, T> {
    fn default() -> Self {
        Self { running: false, done: None }
    }
}

impl<K: PartialEq + Send + 'static, T: Send + 'static> LatestJob<K, T> {
    /// The newest result, which may be for an older key.
    pub fn newest(&self) -> Option<(&K, &Result<T>)> {
        self.done.as_ref().map(|(key, result)| (key, result))
    }

    pub fn get(&self, key: &K) -> Option<&Result<T>> {
        self.newest().filter(|(own, _)| *own == key).map(|(_, result)| result)
    }

    /// Starts a job for `key`, unless one is running or its result is here. `place` finds this value in the app again,
    /// and `prepare` makes the job.
    pub fn request<J>(
        &mut self,
        key: K,
        workers: &Workers,
        place: fn(&mut App) -> &mut Self,
        prepare: impl FnOnce() -> J,
    ) where
        J: FnOnce() -> Result<T> + Send + 'static,
    {
        if !self.running && self.get(&key).is_none() {
            self.running = true;
            workers.spawn(prepare(), move |app, result| {
                *place(app) = Self { running: false, done: Some((key, result)) }
            });
        }
    }
}
