use std::fs;

use crossterm::event::KeyCode;
use insta::assert_snapshot;
use pitwall_console::InitialView;

use crate::{DRIVE, Seat};

fn hash(seat: &Seat) -> String {
    let screen = seat.screen();
    screen[screen.find("v1:").unwrap()..][..19].to_owned()
}

#[test]
fn a_drive_is_saved_and_replays_to_the_same_hash() {
    let mut seat = Seat::new(&[("drive", DRIVE)]);
    seat.keys("4wb").pass(250).keys("a").pass(250).keys(" ").pass(100);
    seat.keys(":ho\tthr\tfor 20t\n:ball.velocity = [0, 0, 900], until = 'ball-bounce'\n");
    seat.keys(":until goal within 1t\n").shows("not recorded");
    seat.keys(":")
        .press(KeyCode::Up)
        .press(KeyCode::Up)
        .press(KeyCode::Up)
        .shows(":hold throttle for 20t")
        .keys("\n");
    assert_snapshot!("driving", seat.screen());
    let driven = hash(&seat);
    let file = seat.path("lap.toml");

    seat.keys("q").shows("not saved");
    assert!(!seat.app.is_done());
    seat.keys(":reset\n").shows("`reset!` drops it");
    assert_eq!(seat.app.save_unsaved_work().len(), 1);
    assert!(
        fs::read_to_string(seat.path("reports/unsaved-drive-1.toml"))
            .unwrap()
            .contains("ball-bounce")
    );
    seat.keys(&format!(":save {}\n:check drive\n", file.display())).shows("already there");
    seat.keys(":check mine/lap\n1/mine\nr").shows("it is v1:").shows("✓ state hash");
    seat.reopen(InitialView::of(&file).unwrap(), true).press(KeyCode::End);
    assert_eq!(hash(&seat), driven);
}

#[test]
fn inputs_are_edited_in_the_grid_and_saved_with_the_comments() {
    let mut seat = Seat::new(&[("drive", DRIVE)]);
    let before = hash(seat.keys("t").press(KeyCode::End));
    seat.click(36, 16).keys("vllle").shows("diverges at 41").press(KeyCode::End);
    assert_snapshot!("an_edit", seat.screen());
    assert_ne!(hash(&seat), before);

    seat.keys("s\n").shows("saved");
    let saved = fs::read_to_string(seat.path("checkers/drive.toml")).unwrap();
    assert_eq!(
        saved,
        format!("{DRIVE}\n[[override]]\nat = \"40t\"\nfor = \"7t\"\nset = {{ boost = 1 }}\n")
    );
    assert_eq!(hash(seat.keys("u")), before);
    seat.write("checkers/drive.toml", "# Somebody else's work.")
        .keys("s\n")
        .shows("holds something else");
}

#[test]
fn playing_follows_the_clock_at_the_chosen_speed() {
    let mut seat = Seat::new(&[("drive", DRIVE)]);
    seat.keys("t ").pass(250).shows("▶ tick 30 ").keys("[").pass(250).shows("tick 45 ");
    seat.keys(" ,").pass(250).shows("■ tick 44 ").keys("]] ").pass(900).shows("■ tick 120 ");
}
