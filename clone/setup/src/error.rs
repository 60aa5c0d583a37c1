//! Why a game cannot start.

use soccar_sim::{MAX_CARS, MAX_TEAM_SIZE, Ranged};

use crate::names::LONGEST_NAME;
use crate::settings::quick_chat::MESSAGES;

/// Why a game cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error("there is no arena `{asked}`; the arenas are: {}", known.join(", "))]
    UnknownArena { asked: String, known: Vec<String> },
    #[error("there is no sound `{asked}` to solo; the sounds are: {}", known.join(", "))]
    UnknownSound { asked: String, known: Vec<String> },
    #[error("a game has 1 to {MAX_CARS} cars, not {0}")]
    CarCount(usize),
    #[error("car {car}'s name must be 1 to {LONGEST_NAME} characters on one line")]
    Name { car: usize },
    #[error("car {car} has both an `agent` and one of the game's own bots")]
    TwoDrivers { car: usize },
    #[error("car {car}'s loadout: {cause}")]
    Loadout { car: usize, cause: String },
    #[error("the replay `{0}` has not been opened")]
    NoReplay(String),
    #[error("the replay: {0}")]
    Viewing(String),
    #[error("the `online` match: {0}")]
    Online(String),
    #[error("the moment: {0}")]
    Moment(&'static str),
    #[error("the `profile`: {0}")]
    Profile(String),
    #[error("`quick_chat` cannot have `{0}`; it can have: {all}", all = MESSAGES.join("  "))]
    QuickChat(String),
    #[error(
        "`training` is `striker`, `goalie` or `aerial`, for one blue car in Free Play with no countdown"
    )]
    Training,
    #[error("a team in a match has at most {MAX_TEAM_SIZE} cars")]
    TeamSize,
    #[error("Nexto needs its weights: give `--nexto` your copy of nexto-model.pt")]
    NoNexto,
    #[error(transparent)]
    Range(#[from] Ranged),
}
