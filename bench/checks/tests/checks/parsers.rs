use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, Ticks};
use pitwall_session::player::Player;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar_io::Error;
use soccar_storage::content::ContentPaths;

use crate::document;

const SESSION: &str = r#"about = "é {n}"
for_each = { n = [1, 2], end = [{ name = "far", y = 900 }] }
start = { others = [{ team = "orange" }], camera = { fov = 100 }, bindings = { jump = ["space"] } }
[[step]]
driver = "{n}"
car = { position = [0, "{end.y}", 17], velocity = [100, 0, 0] }
camera = { position = [9, 9, 9], look_at = [0, 0, 0] }
hold = { throttle = 0.5 }
sticks = { left-x = -1 }
for = "9t"
expect = [{ value = "car2.position.z", is = 17, within = 1 }]
"#;

#[test]
fn for_each_makes_every_combination_with_typed_values() {
    let scripts = Script::parse(document(SESSION)).unwrap();
    let seen: Vec<_> = scripts
        .iter()
        .map(|script| {
            (&*script.variant, &*script.session.about, script.session.steps[0].get_ref().driver())
        })
        .collect();
    assert_eq!(seen, [("1/far", "é 1", 0), ("2/far", "é 2", 1)]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_edited_session_is_refused_at_a_line_or_plays(at in 0..SESSION.len(), cut in 0..4_usize, typed in "[0-9a-z\"{}\\[\\]=,.\n é-]{0,3}") {
let from = SESSION.floor_char_boundary(at);
let to = SESSION.floor_char_boundary(at + cut);
        let play = |scripts: Vec<Script>| {
            let mut player = Player::new(&Environment::open(&ContentPaths::default())?, &scripts[0])?;
            for step in scripts[0].session.steps().filter(|step| step.longest() < Ticks::SECOND) {
                player.set_up(step);
                player.run(step, &mut |_| {});
            }
            Ok::<_, Error>(player.game.play().world().car(0).body.position)
        };
        match Script::parse(document(&format!("{}{typed}{}", &SESSION[..from], &SESSION[to..]))).and_then(play) {
            Ok(position) => prop_assert!(position.is_finite()),
            Err(error) => prop_assert!(error.to_string().starts_with("session.toml:"), "{}", error),
        }
    }

    #[test]
    fn a_time_reads_back_as_it_is_shown(ticks in 1..=Ticks::MAX.0) {
        prop_assert_eq!(Ticks(ticks).to_string().parse(), Ok(Ticks(ticks)));
        prop_assert_eq!(format!("{} MS", ticks as f64 / 0.12).parse(), Ok(Ticks(ticks)));
    }
}
