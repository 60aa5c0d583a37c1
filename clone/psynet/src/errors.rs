//! Why a call has failed.

use serde::{Deserialize, Serialize};

/// The game's names, but for the last few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ErrorType {
    SessionNotActive,
    AuthenticationFailed,
    NotAuthorized,
    AccessDenied,
    SignatureMismatch,
    JsonDeserialization,
    InvalidParameters,
    ServiceNotFound,
    VersionMismatch,
    CallLimitReached,
    UserAuthBanned,
    AccountNotFound,
    CannotFriendSelf,
    AlreadyFriends,
    FriendRequestNotFound,
    FriendLimitReached,
    NoServers,
    ServerNotFound,
    NoValidPlaylistsSelected,
    PlaylistNotAvailable,
    NotMatchmaking,
    PartyRankDisparity,
    MatchHasConcluded,
    PartyNotFound,
    PartyIsFull,
    UserNotOwner,
    MemberNotFound,
    MissingOrExpiredInvite,
    CannotKickSelf,
    CodeIsNotValid,
    CodeHasBeenRedeemed,
    CodeMaxIncorrectAttempts,
    ShopItemPlayerPurchaseMax,
    InventoryOutOfSync,
    TournamentNotFound,
    TournamentFull,
    AlreadyRegistered,
    AlreadyStarted,
    NotEligible,
    CheckInNotOpen,
    CheckInRequiresPartyLeader,
    PlayerNotRegistered,
    TeamEliminated,
    TeamSizeTooLarge,
    TeamNameNotAllowed,
    TourRankDisparity,
    AutoTournamentBanned,
    ClubNotFound,
    PlayerAlreadyInClub,
    NotClubOwner,
    ClubFull,
    ClubInviteNotFound,
    ClubNameInvalid,
    ClubTagInvalid,
    ClubNameTaken,
    ClubOwnerCannotLeaveUnlessEmpty,
    // Ours.
    NameInvalid,
    NameTaken,
    RequestReplayed,
    PlayerOffline,
    StorageOutOfDate,
    MatchmakingBanned,
    MatchInProgress,
    PriceChanged,
    InsufficientFunds,
    ShopItemNotFound,
    /// The game's too. Any name that is not known reads as this.
    #[serde(other)]
    UnknownError,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    #[serde(rename = "Type")]
    pub kind: ErrorType,
    /// In words for a player.
    #[serde(rename = "Message", default)]
    pub message: String,
}

impl ErrorType {
    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure { kind: self, message: message.into() }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
