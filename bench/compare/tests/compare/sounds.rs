use std::f32::consts::TAU;
use std::io::Cursor;

use pitwall_compare::Verdict;
use pitwall_compare::sound::*;
use proptest::prelude::*;

/// A buzzing tone with a thump at 0.8 s, computed at any rate so that no resampler is involved.
fn signal(rate_hz: u32, hz: f32, thump_s: f32) -> Vec<f32> {
    let sample = |index: u32| {
        let time = index as f32 / rate_hz as f32;
        let tone: f32 = (1..40_u8)
            .map(|n| (TAU * (hz * f32::from(n) * time).fract()).sin() * 0.03 / f32::from(n))
            .sum();
        let since = time - thump_s;
        tone * (time * 50.0).min(1.0)
            + if since > 0.0 {
                0.7 * (TAU * 310.0 * since).sin() * (-since * 20.0).exp()
            } else {
                0.0
            }
    };
    (0..rate_hz * 3 / 2).map(sample).collect()
}

fn mono(samples: Vec<f32>) -> Sound {
    Sound { channels: vec![samples] }
}

fn reference() -> Sound {
    mono(signal(RATE_HZ, 110.0, 0.8))
}

fn complaints(actual: &Sound) -> String {
    compare(&reference(), actual, &Limits::default()).exceeded.join("\n")
}

fn wav(samples: &[f32], sample_rate: u32, bits_per_sample: u16, channels: u16) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels,
        sample_rate,
        bits_per_sample,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for sample in samples.iter().flat_map(|sample| vec![sample; channels.into()]) {
        writer.write_sample((sample * (1 << (bits_per_sample - 1)) as f32).round() as i32).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn other_rates_depths_and_channel_counts_are_the_same_sound() {
    for (rate, bits, channels) in
        [(44_100, 16, 1), (96_000, 24, 2), (22_050, 16, 2), (48_000, 24, 6)]
    {
        let decoded = Sound::decode(&wav(&signal(rate, 110.0, 0.8), rate, bits, channels)).unwrap();
        let found = compare(&reference(), &decoded, &Limits::default());
        assert_eq!(found.verdict, Verdict::Within, "{rate} Hz: {:?}", found.exceeded);
    }
}

#[test]
fn each_kind_of_change_is_named() {
    let samples = || reference().channels.remove(0);
    assert_eq!(complaints(&reference()), "");
    assert!(
        complaints(&mono(samples().iter().map(|s| s * 1.122).collect()))
            .contains("loudness changed by +1.00 dB")
    );
    let mut dropout = samples();
    dropout[19_200..21_600].fill(0.0);
    assert!(complaints(&mono(dropout)).contains("bands first differ at 0.40"));
    let swell = samples()
        .iter()
        .enumerate()
        .map(|(at, sample)| sample * if at < 19_200 { 1.25 } else { 1.0 })
        .collect();
    assert!(complaints(&mono(swell)).contains("in the 0.4 s from 0.00 s"));
    let mut late = samples();
    late.rotate_right(960);
    assert!(complaints(&mono(late)).contains("it is 20.0 ms late"));
    assert!(complaints(&mono(signal(RATE_HZ, 113.2, 0.8))).contains("pitch changed by +50 cents"));
    assert!(complaints(&mono(signal(RATE_HZ, 110.0, 1.4))).contains("an onset at 0.800 s is gone"));
    assert!(
        complaints(&mono(samples()[..60_000].to_vec()))
            .contains("length changed from 1.500 s to 1.250 s")
    );
}

#[test]
fn swapped_channels_differ() {
    let quiet: Vec<_> = reference().channels[0].iter().map(|sample| sample / 2.0).collect();
    let left = Sound { channels: vec![reference().channels.remove(0), quiet] };
    let right = Sound { channels: left.channels.iter().rev().cloned().collect() };
    assert_eq!(compare(&left, &right, &Limits::default()).verdict, Verdict::Different);
}

/// EBU Tech 3341, test case 1: a stereo 1 kHz sine at -23 dBFS reads -23 LUFS within 0.1.
#[test]
fn the_meter_reads_the_standards_tone() {
    let tone: Vec<_> =
        (0..RATE_HZ * 3).map(|at| 0.070_795 * (TAU * (at % 48) as f32 / 48.0).sin()).collect();
    assert!((loudness_lufs(&Sound { channels: vec![tone; 2] }).unwrap() + 23.0).abs() < 0.1);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn flac_and_wav_keep_every_sample_and_refuse_truncation(frames in 1..9000_u32, kept in 0.0..0.6) {
        let stereo: Vec<_> = (0..frames).map(|at| [at, at + 99_999].map(|at| (crate::noise(at) * 32_767.0) as i16)).collect();
        let sound = Sound::from_stereo(&stereo);
        for bytes in [sound.to_flac(), sound.to_wav()] {
            prop_assert!(Sound::decode(&bytes).unwrap() == sound);
            prop_assert!(Sound::decode(&bytes[..(bytes.len() as f64 * kept) as usize]).is_err());
        }
        prop_assert_eq!(compare(&sound, &sound, &Limits::default()).verdict, Verdict::Same);
    }

    #[test]
    fn a_damaged_header_is_refused_or_read(at in 0..44_usize, byte: u8) {
        let mut bytes = wav(&[0.1; 500], RATE_HZ, 16, 2);
        bytes[at] = byte;
        prop_assert!(Sound::decode(&bytes).map_or_else(|refusal| !refusal.0.is_empty(), |sound| sound.frames() > 0));
    }
}
