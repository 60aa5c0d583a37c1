//! The backend's time: the machine's, or one that a bench moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Instant, SystemTime};

/// A smaller difference from the machine's clock is not followed.
const LEAST_STEP_S: i64 = 2;

/// A steady clock, which steps only when the backend finds that the machine's was set. Clones share one time.
#[derive(Clone, Debug)]
pub struct Clock {
    started: Option<Instant>,
    advanced_ms: Arc<AtomicI64>,
    /// The date at which it began, by its own reckoning and by a bench's machine.
    began_ms: Arc<[AtomicI64; 2]>,
}

fn system_ms() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
}

impl Clock {
    fn new(started: Option<Instant>, unix_ms: i64) -> Self {
        Self {
            started,
            advanced_ms: Arc::default(),
            began_ms: Arc::new([unix_ms; 2].map(AtomicI64::new)),
        }
    }

    pub fn system() -> Self {
        Self::new(Some(Instant::now()), system_ms())
    }

    /// A clock that stands still until it is advanced.
    pub fn manual(unix_s: i64) -> Self {
        Self::new(None, unix_s * 1000)
    }

    pub fn advance(&self, ms: i64) {
        self.advanced_ms.fetch_add(ms, Relaxed);
    }

    /// On a manual clock, simulates setting the machine's clock to this date.
    pub fn set_machine(&self, unix_s: i64) {
        self.began_ms[1].store(unix_s * 1000 - self.steady_ms(), Relaxed);
    }

    fn elapsed_ms(&self) -> Option<i64> {
        self.started.map(|at| at.elapsed().as_millis() as i64)
    }

    /// Since it began. No step changes this.
    pub(crate) fn steady_ms(&self) -> i64 {
        self.advanced_ms.load(Relaxed) + self.elapsed_ms().unwrap_or(0)
    }

    /// Steps to the machine's date, if that has been set. Returns the step in seconds.
    pub(crate) fn follow_machine(&self) -> Option<i64> {
        let [own, manual] = &*self.began_ms;
        let machine = self.elapsed_ms().map_or(manual.load(Relaxed), |ms| system_ms() - ms);
        let step_s = (machine - own.load(Relaxed)) / 1000;
        (step_s.abs() >= LEAST_STEP_S).then(|| {
            own.fetch_add(step_s * 1000, Relaxed);
            step_s
        })
    }

    /// In Unix seconds.
    pub fn now(&self) -> i64 {
        (self.began_ms[0].load(Relaxed) + self.steady_ms()) / 1000
    }
}
