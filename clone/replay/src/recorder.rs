//! A replay of one of our own matches, sampled as the game samples its own.

use soccar_sim::{Event, Phase, Play, Stat, TICK_S};

use crate::{
    Award, BodyId, BodyKind, Change, Demolition, Frame, GameState, Goal, Player, Replay, Sample,
    Signal,
};

const TICKS_A_FRAME: u64 = 4;
const COUNTERS: [(Stat, &str); 5] = [
    (Stat::Goal, "Goals"),
    (Stat::Assist, "Assists"),
    (Stat::Save, "Saves"),
    (Stat::Shot, "Shots"),
    (Stat::EpicSave, "EpicSaves"),
];

/// Show it a match after every tick.
#[derive(Clone)]
pub struct Recorder {
    pub(crate) replay: Replay,
    /// What was last said of each car.
    said: Vec<[Option<Change>; 5]>,
    /// Since the last frame.
    pub(crate) events: Vec<Event>,
    /// The ball's, then each car's.
    ids: Vec<BodyId>,
    bodies_seen: u32,
    last_step: u64,
}

impl Recorder {
    /// `names` are those of `play`'s cars.
    pub fn new(play: &Play, names: impl IntoIterator<Item = String>) -> Self {
        let player = |(car, name): (soccar_sim::Car, _)| Player {
            name,
            team: Some(car.team),
            hitbox: car.hitbox,
            ..Player::default()
        };
        let players: Vec<_> = play.world().cars().zip(names).map(player).collect();
        let count = players.len();
        Self {
            replay: Replay { players, ..Replay::default() },
            said: vec![[None; 5]; count],
            events: (0..count).map(|car| Event::Respawn { car }).collect(),
            ids: vec![BodyId(0); count + 1],
            bodies_seen: 0,
            last_step: 0,
        }
    }

    /// Call it after every tick.
    pub fn see(&mut self, play: &Play) {
        self.events.extend(play.events());
        if std::mem::replace(&mut self.last_step, play.steps()) == play.steps()
            || !play.steps().is_multiple_of(TICKS_A_FRAME)
        {
            return;
        }
        let mut frame = Frame {
            time_s: play.steps() as f32 * TICK_S,
            state: match play.phase() {
                Phase::Countdown { .. } => GameState::Countdown,
                Phase::Active => GameState::Active,
                _ => GameState::AfterGoal,
            },
            samples: Vec::new(),
            removed: Vec::new(),
            demolished: Vec::new(),
            clock_s: Some(play.clock().shown_s()),
            is_overtime: play.clock().is_overtime(),
        };
        for event in std::mem::take(&mut self.events) {
            self.note(event, play, &mut frame);
        }
        let ball =
            play.has_ball().then(|| (self.ids[0], BodyKind::StandardBall, play.world().ball()));
        let cars = play.world().cars().enumerate().filter(|(_, car)| !car.demolished);
        let cars = cars.map(|(index, car)| {
            (self.ids[index + 1], BodyKind::Car { player: Some(index) }, car.body)
        });
        frame.samples = ball
            .into_iter()
            .chain(cars)
            .map(|(id, kind, body)| Sample { id, kind, body, asleep: false })
            .collect();
        (0..self.said.len()).for_each(|player| self.note_driver(player, play));
        self.replay.frames.push(frame);
        self.replay.score = play.score();
    }

    pub fn finish(self) -> Replay {
        Replay { stated_goals: self.replay.goals.clone(), ..self.replay }.with_scores_from_goals()
    }

    fn signal(&mut self, player: usize, change: Change) {
        self.replay.signals.push(Signal { frame: self.replay.frames.len(), player, change });
    }

    fn note(&mut self, event: Event, play: &Play, into: &mut Frame) {
        let frame = self.replay.frames.len();
        match event {
            Event::Respawn { car } => {
                self.bodies_seen += 1;
                into.removed
                    .push(std::mem::replace(&mut self.ids[car + 1], BodyId(self.bodies_seen)));
                into.removed.retain(|id| *id != self.ids[0]);
                self.said[car] = [None; 5];
                self.signal(car, Change::Spawn);
            }
            Event::Kickoff => {
                (0..self.said.len()).for_each(|car| self.note(Event::Respawn { car }, play, into))
            }
            Event::Demolition { car, victim } => {
                into.demolished.push(self.ids[victim + 1]);
                self.replay.demolitions.push(Demolition {
                    frame,
                    attacker: Some(car),
                    victim: Some(victim),
                });
            }
            Event::Goal { team } => self.replay.goals.push(Goal {
                frame,
                team,
                scorer: play.goals().last().and_then(|goal| goal.scorer),
                points: Some(1),
            }),
            Event::BallHit { car, .. } => {
                let team = play.world().team(car);
                if self.replay.possessions.last().is_none_or(|(_, last)| *last != team) {
                    self.replay.possessions.push((frame, team));
                }
            }
            Event::Jump { car } if play.world().car(car).has_used[1] => {
                self.signal(car, Change::DoubleJump)
            }
            Event::Jump { car } => self.signal(car, Change::Jump),
            Event::Flip { car } => self.signal(car, Change::Dodge),
            Event::Pickup { car, pad } => self.signal(car, Change::Pickup { pad }),
            _ => {}
        }
    }

    fn note_driver(&mut self, player: usize, play: &Play) {
        let (car, tally, frame) =
            (play.world().car(player), play.tally(player), self.replay.frames.len());
        let changes = [
            Change::Boost(car.boost),
            Change::Boosting(car.boosting),
            Change::Throttle(car.controls.throttle),
            Change::Steer(car.controls.steer),
            Change::Powerslide(car.controls.powerslide),
        ];
        let stops_boosting = self.said[player][1] == Some(Change::Boosting(true)) && !car.boosting;
        for (which, change) in changes.into_iter().enumerate() {
            let last = self.said[player][which].replace(change);
            let drains = matches!((last, change), (Some(Change::Boost(was)), Change::Boost(now)) if now < was && car.boosting);
            if (last != Some(change) && !drains) || (which == 0 && stops_boosting) {
                self.signal(player, change);
            }
        }
        let counts = COUNTERS.map(|(stat, name)| (name, tally.count(stat)));
        for (stat, count) in counts.into_iter().chain([("Score", tally.points)]) {
            let amount = count.saturating_sub(self.replay.total(player, stat));
            self.replay.awards.extend((amount > 0).then(|| Award {
                frame,
                player,
                stat: stat.into(),
                amount,
            }));
        }
    }
}
