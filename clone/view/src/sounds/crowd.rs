//! The crowd: four moods that follow the match, the beds that those steer, and its reactions.

use glam::{FloatExt, Vec3};
use soccar_audio::{Bus, Cue, Cues};
use soccar_content::Level;
use soccar_faults::{Fault, SeededFault};
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU};
use soccar_sim::{Event, Stat, TICK_S, Tableau, Team};
use soccar_sounds::ids;

use super::ball::surface;
use super::facts::*;

/// The keys that its loops take.
pub(super) const LOOPS: u32 = 4;
/// It is on both sides, at two pitches so that the sides differ.
const SIDES: [[f32; 2]; 2] = [[-0.9, 0.96], [0.9, 1.05]];
/// The least time between two reactions, apart from a cheer.
const REACTIONS_APART_S: f32 = 2.5;

/// In the order of [`MOODS_PER_S`].
#[derive(Clone, Copy)]
enum Mood {
    Tension,
    Excitement,
    Upset,
    Anticipation,
}

#[derive(Clone)]
pub(super) struct Crowd {
    /// Each from 0 to 100.
    moods: [f32; 4],
    /// What the match's events add to a mood, and for how much longer.
    swings: Vec<(Mood, f32, f32)>,
    open_goal_s: f32,
    reaction_wait_s: f32,
    fault: SeededFault,
}

impl Crowd {
    pub fn new(fault: SeededFault) -> Self {
        Self { moods: [0.0; 4], swings: Vec::new(), open_goal_s: 0.0, reaction_wait_s: 0.0, fault }
    }

    pub fn advance(&mut self, tableau: &Tableau, place: &Level, first_key: u32, cues: &mut Cues) {
        self.reaction_wait_s -= TICK_S;
        for event in &tableau.events {
            if let Some((id, gain_db)) = self.feel(tableau, *event) {
                self.react(place, id, gain_db, cues);
            }
        }
        let goal = Vec3::Y * BACK_WALL_UU.copysign(tableau.ball.position.y);
        let is_threatened = tableau.has_ball && is_threatened(tableau, goal);
        let was_seen = self.open_goal_s >= OPEN_GOAL_S;
        self.open_goal_s =
            if is_threatened && is_open(tableau, goal) { self.open_goal_s + TICK_S } else { 0.0 };
        if self.open_goal_s >= OPEN_GOAL_S && !was_seen {
            self.react(place, ids::GASP, -19.0, cues);
        }

        let nearness = (1.0 - tableau.ball.position.distance(goal) / CROWD_NOTICES_UU[0]).max(0.0);
        let mut aims = [0.0; 4];
        aims[Mood::Tension as usize] = 100.0 * nearness * f32::from(tableau.has_ball);
        aims[Mood::Anticipation as usize] = 50.0 * (f32::from(is_threatened) + f32::from(was_seen));
        self.swings.retain_mut(|(mood, amount, left_s)| {
            aims[*mood as usize] += *amount;
            *left_s -= TICK_S;
            *left_s > 0.0
        });
        for ((mood, aim), [rise, fall]) in self.moods.iter_mut().zip(aims).zip(MOODS_PER_S) {
            let aim = self.fault.pick(Fault::CrowdUnmoved, 0.0, aim.min(100.0));
            *mood = mood.lerp(aim, if aim > *mood { rise } else { fall } * TICK_S);
        }
        self.add_beds(place, first_key, cues);
    }

    /// Moves its moods. Returns the id and the gain of what it does aloud.
    fn feel(&mut self, tableau: &Tableau, event: Event) -> Option<(&'static str, f32)> {
        let [goal, aerial] = THRILLS.map(|[amount, length_s]| (Mood::Excitement, amount, length_s));
        let (swing, reaction) = match event {
            Event::Goal { .. } | Event::Podium => (goal, (ids::CHEER, -10.0)),
            Event::Award { stat: Stat::Save | Stat::EpicSave, .. } => {
                (aerial, (ids::APPLAUSE, -17.0))
            }
            Event::Award { stat: Stat::Shot, .. } => {
                ((Mood::Anticipation, 50.0, 1.0), (ids::GASP, -20.0))
            }
            Event::BallHit { car, at, .. }
                if at.z > CROWD_NOTICES_UU[1] && !tableau.cars[car].on_ground =>
            {
                (aerial, (ids::APPLAUSE, -23.0))
            }
            Event::BallBounce { at, speed_uu_s }
                if speed_uu_s >= FRAME_GROAN_UU_S && surface(at) == ids::BALL_POST =>
            {
                // It cuts in on the gasp at the shot.
                self.reaction_wait_s = 0.0;
                ((Mood::Upset, 100.0, 1.0), (ids::GROAN, -16.0))
            }
            _ => return None,
        };
        // A ball that is carried through the air is one aerial, and not one for each touch.
        if self.reaction_wait_s <= 0.0 || reaction.0 == ids::CHEER {
            self.swings.push(swing);
        }
        Some(reaction)
    }

    fn react(&mut self, place: &Level, id: &'static str, gain_db: f32, cues: &mut Cues) {
        if self.reaction_wait_s <= 0.0 || id == ids::CHEER {
            self.reaction_wait_s = REACTIONS_APART_S;
            cues.shots.extend(on_both_sides(place, Cue::new(id, gain_db)));
        }
    }

    fn add_beds(&self, place: &Level, first_key: u32, cues: &mut Cues) {
        let [tension, excitement, ..] = self.moods;
        let [tense_cents, rest @ ..] =
            [0, 1, 2, 3].map(|mood| MOODS_CENTS[mood] * self.moods[mood] / 100.0);
        let cents: f32 = rest.iter().sum();
        let bed = Cue::new(ids::CROWD, CROWD_DB[0].lerp(CROWD_DB[1], excitement / 100.0));
        cues.loops.extend(
            (first_key..).zip(on_both_sides(place, bed.detuned(cents).with_intensity(excitement))),
        );
        if let Some(gain_db) = TENSION_DB.gain_db_at(tension).filter(|gain_db| *gain_db > -30.0) {
            let tense =
                Cue::new(ids::CROWD_TENSE, CROWD_DB[1] + gain_db).detuned(cents + tense_cents);
            cues.loops.extend((first_key + 2..).zip(on_both_sides(place, tense)));
        }
    }
}

fn is_threatened(tableau: &Tableau, goal: Vec3) -> bool {
    let to_goal = goal - tableau.ball.position;
    to_goal.length() < THREAT[0]
        && tableau.ball.velocity.dot(to_goal.normalize_or_zero()) > THREAT[1]
}

/// Whether none of its defenders is between the ball and the goal. Free Play has no defenders, and so no open goals.
fn is_open(tableau: &Tableau, goal: Vec3) -> bool {
    let team = if goal.y < 0.0 { Team::Blue } else { Team::Orange };
    let reach_uu = tableau.ball.position.distance(goal).max(GOAL_HALF_WIDTH_UU);
    let mut defenders = tableau.visible_cars().filter(|(_, car)| car.team == team);
    tableau.rules.is_some() && defenders.all(|(_, car)| car.body.position.distance(goal) > reach_uu)
}

fn on_both_sides(place: &Level, cue: Cue) -> [Cue; 2] {
    SIDES.map(|[pan, pitch]| {
        let mut side =
            cue.clone().louder(place.crowd.gain_db).pitched(cue.pitch * place.crowd.pitch * pitch);
        side.pan = pan;
        side.on(Bus::Crowd)
    })
}
