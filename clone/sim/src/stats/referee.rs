//! Awards stats from the ball's path and the touches on it. It sees nothing else, so a real replay can
//! be put before it as well as our own match.

use std::collections::BTreeMap;

use glam::Vec3;

use super::facts::*;
use super::touch::is_aloft;
use super::{Stat, Tally, Touch, threat};
use crate::facts::ticks_in;
use crate::skew::{Flaw, Flawed};
use crate::{Body, Car, Clock, ReplayCut, Team};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Goal {
    pub team: Team,
    /// `None` if nobody of that team had touched the ball.
    pub scorer: Option<usize>,
    pub assist: Option<usize>,
    pub speed_uu_s: f32,
    /// As it stood.
    pub clock: Clock,
    pub replay: ReplayCut,
}

/// A touch, and what has come of it.
#[derive(Clone, Copy, Debug)]
struct Played {
    touch: Touch,
    step: u64,
    /// The opponent who bumped the car into the ball.
    bumped_by: Option<usize>,
    /// The ground that the ball crossed from it to the next touch.
    path_uu: f32,
    has_shot: bool,
    has_saved: bool,
    /// The ball has entered or left a red zone since.
    has_crossed: bool,
}

/// What is known of a player in one life of their car.
#[derive(Clone, Copy, Debug, Default)]
struct Life {
    shot_at: Option<u64>,
    saved_at: Option<u64>,
    /// When, and by whom.
    bumped: Option<(u64, usize, Team)>,
}

#[derive(Clone, Debug, Default)]
struct Player {
    tally: Tally,
    life: Life,
    /// Their last touch since the kickoff.
    played: Option<Played>,
    has_greeted: bool,
}

/// What is known of the ball since the kickoff.
#[derive(Clone, Debug, Default)]
struct Rally {
    last_toucher: Option<usize>,
    position: Vec3,
    touch_scored_at: Option<u64>,
    post_at: Option<u64>,
    /// The team whose shot is on its way.
    shot: Option<Team>,
    /// The team that attacks the red zone that the ball is in, and who had touched it last as it came in.
    zone: Option<(Team, usize)>,
    scorer: Option<usize>,
}

/// Its times are steps of the world.
#[derive(Clone, Debug, Default)]
pub struct Referee {
    players: BTreeMap<usize, Player>,
    rally: Rally,
    awards: Vec<(usize, Stat)>,
    flawed: Flawed,
}

/// Whether `every_s` has passed since `last`, which then becomes `step`.
fn is_due(last: &mut Option<u64>, step: u64, every_s: f32) -> bool {
    let is_due = last.is_none_or(|last| step >= last + u64::from(ticks_in(every_s)));
    if is_due {
        *last = Some(step);
    }
    is_due
}

