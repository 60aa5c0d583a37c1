//! The `[start]` table of sessions, recordings and settings: everything that a game is set up from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar::audio::Volumes;
use soccar::sim::{BoostAmount, Demolition, Hitbox, KickoffSpot, Overtime, Team};
use soccar::{
    Action, Bindings, Bot, Button, CameraPreset, CameraSettings, ControlSettings, Entrant,
    FreeLook, Launch, Layout, MatchConfig, Mode, Opening, Preferences, Profile, Settings, Setup,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    pub screen: Option<Opening>,
    pub notice: Option<String>,
    pub can_quit: bool,
    pub(crate) training: Option<String>,
    pub replay: Option<soccar::Viewing>,
    pub moment: Option<soccar::Moment>,
    pub online: Option<soccar::Joining>,
    pub(crate) mode: Mode,
    pub(crate) arena: Option<String>,
    pub(crate) seed: u64,
    pub(crate) name: Option<String>,
    pub(crate) team: Team,
    pub(crate) hitbox: Hitbox,
    pub(crate) spot: KickoffSpot,
    pub(crate) bot: Option<Bot>,
    pub(crate) agent: Option<String>,
    pub(crate) loadout: soccar::Loadout,
    /// Either of these two fills both teams with bots.
    pub(crate) team_size: Option<usize>,
    pub(crate) bots: Option<Bot>,
    pub(crate) choose_team: bool,
    pub(crate) minutes: Option<f32>,
    pub(crate) score_limit: u32,
    pub(crate) overtime: Overtime,
    pub(crate) game_speed: Option<f32>,
    pub(crate) ball_size: Option<f32>,
    pub(crate) ball_weight: Option<f32>,
    pub(crate) ball_bounce: Option<f32>,
    pub(crate) ball_speed: Option<f32>,
    pub(crate) boost_amount: BoostAmount,
    pub(crate) demolition: Demolition,
    pub(crate) respawn_s: Option<f32>,
    pub others: Vec<Entrant>,
    pub(crate) gravity: Option<f32>,
    pub(crate) boost_strength: Option<f32>,
    pub(crate) unlimited_boost: bool,
    pub(crate) countdown: bool,
    pub(crate) ball_cam: bool,
    pub(crate) camera: Sliders,
    pub(crate) controls: ControlSettings,
    pub(crate) volumes: Volumes,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) solo: Vec<String>,
    /// The bindings that `bindings` changes.
    pub(crate) layout: Option<Layout>,
    pub(crate) bindings: BTreeMap<Action, Vec<Button>>,
    pub(crate) preferences: Option<Preferences>,
    #[serde(skip_serializing_if = "is_new")]
    pub(crate) profile: Profile,
    pub(crate) exhibition: Option<soccar::Exhibition>,
}

