//! One window, tick by tick: our bodies, and the game's beside them.

use glam::{Quat, Vec3};
use pitwall_windows::Errors;
use soccar::sim::{Body, Controls, Hitbox, TICK_S, Team};

use super::Measure;

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug, Default)]
pub struct Track {
    /// `None` for the ball.
    pub car: Option<(Team, Hitbox)>,
    /// Whether the window's error is this body's.
    pub is_scored: bool,
    /// The velocities and rotations of its later packets are not the game's.
    pub has_only_positions: bool,
    /// Ours, at each tick of the window. It is `None` before its first packet, and once it is demolished, unless it is
    /// scored.
    pub ours: Vec<Option<Body>>,
    /// The tick at which ours is demolished.
    pub demolished_at: Option<usize>,
    /// For a car: what it holds in the step that leads on from each tick.
    pub controls: Vec<Controls>,
    /// The game's states, by rising tick.
    pub packets: Vec<(usize, Body)>,
}

impl Comparison {
    pub fn last_tick(&self) -> usize {
        self.tracks.iter().filter_map(|track| Some(track.packets.last()?.0)).max().unwrap_or(0)
    }

    pub fn scored(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(|track| track.is_scored)
    }

    /// The greatest error of a scored body. `None` if none has a packet round the tick.
    pub fn error_at(&self, tick: usize, measure: Measure) -> Option<f32> {
        let track = self.furthest_at(tick, measure)?;
        let is_known = measure == Measure::Position || !track.has_only_positions;
        is_known.then_some(measure.of(track.errors_at(tick)?))
    }

    /// The scored body with the greatest error, or any if none has a packet round the tick.
    pub fn furthest_at(&self, tick: usize, measure: Measure) -> Option<&Track> {
        let error = |track: &Track| track.errors_at(tick).map_or(-1.0, |errors| measure.of(errors));
        self.scored().max_by(|a, b| error(a).total_cmp(&error(b)))
    }

    /// The tick of the packet that ours is furthest from.
    pub fn worst_tick(&self, measure: Measure) -> usize {
        let error = |tick: &usize| self.error_at(*tick, measure).unwrap_or(0.0);
        (0..=self.last_tick())
            .filter(|tick| self.has_packet_at(*tick))
            .max_by(|a, b| error(a).total_cmp(&error(b)))
            .unwrap_or(0)
    }

    pub fn has_packet_at(&self, tick: usize) -> bool {
        self.scored().any(|track| track.packets.iter().any(|(own, _)| *own == tick))
    }
}

impl Track {
    pub fn ours_at(&self, tick: usize) -> Option<Body> {
        *self.ours.get(tick)?
    }

    /// The game's body. Between two packets it is an estimate: ours, with a smooth curve through the differences.
    pub fn game_at(&self, tick: usize) -> Option<Body> {
        let next = self.packets.partition_point(|(own, _)| *own < tick);
        let to = self.packets.get(next)?;
        if to.0 == tick {
            return Some(to.1);
        }
        let from = &self.packets[next.checked_sub(1)?];
        let [Some(before), Some(after), Some(ours)] =
            [from.0, to.0, tick].map(|tick| self.ours_at(tick))
        else {
            return Some(from.1.lerp(&to.1, (tick - from.0) as f32 / (to.0 - from.0) as f32));
        };
        let share = (tick - from.0) as f32 / (to.0 - from.0) as f32;
        let gaps = [(before, from.1), (after, to.1)].map(|(ours, game)| Gap::between(&ours, &game));
        let span_s = (to.0 - from.0) as f32 * TICK_S;
        let eased = share * share * (3.0 - 2.0 * share);
        let slopes = (gaps[0].velocity * (1.0 - share) - gaps[1].velocity * share)
            * span_s
            * share
            * (1.0 - share);
        Some(Body {
            position: ours.position + gaps[0].position.lerp(gaps[1].position, eased) + slopes,
            velocity: ours.velocity + gaps[0].velocity.lerp(gaps[1].velocity, share),
            rotation: gaps[0].turn.slerp(gaps[1].turn, share) * ours.rotation,
            ..ours
        })
    }

    pub fn errors_at(&self, tick: usize) -> Option<Errors> {
        Some(Errors::between(&self.ours_at(tick)?, &self.game_at(tick)?))
    }
}

/// From ours to the game's.
struct Gap {
    position: Vec3,
    velocity: Vec3,
    turn: Quat,
}

impl Gap {
    fn between(ours: &Body, game: &Body) -> Self {
        Self {
            position: game.position - ours.position,
            velocity: game.velocity - ours.velocity,
            turn: (game.rotation * ours.rotation.inverse()).normalize(),
        }
    }
}
