//! The backend's time: the machine's, or one that a bench moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Instant, SystemTime};

/// Its clones tell the same time.
#[derive(Clone, Debug)]
pub struct Clock {
    /// Time is counted from here, so that setting the machine's clock ends no search and no grace.
    started: Option<Instant>,
    added_ms: Arc<AtomicI64>,
}

impl Clock {
    pub fn system() -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { started: Some(Instant::now()), added_ms: Arc::new((now.as_millis() as i64).into()) }
    }

    /// It stands still until it is advanced.
    pub fn manual(unix_s: i64) -> Self {
        Self { started: None, added_ms: Arc::new((unix_s * 1000).into()) }
    }

    pub fn advance(&self, ms: i64) {
        self.added_ms.fetch_add(ms, Ordering::Relaxed);
    }

    pub(crate) fn ms(&self) -> i64 {
        self.added_ms.load(Ordering::Relaxed)
            + self.started.map_or(0, |at| at.elapsed().as_millis() as i64)
    }

    /// In Unix seconds.
    pub fn now(&self) -> i64 {
        self.ms() / 1000
    }
}
