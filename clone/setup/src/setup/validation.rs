//! Every check of a setup that does not need the assets. A session's `[start]` table, typed settings and saved
//! profiles all become a [`Setup`], so their ranges are checked here and nowhere else.

use soccar_bots::Bot;
use soccar_controls::PLAYER;
use soccar_net::protocol::is_line;
use soccar_sim::{MAX_CARS, MAX_TEAM_SIZE, Mode, Ranged, Team};

use super::Setup;
use crate::config::MatchConfig;
use crate::config::joining::Joining;
use crate::config::moment::Moment;
use crate::config::viewing::Viewing;
use crate::error::SetupError;
use crate::launch::Launch;
use crate::names::LONGEST_NAME;
use crate::settings::quick_chat::MESSAGES;
use crate::training::TrainingPack;

impl Setup {
    /// The error says what is out of range, or what does not go together.
    pub fn validate(&self) -> Result<(), SetupError> {
        let Self { launch, config, settings, profile, .. } = self;
        check_cars(config)?;
        profile.validate().map_err(SetupError::Profile)?;
        if let Some(moment) = &config.moment {
            check_moment(moment, config).map_err(SetupError::Moment)?;
        }
        if let Some(viewing) = &config.replay {
            check_viewing(viewing, launch, config).map_err(SetupError::Viewing)?;
        }
        if let Some(joining) = &config.online {
            check_joining(joining, launch, config).map_err(SetupError::Online)?;
        }
        let mut messages = settings.preferences.quick_chat.iter();
        if let Some(unknown) = messages.find(|message| !MESSAGES.contains(&message.as_str())) {
            return Err(SetupError::QuickChat(unknown.clone()));
        }
        check_training(config)?;
        let game_speed = Ranged::new("game_speed", config.game_speed, [0.1, 2.0]);
        let numbers = settings.ranges().chain(config.rules.ranges()).chain([game_speed]);
        Ok(Ranged::check(numbers.chain(config.mutators.ranges()))?)
    }
}

/// For a size that is to be given to [`MatchConfig::fill_teams`].
pub fn check_team_size(size: usize) -> Result<(), SetupError> {
    Ok(Ranged::check([Ranged::new("team_size", size as f32, [1.0, MAX_TEAM_SIZE as f32])])?)
}

fn check_cars(MatchConfig { cars, mode, .. }: &MatchConfig) -> Result<(), SetupError> {
    if !(1..=MAX_CARS).contains(&cars.len()) {
        return Err(SetupError::CarCount(cars.len()));
    }
    let is_bad = |name: &String| {
        name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
    };
    for (car, entrant) in (1..).zip(cars) {
        if entrant.name.as_ref().is_some_and(is_bad) {
            return Err(SetupError::Name { car });
        }
        if entrant.agent.is_some() && entrant.bot.is_some_and(|bot| bot != Bot::Outside) {
            return Err(SetupError::TwoDrivers { car });
        }
        entrant.loadout.validate().map_err(|cause| SetupError::Loadout { car, cause })?;
    }
    let is_crowded = |team| cars.iter().filter(|car| car.team == team).count() > MAX_TEAM_SIZE;
    if mode.is_match() && Team::BOTH.into_iter().any(is_crowded) {
        return Err(SetupError::TeamSize);
    }
    Ok(())
}

fn check_training(config: &MatchConfig) -> Result<(), SetupError> {
    let Some(id) = &config.training else { return Ok(()) };
    let is_alone = config.mode == Mode::FreePlay
        && config.cars.len() == 1
        && config.cars[PLAYER].team == Team::Blue
        && !config.countdown;
    if is_alone && TrainingPack::named(id).is_some() { Ok(()) } else { Err(SetupError::Training) }
}

fn check_moment(moment: &Moment, config: &MatchConfig) -> Result<(), &'static str> {
    let mut bodies = moment.cars.iter().map(|car| car.body).chain([moment.ball]);
    if !config.mode.is_match() {
        Err("it is for a match: add `mode = \"soccar\"`")
    } else if moment.cars.len() != config.cars.len() {
        Err("it needs one of its `cars` for each car of the game")
    } else if !bodies.all(|body| body.is_sane()) {
        Err("a position, velocity or spin must lie within ±50000, and a rotation have length 1")
    } else if !moment.cars.iter().all(|car| (0.0..=100.0).contains(&car.boost)) {
        Err("`boost` runs from 0 to 100")
    } else if !moment.pads.iter().all(|away_s| (0.0..=60.0).contains(away_s)) {
        Err("each of its `pads` is 0 to 60 seconds")
    } else if moment.score.iter().any(|goals| *goals > 999) || moment.clock_s > 36_000 {
        Err("its `score` is at most 999, and its `clock_s` 36000")
    } else {
        Ok(())
    }
}

fn check_viewing(viewing: &Viewing, launch: &Launch, config: &MatchConfig) -> Result<(), String> {
    viewing.watch().validate()?;
    let has_own_match =
        launch.screen.is_some() || config.mode.is_match() || config.training.is_some();
    if config.viewing().is_some() && has_own_match {
        return Err("it brings its own match, so leave out `screen`, `mode` and `training`".into());
    }
    Ok(())
}

fn check_joining(joining: &Joining, launch: &Launch, config: &MatchConfig) -> Result<(), String> {
    let player = &config.cars[PLAYER];
    let has_another_start = launch.screen.is_some()
        || config.training.is_some()
        || config.replay.is_some()
        || config.moment.is_some();
    let cause = if !is_line(&joining.name, LONGEST_NAME) {
        "its `name` is 1 to 32 characters on one line"
    } else if !joining.password.is_empty() && !is_line(&joining.password, LONGEST_NAME) {
        "its `password` is up to 32 characters on one line, and not all spaces"
    } else if !joining.join && !joining.create {
        "`join` or `create` must be true"
    } else if config.cars.len() > 1 || player.is_outside() || config.choose_team {
        "its host has the other cars, so put `team_size`, `bots` and `team` under `online`"
    } else if player.bot == Some(Bot::Nexto) {
        "the `bot` of an online player is one of our own"
    } else if has_another_start {
        "leave out `screen`, `training`, `replay` and `moment`"
    } else if config.game_speed != 1.0 {
        "it has no `game_speed`"
    } else {
        return joining.terms(config).validate();
    };
    Err(cause.into())
}
