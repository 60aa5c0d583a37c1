//! Awards stats from the ball's path and the touches on it. It sees nothing else, so a real replay can
//! be put before it as well as our own match.

use std::collections::BTreeMap;

use glam::Vec3;

use super::facts::*;
use super::{Stat, Tally};
use crate::facts::GRAVITY_UU_S2;
use crate::shape::facts::{BACK_WALL_UU, GOAL_HEIGHT_UU};
use crate::{Body, Clock, Team};

/// A touch lasts a few ticks, during which the ball's velocity says little.
const SETTLING_S: f32 = 0.045;
/// A touch this soon after a threat was seen is a touch of that threat.
const THREAT_LASTS_S: f32 = 0.3;
/// A shot that strays for less than this, as at a bounce, is still the same shot.
const SHOT_LASTS_S: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub car: usize,
    pub team: Team,
    pub by: Body,
    /// Where the ball was.
    pub ball: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Goal {
    pub team: Team,
    /// `None` if nobody of that team had touched the ball.
    pub scorer: Option<usize>,
    pub assist: Option<usize>,
    pub speed_uu_s: f32,
    /// As it stood.
    pub clock: Clock,
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    by: usize,
    seen_s: f32,
    /// How long it then had to go.
    due_s: f32,
    /// The defender who has touched it, and how long it had to go then.
    met: Option<(usize, f32)>,
}

#[derive(Clone, Debug, Default)]
struct Player {
    tally: Tally,
    /// Since the kickoff.
    last_touch: Option<(f32, Touch)>,
    scored_touch_s: Option<f32>,
    shot_s: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct Referee {
    players: BTreeMap<usize, Player>,
    /// The last touch, and whether it may still become a clear or a centre.
    last: Option<(f32, Touch, bool)>,
    /// By the attacking team.
    shots: [Option<Shot>; 2],
    awards: Vec<(usize, Stat)>,
}

/// From the middle of the goal that `team` attacks.
fn from_goal(team: Team, position: Vec3) -> f32 {
    position.distance(Vec3::new(0.0, BACK_WALL_UU * team.attack(), GOAL_HEIGHT_UU / 2.0))
}

/// How long the ball has to go, if it threatens the goal that `team` attacks.
fn threat(team: Team, Body { position, velocity, .. }: Body) -> Option<f32> {
    let closing = velocity.y * team.attack();
    let due_s = (BACK_WALL_UU - position.y * team.attack()).max(0.0) / closing;
    let there = position + velocity * due_s + Vec3::Z * GRAVITY_UU_S2 * due_s * due_s / 2.0;
    let is_on_target = there.x.abs() < SHOT_WINDOW_UU[0] && there.z < SHOT_WINDOW_UU[1];
    (closing > 1.0
        && due_s < SHOT_WITHIN_S
        && is_on_target
        && from_goal(team, position) < RED_ZONE_UU)
        .then_some(due_s)
}

impl Referee {
    pub(crate) fn set_tally(&mut self, car: usize, tally: Tally) {
        self.players.entry(car).or_default().tally = tally;
    }

    pub fn tally(&self, car: usize) -> Tally {
        self.players.get(&car).map(|player| player.tally).unwrap_or_default()
    }

    /// Those made since the last call, each with its car.
    pub fn take_awards(&mut self) -> impl Iterator<Item = (usize, Stat)> {
        self.awards.drain(..)
    }

    pub(crate) fn count(&mut self, car: usize, stat: Stat) {
        let tally = &mut self.players.entry(car).or_default().tally;
        tally.counts[stat as usize] += 1;
        tally.counts[Stat::Save as usize] += u32::from(stat == Stat::EpicSave);
        tally.points += stat.points();
    }

    pub(crate) fn award(&mut self, car: usize, stat: Stat) {
        self.count(car, stat);
        self.awards.push((car, stat));
        let (counted, every, bonus) = match stat {
            Stat::Goal => (stat, 3, Stat::HatTrick),
            Stat::Assist => (stat, 3, Stat::Playmaker),
            Stat::Save | Stat::EpicSave => (Stat::Save, 3, Stat::Saviour),
            Stat::Demolition => (stat, 7, Stat::Extermination),
            _ => return,
        };
        if self.tally(car).count(counted).is_multiple_of(every) {
            self.award(car, bonus);
        }
    }

    pub fn kick_off(&mut self) {
        for player in self.players.values_mut() {
            player.last_touch = None;
        }
        (self.last, self.shots) = Default::default();
    }

    pub fn touch(&mut self, time_s: f32, touch: Touch) {
        let player = self.players.entry(touch.car).or_default();
        player.last_touch = Some((time_s, touch));
        if player.scored_touch_s.is_none_or(|then_s| time_s - then_s >= TOUCH_SCORES_EVERY_S) {
            player.scored_touch_s = Some(time_s);
            self.award(touch.car, Stat::Touch);
        }
        self.last = Some((time_s, touch, true));
        if let Some(shot) = self.shots[touch.team.other().index()]
            .as_mut()
            .filter(|shot| time_s - shot.seen_s < THREAT_LASTS_S)
        {
            shot.met = Some((touch.car, shot.met.map_or(shot.due_s, |(_, due_s)| due_s)));
        }
    }

