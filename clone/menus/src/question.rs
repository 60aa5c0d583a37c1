//! The questions that the `confirm` screen asks.

use soccar_controls::Layout;
use soccar_net::protocol::MemberId;
use soccar_psynet::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Leave,
    LeaveForReplay,
    Restart,
    NewMatch,
    Forfeit,
    Quit,
    DeletePreset,
    ForgetCareer,
    /// To a layout, or else to the one that they are nearest.
    ResetBindings(Option<Layout>),
    /// With its tab.
    ResetSettings(usize),
    ImportProfile,
    /// With the copy's tick.
    RestoreProfile(i64),
    RestartOnline,
    Kick(MemberId),
    SignOut,
    DeleteAccount,
    RemoveFriend(PlayerId),
    Block(PlayerId),
    RemoveFromParty(PlayerId),
    LeaveClub,
    Expel(PlayerId),
    HandOverClub(PlayerId),
    LeaveTournament,
    Withdraw,
    CallOff(i64),
    /// With its shop, and its id there.
    Buy(u32, i64),
    TradeIn,
    /// With its product's id.
    OpenCup(u32),
}
