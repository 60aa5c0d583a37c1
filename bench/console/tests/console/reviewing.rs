use std::fs;

use crossterm::event::KeyCode;
use insta::assert_snapshot;
use pitwall_console::InitialView;

use crate::{DIAL, DRIVE, Seat};

/// A seat whose checks have run and been accepted.
fn approved(checkers: &[(&str, &str)]) -> Seat {
    let mut seat = Seat::new(checkers);
    seat.keys("R2");
    checkers.iter().fold(&mut seat, |seat, _| seat.keys("na")).keys("1");
    seat
}

#[test]
fn a_broken_frame_is_seen_traced_accepted_and_undone() {
    let mut seat = approved(&[("hud/dial", DIAL), ("physics/drive", DRIVE)]);
    let baseline = seat.path("references/baselines/hud/dial/dial.png");
    let old = fs::read(&baseline).unwrap();
    seat.write("checkers/hud/dial.toml", &DIAL.replace("40", "90"))
        .keys("R")
        .shows("1 passed, 1 failed")
        .keys("n");
    assert_snapshot!("the_failure_in_the_list", seat.screen());
    assert_snapshot!("side_by_side", seat.keys("\n").shows("what changed: hud/boost").screen());
    seat.keys("zmm").shows("reference | actual").shows("zoom 4x");

    seat.keys("a").shows("accepted hud/dial/dial.png");
    assert!(
        fs::read(&baseline).unwrap()
            == fs::read(seat.path("reports/run-0002/actual/hud/dial/dial.png")).unwrap()
    );
    let accepted = fs::read(&baseline).unwrap();
    fs::write(&baseline, "somebody else's").unwrap();
    seat.keys("u");
    assert_eq!(fs::read_to_string(&baseline).unwrap(), "somebody else's");
    fs::write(&baseline, accepted).unwrap();
    seat.keys("u").shows("undone");
    assert!(fs::read(&baseline).unwrap() == old);
    seat.keys("t").shows("tick 10 of 10").keys("1f").shows("0 passed, 1 failed");
}

#[test]
fn broken_values_are_plotted_and_lead_to_their_first_tick() {
    let mut seat = approved(&[("drive", DRIVE)]);
    seat.write(
        "checkers/drive.toml",
        &format!("{DRIVE}[[override]]\nat = '0.5s'\nfor = '0.25s'\nset = {{ boost = 1 }}"),
    )
    .keys("r");
    assert_snapshot!("the_plot", seat.keys("\n").screen());
    assert_snapshot!("the_first_tick", seat.keys("t").shows("tick 61 of 120").screen());
    seat.press(KeyCode::Home).shows("tick 0 of").keys("d").shows("tick 61 of");
}

#[test]
fn a_changed_sound_is_shown_beside_its_reference() {
    let sound = "[[step]]\nhold = ['throttle']\nfor = '0.5s'\nsound = 'engine'";
    let mut seat = approved(&[("engine", sound)]);
    assert_snapshot!(
        "two_sounds",
        seat.write("checkers/engine.toml", &sound.replace("throttle", "boost"))
            .keys("r\n")
            .screen()
    );
}

#[test]
fn a_sound_is_shown_beside_the_figures_of_the_games_where_its_capture_is_absent() {
    let jump = "[start]\nsolo = 'jump'\n[[step]]\ntap = 'jump'\nfor = '2s'\nsound = 'jump'\nbaseline = false\nexpect = [{ like = 'ball-hit' }]";
    let mut seat = Seat::new(&[("jump", jump)]);
    std::fs::create_dir_all(seat.path("references/game")).unwrap();
    for name in ["references/sounds.toml", "references/sources.toml", "references/game/sounds.json"]
    {
        let text = std::fs::read_to_string(format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
        // Under other names, the captures are absent even on a machine that has fetched them.
        seat.write(name, &text.replace("sound/impacts/", "absent/"));
    }
    seat.keys("r\n")
        .shows("like the game's ball-hit")
        .shows("length: longer")
        .shows("the game's figures")
        .shows("o the game's  p ours");
}

#[test]
fn a_run_from_elsewhere_is_opened_and_accepted_from() {
    let mut ci = Seat::new(&[("dial", DIAL)]);
    ci.keys("R");
    let mut seat = Seat::new(&[("dial", DIAL)]);
    seat.reopen(InitialView::of(&ci.path("reports/run-0001")).unwrap(), true)
        .keys("\na")
        .shows("accepted");
    seat.keys("1r").shows("1 passed, 0 failed");
}

#[test]
fn watch_mode_reruns_only_what_a_change_touches_and_survives_a_typo() {
    let mut seat = approved(&[("dial", DIAL), ("drive", DRIVE)]);
    seat.keys("w").pass(500).shows("watch");
    seat.write("checkers/drive.toml", &DRIVE.replace("throttle", "boost"));
    seat.write("checkers/dial.toml", &DIAL.replace("boost = 40", "bost = 40"))
        .pass(500)
        .shows("5 | bost = 40");
    seat.write("checkers/dial.toml", &DIAL.replace("40", "100"))
        .pass(500)
        .shows("0 passed, 2 failed");
    seat.write("checkers/dial.toml", DIAL).pass(500).shows("1 passed, 0 failed");
    seat.reopen(InitialView::Suite, true).shows("✓1 ✗1");
}
