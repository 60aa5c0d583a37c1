use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use soccar_audio::{Bank, Bus, Conductor, Cue, Cues, Curve, Mixer, Stream};
use soccar_content::{Layer, Pack, Sound};

/// Half a second of a steady level, a 600 Hz tone, a sweep of cycles from 100 to 400 Hz, and levels in layers.
fn pack() -> Pack {
    let cycle = |length: u16| {
        (0..length).map(move |at| 0.25 * libm::sinf(TAU * f32::from(at) / f32::from(length)))
    };
    let mut sweep = Sound::new(24_000, Vec::new());
    for length in (60..=240).rev() {
        let samples = &mut sweep.layers[0].variants[0];
        sweep.grains.push(samples.len() as u32);
        samples.extend(cycle(length));
    }
    let layered = Sound::layered(
        24_000,
        vec![
            Layer { variants: vec![vec![0.1; 600], vec![0.2; 600]], heard: Layer::ALWAYS },
            Layer { variants: vec![vec![0.4; 600]], heard: [1.0, 2.0, f32::MAX, f32::MAX] },
        ],
    );
    let tone = Sound::new(24_000, (0..300).flat_map(|_| cycle(40)).collect());
    let mut pack = Pack::default();
    pack.sounds = [
        ("level", Sound::new(24_000, vec![0.5; 12_000])),
        ("tone", tone),
        ("sweep", sweep),
        ("layered", layered),
    ]
    .map(|(id, sound)| (id.into(), Arc::new(sound)))
    .into();
    pack
}

fn cues(shots: &[Cue], loops: &[Cue]) -> Cues {
    let mut cues = Cues::default();
    (cues.listener.right, cues.shots, cues.loops) =
        (Vec3::Y, shots.into(), (0..).zip(loops.iter().cloned()).collect());
    cues
}

/// Plays each set of cues for its number of ticks.
fn heard(stretches: &[(Cues, usize)]) -> Vec<[f32; 2]> {
    let (conductor, mut mixer) = (Conductor::new(&pack()), Mixer::new(Bank::new(&pack())));
    let ticks = stretches.iter().flat_map(|(cues, ticks)| std::iter::repeat_n(cues, *ticks));
    ticks.flat_map(|cues| mixer.play_tick(&mut conductor.conduct(cues))).collect()
}

fn rises(frames: &[[f32; 2]]) -> usize {
    frames.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count()
}

#[test]
fn a_shot_lasts_its_length_at_the_mixers_rate() {
    let out = heard(&[(cues(&[Cue::new("level", 0.0)], &[]), 1), (cues(&[], &[]), 70)]);
    assert!(out[23_990][0] > 0.35 && out[24_100] == [0.0; 2]);
}

#[test]
fn a_sound_to_the_right_is_heard_there_and_follows_its_curve_to_silence() {
    let falloff = Curve(&[[1000.0, 0.0], [2000.0, -6.02], [3000.0, Curve::SILENT_DB]]);
    let from =
        |y| heard(&[(cues(&[Cue::new("level", 0.0).at(Vec3::Y * y, falloff)], &[]), 1)])[300];
    let [[left, near], [_, far], [_, beyond]] = [1000.0, 2000.0, 3100.0].map(from);
    assert!(near > 4.0 * left && (near / far - 2.0).abs() < 1e-3 && beyond.abs() < 1e-6);
}

#[test]
fn the_doppler_shift_goes_by_the_cosine_and_not_by_the_speed() {
    for (velocity, hz) in
        [([-1.0, 0.0], 1200), ([-3000.0, 0.0], 1200), ([0.0, 900.0], 600), ([9.0, 0.0], 300)]
    {
        let cue = Cue::new("tone", 0.0).at(Vec3::X * 900.0, Curve(&[[0.0, 0.0]]));
        let moving = cue.moving(Vec3::new(velocity[0], velocity[1], 0.0), 1200.0);
        assert!(rises(&heard(&[(cues(&[], &[moving]), 120)])).abs_diff(hz) <= 2, "{velocity:?}");
    }
}

