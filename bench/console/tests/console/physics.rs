use crossterm::event::KeyCode;
use insta::assert_snapshot;
use pitwall_console::InitialView;
use ratatui::style::Color;
use soccar_io::files;

use crate::Seat;

const CARS: &str = include_str!("../../../../references/game/windows/cars.json");
const FLIGHTS: &str = include_str!("../../../../references/game/ball-flights.json");
const CHECKER: &str = "[physics]\nfigures = 'windows/cars'\nlimit = [{ group = 'replay/jump', windows = 1, p90 = 5 }]";

/// The screen without its picture, which follows the adapter's pixels.
fn words(seat: &Seat) -> String {
    seat.screen().replace('▀', " ")
}

fn ghost_cells(seat: &Seat) -> usize {
    let is_ghost = |colour| matches!(colour, Color::Rgb(red, green, blue) if red > 150 && green > 130 && blue < green - 60);
    seat.terminal.backend().buffer().content.iter().filter(|cell| is_ghost(cell.fg)).count()
}

#[test]
fn a_checks_worst_window_is_seen_and_saved_as_a_checker() {
    let mut seat = Seat::new(&[("cars", CHECKER)]);
    files::write(&seat.path("references/game/windows/cars.json"), CARS).unwrap();
    assert_snapshot!("physics_groups", seat.keys("tjjjjjj").screen());
    seat.resize(120, 36).keys("\n").shows("replay/bump: worst 1 of 14").shows("the game's packet");
    assert_snapshot!("physics_window", words(&seat));
    assert!(ghost_cells(&seat) > 20);
    seat.press(KeyCode::Home).keys("..").shows("tick 2 of").keys("m").shows("velocity error");
    seat.keys("n")
        .shows("worst 2 of")
        .keys("Ns")
        .shows("saved the checker physics/windows/replay-bump-cars-");
    seat.keys("s").shows("saved already");
    seat.press(KeyCode::Esc).press(KeyCode::Esc).keys("R").shows("1 passed").shows("1 known gap");
}

#[test]
fn every_group_of_the_files_that_are_named_opens_and_saves() {
    let mut seat = Seat::new(&[]);
    let paths = ["cars.json", "flights.json"].map(|name| seat.path(name)).into();
    seat.write("cars.json", CARS)
        .write("flights.json", FLIGHTS)
        .reopen(InitialView::Physics(paths), true);
    for _ in 0..12 {
        seat.keys("\n")
            .shows("worst 1 of")
            .keys("s")
            .shows("saved the checker")
            .press(KeyCode::Esc)
            .keys("j");
    }
    seat.keys("1R").shows("0 failed");
}
