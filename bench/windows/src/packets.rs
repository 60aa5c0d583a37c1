//! One body's packets, on the replay's clock of ticks.

use glam::Vec3;
use soccar_replay::{Replay, Track};
use soccar_sim::Body;
use soccar_sim::facts::TICKS_PER_S;

use crate::window::{Leg, MOST_TICKS};

/// Two bodies' clocks can be this far apart.
const DOUBT_TICKS: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Packet {
    /// Its time, as the packets' own motion corrects the frame's stamp.
    pub tick: f32,
    pub frame: usize,
    pub body: Body,
    /// The body moved here from the last packet, in live play.
    pub is_joined: bool,
}

pub struct Packets {
    /// There is at least one.
    pub list: Vec<Packet>,
    /// When the body leaves the world.
    pub end_tick: f32,
}

pub fn tick_of(replay: &Replay, time_s: f32) -> f32 {
    (time_s - replay.frames[0].time_s) * TICKS_PER_S as f32
}

impl Packets {
    pub fn of(replay: &Replay, track: &Track) -> Self {
        let mut frame = 0;
        let mut was_live = false;
        let packet = |knot: &soccar_replay::Knot| {
            frame +=
                replay.frames[frame..].iter().take_while(|each| each.time_s < knot.stamp_s).count();
            let is_live = replay.frames[frame].is_live();
            let is_joined = std::mem::replace(&mut was_live, is_live) && is_live && knot.is_joined;
            Packet { tick: tick_of(replay, knot.time_s), frame, body: knot.body, is_joined }
        };
        Self {
            list: track.knots.iter().map(packet).collect(),
            end_tick: tick_of(replay, track.ends_s),
        }
    }

    /// The index of the last packet that is no later.
    pub fn last_by(&self, tick: f32) -> Option<usize> {
        self.list.partition_point(|packet| packet.tick <= tick).checked_sub(1)
    }

    /// The index of the packet that a frame brought.
    pub fn in_frame(&self, frame: usize) -> Option<usize> {
        self.list.binary_search_by_key(&frame, |packet| packet.frame).ok()
    }

    /// Whether the two are in the world at some one time.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.list[0].tick < other.end_tick && other.list[0].tick < self.end_tick
    }

    /// The packets on either side of a tick, and how far it is from one to the other. `None` while the body is not in
    /// the world.
    fn between(&self, tick: f32) -> Option<(&Body, &Body, f32)> {
        if !(self.list[0].tick..=self.end_tick).contains(&tick) {
            return None;
        }
        let index = self.last_by(tick)?;
        let last = &self.list[index];
        Some(match self.list.get(index + 1).filter(|next| next.is_joined) {
            Some(next) => (&last.body, &next.body, (tick - last.tick) / (next.tick - last.tick)),
            None => (&last.body, &last.body, 0.0),
        })
    }

    /// In a straight line between its packets.
    pub fn at(&self, tick: f32) -> Option<Body> {
        self.between(tick).map(|(last, next, share)| last.lerp(next, share))
    }

    pub fn position_at(&self, tick: f32) -> Option<Vec3> {
        self.between(tick).map(|(last, next, share)| last.position.lerp(next.position, share))
    }

    /// The packets on either side of a span, with room for the error in their times.
    pub fn around(&self, from: f32, to: f32) -> Option<[usize; 2]> {
        let first = self.last_by(from - DOUBT_TICKS)?;
        Some([first, self.last_by(to + DOUBT_TICKS)? + 1])
    }

    /// From packet `first` to packet `last`, on a clock that starts at `origin`. It has no end if the body's packets
    /// stop before `last`.
    pub fn leg(&self, [first, last]: [usize; 2], origin: f32) -> Option<Leg> {
        let from = self.list.get(first)?;
        let to = self
            .list
            .get(last)
            .filter(|_| self.list[first + 1..=last].iter().all(|packet| packet.is_joined));
        let start = (from.tick - origin).round() as i32;
        let ticks = (to.map_or(self.end_tick, |to| to.tick) - from.tick).round().max(1.0) as i32;
        let leg =
            Leg { start, ticks: ticks.min(MOST_TICKS), from: from.body, to: to.map(|to| to.body) };
        (start.abs() <= MOST_TICKS && (to.is_none() || ticks <= MOST_TICKS)).then_some(leg)
    }
}
