mod likeness;
mod picture_files;
mod pictures;
mod sounds;
mod traces;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        cases: 128,
        failure_persistence: None,
        ..Config::default()
    }
}

/// Repeatable noise from -1 to 1.
fn noise(index: u32) -> f32 {
    let mixed = (index ^ index >> 15).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ mixed >> 12).wrapping_mul(0x297a_2d39);
    (mixed ^ mixed >> 15) as f32 / 2_147_483_648.0 - 1.0
}
