use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar_sim::{CollisionArena, Mutators, World};

fn triangle() -> Vec<u8> {
    let corners = [0.0_f32, 0.0, 1.0, 9.0, 0.0, 1.0, 0.0, 9.0, 1.0].map(f32::to_bits);
    [1, 3, 0, 1, 2].into_iter().chain(corners).flat_map(u32::to_le_bytes).collect()
}

fn refusal(bytes: &[u8]) -> String {
    CollisionArena::from_cmf([("ramp.cmf", bytes)]).err().expect("refused").to_string()
}

#[test]
fn refusals_name_the_file_the_byte_and_the_cause() {
    let whole = triangle();
    assert!(CollisionArena::from_cmf([("ramp.cmf", whole.as_slice())]).is_ok());
    assert!(refusal(&whole[..30]).starts_with("ramp.cmf: byte 30: the file is cut short"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n....").contains("not a collision mesh"));

    let mut bad_index = whole.clone();
    bad_index[12] = 3;
    assert_eq!(refusal(&bad_index), "ramp.cmf: byte 12: vertex 3 is named, of 3");
    let mut not_a_number = whole;
    not_a_number[20..24].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(refusal(&not_a_number).contains("byte 20: a coordinate is NaN"));
}

#[test]
fn a_repeated_triangle_is_harmless() {
    let whole = triangle();
    let twice = [&2_u32.to_le_bytes(), &whole[4..20], &whole[8..]].concat();
    assert!(CollisionArena::from_cmf([("twice.cmf", twice.as_slice())]).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    #[test]
    fn a_damaged_mesh_is_refused_or_simulated(at in 0_usize..56, byte: u8) {
        let mut bytes = triangle();
        bytes[at] = byte;
        match CollisionArena::from_cmf([("damaged.cmf", bytes.as_slice())]) {
            Ok(arena) => {
                let mut world = World::new(&arena, soccar_sim::Mode::Soccar, Mutators::default(), 0);
                world.place_ball(world.ball());
                world.step();
                prop_assert!(world.ball().position.is_finite());
            }
            Err(error) => prop_assert!(error.to_string().starts_with("damaged.cmf: byte ")),
        }
    }
}
