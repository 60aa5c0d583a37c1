//! What arrives once and in order.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use soccar_bots::Bot;
use soccar_sim::{Event, Handling, Hitbox, Play, Standing, Tally, Team, Vote};

use super::{Driver, Terms};

/// Someone in a match, playing or watching.
pub type MemberId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Side {
    Blue,
    Orange,
    /// The team with fewer players.
    Auto,
    Spectator,
}

/// A client's first request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// Of its simulation.
    pub revision: u32,
    /// The digest of its collision meshes.
    pub geometry: u64,
    pub room: String,
    pub password: String,
    /// If there is no such match, one is made under these.
    pub terms: Option<Terms>,
    /// If there is one already, it is joined.
    pub may_join: bool,
    pub driver: Driver,
    pub side: Option<Side>,
    /// From an earlier welcome, to be the same member again.
    pub token: Option<u128>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Hello(Box<Hello>),
    Side(Side),
    Chat { text: String, to_team: bool },
    Vote(Vote),
    Handling(Handling),
    Admin(Admin),
}

/// What only a match's admin may ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admin {
    Pause(bool),
    Score(Team, u8),
    /// The seconds that it shows.
    Clock(u16),
    Restart,
    Kick(MemberId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Notice {
    Welcome {
        id: MemberId,
        token: u128,
        entry: Entry,
    },
    /// A match or a warm-up starts, or is shown to someone who has just come.
    Round {
        round: u8,
        terms: Terms,
        is_warm_up: bool,
    },
    Lineup(Lineup),
    Standing(Standing),
    Tally(u8, Tally),
    /// What the host alone may say has happened, and where the ball was.
    Events(Vec<Event>, Vec3),
    Chat(Said),
    Announcement(Announcement),
    Farewell(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Joined,
    JoinedLate,
    Returned,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub by: MemberId,
    pub name: String,
    pub team: Option<Team>,
    pub to_team: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Announcement {
    Came(String, Entry),
    Left(String),
    Dropped(String),
    Kicked(String),
    Admin(Admin),
    TeamFull,
    /// To another team, or to watching.
    Moved(String, Option<Team>),
    /// They are now the admin.
    Leads(String),
    SeatTaken,
    /// To someone who will soon be removed.
    Idle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub driver: Driver,
    pub seat: Option<u8>,
    /// It has a team, or has said that it will watch.
    pub has_chosen: bool,
}

/// Who is in a match. The first member is its admin.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    pub members: Vec<Member>,
    /// For each seat: the bot that drives it while no member does, and its body.
    pub seats: Vec<(Option<Bot>, Hitbox)>,
}

impl Lineup {
    pub fn in_seat(&self, seat: usize) -> Option<&Member> {
        self.members.iter().find(|member| member.seat.map(usize::from) == Some(seat))
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn is_empty(&self, seat: usize) -> bool {
        self.in_seat(seat).is_none() && self.seats.get(seat).is_none_or(|(bot, _)| bot.is_none())
    }

    /// Gives each car its driver's body and handling.
    pub(crate) fn fit(&self, play: &mut Play) {
        let count = play.world().car_count();
        for (seat, (_, hitbox)) in (0..count).zip(&self.seats) {
            play.world_mut().refit(seat, *hitbox);
        }
        for seat in 0..count {
            let handling = self.in_seat(seat).map(|member| member.driver.handling);
            play.world_mut().set_handling(seat, handling.unwrap_or_default());
            play.set_bot(seat, self.in_seat(seat).is_none());
            play.set_empty(seat, self.is_empty(seat));
        }
    }
}

/// Why a client is not, or no longer, in a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Ending {
    #[error("The host speaks version {0} of the protocol, and this game version {own}. Update the older one.", own = super::VERSION)]
    Version(u8),
    #[error("The host's arena has another shape. Both must use the same collision meshes.")]
    Geometry,
    #[error("No match has that name and password.")]
    NoSuchMatch,
    #[error("A match of that name is being played already. Join it, or choose another name.")]
    NameTaken,
    #[error("The match is full.")]
    MatchFull,
    #[error("Too many have just joined that match. Try again in a moment.")]
    Busy,
    #[error("The host has no room for another match.")]
    HostFull,
    #[error("The host refused it: {0}.")]
    Invalid(String),
    #[error("The match's admin removed you.")]
    Kicked,
    #[error("You joined this match again from somewhere else.")]
    Replaced,
    #[error("The host is shutting down.")]
    Closing,
    #[error("The host cannot be reached: {0}.")]
    Unreachable(String),
    #[error("The host sent something that this game cannot read.")]
    Unreadable,
    #[error("The match is over.")]
    Concluded,
    #[error("The host runs revision {0} of the simulation, and this game revision {own}. Update the older one.", own = soccar_sim::REVISION)]
    Revision(u32),
    #[error("You were removed for not playing.")]
    Idle,
}

impl Ending {
    /// For a host that speaks another version of the protocol. Those before version 3 all ran the first revision.
    pub(crate) fn of_version(version: u8) -> Self {
        if version < 3 {
            Self::Revision(soccar_sim::FIRST_REVISION)
        } else {
            Self::Version(version)
        }
    }
}

impl std::fmt::Display for Announcement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Came(name, Entry::Returned) => write!(f, "{name} is back."),
            Self::Came(name, _) => write!(f, "{name} has joined."),
            Self::Left(name) => write!(f, "{name} has left."),
            Self::Dropped(name) => write!(f, "{name} has lost their connection."),
            Self::Kicked(name) => write!(f, "The admin has removed {name}."),
            Self::Admin(Admin::Pause(true)) => f.write_str("The admin has paused the match."),
            Self::Admin(Admin::Pause(false)) => f.write_str("The admin has resumed the match."),
            Self::Admin(Admin::Score(team, goals)) => {
                write!(f, "The admin has set {team:?}'s score to {goals}.")
            }
            Self::Admin(Admin::Clock(seconds)) => {
                write!(f, "The admin has set the clock to {}:{:02}.", seconds / 60, seconds % 60)
            }
            Self::Admin(_) => f.write_str("The admin has started a new match."),
            Self::TeamFull => f.write_str("That team is full."),
            Self::Moved(name, Some(team)) => write!(f, "{name} has moved to {team:?}."),
            Self::Moved(name, None) => write!(f, "{name} is now watching."),
            Self::Leads(name) => write!(f, "{name} is now the admin."),
            Self::SeatTaken => f.write_str("Someone took your car while you were away."),
            Self::Idle => f.write_str("Drive on, or you will be removed for not playing."),
        }
    }
}
