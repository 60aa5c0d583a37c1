//! Whatever is done to a good file, each parser answers and does not panic.

use proptest::prelude::*;
use proptest::sample::Index;
use soccar_import::{Result, exercise};

use super::writer::{LZO, ZLIB};
use super::{levels, movies, packages, shaders, sounds};

type Parser = fn(&[u8]) -> Result<()>;

fn samples() -> &'static [(Parser, Vec<u8>)] {
    static SAMPLES: std::sync::LazyLock<Vec<(Parser, Vec<u8>)>> = std::sync::LazyLock::new(|| {
        vec![
            (exercise::package, levels::town().finish(0)),
            (exercise::package, levels::town().finish(LZO)),
            (exercise::package, packages::materials().finish(0)),
            (exercise::package, packages::materials().finish(ZLIB)),
            (exercise::shader, shaders::plain_pair()[1].clone()),
            (exercise::movie, movies::library()),
            (exercise::wwise, sounds::bank()),
            (exercise::wwise, sounds::wav(9)),
        ]
    });
    &SAMPLES
}

#[test]
fn each_sample_is_good_and_its_first_half_is_not() {
    for (parse, bytes) in samples() {
        assert_eq!((parse(bytes), parse(&bytes[..bytes.len() / 2]).is_err()), (Ok(()), true));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: proptest::test_runner::RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_file_is_read_or_refused_with_a_cause(
        sample: Index,
        changes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u32>(), 0..40_u32, Just(u32::MAX), Just(i32::MAX as u32)], 1..=4_usize), 1..4),
    ) {
        let (parse, mut bytes) = sample.get(samples()).clone();
        for (at, value, length) in changes {
            let at = at.index(bytes.len() - 4);
            bytes[at..at + length].copy_from_slice(&value.to_le_bytes()[..length]);
        }
        prop_assert_ne!(parse(&bytes), Err(String::new()));
    }
}
