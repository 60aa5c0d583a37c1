//! What the ball sounds like: touches, bounces, its flight and its rolling.

use glam::{FloatExt, Vec3};
use soccar_audio::{Cue, Cues};
use soccar_content::random;
use soccar_faults::{Fault, SeededFault};
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU};
use soccar_sim::{Body, TICK_S, Tableau};
use soccar_sounds::ids;

use super::facts::*;

/// The changes of the ball's speed from which a touch is cued as a hit, and as a smash. Only a pack's own sounds
/// make those differ from a tap.
const TOUCHES_UU_S: [f32; 2] = [600.0, 1900.0];

#[derive(Clone)]
pub(super) struct BallSound {
    /// After the last tick.
    last: Body,
    /// Until these run out, it makes no impact with the arena, or with a car.
    waits_s: [f32; 2],
    plays: u32,
    fault: SeededFault,
}

impl BallSound {
    pub fn new(fault: SeededFault) -> Self {
        Self { last: Body::default(), waits_s: [0.0; 2], plays: 0, fault }
    }

    /// `car` is as it was before the touch, and `player` is where the listener's car is.
    pub fn touch(
        &mut self,
        ball: &Body,
        car: &Body,
        at: Vec3,
        kick_uu_s: f32,
        player: Vec3,
    ) -> Option<Cue> {
        let normal = (ball.position - at).normalize_or(Vec3::Z);
        let was_placed = self.last.position.distance(ball.position) > crate::stage::TELEPORT_UU;
        let closing_uu_s = if was_placed {
            kick_uu_s
        } else {
            (car.velocity - self.last.velocity).dot(normal).abs()
        };
        let strength = TOUCHES_UU_S.iter().filter(|from| kick_uu_s >= **from).count();
        let id = [ids::BALL_TAP, ids::BALL_HIT, ids::BALL_SMASH][strength];
        let cue = Cue::new(id, HIT_DB).with_intensity(at.distance(player));
        let mut cue = self.impact(cue, true, at, closing_uu_s)?;
        cue.delay_s = self.fault.pick(Fault::HitLate, 0.02, 0.0);
        Some(cue)
    }

    pub fn bounce(&mut self, at: Vec3, closing_uu_s: f32) -> Option<Cue> {
        self.impact(Cue::new(surface(at), IMPACTS_DB[0]), false, at, closing_uu_s)
    }

    fn impact(
        &mut self,
        mut cue: Cue,
        is_with_a_car: bool,
        at: Vec3,
        closing_uu_s: f32,
    ) -> Option<Cue> {
        let wait_s = &mut self.waits_s[usize::from(is_with_a_car)];
        if (closing_uu_s < IMPACT_FROM_UU_S || *wait_s > 0.0)
            && !self.fault.is(Fault::DribbleStutters)
        {
            return None;
        }
        *wait_s = IMPACTS_APART_S;
        self.plays += 1;
        cue.variant = self.plays;
        let [gain_db, cents] = [0, 1].map(|which| {
            let [least, most] = BALL_IMPACT_SPREAD[which];
            least.lerp(most, random(self.plays, which as u32))
        });
        Some(
            cue.louder(BALL_IMPACT_DB.at(closing_uu_s) + gain_db)
                .detuned(cents)
                .at(at, BALL_FALLOFF),
        )
    }

    /// Call it after the tick's events.
    pub fn advance(&mut self, tableau: &Tableau, key: u32, cues: &mut Cues) {
        let ball = tableau.ball;
        let rest_uu = tableau.mode.ball().rest_height_uu(tableau.mutators.ball_size);
        let is_rolling =
            ball.position.z < rest_uu + 5.0 && ball.velocity.z.abs() < IMPACT_FROM_UU_S;
        self.last = ball;
        self.waits_s = self.waits_s.map(|wait_s| wait_s - TICK_S);
        let speed_uu_s = ball.velocity.length();
        let (id, gains, pitches, falloff) = if is_rolling {
            (ids::BALL_ROLL, ROLL_DB, ROLL_CENTS, ROLL_FALLOFF)
        } else {
            (ids::BALL_FLIGHT, FLIGHT_DB, FLIGHT_CENTS, FLIGHT_FALLOFF)
        };
        if tableau.has_ball
            && falloff.amplitude_at(ball.position.distance(cues.listener.position)) > 0.0
            && let Some(gain_db) = gains.gain_db_at(speed_uu_s)
        {
            let doppler_cents = if is_rolling { 0.0 } else { DOPPLER_CENTS[1] };
            let cue = Cue::new(id, BALL_LOOPS_DB[usize::from(is_rolling)] + gain_db)
                .detuned(pitches.at(speed_uu_s));
            cues.loops.push((
                key,
                cue.at(ball.position, falloff)
                    .moving(ball.velocity, doppler_cents)
                    .released_over(0.1),
            ));
        }
    }
}

/// The id of a bounce's sound.
pub(super) fn surface(at: Vec3) -> &'static str {
    const FRAME_UU: f32 = 60.0;
    let from_mouth = (at.x.abs() - GOAL_HALF_WIDTH_UU).max(at.z - GOAL_HEIGHT_UU);
    if at.z < 20.0 {
        ids::BALL_FLOOR
    } else if from_mouth.abs().max((at.y.abs() - BACK_WALL_UU).abs()) < FRAME_UU {
        ids::BALL_POST
    } else {
        ids::BALL_WALL
    }
}
