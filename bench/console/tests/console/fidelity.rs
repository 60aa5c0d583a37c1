use crossterm::event::KeyCode;
use insta::assert_snapshot;
use pitwall_console::InitialView;
use soccar_io::files;

use crate::Seat;

const CURVES: &str = r#"{ "format": 1, "about": "", "command": "", "curves": {
    "rest": { "source": "a.csv", "value": "car.velocity.y", "points": [[6, 1.0]] },
    "rush": { "source": "b.csv", "value": "car.velocity.y", "points": [[6, 30.0]] } } }"#;

fn curve(name: &str, within: u32, is_fitted: bool) -> String {
    format!(
        "fitted = {is_fitted}\n[[step]]\nfor = '6t'\nexpect = [{{ curve = '{name}', within = {within} }}]\n"
    )
}

#[test]
fn the_first_screen_ranks_the_subjects_and_remembers_them() {
    let checkers =
        [("physics/near", &*curve("rest", 4, true)), ("physics/far", &curve("rush", 10, false))];
    let mut seat = Seat::on_the_first_screen(&checkers);
    files::write(&seat.path("references/game/driving-curves.json"), CURVES).unwrap();
    seat.shows("2 checks not measured").keys("m").shows("1 passed, 1 failed");
    seat.write("checkers/physics/far.toml", &curve("rush", 15, false)).keys("g").keys("M");
    seat.shows("✗ physics/far               1.9x 28.2/15 uu/s").shows("█▆↓");

    seat.app = crate::open(&seat.folder, InitialView::Suite, true);
    assert_snapshot!("fidelity", seat.settle().outline());
    seat.keys("\n").shows("physics/far: finding 1 of 1, evidence game, held out");
    seat.press(KeyCode::Esc).keys("e").shows("It needs a screenshot of the real venue");
    assert!(!seat.screen().contains("physics/far"));
}
