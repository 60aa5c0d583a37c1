//! Lookups by time, each of which costs a binary search at the most.

use glam::FloatExt;
use soccar_replay::{Bookmark, Track};
use soccar_sim::Body;

/// A value from each tick on, in the order of the ticks.
pub struct Keyframes<T>(pub Vec<(u64, T)>, Bookmark);

impl<T> From<Vec<(u64, T)>> for Keyframes<T> {
    fn from(mut steps: Vec<(u64, T)>) -> Self {
        steps.sort_by_key(|(tick, _)| *tick);
        Self(steps, Bookmark::default())
    }
}

impl<T> Default for Keyframes<T> {
    fn default() -> Self {
        Self(Vec::new(), Bookmark::default())
    }
}

impl<T: Copy> Keyframes<T> {
    pub fn push(&mut self, tick: u64, value: T) {
        self.0.push((tick, value));
    }

    fn after(&self, tick: u64) -> usize {
        self.1.partition_point(&self.0, |(from, _)| *from <= tick)
    }

    /// With the tick that it has held since.
    pub fn since(&self, tick: u64) -> Option<(u64, T)> {
        self.0[..self.after(tick)].last().copied()
    }

    pub fn at(&self, tick: u64) -> Option<T> {
        self.since(tick).map(|(_, value)| value)
    }

    pub fn next(&self, tick: u64) -> Option<(u64, T)> {
        self.0.get(self.after(tick)).copied()
    }

    /// Those of this very tick.
    pub fn on(&self, tick: u64) -> impl Iterator<Item = T> {
        let through = &self.0[..self.after(tick)];
        let count = through.iter().rev().take_while(|(from, _)| *from == tick).count();
        through[through.len() - count..].iter().map(|(_, value)| *value)
    }
}

/// The bodies that one player or one ball has, one after another. Each comes with how far it has rolled at each knot.
#[derive(Default)]
pub struct BodyTracks(Vec<(Track, Vec<f32>)>, [Bookmark; 2]);

fn starts_s(track: &Track) -> f32 {
    track.knots[0].stamp_s
}

impl BodyTracks {
    /// It must not start before the last one does.
    pub fn push(&mut self, track: Track) {
        let steps = track.knots.windows(2).map(|pair| {
            (pair[1].body.position - pair[0].body.position).dot(pair[0].body.forward())
        });
        let rolled = [0.0].into_iter().chain(steps).scan(0.0, |so_far, step| {
            *so_far += step;
            Some(*so_far)
        });
        let rolled = rolled.collect();
        self.0.push((track, rolled));
    }

    pub fn is_free_for(&self, track: &Track) -> bool {
        // The game can spawn the next ball a frame before it takes the last away.
        self.0.last().is_none_or(|(last, _)| last.ends_s <= starts_s(track) + 0.2)
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.0.iter().map(|(track, _)| track)
    }

    /// When its first body comes, and its last goes.
    pub fn life_s(&self) -> Option<[f32; 2]> {
        Some([starts_s(&self.0.first()?.0), self.0.last()?.0.ends_s])
    }

    fn begun(&self, time_s: f32) -> usize {
        self.1[0].partition_point(&self.0, |(track, _)| starts_s(track) <= time_s)
    }

    /// The body and whether it is in the world. One that is not is where it was last.
    pub fn at(&self, time_s: f32) -> (Body, bool) {
        let Some((track, _)) = self.0.get(self.begun(time_s).saturating_sub(1)) else {
            return Default::default();
        };
        let nearest = || track.at(time_s.min(track.ends_s)).unwrap_or(track.knots[0].body);
        track.at(time_s).map_or_else(|| (nearest(), false), |body| (body, true))
    }

    /// Where the next one comes in.
    pub fn next_spawn(&self, time_s: f32) -> Option<Body> {
        self.0.get(self.begun(time_s)).map(|(track, _)| track.knots[0].body)
    }

    pub fn rolled_uu(&self, time_s: f32) -> f32 {
        let Some((Track { knots, .. }, rolled)) = self.0[..self.begun(time_s)].last() else {
            return 0.0;
        };
        let last = self.1[1].partition_point(knots, |knot| knot.time_s <= time_s).saturating_sub(1);
        match knots.get(last + 1).filter(|next| next.is_joined) {
            Some(next) => rolled[last]
                .lerp(rolled[last + 1], f32::inverse_lerp(knots[last].time_s, next.time_s, time_s)),
            None => rolled[last],
        }
    }
}