impl Referee {
    #[doc(hidden)]
    pub fn with_flaw(self, flaw: Option<Flaw>) -> Self {
        Self { flawed: Flawed(flaw), ..self }
    }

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
            *player = Player { tally: player.tally, ..Player::default() };
        }
        self.rally = Rally::default();
    }

    pub fn respawn(&mut self, car: usize) {
        self.players.entry(car).or_default().life = Life::default();
    }

    /// `car`, which is of `team`, has bumped `victim`.
    pub fn bump(&mut self, step: u64, car: usize, team: Team, victim: usize) {
        self.count(car, Stat::Bump);
        self.players.entry(victim).or_default().life.bumped = Some((step, car, team));
    }

    /// Call it as a contact starts. Unbroken contact is one touch.
    pub fn touch(&mut self, step: u64, touch: Touch) {
        let player = self.players.entry(touch.car).or_default();
        let bumped = player.life.bumped.filter(|(then, _, team)| {
            *team != touch.team && step <= then + u64::from(ticks_in(POOL_SHOT_S))
        });
        player.played = Some(Played {
            touch,
            step,
            bumped_by: bumped.map(|(_, car, _)| car),
            path_uu: 0.0,
            has_shot: false,
            has_saved: false,
            has_crossed: false,
        });
        self.rally.position = touch.ball.position;
        let is_first = self.rally.last_toucher.replace(touch.car).is_none();
        let every_s =
            if self.flawed.is(Flaw::EveryTouchScores) { 0.0 } else { TOUCH_SCORES_EVERY_S };
        if !is_first && is_due(&mut self.rally.touch_scored_at, step, every_s) {
            self.award(touch.car, Stat::Touch);
        }
    }

    /// The ball has met the arena there.
    pub fn bounce(&mut self, step: u64, at: Vec3) {
        if let Some(car) = self.rally.last_toucher
            && threat::is_on_frame(at)
            && is_due(&mut self.rally.post_at, step, POST_EVERY_S)
        {
            self.award(car, Stat::Post);
        }
    }

    /// Call it after each step, and after that step's touches.
    pub fn watch(&mut self, step: u64, ball: Body) {
        let from = std::mem::replace(&mut self.rally.position, ball.position);
        let Some(mut last) = self.last_played() else { return };
        last.path_uu += (ball.position - from).truncate().length();
        self.follow_shot(step, ball, &mut last);
        self.follow_zone(ball, &mut last);
        self.players.entry(last.touch.car).or_default().played = Some(last);
    }

    fn last_played(&self) -> Option<Played> {
        self.players.get(&self.rally.last_toucher?)?.played
    }

    fn follow_shot(&mut self, step: u64, ball: Body, last: &mut Played) {
        let Touch { car, team, .. } = last.touch;
        let shot = threat::shot_for(ball);
        if shot == self.rally.shot {
            return;
        }
        let life = &mut self.players.entry(car).or_default().life;
        let saves = self.rally.shot == Some(team.other())
            && !threat::is_in_goal(team.other(), ball.position)
            && is_due(&mut life.saved_at, step, SAVE_EVERY_S);
        let shoots = shot == Some(team)
            && !std::mem::replace(&mut last.has_shot, true)
            && is_due(&mut life.shot_at, step, SHOT_EVERY_S);
        if saves {
            last.has_saved = true;
            self.award(car, if last.touch.is_last_ditch() { Stat::EpicSave } else { Stat::Save });
        }
        if shoots {
            self.award(car, Stat::Shot);
        }
        // A ball that a defender sends at their own goal is nobody's shot.
        if shot != Some(team.other()) {
            self.rally.shot = shot;
        }
    }

    fn follow_zone(&mut self, ball: Body, last: &mut Played) {
        let Touch { car, team, .. } = last.touch;
        let zone = threat::red_zone(ball.position);
        if zone == self.rally.zone.map(|(attackers, _)| attackers) {
            return;
        }
        let clears = self.rally.zone.is_some_and(|(attackers, entered_off)| {
            attackers != team && entered_off != car && !threat::is_in_goal(attackers, ball.position)
        });
        if clears && !last.has_saved {
            self.award(car, Stat::Clear);
        }
        if zone == Some(team) && self.rally.shot.is_none() && !last.has_crossed {
            self.award(car, Stat::Centre);
        }
        last.has_crossed = true;
        self.rally.zone = zone.map(|attackers| (attackers, car));
    }

    /// Each of a team's players' last touch since the kickoff, the latest first.
    fn touches_of(&self, team: Team) -> Vec<Played> {
        let all = self.players.values().filter_map(|player| player.played);
        let mut touches: Vec<_> = all.filter(|played| played.touch.team == team).collect();
        touches.sort_by_key(|played| std::cmp::Reverse(played.step));
        touches
    }

    /// The step of a team's last touch since the kickoff, or else of anyone's.
    pub fn scoring_touch(&self, team: Team) -> Option<u64> {
        self.touches_of(team).first().copied().or(self.last_played()).map(|played| played.step)
    }

    /// The goal is the last toucher's of the team that it counts for. Its replay is for the caller to cut.
    pub fn goal(&mut self, team: Team, ball: Body, clock: Clock) -> Goal {
        let speed_uu_s = ball.velocity.length();
        let replay = ReplayCut::default();
        let mut goal = Goal { team, scorer: None, assist: None, speed_uu_s, clock, replay };
        let deflection = self.last_played().filter(|last| last.touch.team != team);
        let bumper = deflection.and_then(|last| last.bumped_by);
        if let Some(car) = bumper {
            self.award(car, Stat::PoolShot);
        }
        if let Some(last) = deflection
            && self.rally.shot.is_none()
        {
            self.count(last.touch.car, Stat::OwnGoal);
        }
        let touches = self.touches_of(team);
        let Some(shot) = touches.first() else { return goal };
        let scorer = shot.touch.car;
        let extras = [
            (shot.path_uu > LONG_GOAL_UU).then_some(Stat::LongGoal),
            clock.is_overtime().then_some(Stat::OvertimeGoal),
        ];
        for stat in
            [Stat::Goal].into_iter().chain(shot.touch.kinds()).chain(extras.into_iter().flatten())
        {
            self.award(scorer, stat);
        }
        let is_recent =
            |pass: &&Played| shot.step <= pass.step + u64::from(ticks_in(ASSIST_WITHIN_S));
        let passer = touches.get(1).filter(is_recent).map(|pass| pass.touch.car);
        goal.scorer = Some(scorer);
        goal.assist = bumper.filter(|car| *car != scorer).or(passer);
        if let Some(car) = goal.assist {
            self.award(car, Stat::Assist);
        }
        self.rally.scorer = Some(scorer);
        goal
    }

    /// After a goal, the first of these cars has bumped the second.
    pub fn greet(&mut self, [(car, greeter), (victim, greeted)]: [(usize, Car); 2]) {
        if self.rally.scorer != Some(victim) || greeter.team != greeted.team {
            return;
        }
        if !std::mem::replace(&mut self.players.entry(car).or_default().has_greeted, true) {
            let is_high =
                !greeter.on_ground && !greeted.on_ground && is_aloft(greeter.body.position);
            self.award(car, if is_high { Stat::HighFive } else { Stat::LowFive });
        }
    }
}
