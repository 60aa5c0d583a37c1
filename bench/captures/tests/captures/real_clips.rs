//! On real clips, the path puts landmarks that the tracker was not given where the frames show them.

use pitwall_captures::draft::MISS_LIMIT_PX;
use pitwall_captures::tracking::{self, REACH_S, Start};
use pitwall_references::media::Video;
use pitwall_references::sources;

use crate::{real, suite};

const CLIPS: [&str; 4] =
    ["aerial-ball-cam-1", "aerial-car-cam", "wall-ball-hit-1", "wall-ride-ball-cam"];

#[test]
#[ignore = "it needs the real game's captures"]
fn with_captures_four_clips_are_followed_as_their_figures_have_them() {
    for clip in CLIPS {
        let real = real(&format!("mannfield-{clip}"));
        let video = Video::open(&sources::folder().join(&real.source)).unwrap();
        let start = Start::from_suite(&suite(), &video.file).unwrap().unwrap();
        let track = tracking::track(&video, &start, REACH_S, &|| {}).unwrap();
        assert!(
            track.tests.len() >= 4 && track.passes_its_tests(),
            "{clip}: {:?}",
            track.in_words()
        );
        for point in track.path() {
            let Some(stored) = real.camera_at(point.time_s) else { continue };
            let [now, stored] = [point.pose, stored].map(|pose| pose.camera(real.size));
            assert!(
                now.position.distance(stored.position) < 40.0 && now.degrees_from(&stored) < 0.5,
                "{clip} at {} s",
                point.time_s
            );
        }
    }
}

#[test]
fn the_committed_paths_meet_the_landmarks_that_they_were_not_given() {
    for clip in CLIPS {
        let real = real(&format!("mannfield-{clip}"));
        let not_given = real
            .landmarks
            .iter()
            .filter(|mark| real.own_landmarks().all(|own| own.owner != mark.owner));
        let misses: Vec<_> = not_given
            .map(|mark| {
                mark.mark().miss_px(&real.camera_at(mark.at_s.unwrap()).unwrap().camera(real.size))
            })
            .collect();
        assert!(
            misses.len() >= 4 && misses.iter().all(|px| *px <= MISS_LIMIT_PX),
            "{clip}: {misses:?}"
        );
    }
}