fn is_new(profile: &Profile) -> bool {
    *profile == Profile::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sliders {
    preset: CameraPreset,
    fov: Option<f32>,
    distance: Option<f32>,
    height: Option<f32>,
    angle: Option<f32>,
    stiffness: Option<f32>,
    swivel: Option<f32>,
    transition: Option<f32>,
    shake: Option<bool>,
    free_look: Option<FreeLook>,
}

impl Sliders {
    fn settings(self) -> CameraSettings {
        let preset = CameraSettings::from(self.preset);
        CameraSettings {
            fov_deg: self.fov.unwrap_or(preset.fov_deg),
            distance_uu: self.distance.unwrap_or(preset.distance_uu),
            height_uu: self.height.unwrap_or(preset.height_uu),
            angle_deg: self.angle.unwrap_or(preset.angle_deg),
            stiffness: self.stiffness.unwrap_or(preset.stiffness),
            swivel_speed: self.swivel.unwrap_or(preset.swivel_speed),
            transition_speed: self.transition.unwrap_or(preset.transition_speed),
            shake: self.shake.unwrap_or(preset.shake),
            free_look: self.free_look.unwrap_or(preset.free_look),
        }
    }
}

impl Start {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        setup.launch = Launch {
            screen: self.screen,
            notice: self.notice.clone(),
            can_quit: self.can_quit,
            ball_cam: self.ball_cam,
            solo: self.solo.clone(),
            exhibition: self.exhibition.clone(),
        };
        setup.config = self.config();
        setup.settings = Settings {
            camera: self.camera.settings(),
            bindings: self.bindings(),
            controls: self.controls,
            volumes: self.volumes,
            preferences: self.preferences.clone().unwrap_or_default(),
        };
        setup.profile = self.profile.clone();
        setup
    }

    fn config(&self) -> MatchConfig {
        let usual = MatchConfig::default();
        let player = Entrant {
            name: self.name.clone(),
            team: self.team,
            hitbox: self.hitbox,
            spot: self.spot,
            loadout: self.loadout.clone(),
            bot: self.bot,
            agent: self.agent.clone(),
        };
        let mut config = MatchConfig {
            mode: self.mode,
            arena: self.arena.clone().unwrap_or(usual.arena),
            seed: self.seed,
            cars: [player].into_iter().chain(self.others.iter().cloned()).collect(),
            game_speed: self.game_speed.unwrap_or(usual.game_speed),
            choose_team: self.choose_team,
            countdown: self.countdown,
            training: self.training.clone(),
            replay: self.replay.clone(),
            moment: self.moment.clone(),
            online: self.online.clone(),
            ..usual
        };
        if self.team_size.is_some() || self.bots.is_some() {
            config.fill_teams(self.team_size.unwrap_or(1), self.bots.unwrap_or(Bot::Rookie));
        }
        let MatchConfig { rules, mutators, .. } = &mut config;
        rules.score_limit = self.score_limit;
        rules.overtime = self.overtime;
        mutators.boost_amount = self.boost_amount;
        mutators.demolition = self.demolition;
        mutators.unlimited_boost = self.unlimited_boost;
        for (number, given) in [
            (&mut rules.minutes, self.minutes),
            (&mut mutators.ball_size, self.ball_size),
            (&mut mutators.ball_weight, self.ball_weight),
            (&mut mutators.ball_bounce, self.ball_bounce),
            (&mut mutators.ball_speed, self.ball_speed),
            (&mut mutators.respawn_s, self.respawn_s),
            (&mut mutators.gravity, self.gravity),
            (&mut mutators.boost_strength, self.boost_strength),
        ] {
            *number = given.unwrap_or(*number);
        }
        config
    }

    fn bindings(&self) -> Bindings {
        let usual = Bindings::from(self.layout.unwrap_or_default());
        let mut bindings = usual.clone();
        // Someone who boosts with a tool's button does not want the tool as well.
        let in_play = || self.bindings.range(..Action::MenuUp).flat_map(|(_, buttons)| buttons);
        let is_free = |button: &&Button| !in_play().any(|taken| taken == *button);
        for (action, buttons) in usual.iter() {
            if (Action::Reset..Action::MenuUp).contains(&action) {
                bindings.bind(action, buttons.iter().filter(is_free).copied().collect());
            }
        }
        for (action, buttons) in &self.bindings {
            bindings.bind(*action, buttons.clone());
        }
        bindings
    }

    /// The start of `setup`, with nothing left to a default. It keeps only this start's camera preset.
    pub fn playing(&self, setup: &Setup) -> Self {
        let Setup { launch, config, settings, profile, .. } = setup;
        let Entrant { name, team, hitbox, spot, bot, agent, loadout } = config.cars[0].clone();
        let mutators = config.mutators;
        let camera = settings.camera;
        Self {
            screen: launch.screen,
            notice: launch.notice.clone(),
            can_quit: launch.can_quit,
            training: config.training.clone(),
            countdown: config.countdown,
            replay: config.replay.clone(),
            moment: config.moment.clone(),
            online: config.online.clone(),
            camera: Sliders {
                preset: self.camera.preset,
                fov: Some(camera.fov_deg),
                distance: Some(camera.distance_uu),
                height: Some(camera.height_uu),
                angle: Some(camera.angle_deg),
                stiffness: Some(camera.stiffness),
                swivel: Some(camera.swivel_speed),
                transition: Some(camera.transition_speed),
                shake: Some(camera.shake),
                free_look: Some(camera.free_look),
            },
            controls: settings.controls,
            volumes: settings.volumes,
            solo: launch.solo.clone(),
            layout: Some(self.layout.unwrap_or_default()),
            bindings: settings
                .bindings
                .iter()
                .map(|(action, buttons)| (action, buttons.to_vec()))
                .collect(),
            preferences: Some(settings.preferences.clone()),
            profile: profile.clone(),
            exhibition: launch.exhibition.clone(),
            mode: config.mode,
            arena: Some(config.arena.clone()),
            seed: config.seed,
            name,
            team,
            hitbox,
            spot,
            bot,
            agent,
            loadout,
            ball_cam: launch.ball_cam,
            others: config.cars[1..].to_vec(),
            team_size: None,
            bots: None,
            choose_team: config.choose_team,
            minutes: Some(config.rules.minutes),
            score_limit: config.rules.score_limit,
            overtime: config.rules.overtime,
            game_speed: Some(config.game_speed),
            gravity: Some(mutators.gravity),
            boost_strength: Some(mutators.boost_strength),
            unlimited_boost: mutators.unlimited_boost,
            boost_amount: mutators.boost_amount,
            ball_size: Some(mutators.ball_size),
            ball_weight: Some(mutators.ball_weight),
            ball_bounce: Some(mutators.ball_bounce),
            ball_speed: Some(mutators.ball_speed),
            demolition: mutators.demolition,
            respawn_s: Some(mutators.respawn_s),
        }
    }

    /// With the layout and the camera that the game gives a new player, in place of those that it leaves unsaid.
    pub(crate) fn for_a_new_player(&self) -> Self {
        let mut start = self.clone();
        if start.bindings.is_empty() {
            start.layout.get_or_insert(Layout::Modern);
        }
        if start.camera == Sliders::default() {
            start.camera.preset = soccar::NEW_PROFILES_CAMERA;
        }
        start
    }

    /// As it is if it has a car for an outside bot, and otherwise a duel against one.
    pub fn against_an_outside_bot(self) -> Self {
        if self.config().has_outside_bots() {
            return self;
        }
        Self {
            mode: self.mode.or_soccar(),
            screen: None,
            training: None,
            replay: None,
            moment: None,
            online: None,
            others: Vec::new(),
            team_size: Some(1),
            bots: Some(Bot::Outside),
            choose_team: false,
            ..self
        }
    }

    pub(crate) fn as_given(&self) -> String {
        toml::to_string(&BTreeMap::from([("start", self)]))
            .expect("TOML has a form for every field")
    }

    /// As TOML with every default spelt out, so that it means the same after the defaults change.
    pub fn spelt_out(&self) -> String {
        let whole = self.playing(&self.setup());
        Self { others: self.others.clone(), team_size: self.team_size, bots: self.bots, ..whole }
            .as_given()
    }

    /// The game checks every range. What is checked here is keys that would be ignored beside others.
    pub fn validate(&self) -> Result<(), String> {
        if let Some(size) = self.team_size {
            soccar::check_team_size(size).map_err(|error| error.to_string())?;
        }
        let setup = self.setup();
        setup.validate().map_err(|error| error.to_string())?;
        let spots: Vec<_> = setup.config.cars.iter().map(|car| (car.team, car.spot)).collect();
        if self.unlimited_boost && self.boost_amount != BoostAmount::default() {
            return Err("`boost_amount` has no effect with `unlimited_boost`: remove one".into());
        }
        let is_taken =
            |index: &usize| self.mode == Mode::FreePlay && spots[..*index].contains(&spots[*index]);
        if let Some(index) = (0..spots.len()).find(is_taken) {
            return Err(format!(
                "car {} starts on a spot that is taken: give it another `spot` or `team`",
                index + 1
            ));
        }
        let has_rules = self.choose_team || setup.config.rules != Default::default();
        if self.mode == Mode::FreePlay && has_rules {
            return Err("`minutes`, `score_limit`, `overtime` and `choose_team` are for a match: add `mode = \"soccar\"`".into());
        }
        Ok(())
    }
}
