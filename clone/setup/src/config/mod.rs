//! The match that a game plays or watches.

pub mod exhibition;
pub mod joining;
pub mod moment;
pub mod viewing;

use soccar_bots::Bot;
use soccar_controls::PLAYER;
use soccar_sim::{CollisionArena, KickoffSpot, Mode, Mutators, Play, Rules, Team, World};

use crate::entrant::Entrant;
use joining::Joining;
use moment::Moment;
use viewing::Viewing;

/// The match that a game plays or watches.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchConfig {
    pub mode: Mode,
    /// The id of a level in the pack.
    pub arena: String,
    pub seed: u64,
    /// The first is the player's: the camera follows it and the bindings drive it.
    pub cars: Vec<Entrant>,
    pub mutators: Mutators,
    /// Free Play ignores them.
    pub rules: Rules,
    /// A multiple of real time.
    pub game_speed: f32,
    /// A match waits for the player to pick a team.
    pub choose_team: bool,
    /// In Free Play, each kickoff holds the cars for a countdown, as in a match.
    pub countdown: bool,
    /// The id of a training pack, for Free Play.
    pub training: Option<String>,
    /// A replay to watch. If there is a `moment` too, it is only the replay to go back to.
    pub replay: Option<Viewing>,
    /// The match begins here, and not at a kickoff.
    pub moment: Option<Moment>,
    /// The match is played on a host. `cars` then has only the player's.
    pub online: Option<Joining>,
}

impl Default for MatchConfig {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            arena: soccar_art::ids::STADIUM.into(),
            seed: 0,
            cars: vec![Entrant::default()],
            mutators: Mutators::default(),
            rules: Rules::default(),
            game_speed: 1.0,
            choose_team: false,
            countdown: false,
            training: None,
            replay: None,
            moment: None,
            online: None,
        }
    }
}

impl MatchConfig {
    /// What a car's driver is called.
    pub fn name(&self, car: usize) -> String {
        self.cars[car].shown_name(car)
    }

    /// Its cars, with the hitboxes that its moment gives them.
    pub fn entrants(&self) -> impl Iterator<Item = Entrant> {
        let hitbox = |index: usize| Some(self.moment.as_ref()?.cars.get(index)?.hitbox);
        self.cars.iter().enumerate().map(move |(index, car)| Entrant {
            hitbox: hitbox(index).unwrap_or(car.hitbox),
            ..car.clone()
        })
    }

    /// Its world, with no cars yet.
    pub fn world(&self, collision: &CollisionArena) -> World {
        World::new(collision, self.mode, self.mutators, self.seed)
    }

    /// The match before its first tick.
    pub fn play(&self, collision: &CollisionArena) -> Play {
        let mut play = Play::free(self.world(collision));
        for (index, car) in self.entrants().enumerate() {
            play.join(car.team, car.hitbox, car.spot);
            play.set_bot(index, car.is_bot());
        }
        if self.mode.is_match() {
            play = play.into_match(self.rules, self.seed);
            if let Some(moment) = &self.moment {
                moment.apply(&mut play);
            }
        } else if self.countdown {
            play = play.with_countdown();
        }
        play
    }

    /// Adds bots until each team has `size` cars, to the player's team first.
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

    /// The level of its own bots, or Rookie if it has none.
    pub fn usual_bot(&self) -> Bot {
        let mut bots = self.cars.iter().rev().filter_map(|car| car.bot);
        bots.find(|bot| *bot != Bot::Outside).unwrap_or(Bot::Rookie)
    }

    /// Whom the player is up against, as the menus and the career name it.
    pub fn opponents(&self) -> Bot {
        if self.has_outside_bots() { Bot::Outside } else { self.usual_bot() }
    }

    /// The replay that is watched, if one is.
    pub fn viewing(&self) -> Option<&Viewing> {
        if self.moment.is_none() { self.replay.as_ref() } else { None }
    }

    /// Free Play in the same arena, with the player alone in their own car.
    pub fn free_play(&self) -> Self {
        Self {
            arena: self.arena.clone(),
            seed: self.seed,
            cars: vec![Entrant { bot: None, agent: None, ..self.cars[PLAYER].clone() }],
            countdown: self.countdown,
            ..Self::default()
        }
    }

    /// What stands behind the online menus after a match. A bot that drives for the player stays with them.
    pub fn between_matches(&self) -> Self {
        let mut config = self.free_play();
        config.cars[PLAYER].bot = self.cars[PLAYER].bot;
        config
    }

    pub fn watching(&self, viewing: Viewing) -> Self {
        Self { replay: Some(viewing), ..self.free_play() }
    }

    /// A match on a host. If the game creates that match, it has this one's mode, arena, rules and mutators.
    pub fn joining(&self, joining: Joining) -> Self {
        let Self { mode, rules, mutators, .. } = *self;
        Self { online: Some(joining), mode, rules, mutators, ..self.free_play() }
    }

    /// With the player on `team`. If that team has a bot, the two change places.
    pub fn with_player_on(&self, team: Team) -> Self {
        let mut config = Self { choose_team: false, ..self.clone() };
        let is_movable =
            |car: &&mut Entrant| car.team == team && car.bot.is_some() && !car.is_outside();
        if let Some(bot) = config.cars.iter_mut().skip(1).find(is_movable) {
            bot.team = self.cars[PLAYER].team;
        }
        config.cars[PLAYER] = Entrant { team, bot: None, agent: None, ..self.cars[PLAYER].clone() };
        config
    }

    /// With a bot in the player's car.
    pub fn spectated(&self) -> Self {
        let mut config = Self { choose_team: false, ..self.clone() };
        if !config.cars[PLAYER].is_bot() {
            config.cars[PLAYER].bot = Some(self.usual_bot());
        }
        config
    }
}
