//! Reads a `.replay` file, the real game's or a host's: the bytes go in, and ball and car samples, game states
//! and awarded stats come out, in the simulation's units whatever the file's version.

mod bookmark;
mod boost;
mod decode;
mod events;
pub mod facts;
mod header;
mod motion;
mod recorder;
mod stats;
mod tape;
mod units;

#[doc(hidden)]
pub use bookmark::Bookmark;
pub use boost::{Pickup, Tank};
pub use events::{Change, Demolition, FloorHit, Goal, Signal};
pub use motion::{Knot, Track};
pub use recorder::Recorder;
pub use stats::{Figures, Stats};
pub use tape::{Occupant, Tape};

use serde::{Deserialize, Serialize};
use soccar_sim::shape::Court;
use soccar_sim::{Body, Hitbox, Team};

/// The largest file that [`Replay::parse`] takes. An hour of play is about 15 MB.
pub const MAX_BYTES: usize = 64 << 20;

/// Why a replay cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    #[error("byte 0: not a replay: it is empty, or does not begin as one does")]
    NotAReplay,
    #[error("byte {length}: the file is cut short: its {section} runs to byte {needed}")]
    CutShort { length: usize, section: &'static str, needed: usize },
    #[error("the file has {0} bytes; the limit for a replay is {MAX_BYTES}")]
    TooLarge(usize),
    #[error("the replay is damaged, or newer than this reader: {0}")]
    Undecodable(String),
}

/// A recorded match. What it is serialised as is only for the same build to read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    /// The map's code, such as `Stadium_P`. Capitals vary between files.
    pub map: Option<String>,
    /// A host of ours recorded it, so its map is one of our arenas.
    pub(crate) is_ours: bool,
    /// About thirty a second, unevenly spaced.
    pub frames: Vec<Frame>,
    /// In order of appearance. Someone who leaves and rejoins is one player.
    pub players: Vec<Player>,
    /// The names of those who were there and did not play.
    pub spectators: Vec<String>,
    pub awards: Vec<Award>,
    /// The totals that the game wrote into the header. Players who left early are missing.
    pub scoreboard: Vec<Total>,
    /// Blue's, then orange's, from the header.
    pub score: [u32; 2],
    /// The score from each frame on. The first is the one that the recording began with.
    pub scores: Vec<(usize, [u32; 2])>,
    /// As the frames have them, and as the header does.
    pub goals: Vec<Goal>,
    pub stated_goals: Vec<Goal>,
    pub demolitions: Vec<Demolition>,
    /// The frame of the first touch after each countdown.
    pub kickoffs: Vec<usize>,
    /// The frames in which the ball passes to the other team, or is first touched.
    pub possessions: Vec<(usize, Team)>,
    /// In the order of their frames.
    pub signals: Vec<Signal>,
    /// In Dropshot.
    pub floor_hits: Vec<FloorHit>,
    /// The mode that its ball belongs to, if that is Snow Day or Heatseeker.
    pub ball_mode: Option<soccar_sim::Mode>,
    /// Its samples are the real game's exact states.
    pub has_exact_states: bool,
    /// It has power-ups, or a mutator that changes its cars or their hits.
    pub has_own_rules: bool,
    /// Why there are no frames, if only the header could be read.
    pub unreadable: Option<String>,
}

/// One figure of the final scoreboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Total {
    pub player_name: String,
    /// As in [`Award::stat`].
    pub stat: String,
    pub amount: u32,
}

/// What the file says at one moment. A body that did not move is not sampled again.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    pub is_overtime: bool,
}

impl Frame {
    /// The ball is in play.
    pub fn is_live(&self) -> bool {
        matches!(self.state, GameState::Active | GameState::Unknown)
    }
}

/// One ball or car from its spawn to its removal. Unlike the file's actor ids, it is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BodyId(u32);

/// A ball or a car, in one frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    pub id: BodyId,
    pub kind: BodyKind,
    pub body: Body,
    /// At rest, and so recorded with no velocity.
    pub asleep: bool,
}

