//! On real clips, the path puts landmarks that the tracker was not given where the frames show them. On real
//! frames, four marks lead to more.

use pitwall_captures::draft::{Draft, MISS_LIMIT_PX};
use pitwall_captures::marks::Marks;
use pitwall_captures::tracking::{self, REACH_S, Start};
use pitwall_checks::runner::Runner;
use pitwall_references::figures::Landmark;
use pitwall_references::landmarks::Point;
use pitwall_references::media::{self, Video};
use pitwall_references::sources;
use pitwall_session::environment::Environment;
use pitwall_vision::solve;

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

#[test]
#[ignore = "it needs the real game's captures"]
fn with_captures_four_rough_marks_mostly_bring_suggestions_of_the_right_pads() {
    let runner = Runner::open(suite(), Environment::open(&Default::default()).unwrap()).unwrap();
    let mut helped = Vec::new();
    for name in [
        "dfh-overview",
        "dfh-kickoff-countdown",
        "snow-day-overview",
        "mannfield-2015",
        "mannfield-aerial-ball-cam-1",
        "mannfield-aerial-car-cam",
        "mannfield-wall-ball-hit-1",
        "mannfield-wall-ride-ball-cam",
    ] {
        let real = real(name);
        let picture = media::picture_at(&sources::folder().join(&real.source), real.at_s).unwrap();
        let draft = Draft::new(&runner, picture.into(), Marks::default()).unwrap();
        let all: Vec<_> = real.own_landmarks().cloned().collect();
        let solved = |marks: &[Landmark]| {
            solve::camera(&marks.iter().map(Landmark::mark).collect::<Vec<_>>(), real.size).unwrap()
        };
        let truth = solved(&all);
        for four in all.windows(4) {
            let mut four = four.to_vec();
            for (mark, [x, y]) in
                four.iter_mut().zip([[2.0, 1.0], [-1.0, 2.0], [1.0, -2.0], [-2.0, -1.0]])
            {
                mark.pixel = [mark.pixel[0] + x, mark.pixel[1] + y];
            }
            let found = draft.suggestions(&solved(&four), &four);
            let is_right = |(point, pixel): &&(Point, glam::DVec2)| {
                truth.project(point.world).is_some_and(|at| at.distance(*pixel) < 12.0)
            };
            let right = found.iter().filter(is_right).count();
            helped.push(right > 0 && right == found.len());
        }
    }
    let count = helped.iter().filter(|own| **own).count();
    assert!(count * 2 > helped.len(), "{count} of {}", helped.len());
}
