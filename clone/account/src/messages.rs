//! What the menus ask of an account, and what an account tells the game.

use soccar_psynet::records::Reservation;
use soccar_psynet::services::PurchaseItem;
use soccar_psynet::{Access, PlayerId, Service};

/// What a menu asks of the account.
#[derive(Clone, Debug)]
pub enum AccountRequest {
    /// A service, its access rule, and the request as JSON.
    Call(&'static str, Access, String),
    SignOut,
    Invite(PlayerId),
    Decline(String),
    Whisper(PlayerId, String),
    Search(Vec<u32>),
    /// With its name and password.
    JoinPrivate(String, String),
    /// Which of two profiles to keep.
    KeepProfile {
        is_local: bool,
    },
    /// The profile is about to lose something by the player's choice.
    KeepEarlierCopy,
    ListEarlierCopies,
    /// The account gives the purchase its id.
    Buy(PurchaseItem),
    /// Marks the messages with a friend, or in the party, as read.
    Read(Option<PlayerId>),
    /// These four name instances of items.
    TradeIn(Vec<String>),
    Open(Vec<String>),
    Seen(Vec<String>),
    WearTitle(Option<String>),
}

impl AccountRequest {
    pub fn call<S: Service>(request: S) -> Self {
        Self::Call(S::NAME, S::ACCESS, serde_json::to_string(&request).unwrap_or_default())
    }
}

/// What the game must act on.
#[derive(Clone, Debug)]
pub enum AccountEvent {
    Notice(String),
    /// A message from a friend, or with `None` in the party.
    Message(Option<PlayerId>, String),
    /// The player has signed in with a password.
    SignedIn,
    /// The player is to join this match.
    MatchReserved(Box<Reservation>),
    MayRejoin,
    MatchEnded,
    /// What a form asked for has been done.
    FormDone,
    TournamentCreated(i64),
    TournamentBegan,
    Banned,
}
