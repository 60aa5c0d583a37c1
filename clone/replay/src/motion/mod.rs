//! Where a ball or a car is at any time. The answer depends on the time alone, and costs a binary search.

mod between;
mod retime;

use std::collections::BTreeMap;

use soccar_sim::Body;

use crate::{BodyId, BodyKind, GameState, Replay};

/// A moving body is sampled well within this. A longer gap is a rest, a pause or a cut.
const LONGEST_STEP_S: f32 = 0.5;
/// Nothing is faster, by a margin for mutators and late stamps.
const TOP_SPEED_UU_S: f32 = 12_000.0;

/// A sample, at the time that it is shown.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Knot {
    pub time_s: f32,
    /// As the file has it.
    pub stamp_s: f32,
    pub body: Body,
    /// The body moved here from the last one, and was not put here.
    pub is_joined: bool,
}

/// One body, from its first sample until it leaves the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Track {
    /// A car's has its driver, if the file ever names one.
    pub kind: BodyKind,
    pub knots: Vec<Knot>,
    pub ends_s: f32,
    bookmark: crate::Bookmark,
}

impl Track {
    /// `None` while it is not in the world.
    pub fn at(&self, time_s: f32) -> Option<Body> {
        let next = self.bookmark.partition_point(&self.knots, |knot| knot.time_s <= time_s);
        let from = self
            .knots
            .get(next.saturating_sub(1))
            .filter(|_| (self.knots[0].stamp_s..=self.ends_s).contains(&time_s))?;
        Some(match self.knots.get(next).filter(|to| to.is_joined) {
            Some(to) => between::body(from, to, time_s, self.is_ball()),
            None => from.body,
        })
    }

    pub fn is_ball(&self) -> bool {
        !matches!(self.kind, BodyKind::Car { .. })
    }
}

impl Replay {
    /// Each body's motion, to be read between frames.
    pub fn tracks(&self) -> BTreeMap<BodyId, Track> {
        let (mut tracks, ends_s) =
            (BTreeMap::<_, Track>::new(), self.frames.last().map_or(0.0, |last| last.time_s));
        let (mut state, mut kickoff_s) = (GameState::Unknown, f32::MIN);
        for frame in &self.frames {
            if std::mem::replace(&mut state, frame.state) != state && state == GameState::Countdown
            {
                kickoff_s = frame.time_s;
            }
            for sample in frame.samples.iter().filter(|sample| sample.body.is_sane()) {
                let (track, time_s) = (
                    tracks.entry(sample.id).or_insert(Track {
                        kind: sample.kind,
                        knots: Vec::new(),
                        bookmark: Default::default(),
                        ends_s,
                    }),
                    frame.time_s,
                );
                if sample.kind != (BodyKind::Car { player: None }) {
                    track.kind = sample.kind;
                }
                // A key frame repeats the last sample, which is no news of where the body is by then.
                let is_repeat = |last: &Knot| {
                    last.stamp_s >= time_s
                        || (last.body.position == sample.body.position
                            && last.body.velocity == sample.body.velocity
                            && sample.body.velocity.length() > 50.0)
                };
                if track.knots.last().is_some_and(is_repeat) {
                    continue;
                }
                let is_joined = track.knots.last().is_some_and(|last| {
                    let (span_s, step_uu) =
                        (time_s - last.stamp_s, last.body.position.distance(sample.body.position));
                    let reach_uu = (last.body.velocity.length() + sample.body.velocity.length())
                        .min(TOP_SPEED_UU_S)
                        * (span_s + 0.1)
                        + 200.0;
                    span_s < LONGEST_STEP_S && last.stamp_s >= kickoff_s && step_uu < reach_uu
                });
                let body = Body { rotation: sample.body.rotation.normalize(), ..sample.body };
                track.knots.push(Knot { time_s, stamp_s: time_s, body, is_joined });
            }
            for id in frame.removed.iter().chain(&frame.demolished) {
                tracks.entry(*id).and_modify(|track| track.ends_s = track.ends_s.min(frame.time_s));
            }
        }
        for track in tracks.values_mut() {
            let is_ball = track.is_ball();
            retime::retime(&mut track.knots, is_ball);
        }
        tracks
    }
}
