//! Measures how well motion between a replay's samples is rebuilt, by withholding half of them.

use std::collections::BTreeMap;

use pitwall_references::fidelity::percentile;
use soccar::sim::TICK_S;
use soccar_io::text::counted;
use soccar_replay::{BodyKind, Replay};

use crate::results::{Evidence, Finding};

/// Withholds every second sample of each body, and compares our error at those samples with that of a straight line.
pub(super) fn findings(replays: &[Replay]) -> [Finding; 2] {
    let mut errors: [[Vec<f64>; 2]; 2] = Default::default();
    for replay in replays {
        let mut thinned = replay.clone();
        let mut seen = BTreeMap::new();
        let mut withheld = Vec::new();
        for frame in &mut thinned.frames {
            let time_s = frame.time_s;
            let is_live = frame.is_live();
            frame.samples.retain(|sample| {
                let is_kept = *seen
                    .entry(sample.id)
                    .and_modify(|is_kept: &mut bool| *is_kept ^= true)
                    .or_insert(true);
                if !is_kept && is_live {
                    withheld.push((time_s, *sample));
                }
                is_kept
            });
        }
        let tracks = thinned.tracks();
        for (time_s, sample) in withheld {
            let Some(track) = tracks.get(&sample.id) else { continue };
            let pair = |time_s| {
                track
                    .knots
                    .get(
                        track
                            .knots
                            .partition_point(|knot| knot.stamp_s <= time_s)
                            .saturating_sub(1)..,
                    )?
                    .first_chunk()
            };
            // Neither way blends across a respawn or a rest.
            if pair(time_s).is_none_or(|[_, to]: &[_; 2]| !to.is_joined)
                || track.at(time_s).is_none()
            {
                continue;
            }
            let straight = |time_s: f32| {
                pair(time_s).map(|[from, to]| {
                    from.body.position.lerp(
                        to.body.position,
                        ((time_s - from.stamp_s) / (to.stamp_s - from.stamp_s)).max(0.0),
                    )
                })
            };
            let nearest = |place: &dyn Fn(f32) -> Option<glam::Vec3>| {
                let path: Vec<_> = (-24..=24_i8)
                    .filter_map(|quarter| place(time_s + f32::from(quarter) * TICK_S / 4.0))
                    .collect();
                let distance = |ends: &[glam::Vec3]| {
                    let along = ends[1] - ends[0];
                    let off = sample.body.position - ends[0];
                    off.distance(
                        along * (off.dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0),
                    )
                };
                f64::from(path.windows(2).map(distance).fold(f32::MAX, f32::min))
            };
            let [ours, linear] =
                &mut errors[usize::from(matches!(sample.kind, BodyKind::Car { .. }))];
            ours.push(nearest(&|time_s| Some(track.at(time_s)?.position)));
            linear.push(nearest(&straight));
        }
    }
    for list in errors.as_flattened_mut().iter_mut() {
        list.sort_by(f64::total_cmp);
    }
    let [ball, cars] = &errors;
    [judge("the ball's p99", ball, 0.99, 1.0 / 2.0), judge("the cars' p90", cars, 0.9, 1.0 / 3.0)]
}

/// `errors` are ours and a straight line's, each sorted. At percentile `share`, ours may be `limit` of the line's.
fn judge(what: &str, errors: &[Vec<f64>; 2], share: f64, limit: f64) -> Finding {
    let at_share =
        |list: &Vec<f64>| if list.is_empty() { f64::NAN } else { percentile(list, share) };
    let [ours, linear] = errors.each_ref().map(at_share);
    let summary = format!(
        "{ours:.2} uu, where a straight line has {linear:.2}: {:.2} of it, over {} (limit {limit:.2})",
        ours / linear,
        counted(errors[0].len(), "sample")
    );
    let what = format!("{what} error on withheld samples");
    Finding::new(what, Evidence::Game, ours <= linear * limit, summary)
        .with_measurement(ours / linear)
        .with_distance(ours, linear * limit, "uu")
}
