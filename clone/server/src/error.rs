//! What can go wrong, and what a client is told of it.

use soccar_psynet::{ErrorType, Failure};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Refused(#[from] Failure),
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("another backend is serving from this database")]
    InUse,
    /// A database or a backup, with the reason.
    #[error("{0}")]
    Unusable(String),
}

impl Error {
    /// What to tell the caller. An internal error is logged, and the caller gets only a general message.
    pub(crate) fn into_failure(self) -> Failure {
        match self {
            Self::Refused(failure) => failure,
            error => {
                tracing::error!(%error, "a call failed");
                ErrorType::UnknownError.because("The backend has had a fault. Try again.")
            }
        }
    }
}

pub(crate) fn refuse<T>(kind: ErrorType, message: impl Into<String>) -> Result<T> {
    Err(kind.because(message).into())
}

pub(crate) fn require(holds: bool, kind: ErrorType, message: &str) -> Result<()> {
    if holds { Ok(()) } else { refuse(kind, message) }
}

pub(crate) fn required<T>(value: Option<T>, kind: ErrorType, message: &str) -> Result<T> {
    value.ok_or_else(|| kind.because(message).into())
}

/// A span of time in words, rounded up.
pub(crate) fn duration_text(seconds: i64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds > 2 * length).unwrap_or((1, "second"));
    let count = (seconds.max(1) - 1) / length + 1;
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
