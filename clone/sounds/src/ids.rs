//! The ids of the sounds that the game cues.

pub const ENGINE: &str = "engine";
pub const BOOST: &str = "boost";
pub const BOOST_START: &str = "boost-start";
pub const BOOST_STOP: &str = "boost-stop";
pub const EMPTY_TANK: &str = "empty-tank";
pub const TYRES: &str = "tyres";
pub const POWERSLIDE: &str = "powerslide";
pub const SCRAPE: &str = "scrape";
pub const AIR: &str = "air";
pub const JUMP: &str = "jump";
pub const DOUBLE_JUMP: &str = "double-jump";
pub const DODGE: &str = "dodge";
pub const JUMP_REFUSED: &str = "jump-refused";
pub const FLIP_RESET: &str = "flip-reset";
pub const SUPERSONIC: &str = "supersonic";
pub const SUPERSONIC_WIND: &str = "supersonic-wind";
pub const LANDING: &str = "landing";
pub const BUMP: &str = "bump";
pub const DEMOLITION: &str = "demolition";
pub const PAD_SMALL: &str = "pad-small";
pub const PAD_LARGE: &str = "pad-large";

pub const BALL_TAP: &str = "ball-tap";
pub const BALL_HIT: &str = "ball-hit";
pub const BALL_SMASH: &str = "ball-smash";
pub const BALL_FLOOR: &str = "ball-floor";
pub const BALL_WALL: &str = "ball-wall";
pub const BALL_POST: &str = "ball-post";
pub const BALL_FLIGHT: &str = "ball-flight";
pub const BALL_ROLL: &str = "ball-roll";

pub const COUNTDOWN: &str = "countdown";
pub const GO: &str = "go";
pub const LAST_MINUTE: &str = "clock-60";
pub const LAST_HALF_MINUTE: &str = "clock-30";
pub const LAST_SECONDS: &str = "clock-10";
pub const OVERTIME: &str = "overtime";
pub const FINAL_HORN: &str = "final-horn";
pub const GOAL_HORN: &str = "goal-horn";
pub const GOAL_EXPLOSION: &str = "goal-explosion";
pub const AWARD: &str = "award";

pub const CROWD: &str = "crowd";
pub const CROWD_TENSE: &str = "crowd-tense";
pub const CHEER: &str = "crowd-cheer";
pub const GASP: &str = "crowd-gasp";
pub const GROAN: &str = "crowd-groan";
pub const APPLAUSE: &str = "crowd-applause";

pub const MOVE: &str = "menu/move";
pub const ACCEPT: &str = "menu/accept";
pub const BACK: &str = "menu/back";
pub const REFUSE: &str = "menu/refuse";
pub const REVEAL: &str = "menu/reveal";
