//! Forms, worked by the keyboard as forms are everywhere.

use soccar::ui::widgets::Field;

use super::player::Player;

fn signing_in() -> Player {
    let mut player = Player::starting("screen = 'online'");
    player.wait(1.0);
    player
}

fn focus(player: &Player) -> String {
    player.game().controls().into_iter().find(|each| each.has_focus).unwrap().id
}

#[test]
fn tab_enter_and_down_all_lead_from_the_name_to_the_password() {
    // These letters are bound to moving about, and a space to accepting.
    let password = "was sad dawd";
    for key in ["tab", "enter", "down"] {
        let mut player = signing_in();
        player.write("Ada").keys(&[key]).write(password);
        assert_eq!(
            (player.value("NAME"), focus(&player)),
            ("Ada".into(), "password".into()),
            "{key}"
        );
        assert_eq!(player.value("PASSWORD"), "•".repeat(password.len()));
        player.keys(&["left-shift+tab"]).write("Bea");
        assert_eq!(player.value("NAME"), "Bea");
    }
}

#[test]
fn enter_in_the_password_signs_in_and_what_is_typed_next_replaces_it() {
    let mut player = signing_in();
    player.write("Ada").keys(&["tab"]).write("a wrong one").keys(&["enter"]).wait(1.0);
    assert!(player.says("backend"), "{}", player.tree());
    player.write("sw");
    assert_eq!((player.screen(), player.value("PASSWORD")), ("sign-in".into(), "••".into()));
}

#[test]
fn a_field_has_a_caret_a_selection_and_a_clipboard_but_gives_no_password_away() {
    let mut player = signing_in();
    player.write("Ada King").keys(&["left-ctrl+left"]).write("B. ");
    assert_eq!(player.value("NAME"), "Ada B. King");
    player.keys(&["home", "delete", "left-shift+right", "left-shift+right"]);
    assert_eq!(player.0.copy(0.0, true).as_deref(), Some("da"));
    player.wait(0.1).0.paste(0.0, "Zoë\n");
    assert_eq!(player.wait(0.1).value("NAME"), "Zoë B. King");

    player.keys(&["tab"]).0.paste(0.0, "open sesame");
    player.wait(0.1).write(&Field::SELECT_ALL.to_string());
    assert_eq!((player.0.copy(0.0, true), player.value("PASSWORD").chars().count()), (None, 11));
}

#[test]
fn enter_on_a_name_that_is_filled_in_goes_on_and_leaving_forgets_the_password() {
    let mut player = Player::starting("screen = 'online'\nname = 'Ada'");
    player.wait(1.0).keys(&["enter"]).write("open sesame");
    assert_eq!([player.value("NAME"), player.value("PASSWORD")], ["Ada".into(), "•".repeat(11)]);
    assert_eq!(player.press(&["BACK", "PLAY ONLINE"]).value("PASSWORD"), "");
}

#[test]
fn chat_has_the_letters_that_come_in_the_frame_that_opens_it() {
    let mut player = Player::starting("mode = 'soccar'");
    player.wait(5.0).write("tso wide").keys(&["enter"]);
    assert!(player.says("Player 1: so wide"), "{}", player.tree());
}
