//! Which files are scored, and why a replay may not be.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use soccar_io::{Error, Result, files, paths};
use soccar_replay::Replay;

/// A replay's clock may be this far from its bodies' own.
const PACE: std::ops::RangeInclusive<f32> = 0.9..=1.1;

/// Files and folders as a user names them.
pub fn files_in(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in named {
        if !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        let found: Vec<_> =
            files::walk(path)?.into_iter().filter(|file| is_capture(file)).collect();
        if found.is_empty() {
            return Err(Error::in_file(path, "the folder has no replay or recording"));
        }
        paths.extend(found);
    }
    Ok(paths)
}

/// Whether a file in a folder is a replay or a recording. Such folders often hold other tools' JSON too.
pub fn is_capture(file: &Path) -> bool {
    let is_log = |text: String| text.trim_start().starts_with('[') && text.contains("\"input\"");
    ["replay", "csv"].iter().any(|kind| paths::has_extension(file, kind))
        || (paths::has_extension(file, "json")
            && files::read(file).is_ok_and(|bytes| files::decode_text(&bytes).is_ok_and(is_log)))
}

pub(super) fn each_once(paths: &[PathBuf]) -> Vec<&PathBuf> {
    let mut seen = BTreeSet::new();
    let is_new =
        |path: &&PathBuf| seen.insert(path.canonicalize().unwrap_or_else(|_| (*path).clone()));
    paths.iter().filter(is_new).collect()
}

/// Why our standard match cannot be held to this replay.
pub(super) fn obstacle(replay: &Replay) -> Option<&'static str> {
    if replay.frames.is_empty() {
        Some("it has no frames that can be read")
    } else if replay.has_other_shape() {
        Some("its arena does not have the standard shape")
    } else if replay.has_own_rules {
        Some("it has power-ups or mutators")
    } else if pace(replay).is_some_and(|pace| !PACE.contains(&pace)) {
        Some(
            "its bodies do not move at the pace of its clock, as in slow motion or on a server that lagged",
        )
    } else {
        None
    }
}

/// How far its bodies move in play, as a share of how far their velocities would take them.
fn pace(replay: &Replay) -> Option<f32> {
    /// Over a longer gap, a body may have been put somewhere else.
    const LONGEST_STEP_S: f32 = 0.25;
    const FURTHEST_STEP_UU: f32 = 1000.0;
    let mut latest = std::collections::BTreeMap::new();
    let mut moved_uu = 0.0;
    let mut expected_uu = 0.0;
    for frame in replay.frames.iter().filter(|frame| frame.is_live()) {
        for sample in &frame.samples {
            let now = sample.body;
            let Some((time_s, before)) = latest.insert(sample.id, (frame.time_s, now)) else {
                continue;
            };
            let step_s = frame.time_s - time_s;
            let step_uu = before.position.distance(now.position);
            if step_s < LONGEST_STEP_S && step_uu < FURTHEST_STEP_UU {
                moved_uu += step_uu;
                expected_uu += before.velocity.midpoint(now.velocity).length() * step_s;
            }
        }
    }
    (expected_uu > FURTHEST_STEP_UU).then(|| moved_uu / expected_uu)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use serde_json::json;
    use soccar::sim::Body;

    use super::*;

    /// A ball that rolls at 1,000 uu/s, by its velocity.
    fn replay(map: &str, pace: f32) -> Replay {
        let frame = |index: u16| {
            let time_s = f32::from(index) / 30.0;
            let body =
                Body { velocity: Vec3::X * 1000.0, ..Body::at(Vec3::X * 1000.0 * time_s * pace) };
            let ball = json!({ "id": 0, "kind": "StandardBall", "body": body, "asleep": false });
            let frame = json!({ "time_s": time_s, "state": "Active", "samples": [ball], "removed": [], "demolished": [], "is_overtime": false });
            serde_json::from_value(frame).unwrap()
        };
        let mut replay = Replay::default();
        replay.map = Some(map.into());
        replay.frames = (0..90).map(frame).collect();
        replay
    }

    #[test]
    fn only_a_standard_match_is_scored_even_on_a_map_that_is_new() {
        let cause = |replay: &Replay| obstacle(replay).unwrap_or_default();
        for map in ["Stadium_P", "arc_standard_p", "Paname_Dusk_P"] {
            assert_eq!(obstacle(&replay(map, 1.0)), None);
        }
        for map in ["ARC_P", "Labs_Cosmic_V4_P", "throwbackstadium_P", "HoopsStadium_P"] {
            assert!(cause(&replay(map, 1.0)).contains("standard shape"), "{map}");
        }
        assert!(cause(&replay("Stadium_P", 0.6)).contains("pace"));
        let mut rumble = replay("Stadium_P", 1.0);
        rumble.has_own_rules = true;
        assert!(cause(&rumble).contains("power-ups"));
    }
}