    /// A team's touches since the kickoff, each player's last, the latest first.
    fn touches_of(&self, team: Team) -> Vec<(f32, Touch)> {
        let mut touches: Vec<_> = self
            .players
            .values()
            .filter_map(|player| player.last_touch)
            .filter(|(_, touch)| touch.team == team)
            .collect();
        touches.sort_by(|a, b| b.0.total_cmp(&a.0));
        touches
    }

    /// Call it whenever the ball has moved, after any touches.
    pub fn watch(&mut self, time_s: f32, ball: Body) {
        let Some((touched_s, touch, is_open)) = self.last else { return };
        let is_settled = time_s - touched_s >= SETTLING_S;
        for team in Team::BOTH {
            match (threat(team, ball), self.shots[team.index()]) {
                (Some(due_s), shot) => {
                    let Some(by) = self.touches_of(team).first().map(|(_, touch)| touch.car) else {
                        continue;
                    };
                    let same = shot.filter(|shot| shot.by == by);
                    if same.is_some() || is_settled {
                        self.shots[team.index()] = Some(Shot {
                            by,
                            seen_s: time_s,
                            due_s,
                            met: same.and_then(|shot| shot.met),
                        });
                    }
                    if same.is_none() && is_settled {
                        self.shoot(time_s, by);
                    }
                }
                (None, Some(Shot { met: Some((keeper, due_s)), .. })) if is_settled => {
                    self.award(
                        keeper,
                        if due_s < EPIC_WITHIN_S { Stat::EpicSave } else { Stat::Save },
                    );
                    self.shots[team.index()] = None;
                }
                (None, _) => {
                    _ = self.shots[team.index()].take_if(|shot| time_s - shot.seen_s > SHOT_LASTS_S)
                }
            }
        }
        let was_and_is_in =
            |team| [touch.ball, ball.position].map(|at| from_goal(team, at) < RED_ZONE_UU);
        let clears = was_and_is_in(touch.team.other()) == [true, false]
            && time_s - touched_s < CLEAR_WITHIN_S;
        let centres = was_and_is_in(touch.team) == [false, true]
            && touch.ball.x.abs() > CENTRE_FROM_UU
            && threat(touch.team, ball).is_none();
        if is_open && (clears || centres) {
            self.last = Some((touched_s, touch, false));
            self.award(touch.car, if clears { Stat::Clear } else { Stat::Centre });
        }
    }

    fn shoot(&mut self, time_s: f32, car: usize) {
        let last_s = &mut self.players.entry(car).or_default().shot_s;
        if last_s.is_none_or(|then_s| time_s - then_s > SHOT_EVERY_S) {
            *last_s = Some(time_s);
            self.award(car, Stat::Shot);
        }
    }

    /// The goal is the last toucher's of the team that it counts for.
    pub fn goal(&mut self, time_s: f32, team: Team, ball: Body, clock: Clock) -> Goal {
        let touches = self.touches_of(team);
        let mut goal =
            Goal { team, scorer: None, assist: None, speed_uu_s: ball.velocity.length(), clock };
        let shot = self.shots[team.index()];
        if let Some((_, touch, _)) = self.last.filter(|(_, touch, _)| {
            touch.team != team && shot.is_none_or(|shot| shot.met.is_none())
        }) {
            self.count(touch.car, Stat::OwnGoal);
        }
        let Some(&(struck_s, Touch { car, by, ball: from, .. })) = touches.first() else {
            return goal;
        };
        if shot.is_none_or(|shot| shot.by != car) {
            self.shoot(time_s, car);
        }
        let is_bicycle = by.up().z < 0.0 && -by.spin.dot(by.right()) > BICYCLE_RAD_S;
        let kinds = [
            (true, Stat::Goal),
            (from.z > GOAL_HEIGHT_UU, Stat::AerialGoal),
            (from_goal(team, from) > LONG_GOAL_UU, Stat::LongGoal),
            (is_bicycle, Stat::BicycleGoal),
            (!is_bicycle && by.velocity.dot(by.forward()) < -BACKWARDS_UU_S, Stat::BackwardsGoal),
            (clock.is_overtime(), Stat::OvertimeGoal),
        ];
        for (_, stat) in kinds.into_iter().filter(|(is, _)| *is) {
            self.award(car, stat);
        }
        goal.scorer = Some(car);
        goal.assist = touches
            .get(1)
            .filter(|(passed_s, _)| struck_s - passed_s < ASSIST_WITHIN_S)
            .map(|(_, touch)| touch.car);
        if let Some(car) = goal.assist {
            self.award(car, Stat::Assist);
        }
        goal
    }
}
