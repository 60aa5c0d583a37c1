//! Real replays are read by the checkers under `checkers/replay/`, which can say when one is absent.

mod tape;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar_replay::Replay;

fn section(content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32).to_le_bytes()[..], &[0; 4], content].concat()
}

fn text(value: &str) -> Vec<u8> {
    [&(value.len() as u32 + 1).to_le_bytes()[..], value.as_bytes(), &[0]].concat()
}

/// A whole file with a map and no frames.
fn smallest() -> Vec<u8> {
    let version = [868_u32, 32, 10].map(u32::to_le_bytes).concat();
    let map = text("Stadium_P");
    let property =
        [text("MapName"), text("NameProperty"), (map.len() as u64).to_le_bytes().to_vec(), map];
    let header =
        [version, text("TAGame.Replay_Soccar_TA"), property.concat(), text("None")].concat();
    [section(&header), section(&[0; 44])].concat()
}

#[test]
fn a_file_with_no_frames_opens() {
    let replay = Replay::parse(&smallest()).unwrap();
    assert_eq!((replay.map.as_deref(), replay.frames.len()), (Some("Stadium_P"), 0));
}

#[test]
fn a_truncated_file_is_told_from_a_wrong_one() {
    let whole = smallest();
    let refusal = |bytes: &[u8]| Replay::parse(bytes).unwrap_err().to_string();
    assert!(refusal(&whole[..60]).starts_with("byte 60: the file is cut short: its header"));
    assert!(refusal(&whole[..whole.len() - 1]).contains("its body"));
    assert!(refusal(b"time,ball_loc_x\n").contains("not a replay"));
    assert!(refusal(b"").contains("not a replay"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn damage_is_refused_in_one_line_or_harmless(at in 0..smallest().len(), byte: u8) {
        let mut bytes = smallest();
        bytes[at] = byte;
        match Replay::parse(&bytes) {
            Ok(replay) => prop_assert!(replay.frames.is_empty()),
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}
