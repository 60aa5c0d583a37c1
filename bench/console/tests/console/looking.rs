use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use insta::assert_snapshot;
use pitwall_console::InitialView;
use ratatui::style::Color;

use crate::{DIAL, DRIVE, Seat};

#[test]
fn the_tree_folds_and_filters() {
    let mut seat =
        Seat::new(&[("hud/dial", DIAL), ("physics/a", DRIVE), ("physics/deep/b", DRIVE)]);
    assert_snapshot!("the_tree", seat.screen());
    seat.click(5, 4).click(5, 4).shows("physics/ +2").keys("/DEEP\nr").shows("0 passed, 1 failed");
    assert!(!seat.screen().contains("dial"));
    seat.press(KeyCode::Esc).shows("dial");
}

#[test]
fn help_coverage_and_facts() {
    let mut seat = Seat::new(&[("dial", DIAL)]);
    assert_snapshot!("help", seat.keys("3?").screen());
    seat.keys("x5")
        .keys(&"j".repeat(30))
        .shows("✗ menu   hud              none")
        .keys("1r\na5")
        .shows("✓ menu   hud              baseline       dial");
    seat.click(56, 0).shows("confirmed").press(KeyCode::Left).shows("stand-in");
    assert!(!seat.screen().contains("confirmed"));
}

#[test]
fn without_colour_no_cell_has_any_and_pictures_are_shaded() {
    let mut seat = Seat::new(&[("dial", DIAL)]);
    seat.reopen(InitialView::Suite, false).keys("r").shows("▒▒▒▒");
    for screen in ["1", "2", "3", "4", "5", "6"] {
        let cells = &seat.keys(screen).terminal.backend().buffer().content;
        assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    }
}

#[test]
fn a_checkers_words_cannot_drive_the_terminal() {
    Seat::new(&[("dial", &DIAL.replace("'The boost dial'", "\"\\u001b[2J\""))]).shows("\\u{1b}[2J");
}

#[test]
fn any_keys_clicks_and_sizes_leave_it_running_until_ctrl_c() {
    // Nothing here saves, quits or plays sound.
    let letters = "123456rRfntjkhlgGmzaudevxNc,.[]+-?".chars().map(KeyCode::Char);
    let keys: Vec<_> = letters
        .chain([
            KeyCode::Enter,
            KeyCode::Esc,
            KeyCode::Left,
            KeyCode::Right,
            KeyCode::Up,
            KeyCode::Down,
            KeyCode::End,
        ])
        .collect();
    let mut seat = Seat::new(&[("hud/dial", DIAL), ("still", "[[step]]\nframe = 'start'")]);
    seat.keys("R\n\nja").write("checkers/hud/dial.toml", &DIAL.replace("40", "90"));
    let mut state = 1_u32;
    let mut draw = |below: u16| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as u16 % below
    };
    for _ in 0..1500 {
        match draw(12) {
            0 => seat.terminal.backend_mut().resize(50 + draw(100), 15 + draw(30)),
            1 => {
                let kind = [
                    MouseEventKind::Down(MouseButton::Right),
                    MouseEventKind::Moved,
                    MouseEventKind::ScrollUp,
                ][usize::from(draw(3))];
                seat.app.handle(Event::Mouse(MouseEvent {
                    kind,
                    column: draw(150),
                    row: draw(45),
                    modifiers: KeyModifiers::NONE,
                }));
            }
            _ => seat.app.handle(Event::Key(keys[usize::from(draw(keys.len() as u16))].into())),
        }
        seat.pass(10);
    }
    assert!(!seat.app.is_done());
    seat.app.handle(Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)));
    assert!(seat.app.is_done());
}

#[test]
fn a_backends_calls_and_pushes_are_listed_and_can_be_read_whole() {
    let online = "size = [160, 90]\nbackdrop = 'plain'\nstart.screen = 'online'\nnetwork.backend.signed_in = true\n\
        [[step]]\nfor = '0.2s'\n[[step]]\nclick = ['Casual 1v1', 'FIND MATCH']\nfor = '0.2s'\n";
    let mut seat = Seat::new(&[("online", online)]);
    seat.reopen(InitialView::Suite, false)
        .keys("t")
        .shows("host not in a match")
        .press(KeyCode::End);
    seat.shows("→ Matchmaking/StartMatchmaking").shows("← Matchmaking/SearchChanged");
    seat.keys("Nv").shows("EstimatedQueueTime");
}

#[test]
fn the_network_view_has_two_clients_beside_the_host() {
    let online = "size = [160, 90]\nbackdrop = 'plain'\nstart.online = { create = true, team = 'blue' }\n\
        [network]\nlink = { round_trip_ms = 100, jitter_ms = 20, loss = 5 }\nclient = [{ team = 'orange' }, { team = 'blue' }]\n\
        [[step]]\nhold = 'throttle'\nfor = '5s'\n[[step]]\nblackout = '1s'\nfor = '3s'\n";
    let mut seat = Seat::new(&[("online", online)]);
    seat.reopen(InitialView::Suite, false)
        .keys("t")
        .shows("host not in a match")
        .press(KeyCode::End);
    assert_snapshot!("network", seat.screen());
    seat.keys("c")
        .shows("3 Player 3 at")
        .click(28, 15)
        .shows("tick 0 of")
        .keys("w")
        .shows("throttle");
}

#[test]
fn assets_are_browsed_and_previewed() {
    use pitwall_compare::picture::{Picture, encode};
    let mut seat = Seat::new(&[("dial", DIAL)]);
    std::fs::write(
        seat.path("skin.png"),
        encode(&Picture::from_pixel(8, 4, [255; 4].into()), None, false),
    )
    .unwrap();
    seat.write("notes.upk", "words");
    let initial_view = InitialView::of(&seat.path("skin.png")).unwrap();
    seat.reopen(initial_view, true).shows("texture  skin.png").shows("8 x 4").shows("▀▀▀▀");
    seat.press(KeyCode::Backspace).shows("checkers/").keys("/NOTE\n\n").shows("its format is");
}
