//! Who is in a game: names, bots to make up the numbers, and changes of side.

use soccar_bots::Bot;
use soccar_sim::{KickoffSpot, MAX_CARS, Mutators, Team};

use crate::game::PLAYER;
use crate::{Entrant, Mode, Setup};

const BOT_NAMES: [&str; MAX_CARS] =
    ["Autopilot", "Gasket", "Camber", "Sprocket", "Torque", "Dynamo", "Piston", "Flywheel"];

pub(crate) fn bot_name(car: usize) -> &'static str {
    BOT_NAMES[car % MAX_CARS]
}

impl Setup {
    /// The player only follows the first car.
    pub(crate) fn is_spectating(&self) -> bool {
        self.remote.as_ref().map_or(self.cars[PLAYER].is_bot(), |remote| remote.is_spectating)
    }

    /// What a car's driver is called.
    pub fn name(&self, car: usize) -> String {
        match &self.cars[car] {
            Entrant { name: Some(name), .. } => name.clone(),
            Entrant { bot: Some(Bot::Nexto), .. } => format!("Nexto {}", car + 1),
            _ if self.cars[car].is_outside() => format!("Guest {}", car + 1),
            Entrant { bot: Some(_), .. } => bot_name(car).into(),
            _ => format!("Player {}", car + 1),
        }
    }

    /// Adds bots until each team has `size` cars: the player's team first.
    pub fn fill_teams(&mut self, size: usize, bot: Bot) {
        let own = self.cars.first().map_or(Team::Blue, |car| car.team);
        for team in [own, own.other()] {
            let taken: Vec<_> =
                self.cars.iter().filter(|car| car.team == team).map(|car| car.spot).collect();
            let free = KickoffSpot::ALL.into_iter().rev().filter(|spot| !taken.contains(spot));
            self.cars.extend(free.take(size.saturating_sub(taken.len())).map(|spot| Entrant {
                team,
                spot,
                bot: Some(bot),
                ..Entrant::default()
            }));
        }
    }

    pub fn has_outside_bots(&self) -> bool {
        self.cars.iter().any(Entrant::is_outside)
    }

    /// The level of its bots, or the one to offer.
    pub(crate) fn usual_bot(&self) -> Bot {
        self.cars
            .iter()
            .rev()
            .filter_map(|car| car.bot)
            .find(|bot| *bot != Bot::Outside)
            .unwrap_or(Bot::Rookie)
    }

    /// Free Play, with the player's own settings.
    pub(crate) fn alone(&self) -> Self {
        let cars = vec![Entrant { bot: None, agent: None, ..self.cars[PLAYER].clone() }];
        Self {
            mode: Mode::FreePlay,
            cars,
            mutators: Mutators::default(),
            rules: Default::default(),
            game_speed: 1.0,
            choose_team: false,
            training: None,
            replay: None,
            moment: None,
            online: None,
            ..self.clone()
        }
    }

    /// The online menus, after a booked match. A bot that drives for the player stays with them.
    pub(crate) fn between_matches(&self) -> Self {
        let mut setup = Self { screen: Some(crate::Opening::Online), ..self.alone() };
        setup.cars[PLAYER].bot = self.cars[PLAYER].bot;
        setup
    }

    /// The game that `other` starts, for this one's player to drive. A moment waits for them.
    #[doc(hidden)]
    pub fn with_game_of(&self, other: &Self) -> Self {
        let Self { mode, seed, mutators, rules, game_speed, countdown, .. } = *other;
        let mut cars = other.cars.clone();
        cars[PLAYER] = Entrant {
            team: cars[PLAYER].team,
            spot: cars[PLAYER].spot,
            ..self.cars[PLAYER].clone()
        };
        Self {
            screen: None,
            arena: other.arena.clone(),
            training: other.training.clone(),
            moment: other.moment.clone().map(|moment| crate::Moment { waits: true, ..moment }),
            mode,
            seed,
            cars,
            mutators,
            rules,
            game_speed,
            countdown,
            ..self.alone()
        }
    }

    /// This game, with the settings, the name, the car and the profile of `other`'s player.
    pub(crate) fn with_player_of(&self, other: &Self) -> Self {
        let Self { camera, controls, volumes, .. } = *other;
        let mut setup = Self {
            camera,
            controls,
            volumes,
            bindings: other.bindings.clone(),
            preferences: other.preferences.clone(),
            profile: other.kept_profile(),
            ..self.clone()
        };
        setup.profile.dress(&mut setup.cars[PLAYER]);
        if let Some(name) = &other.cars[PLAYER].name {
            setup.cars[PLAYER].name = Some(name.clone());
        }
        setup
    }

    /// A replay, under this one's settings and profile.
    pub fn watching(&self, viewing: crate::Viewing) -> Self {
        Self { replay: Some(viewing), screen: None, notice: None, ..self.alone() }
    }

    /// The replay that it shows. One that has been taken over is only there to go back to.
    pub fn viewing(&self) -> Option<&crate::Viewing> {
        self.replay.as_ref().filter(|_| self.moment.is_none())
    }

    /// With the player on `team`, where they take a bot's place if it has one.
    pub(crate) fn joined(&self, team: Team) -> Self {
        let (mut setup, left) =
            (Self { choose_team: false, ..self.clone() }, self.cars[PLAYER].team);
        let is_movable =
            |car: &&mut Entrant| car.team == team && car.bot.is_some() && !car.is_outside();
        setup.cars.iter_mut().skip(1).find(is_movable).into_iter().for_each(|bot| bot.team = left);
        (setup.cars[PLAYER].team, setup.cars[PLAYER].bot, setup.cars[PLAYER].agent) =
            (team, None, None);
        setup
    }

    /// With a bot in the player's car.
    pub(crate) fn watched(&self) -> Self {
        let mut setup = Self { choose_team: false, ..self.clone() };
        if !setup.cars[PLAYER].is_bot() {
            setup.cars[PLAYER].bot = Some(self.usual_bot());
        }
        setup
    }
}
