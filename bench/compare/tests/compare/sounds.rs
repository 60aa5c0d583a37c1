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

#[test]
fn a_wav_is_read_whatever_its_recorder_left_in_its_sizes() {
    let whole = wav(&reference().channels[0], RATE_HZ, 16, 2);
    let expected = Sound::decode(&whole).unwrap();
    let length = whole.len() as u32;
    let sized = |riff: u32, data: u32| {
        [&whole[..4], &riff.to_le_bytes(), &whole[8..40], &data.to_le_bytes(), &whole[44..]]
            .concat()
    };
    let long_sizes = [u64::from(length) + 28, u64::from(length) - 44, 0].map(u64::to_le_bytes);
    let rf64 = [
        b"RF64\xff\xff\xff\xffWAVEds64\x1c\0\0\0",
        long_sizes.as_flattened(),
        &[0; 4],
        &sized(0, u32::MAX)[12..],
        b"LIST\x04\0\0\0INFO",
    ];
    for bytes in [
        sized(u32::MAX, u32::MAX),
        sized(0x7fff_f024, 0x7fff_f000),
        sized(0x8000_0024, 0x8000_0000),
        sized(0, 0),
        sized(36, 0),
        sized(length - 16, length - 44),
        rf64.concat(),
    ] {
        assert!(Sound::decode(&bytes).unwrap() == expected, "{:?}", &bytes[..44]);
    }
    for cut in [&whole[..5000], &rf64.concat()[..5000]] {
        assert!(Sound::decode(cut).unwrap_err().0.contains("cut short"));
    }
}

#[test]
fn a_change_is_found_wherever_in_a_long_sound_it_is() {
    let noise = (0..RATE_HZ * 27).map(|at| crate::noise(at) * 0.1);
    let long = mono(noise.collect());
    // Either side of a block's edge, past what alignment reads, and at the very end.
    for at_s in [6.38, 12.8, 23.0, 26.96] {
        let mut changed = long.clone();
        changed.channels[0][(at_s * 48_000.0) as usize..][..1900].fill(0.0);
        let found = compare(&long, &changed, &Limits::default());
        assert!((found.first_difference_s.unwrap() - at_s).abs() < 0.02, "{at_s}: {found:?}");
    }
}

#[test]
fn resampling_adds_no_delay_and_keeps_the_length() {
    for rate_hz in [8_000, 44_100, 47_999, 384_000] {
        let tone = |rate_hz: u32| {
            (0..rate_hz)
                .map(|at| (TAU * (200.0 * at as f32 / rate_hz as f32).fract()).sin())
                .collect()
        };
        let (ours, exact): (_, Vec<f32>) =
            (resample(vec![tone(rate_hz)], rate_hz, RATE_HZ), tone(RATE_HZ));
        assert_eq!(ours[0].len(), exact.len());
        assert!((2000..46_000).all(|at| (ours[0][at] - exact[at]).abs() < 0.03), "{rate_hz}");
    }
}

#[test]
fn samples_so_large_that_no_limit_would_see_them_are_refused() {
    let mut bytes = Cursor::new(Vec::new());
    let bits_per_sample = 32;
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { bits_per_sample, sample_format, ..wav_spec(1) };
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for at in 0..5000 {
        writer.write_sample(crate::noise(at) * 1e30).unwrap();
    }
    writer.finalize().unwrap();
    assert!(Sound::decode(bytes.get_ref()).unwrap_err().0.contains("out of range"));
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
