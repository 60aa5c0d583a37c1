//! The `[start]` table of sessions, recordings and settings: everything that a game is set up from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar::audio::Volumes;
use soccar::sim::{BoostAmount, Demolition, Hitbox, KickoffSpot, MAX_CARS, Overtime, Team};
use soccar::{
    Action, Bot, Button, CameraPreset, CameraSettings, ControlSettings, Entrant, Mode, Opening,
    Preferences, Profile, Setup,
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
    pub(crate) bindings: BTreeMap<Action, Vec<Button>>,
    pub(crate) preferences: Option<Preferences>,
    #[serde(skip_serializing_if = "is_new")]
    pub(crate) profile: Profile,
    pub(crate) exhibition: Option<soccar::Exhibition>,
}

fn is_new(profile: &Profile) -> bool {
    *profile == Profile::default()
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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
}

impl Start {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        let player = &mut setup.cars[0];
        (player.team, player.hitbox, player.spot) = (self.team, self.hitbox, self.spot);
        (player.name, player.bot, player.agent) = (self.name.clone(), self.bot, self.agent.clone());
        player.loadout = self.loadout.clone();
        setup.cars.extend_from_slice(&self.others);
        if self.team_size.is_some() || self.bots.is_some() {
            setup.fill_teams(self.team_size.unwrap_or(1), self.bots.unwrap_or(Bot::Rookie));
        }
        (setup.rules.score_limit, setup.rules.overtime) = (self.score_limit, self.overtime);
        (setup.mutators.boost_amount, setup.mutators.demolition) =
            (self.boost_amount, self.demolition);
        setup.choose_team = self.choose_team;
        (setup.screen, setup.notice, setup.can_quit) =
            (self.screen, self.notice.clone(), self.can_quit);
        (setup.training, setup.profile) = (self.training.clone(), self.profile.clone());
        setup.exhibition = self.exhibition.clone();
        setup.preferences = self.preferences.clone().unwrap_or_default();
        (setup.countdown, setup.online) = (self.countdown, self.online.clone());
        (setup.replay, setup.moment) = (self.replay.clone(), self.moment.clone());
        (setup.mode, setup.seed, setup.ball_cam) = (self.mode, self.seed, self.ball_cam);
        setup.arena = self.arena.clone().unwrap_or(setup.arena);
        setup.mutators.unlimited_boost = self.unlimited_boost;
        setup.camera = CameraSettings::from(self.camera.preset);
        let (camera, sliders) = (&mut setup.camera, self.camera);
        camera.shake = sliders.shake.unwrap_or(camera.shake);
        for (setting, given) in [
            (&mut setup.rules.minutes, self.minutes),
            (&mut setup.game_speed, self.game_speed),
            (&mut setup.mutators.ball_size, self.ball_size),
            (&mut setup.mutators.ball_weight, self.ball_weight),
            (&mut setup.mutators.ball_bounce, self.ball_bounce),
            (&mut setup.mutators.ball_speed, self.ball_speed),
            (&mut setup.mutators.respawn_s, self.respawn_s),
            (&mut setup.mutators.gravity, self.gravity),
            (&mut setup.mutators.boost_strength, self.boost_strength),
            (&mut camera.fov_deg, sliders.fov),
            (&mut camera.distance_uu, sliders.distance),
            (&mut camera.height_uu, sliders.height),
            (&mut camera.angle_deg, sliders.angle),
            (&mut camera.stiffness, sliders.stiffness),
            (&mut camera.swivel_speed, sliders.swivel),
            (&mut camera.transition_speed, sliders.transition),
        ] {
            *setting = given.unwrap_or(*setting);
        }
        (setup.controls, setup.volumes) = (self.controls, self.volumes);
        // Someone who boosts with a tool's button does not want the tool as well.
        let in_play = || self.bindings.range(..Action::MenuUp).flat_map(|(_, buttons)| buttons);
        let is_free = |button: &&Button| !in_play().any(|taken| taken == *button);
        for (tool, buttons) in Setup::default()
            .bindings
            .iter()
            .filter(|(action, _)| (Action::Reset..Action::MenuUp).contains(action))
        {
            setup.bindings.bind(tool, buttons.iter().filter(is_free).copied().collect());
        }
        self.bindings
            .iter()
            .for_each(|(action, buttons)| setup.bindings.bind(*action, buttons.clone()));
        setup
    }

    /// The start of `setup`, with nothing left to a default.
    pub fn playing(&self, setup: &Setup, ball_cam: bool) -> Self {
        let (Entrant { name, team, hitbox, spot, bot, agent, loadout, .. }, mutators) =
            (setup.cars[0].clone(), setup.mutators);
        let camera = setup.camera;
        Self {
            screen: setup.screen,
            notice: setup.notice.clone(),
            can_quit: setup.can_quit,
            training: setup.training.clone(),
            countdown: setup.countdown,
            replay: setup.replay.clone(),
            moment: setup.moment.clone(),
            online: setup.online.clone(),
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
            },
            controls: setup.controls,
            volumes: setup.volumes,
            bindings: setup
                .bindings
                .iter()
                .map(|(action, buttons)| (action, buttons.to_vec()))
                .collect(),
            preferences: Some(setup.preferences.clone()),
            profile: setup.profile.clone(),
            exhibition: setup.exhibition.clone(),
            mode: setup.mode,
            arena: Some(setup.arena.clone()),
            seed: setup.seed,
            name,
            team,
            hitbox,
            spot,
            bot,
            agent,
            loadout,
            ball_cam,
            others: setup.cars[1..].to_vec(),
            team_size: None,
            bots: None,
            choose_team: setup.choose_team,
            minutes: Some(setup.rules.minutes),
            score_limit: setup.rules.score_limit,
            overtime: setup.rules.overtime,
            game_speed: Some(setup.game_speed),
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

    /// As it is if it has a car for an outside bot, and otherwise a duel against one.
    pub fn against_an_outside_bot(self) -> Self {
        let mode = if self.mode == Mode::FreePlay { Mode::Soccar } else { self.mode };
        match self.setup().has_outside_bots() {
            true => self,
            false => Self {
                mode,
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
            },
        }
    }

    pub(crate) fn as_given(&self) -> String {
        toml::to_string(&BTreeMap::from([("start", self)]))
            .expect("TOML has a form for every field")
    }

    /// As TOML with every default spelt out, so that it means the same after the defaults change.
    pub fn spelt_out(&self) -> String {
        let whole = self.playing(&self.setup(), self.ball_cam);
        Self { others: self.others.clone(), team_size: self.team_size, bots: self.bots, ..whole }
            .as_given()
    }

    pub fn validate(&self) -> Result<(), String> {
        let setup = self.setup();
        let spots: Vec<_> = setup.cars.iter().map(|car| (car.team, car.spot)).collect();
        if self.team_size.is_some_and(|size| !(1..=MAX_CARS / 2).contains(&size)) {
            return Err(format!("`team_size` is 1 to {}", MAX_CARS / 2));
        }
        if spots.len() > MAX_CARS {
            return Err(format!("a game has at most {MAX_CARS} cars"));
        }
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
        let has_rules = self.choose_team || setup.rules != Setup::default().rules;
        if self.mode == Mode::FreePlay && has_rules {
            return Err("`minutes`, `score_limit`, `overtime` and `choose_team` are for a match: add `mode = \"soccar\"`".into());
        }
        setup.validate().map_err(|error| error.to_string())
    }
}
