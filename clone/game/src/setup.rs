//! What a game is started from.

use serde::{Deserialize, Serialize};
use soccar_bots::Bot;
use soccar_sim::{Hitbox, KickoffSpot, MAX_CARS, Mutators, Rules, Team};

use crate::audio::Volumes;
use crate::training::TrainingPack;
use crate::{Bindings, CameraSettings, ControlSettings, Preferences, Profile};

/// What is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    #[default]
    #[serde(rename = "freeplay", alias = "free-play")]
    FreePlay,
    /// This and the rest are matches.
    #[serde(alias = "match")]
    Soccar,
    #[serde(alias = "snowday")]
    SnowDay,
    Heatseeker,
}

/// The screen that a game opens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Opening {
    /// It leads to the main menu, by way of a name and a first car if the player has no name.
    Title,
    MainMenu,
    /// The main menu's list of them.
    Replays,
    /// It gives way to the game after a second.
    Loading,
    /// The main menu's form for joining one, or making one.
    PrivateMatch,
    /// The main menu's playlists, by way of signing in.
    Online,
}

/// A car and where it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Entrant {
    /// For its nameplate.
    pub name: Option<String>,
    pub team: Team,
    pub hitbox: Hitbox,
    /// In Free Play. A match draws its own.
    pub spot: KickoffSpot,
    pub loadout: crate::Loadout,
    pub bot: Option<Bot>,
    /// The id of the outside bot that may drive it.
    pub agent: Option<String>,
}

impl Entrant {
    /// Its controls come through [`crate::Input::Drive`].
    pub fn is_outside(&self) -> bool {
        self.bot == Some(Bot::Outside) || self.agent.is_some()
    }

    pub fn is_bot(&self) -> bool {
        self.bot.is_some() || self.is_outside()
    }
}

/// Everything that decides how a game goes, apart from its input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// Without one, it opens in play.
    pub screen: Option<Opening>,
    /// Shown first, until the player dismisses it.
    pub notice: Option<String>,
    /// The main menu offers to quit: see [`crate::Action::Quit`].
    pub can_quit: bool,
    /// The id of a training pack, for Free Play.
    pub training: Option<String>,
    /// It is watched, unless there is a `moment`.
    pub replay: Option<crate::Viewing>,
    /// A match begins here, and not at a kickoff.
    pub moment: Option<crate::Moment>,
    /// The match is played on a host, and `cars` has only the player's.
    pub online: Option<crate::Joining>,
    pub(crate) remote: Option<crate::online::Remote>,
    pub mode: Mode,
    /// The id of a level in the pack.
    pub arena: String,
    pub seed: u64,
    /// The first is the player's: the camera follows it and the bindings drive it.
    pub cars: Vec<Entrant>,
    pub mutators: Mutators,
    /// For a match.
    pub rules: Rules,
    /// A multiple of real time.
    pub game_speed: f32,
    /// A match waits for the player to pick a team.
    pub choose_team: bool,
    /// Each kickoff holds the cars for a countdown, as in a match.
    pub countdown: bool,
    pub camera: CameraSettings,
    pub ball_cam: bool,
    pub bindings: Bindings,
    pub controls: ControlSettings,
    pub volumes: Volumes,
    pub preferences: Preferences,
    pub profile: Profile,
    /// What the menus offer for the next match. Without it, they offer this one again.
    pub exhibition: Option<crate::Exhibition>,
    #[cfg(feature = "faults")]
    pub fault: Option<crate::Fault>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            screen: None,
            notice: None,
            can_quit: false,
            training: None,
            replay: None,
            moment: None,
            online: None,
            remote: None,
            mode: Mode::default(),
            arena: soccar_art::ids::STADIUM.into(),
            seed: 0,
            cars: vec![Entrant::default()],
            mutators: Mutators::default(),
            rules: Rules::default(),
            game_speed: 1.0,
            choose_team: false,
            camera: CameraSettings::default(),
            ball_cam: false,
            countdown: false,
            bindings: Bindings::default(),
            controls: ControlSettings::default(),
            volumes: Volumes::default(),
            preferences: Preferences::default(),
            profile: Profile::default(),
            exhibition: None,
            #[cfg(feature = "faults")]
            fault: None,
        }
    }
}

pub(crate) use soccar_net::protocol::LONGEST_NAME;
const LARGEST_TEAM: usize = MAX_CARS / 2;