#[test]
fn a_cue_picks_its_variant_and_its_intensity_adds_a_layer() {
    let level = |variant, intensity| {
        let mut cue = Cue::new("layered", 0.0).with_intensity(intensity);
        cue.variant = variant;
        heard(&[(cues(&[cue], &[]), 1)])[300][0] * std::f32::consts::SQRT_2
    };
    for (variant, intensity, wanted) in [(0, 0.0, 0.1), (1, 0.0, 0.2), (2, 1.0, 0.1), (0, 2.0, 0.5)]
    {
        assert!((level(variant, intensity) - wanted).abs() < 1e-3, "{variant} at {intensity}");
    }
}

#[test]
fn a_held_shot_plays_once_however_long_it_is_listed() {
    let mut cue = Cue::new("level", 0.0);
    cue.plays_once = true;
    let out = heard(&[(cues(&[], &[cue]), 120)]);
    assert!(out[20_000][0] > 0.35 && out[25_000..].iter().all(|frame| *frame == [0.0; 2]));
}

#[test]
fn a_granular_sound_holds_the_pitch_that_is_asked_for() {
    for (pitch, hz) in [(1.0, 100), (2.37, 237), (5.0, 500)] {
        let out = heard(&[(cues(&[], &[Cue::new("sweep", 0.0).pitched(pitch)]), 120)]);
        assert!(rises(&out).abs_diff(hz) <= 2, "{} for {hz}", rises(&out));
    }
}

#[test]
fn a_loop_starts_wraps_and_stops_without_a_click() {
    let out = heard(&[(cues(&[], &[Cue::new("level", 0.0)]), 100), (cues(&[], &[]), 20)]);
    assert!(out.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.002));
    assert!(out[39_000][0] > 0.35 && out[47_000] == [0.0; 2]);
}

#[test]
fn a_loud_moment_ducks_the_rest_and_a_volume_turns_down_its_bus() {
    let (mut left, mut right) = (Cue::new("level", -12.0).on(Bus::Crowd), Cue::new("level", 0.0));
    (left.pan, right.pan) = (-1.0, 1.0);
    let with = |bus, crowd| {
        let mut both = cues(&[], &[left.clone(), right.clone().on(bus)]);
        both.volumes.crowd = crowd;
        heard(&[(both, 30)])[11_000][0]
    };
    let alone = with(Bus::Gameplay, 0.0);
    let [open, halved, ducked] =
        [with(Bus::Gameplay, 1.0), with(Bus::Gameplay, 0.5), with(Bus::Moment, 1.0)]
            .map(|level| level - alone);
    assert!((halved / open - 0.25).abs() < 0.01 && (ducked / open - 0.355).abs() < 0.01);
}

#[test]
fn a_pile_of_sounds_is_turned_down_and_not_clipped() {
    let out = heard(&[(cues(&vec![Cue::new("tone", 12.0); 200], &[]), 1), (cues(&[], &[]), 30)]);
    let peak = out.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let power = out[2000..10_000].iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / 8000.0;
    assert!(
        (0.85..=0.891).contains(&peak) && (power.sqrt() / peak - 0.707).abs() < 0.02,
        "{peak}, {power}"
    );
}

#[test]
fn a_stream_keeps_the_pitch_at_any_rate_and_falls_silent_when_the_ticks_stop() {
    for device_hz in [44_100, 48_000, 96_000] {
        let bank = Bank::from_bytes(&Bank::new(&pack()).to_bytes(), |_| None).unwrap();
        let mut stream = Stream::new(Mixer::new(bank), device_hz);
        Conductor::new(&pack())
            .conduct(&cues(&[], &[Cue::new("tone", 0.0)]))
            .for_each(|command| stream.apply(command));
        let out: Vec<_> = (0..device_hz).map(|_| stream.next_frame()).collect();
        assert!(rises(&out[..out.len() / 2]).abs_diff(300) <= 2);
        assert_eq!(out[out.len() - 1], [0.0; 2]);
    }
}
