//! Our own file: what is written is read, what was stored stays readable, and damage is refused.

use std::io::{Read, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar_replay::{Change, Occupant, Recorder, Replay, Tape};
use soccar_sim::{CollisionArena, Controls, Hitbox, KickoffSpot, Play, Rules, Tally, Team, World};

/// Written by the first build that had the format. It is never made again.
const VERSION_1: &[u8] = include_bytes!("version-1.replay");
const OUTLINE_BYTES: usize = 18;

/// Blue drives from the centre spot into the ball, and orange in circles.
fn duel(seconds: u64, mut after_each_tick: impl FnMut(&mut Play)) {
    let mut play = Play::free(World::new(
        &CollisionArena::generated(),
        soccar_sim::Mode::Soccar,
        Default::default(),
        1,
    ));
    play.join(Team::Blue, Hitbox::Dominus, KickoffSpot::ALL[4]);
    play.join(Team::Orange, Hitbox::Merc, KickoffSpot::ALL[0]);
    let mut play = play.into_match(Rules::default(), 1);
    after_each_tick(&mut play);
    while play.steps() < 120 * seconds {
        for (car, steer) in [(0, 0.0), (1, 1.0)] {
            let controls = Controls { throttle: 1.0, boost: true, steer, ..Controls::default() };
            play.world_mut().set_controls(car, controls);
        }
        if play.steps() == 120 * 11 {
            play.world_mut().place_ball(soccar_sim::Body::at(glam::Vec3::new(0.0, 5400.0, 200.0)));
        }
        play.step();
        after_each_tick(&mut play);
    }
}

fn human(name: &str) -> Option<Occupant<'_>> {
    Some(Occupant { name, is_bot: false })
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The stored file with its header and frames changed, and checksums that hold.
fn repacked(change: impl FnOnce(&mut [Vec<u8>; 2])) -> Vec<u8> {
    let (mut rest, mut parts) = (&VERSION_1[OUTLINE_BYTES..], [Vec::new(), Vec::new()]);
    flate2::bufread::GzDecoder::new(&mut rest).read_to_end(&mut parts[0]).unwrap();
    flate2::bufread::MultiGzDecoder::new(rest).read_to_end(&mut parts[1]).unwrap();
    change(&mut parts);
    let body = parts.map(|part| gzip(&part)).concat();
    let length = ((OUTLINE_BYTES + body.len()) as u32).to_le_bytes();
    [&VERSION_1[..OUTLINE_BYTES - 4], &length, &body].concat()
}

#[test]
fn a_file_has_what_the_recorder_saw() {
    let (mut tape, mut recorder) = (None, None);
    duel(20, |play| {
        tape.get_or_insert_with(|| Tape::new(play, "kingsmoor"))
            .see(play, |car| human(["Zoë", "Bea"][car]));
        let names = ["Zoë", "Bea"].map(String::from);
        recorder.get_or_insert_with(|| Recorder::new(play, names)).see(play);
    });
    let (read, seen) =
        (Replay::parse(&tape.unwrap().finish()).unwrap(), recorder.unwrap().finish());
    assert_eq!((read.score, &read.goals, &read.awards), ([1, 0], &seen.goals, &seen.awards));
    assert_eq!((read.frames.len(), read.signals.len()), (600, seen.signals.len()));
    assert!(!read.has_odd_map());
    assert_eq!(
        (read.tracks().len(), read.map.as_deref()),
        (seen.tracks().len(), Some("kingsmoor"))
    );
    for (read, seen) in read.frames.iter().zip(&seen.frames) {
        assert_eq!(
            (read.time_s, read.state, read.clock_s, read.samples.len()),
            (seen.time_s, seen.state, seen.clock_s, seen.samples.len())
        );
        for (read, seen) in read.samples.iter().zip(&seen.samples) {
            assert_eq!(read.kind, seen.kind);
            assert!(read.body.position.abs_diff_eq(seen.body.position, 0.051));
            assert!(read.body.rotation.abs_diff_eq(seen.body.rotation, 2e-4));
            assert!(read.body.velocity.abs_diff_eq(seen.body.velocity, 0.51));
            assert!(read.body.spin.abs_diff_eq(seen.body.spin, 0.011));
        }
    }
}

#[test]
fn each_occupant_of_a_seat_has_their_own_car_and_points() {
    let (mut tape, mut points) = (None, 0);
    duel(20, |play| {
        if play.steps() == 120 * 13 {
            points = play.tally(0).points;
            play.set_tally(0, Tally::default());
        }
        let second = play.steps() / 120;
        tape.get_or_insert_with(|| Tape::new(play, "kingsmoor")).see(play, |car| {
            match (car, second) {
                (0, ..13) => human("Ada"),
                (0, _) => Some(Occupant { name: "Ada", is_bot: true }),
                (_, 4..6) => None,
                _ => human("Bea"),
            }
        });
    });
    let replay = Replay::parse(&tape.unwrap().finish()).unwrap();
    let players: Vec<_> = replay.players.iter().map(|own| (&*own.name, own.is_bot)).collect();
    assert_eq!(players, [("Ada", false), ("Bea", false), ("Ada", true)]);
    assert!(points >= 100 && replay.total(0, "Score") == points && replay.total(2, "Goals") == 0);
    let tracks = replay.tracks();
    let driving_at = |time_s| {
        let there = tracks.values().filter(|track| track.at(time_s).is_some());
        let mut players = Vec::from_iter(there.filter_map(|track| match track.kind {
            soccar_replay::BodyKind::Car { player } => player,
            _ => None,
        }));
        players.sort();
        players
    };
    assert_eq!([3.0, 5.0, 7.0, 19.0].map(driving_at), [&[0, 1][..], &[0], &[0, 1], &[1, 2]]);
}

#[test]
fn a_double_jump_is_told_from_a_jump() {
    let world =
        World::new(&CollisionArena::generated(), soccar_sim::Mode::Soccar, Default::default(), 1);
    let mut play = Play::free(world);
    play.join(Team::Blue, Hitbox::Octane, KickoffSpot::ALL[4]);
    let mut tape = Tape::new(&play, "stadium");
    for tick in 0..120 {
        let jump = matches!(tick, 30..40 | 70..80);
        play.world_mut().set_controls(0, Controls { jump, ..Controls::default() });
        play.step();
        tape.see(&play, |_| human("Zoë"));
    }
    let signals = Replay::parse(&tape.finish()).unwrap().signals;
    let mut changes: Vec<_> = signals.iter().map(|signal| signal.change).collect();
    changes.retain(|change| matches!(change, Change::Jump | Change::DoubleJump));
    assert_eq!(changes, [Change::Jump, Change::DoubleJump]);
}

#[test]
fn the_first_versions_file_opens_whole() {
    let replay = Replay::parse(VERSION_1).unwrap();
    let players: Vec<_> =
        replay.players.iter().map(|own| (&*own.name, own.team.unwrap(), own.hitbox)).collect();
    assert_eq!(
        players,
        [("Zoë", Team::Blue, Hitbox::Dominus), ("Bea", Team::Orange, Hitbox::Merc)]
    );
    assert_eq!((replay.frames.len(), replay.score, replay.total(0, "Goals")), (270, [1, 0], 1));
    assert_eq!((replay.goals[0].frame, replay.goals[0].scorer), (240, Some(0)));
    let car = replay.frames[150].samples[1].body;
    assert_eq!(
        (car.position.to_array(), car.velocity.to_array()),
        ([0.0, -3599.6, 17.0], [0.0, 1647.0, 0.0])
    );
    // The countdown ends after four seconds.
    assert_eq!([3.5, 4.5].map(|time_s| replay.tanks()[0].at(time_s).1), [false, true]);
}

#[test]
fn each_kind_of_fault_is_named() {
    let refusal = |bytes: &[u8]| Replay::parse(bytes).unwrap_err().to_string();
    assert!(refusal(&VERSION_1[..15]).contains("cut short: its header"));
    assert!(refusal(&VERSION_1[..VERSION_1.len() - 1]).contains("cut short: its body"));
    assert!(refusal(&[&VERSION_1[..13], &[3], &VERSION_1[14..]].concat()).contains("version 3"));
    let bomb = repacked(|[_, frames]| *frames = vec![0; (16 << 20) + 1]);
    assert!(refusal(&bomb).contains("the limit of 16777216 bytes"));
    let endless = repacked(|[_, frames]| *frames = [0, 4, 1, 0, 0].repeat(216_001));
    assert!(refusal(&endless).contains("frame 216000"));
    let header = Replay::parse_what_can_be(&endless).unwrap();
    assert_eq!((header.score, header.players.len(), header.frames.len()), ([1, 0], 2, 0));
    assert!(header.unreadable.is_some());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_byte_is_refused_in_one_line_or_changes_nothing(at in 0..VERSION_1.len(), byte: u8) {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] = byte;
        match Replay::parse(&bytes) {
            Ok(replay) => prop_assert_eq!(format!("{replay:?}"), format!("{:?}", Replay::parse(VERSION_1).unwrap())),
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }

    #[test]
    fn damage_under_good_checksums_is_refused_or_can_be_used(part in 0..2_usize, at: prop::sample::Index, byte: u8) {
        let bytes = repacked(|parts| *at.get_mut(&mut parts[part]) = byte);
        match Replay::parse_what_can_be(&bytes) {
            Ok(replay) => {
                prop_assert_eq!(replay.stats().len(), replay.players.len());
                prop_assert!(replay.tracks().values().flat_map(|track| &track.knots).all(|knot| knot.body.is_sane()));
            }
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}