impl Setup {
    /// Checks all that does not depend on the assets.
    pub fn validate(&self) -> Result<(), SetupError> {
        if !(1..=MAX_CARS).contains(&self.cars.len()) {
            return Err(SetupError::CarCount(self.cars.len()));
        }
        let is_bad = |name: &String| {
            name.trim().is_empty()
                || name.chars().count() > LONGEST_NAME
                || name.contains(char::is_control)
        };
        if let Some(index) = self.cars.iter().position(|car| car.name.as_ref().is_some_and(is_bad))
        {
            return Err(SetupError::Name { car: index + 1 });
        }
        if let Some(index) = self
            .cars
            .iter()
            .position(|car| car.agent.is_some() && car.bot.is_some_and(|bot| bot != Bot::Outside))
        {
            return Err(SetupError::TwoDrivers { car: index + 1 });
        }
        for (car, entrant) in (1..).zip(&self.cars) {
            entrant.loadout.validate().map_err(|cause| SetupError::Loadout { car, cause })?;
        }
        let is_crowded =
            |team| self.cars.iter().filter(|car| car.team == team).count() > LARGEST_TEAM;
        if self.mode != Mode::FreePlay && Team::BOTH.into_iter().any(is_crowded) {
            return Err(SetupError::TeamSize);
        }
        self.profile.validate().map_err(SetupError::Profile)?;
        self.moment
            .iter()
            .try_for_each(|moment| moment.validate(self))
            .map_err(SetupError::Moment)?;
        self.replay
            .iter()
            .try_for_each(|viewing| viewing.watch().validate())
            .map_err(SetupError::Viewing)?;
        if self.viewing().is_some()
            && (self.screen.is_some() || self.mode != Mode::FreePlay || self.training.is_some())
        {
            return Err(SetupError::Viewing(
                "it brings its own match, so leave out `screen`, `mode` and `training`".into(),
            ));
        }
        self.online
            .iter()
            .try_for_each(|joining| joining.validate(self))
            .map_err(SetupError::Online)?;
        if let Some(message) = self.preferences.unknown_message() {
            return Err(SetupError::QuickChat(message.clone()));
        }
        let is_alone = self.mode == Mode::FreePlay
            && self.cars.len() == 1
            && self.cars[0].team == Team::Blue
            && !self.countdown;
        if self.training.as_ref().is_some_and(|id| !is_alone || TrainingPack::named(id).is_none()) {
            return Err(SetupError::Training);
        }
        let rules = [
            ("minutes", self.rules.minutes, [0.0, 60.0]),
            ("score_limit", self.rules.score_limit as f32, [0.0, 100.0]),
            ("game_speed", self.game_speed, [0.1, 2.0]),
        ];
        let Volumes { master, gameplay, crowd, music, interface, .. } = self.volumes;
        let volumes = [
            ("master", master),
            ("gameplay", gameplay),
            ("crowd", crowd),
            ("music", music),
            ("interface", interface),
        ]
        .map(|(name, value)| (name, value, [0.0, 1.0]));
        let mut settings = self
            .camera
            .ranges()
            .chain(self.controls.ranges())
            .chain(volumes)
            .chain(self.preferences.ranges())
            .chain(rules)
            .chain(self.mutators.ranges());
        match settings.find(|(_, value, [min, max])| !(min..=max).contains(&value)) {
            Some((setting, value, [min, max])) => {
                Err(SetupError::Range { setting, value, min, max })
            }
            None => Ok(()),
        }
    }
}

/// Why a game cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error("there is no arena `{asked}`; the arenas are: {}", known.join(", "))]
    UnknownArena { asked: String, known: Vec<String> },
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
    #[error("`quick_chat` cannot have `{0}`; it can have: {all}", all = crate::chat::MESSAGES.join("  "))]
    QuickChat(String),
    #[error(
        "`training` is `striker`, `goalie` or `aerial`, for one blue car in Free Play with no countdown"
    )]
    Training,
    #[error("a team in a match has at most {LARGEST_TEAM} cars")]
    TeamSize,
    #[error("Nexto needs its weights: give `--nexto` your copy of nexto-model.pt")]
    NoNexto,
    #[error("`{setting}` is {value}; its range is {min} to {max}")]
    Range { setting: &'static str, value: f32, min: f32, max: f32 },
}