impl Sample {
    /// The player whose car it is.
    pub fn driver(&self) -> Option<usize> {
        match self.kind {
            BodyKind::Car { player } => player,
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// Someone who took part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    pub name: String,
    pub team: Option<Team>,
    pub is_bot: bool,
    /// That of their body. One that we do not know counts as an Octane.
    pub hitbox: Hitbox,
    /// Their team's palette's, then the accents'.
    pub swatches: Option<[u8; 2]>,
    pub camera: Option<Camera>,
}

/// A player's sliders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camera {
    pub fov: f32,
    pub distance: f32,
    pub height: f32,
    pub angle: f32,
    pub stiffness: f32,
    pub swivel: f32,
    /// Old files have none.
    pub transition: Option<f32>,
}

impl Camera {
    /// In the order of the fields. `transition` stands in for one that the file lacks.
    pub fn sliders(self, transition: f32) -> [f32; 7] {
        let Self { fov, distance, height, angle, stiffness, swivel, .. } = self;
        [fov, distance, height, angle, stiffness, swivel, self.transition.unwrap_or(transition)]
    }
}

/// A rise in one of a player's counters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Award {
    /// Indexes [`Replay::frames`].
    pub frame: usize,
    /// Indexes [`Replay::players`].
    pub player: usize,
    /// The game's name for the counter: `Score`, `Goals`, `Assists`, `Saves`, `Shots` and so on. `EpicSaves` is ours, from its announcements.
    pub stat: String,
    pub amount: u32,
}

impl Replay {
    /// Reads a whole file, the real game's or a host's, of at most [`MAX_BYTES`].
    pub fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::TooLarge(bytes.len()));
        }
        if tape::is_tape(bytes) {
            return tape::read(bytes);
        }
        check_outline(bytes)?;
        let raw = boxcars::ParserBuilder::new(bytes)
            .must_parse_network_data()
            .on_error_check_crc()
            .parse()
            .map_err(|error| ReplayError::Undecodable(in_brief(&error.to_string())))?;
        Ok(decode::replay(&raw))
    }

    /// The same, but a file whose header alone can be read gives that: see [`Replay::unreadable`].
    pub fn parse_what_can_be(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::parse(bytes).or_else(|error| {
            match matches!(error, ReplayError::Undecodable(_)).then(|| Self::parse_header(bytes)) {
                Some(Some(header)) => Ok(Self { unreadable: Some(error.to_string()), ..header }),
                _ => Err(error),
            }
        })
    }

    fn parse_header(bytes: &[u8]) -> Option<Self> {
        if tape::is_tape(bytes) {
            return tape::read_header(bytes).ok().map(|(header, _)| header);
        }
        let header =
            boxcars::ParserBuilder::new(bytes).never_parse_network_data().never_check_crc();
        header.parse().ok().map(|raw| decode::replay(&raw))
    }

    /// The one that its map has, or else the standard one.
    pub fn court(&self) -> Court {
        let map = self.map.as_deref().unwrap_or_default().to_lowercase();
        match () {
            () if map.starts_with("hoops") => Court::Hoops,
            () if map.starts_with("shattershot") => Court::Dropshot,
            () => Court::Standard,
        }
    }

    /// Its map is not known to have the shape of [`Replay::court`].
    pub fn has_odd_map(&self) -> bool {
        let is_standard =
            |map: &str| facts::STANDARD_MAPS.split(' ').any(|code| code.eq_ignore_ascii_case(map));
        !self.is_ours
            && self.court() == Court::Standard
            && !self.map.as_deref().is_none_or(is_standard)
    }

    /// Its map is known not to have the standard shape. A map that is newer than our lists is taken to have it.
    pub fn has_other_shape(&self) -> bool {
        let map = self.map.as_deref().unwrap_or_default().to_lowercase();
        self.court() != Court::Standard
            || facts::OTHER_SHAPES.split(' ').any(|start| map.starts_with(start))
    }

    /// The frames' goals, or with no frames the header's.
    pub fn shown_goals(&self) -> &[Goal] {
        if self.frames.is_empty() { &self.stated_goals } else { &self.goals }
    }

    /// Blue's and orange's, in a frame.
    pub fn score_at(&self, frame: usize) -> [u32; 2] {
        let through = self.scores.partition_point(|(from, _)| *from <= frame);
        self.scores.get(through.saturating_sub(1)).map_or(self.score, |(_, score)| *score)
    }

    /// For a match of ours, in which only a goal changes the score.
    fn with_scores_from_goals(mut self) -> Self {
        let mut score = self.score;
        for goal in self.goals.iter().rev() {
            self.scores.push((goal.frame, score));
            score[goal.team.index()] = score[goal.team.index()].saturating_sub(1);
        }
        self.scores.push((0, score));
        self.scores.reverse();
        self
    }

    /// From the first frame to this one, or to the last if there are fewer.
    pub fn elapsed_s(&self, frame: usize) -> f32 {
        self.frames
            .first()
            .zip(self.frames.get(frame).or(self.frames.last()))
            .map_or(0.0, |(first, own)| own.time_s - first.time_s)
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
    // After its first line, boxcars lists what it had read so far.
    let first =
        message.lines().next().unwrap_or_default().split("Context").next().unwrap_or_default();
    first.trim().chars().take(240).collect()
}
