//! Reads a `.replay` file of the real game: the bytes go in, and ball and car samples, game states
//! and awarded stats come out, in the simulation's units whatever the file's version.

mod decode;
mod header;
mod units;

use soccar_sim::{Body, Team};

/// The largest file that [`Replay::parse`] takes. An hour of play is about 15 MB.
pub const MAX_BYTES: usize = 64 << 20;

/// Why a replay cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    #[error("byte 0: not a replay: the header does not name a replay class")]
    NotAReplay,
    #[error("byte {length}: the file is cut short: its {section} runs to byte {needed}")]
    CutShort { length: usize, section: &'static str, needed: usize },
    #[error("the file has {0} bytes; the limit for a replay is {MAX_BYTES}")]
    TooLarge(usize),
    #[error("the replay is damaged, or newer than this reader: {0}")]
    Undecodable(String),
}

/// A recorded match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The map's code, such as `Stadium_P`. Capitals vary between files.
    pub map: Option<String>,
    /// About thirty a second, unevenly spaced.
    pub frames: Vec<Frame>,
    /// In order of appearance. Someone who leaves and rejoins is one player.
    pub players: Vec<Player>,
    pub awards: Vec<Award>,
    /// The totals that the game wrote into the header. Players who left early are missing.
    pub scoreboard: Vec<Total>,
}

/// One figure of the final scoreboard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    pub player_name: String,
    /// As in [`Award::stat`].
    pub stat: String,
    pub amount: u32,
}

/// What the file says at one moment. A body that did not move is not sampled again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    pub time_s: f32,
    pub state: GameState,
    pub samples: Vec<Sample>,
    /// Bodies that left the world in this frame.
    pub removed: Vec<BodyId>,
    /// Cars that were demolished in this frame.
    pub demolished: Vec<BodyId>,
    /// What the clock shows, once the file has said.
    pub clock_s: Option<u32>,
}

/// One ball or car from its spawn to its removal. Unlike the file's actor ids, it is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BodyId(u32);

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample {
    pub id: BodyId,
    pub kind: BodyKind,
    pub body: Body,
    /// At rest, and so recorded with no velocity.
    pub asleep: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    StandardBall,
    /// A puck, cube or basketball, or a ball that a mutator has changed.
    OtherBall,
    /// `player` indexes [`Replay::players`], once the file has said who drives.
    Car {
        player: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameState {
    /// Not stated yet, or a state that this reader has no name for.
    #[default]
    Unknown,
    WaitingForPlayers,
    Countdown,
    Active,
    AfterGoal,
    GoalReplay,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Player {
    pub name: String,
    pub team: Option<Team>,
}

/// A rise in one of a player's counters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Award {
    /// Indexes [`Replay::frames`].
    pub frame: usize,
    /// Indexes [`Replay::players`].
    pub player: usize,
    /// The game's name for the counter: `Score`, `Goals`, `Assists`, `Saves`, `Shots` and so on.
    pub stat: String,
    pub amount: u32,
}

impl Replay {
    pub fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        check_outline(bytes)?;
        let raw = boxcars::ParserBuilder::new(bytes)
            .must_parse_network_data()
            .on_error_check_crc()
            .parse()
            .map_err(|error| ReplayError::Undecodable(in_brief(&error.to_string())))?;
        Ok(decode::replay(&raw))
    }

    /// A player's total of one stat.
    pub fn total(&self, player: usize, stat: &str) -> u32 {
        let own = self.awards.iter().filter(|award| award.player == player && award.stat == stat);
        own.fold(0, |total, award| total.saturating_add(award.amount))
    }
}

/// Tells a wrong kind of file from a truncated one, which the decoder reports alike.
fn check_outline(bytes: &[u8]) -> Result<(), ReplayError> {
    const CLASS: &[u8] = b"TAGame.Replay";
    let length = bytes.len();
    if length > MAX_BYTES {
        return Err(ReplayError::TooLarge(length));
    }
    if !bytes[..length.min(64)].windows(CLASS.len()).any(|window| window == CLASS) {
        return Err(ReplayError::NotAReplay);
    }
    // Each section is its size, a checksum, and that many bytes.
    let mut start = 0_usize;
    for section in ["header", "body"] {
        let size = bytes[start..].first_chunk().map_or(0, |size| u32::from_le_bytes(*size));
        start = start.saturating_add(8).saturating_add(size as usize);
        if start > length {
            return Err(ReplayError::CutShort { length, section, needed: start });
        }
    }
    Ok(())
}

/// The decoder appends a long dump of its state to some errors.
fn in_brief(message: &str) -> String {
    message.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(240).collect()
}
