//! What a menu asks of the game, and what the game asks of its host.

use soccar_activities::ViewerCommand;
use soccar_net::LineRequest;
use soccar_net::protocol::Request;
use soccar_psynet::Outgoing;
use soccar_setup::{Joining, MatchConfig, Opening, Setup, Viewing};

/// What a menu asks of the game.
pub enum Command {
    /// Leaves the activity for this match, and opens on that screen.
    Start(Option<Opening>, Box<MatchConfig>),
    /// The loading screen has closed.
    Loaded,
    Forfeit,
    PlayAnthem,
    Viewer(ViewerCommand),
    AskMatchHost(Request),
    /// Has the host save a session that starts this match.
    SaveMoment(Box<MatchConfig>),
    Host(HostRequest),
}

/// What a game asks of its host, which alone can reach the window, files, the clipboard and the network.
#[derive(Clone, Debug)]
pub enum HostRequest {
    Quit,
    /// Switch between a window and the full screen.
    FullScreen,
    /// Save what has been played as a session.
    SaveRecording,
    /// Read one of the files given to `Assets::with_replay_names`, or with `None` let the player pick a file.
    OpenReplay(Option<String>),
    /// Open the replay that `Input::DropReplay` told of.
    OpenDropped,
    /// Give the player a link to this moment of a replay.
    Link(Viewing),
    /// Save a session that starts this way.
    SaveMoment(Box<Setup>),
    /// Give the player something to send to a friend, that leads to this match.
    Invite(Joining),
    /// Give the player their profile as a file.
    ExportProfile,
    /// Let the player pick such a file.
    PickProfile,
    /// The profile has been replaced by that file's, so keep a copy of the old one.
    KeepOldProfile,
    /// Do this with the connection to an online match's host.
    #[doc(hidden)]
    Line(LineRequest),
    /// Send this to the backend.
    #[doc(hidden)]
    Backend(Outgoing),
}
