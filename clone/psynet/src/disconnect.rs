//! Why a client's socket has ended.

/// Why a backend has closed a socket. Its name is the reason in the WebSocket's close frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    /// The same player or host has signed in somewhere else.
    DuplicateLogin,
    /// The player has been banned.
    UserAuthBanned,
    /// The login has been ended, by the player or by an admin.
    SignedOut,
    /// The account has been deleted.
    AccountDeleted,
    /// The backend is stopping.
    Maintenance,
    /// The client has been silent for too long.
    Timeout,
    /// The client has not read its pushes.
    TooSlow,
    /// The client has pinged too often.
    CallLimitReached,
    /// The client has sent something that is not a frame.
    MalformedFrame,
}

impl CloseReason {
    pub const ALL: [Self; 9] = [
        Self::DuplicateLogin,
        Self::UserAuthBanned,
        Self::SignedOut,
        Self::AccountDeleted,
        Self::Maintenance,
        Self::Timeout,
        Self::TooSlow,
        Self::CallLimitReached,
        Self::MalformedFrame,
    ];

    pub fn name(self) -> String {
        format!("{self:?}")
    }
}

/// Why a client's socket has ended. Code matches on this, and its text is only for people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnect {
    #[error("{}", .0.name())]
    ByBackend(CloseReason),
    /// The socket closed or broke, and no reason was given.
    #[error("the connection was closed")]
    Closed,
    #[error("it has stopped answering")]
    Silent,
    #[error("what it sent was not signed by it")]
    Unsigned,
    /// The socket could not be opened, or was closed with a reason that this version does not know.
    #[error("{0}")]
    Other(String),
}

impl Disconnect {
    /// For the reason in a WebSocket's close frame, which may be empty.
    pub fn from_close_frame(reason: &str) -> Self {
        match CloseReason::ALL.into_iter().find(|known| known.name() == reason) {
            Some(known) => Self::ByBackend(known),
            None if reason.is_empty() => Self::Closed,
            None => Self::Other(reason.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_documented_reason_is_read_back_from_a_close_frame() {
        let page = include_str!("../../../docs/protocol.md");
        for reason in CloseReason::ALL {
            assert!(page.contains(&format!("`{}`", reason.name())), "{reason:?}");
            assert_eq!(Disconnect::from_close_frame(&reason.name()), Disconnect::ByBackend(reason));
        }
        assert_eq!(Disconnect::from_close_frame(""), Disconnect::Closed);
        assert_eq!(Disconnect::from_close_frame("Later"), Disconnect::Other("Later".into()));
    }
}
