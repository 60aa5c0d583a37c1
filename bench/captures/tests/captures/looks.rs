//! The proof of the picture measure, on the figures of real frames.

use pitwall_checks::runner::Runner;
use pitwall_session::environment::Environment;
use pitwall_session::faults::FAULTS;
use pitwall_vision::look::{self, LIMIT, Looks};

use crate::{real, suite};

/// Frames of play, each list from one arena in one light. The measure was chosen with these.
const GROUPS: [(&str, &[&str]); 12] = [
    ("dfh", &["dfh-ballcam-1", "dfh-ballcam-2", "dfh-ballcam-4", "dfh-ballcam-7", "dfh-ballcam-9"]),
    ("dfh", &["dfh-kickoff-2016", "dfh-kickoff-countdown", "dfh-overview"]),
    ("dfh", &["snow-day-overview"]),
    ("beckwith", &["beckwith-kickoff-look", "beckwith-kickoff-contact"]),
    (
        "mannfield",
        &[
            "mannfield-aerial-ball-cam-1",
            "mannfield-aerial-car-cam",
            "mannfield-aerial-toward-goal",
            "mannfield-jumps-and-dodges",
            "mannfield-wall-ball-hit-1",
            "mannfield-wall-ride-ball-cam",
        ],
    ),
    ("champions-field", &["champions-field-day-boosting"]),
    ("core-707", &["dropshot-overview"]),
    ("dunk-house", &["hoops-overview"]),
    ("farmstead", &["farmstead"]),
    ("forbidden-temple", &["forbidden-temple-aerial-boosting"]),
    ("neo-tokyo", &["neo-tokyo-kickoff-go"]),
    ("urban-central", &["urban-central-2015"]),
];
/// Frames that were not used to choose it, each with a frame of the group that it belongs to.
const HELD_OUT: [(&str, &str); 5] = [
    ("dfh-spectator", "dfh-ballcam-1"),
    ("snow-day-kickoff", "snow-day-overview"),
    ("beckwith-2015", "beckwith-kickoff-look"),
    ("dropshot-kickoff", "dropshot-overview"),
    ("mannfield-landing-and-turn", "mannfield-aerial-car-cam"),
];

fn looks(names: &[&str]) -> Vec<Looks> {
    names.iter().map(|name| real(name).looks).collect()
}

/// Between each of `a` and each other frame of `b`.
fn distances(a: &[Looks], b: &[Looks]) -> Vec<f64> {
    a.iter()
        .flat_map(|a| b.iter().filter(move |b| a != *b).map(move |b| look::distance(a, b).unwrap()))
        .collect()
}

fn mean(all: Vec<f64>) -> f64 {
    all.iter().sum::<f64>() / all.len() as f64
}

#[test]
fn real_frames_of_one_arena_are_nearer_to_each_other_than_to_anothers() {
    let groups = GROUPS.map(|(arena, names)| (arena, names, looks(names)));
    let mut within = Vec::new();
    let mut across = Vec::new();
    for (arena, names, own) in &groups {
        let others = || groups.iter().filter(|(other, ..)| other != arena);
        within.extend(distances(own, own));
        across.extend(others().flat_map(|(.., other)| distances(own, other)));
        let held_out =
            HELD_OUT.iter().filter(|(_, like)| names.contains(like)).map(|(name, _)| name);
        for name in names.iter().filter(|_| names.len() > 1).chain(held_out) {
            let frame = looks(&[name]);
            for (other, _, theirs) in others() {
                let [near, far] = [own, theirs].map(|group| mean(distances(&frame, group)));
                assert!(near < far, "{name}: {near} from its own, and {far} from {other}");
            }
        }
    }
    let share_within = |all: &[f64]| {
        all.iter().filter(|distance| **distance <= LIMIT).count() as f64 / all.len() as f64
    };
    assert!(share_within(&within) > 0.8 && share_within(&across) < 0.2);
}

#[test]
fn flat_plates_a_missing_crowd_and_a_dark_sky_are_named() {
    let runner = Runner::open(suite(), Environment::open(&Default::default()).unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, region, words) in [
        ("plates-flat", "plates", "too plain"),
        ("crowd-missing", "crowd", "too "),
        ("sky-dark", "sky", "too dark"),
    ] {
        let fault = FAULTS.iter().find(|fault| fault.name == name).unwrap();
        let job = runner.select(&[fault.caught_by.into()]).unwrap().remove(0);
        let [sound, faulty] = [runner.clone(), runner.with_fault(fault.seed)].map(|runner| {
            let findings = runner.run(&job, folder.path()).unwrap().findings;
            findings
                .into_iter()
                .find(|finding| finding.what.starts_with(&format!("look of the {region}")))
                .unwrap()
        });
        let [before, after] = [&sound, &faulty].map(|finding| finding.measured.unwrap());
        assert!(
            before <= LIMIT && after > LIMIT && faulty.details[1..].join("; ").contains(words),
            "{name}: {before}, {:?}",
            faulty.details
        );
    }
}
