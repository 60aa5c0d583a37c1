//! The error type of the native programs. It tells bad input from something that the machine lacks.

use std::fmt::Display;
use std::path::Path;

use crate::paths;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage or input: exit code 2.
    #[error("{0}")]
    Input(String),
    /// The machine lacks something: exit code 3.
    #[error("{lack}\n  fix: {fix}")]
    Machine { lack: String, fix: String },
}

impl Error {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", paths::display(path)))
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Input(_) => 2,
            Self::Machine { .. } => 3,
        }
    }
}
