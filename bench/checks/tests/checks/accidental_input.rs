//! What one key, one click or one dropped file must not cost, and what F8 saves afterwards.

use pitwall_session::interface;
use soccar::Viewing;
use soccar_host::Request;

use super::player::Player;
use super::playing::replayed;

fn in_a_match() -> Player {
    let mut player = Player::starting("mode = 'soccar'");
    player.wait(6.0);
    player
}

#[test]
fn restarting_a_match_is_asked_about() {
    let mut player = in_a_match();
    player.keys(&["escape"]).press(&["RESTART MATCH"]).keys(&["enter"]);
    assert_eq!((player.screen(), player.game().began()), ("pause".into(), 0));
    player.press(&["RESTART MATCH", "YES"]);
    assert!(player.game().began() > 0);
}

#[test]
fn a_replay_that_is_dropped_on_a_match_is_asked_about() {
    let mut player = in_a_match();
    let steps = player.game().play().steps();
    assert!(!player.0.open_replay(Viewing::of(soccar::Viewing::SAMPLE), None).unwrap());
    player.wait(1.0).press(&["NO"]).wait(1.0);
    assert!(player.game().viewing().is_none() && player.game().play().steps() > steps);
    replayed(&player.saved().unwrap());
    player.0.open_replay(Viewing::of(soccar::Viewing::SAMPLE), None).unwrap();
    assert_eq!(player.wait(1.0).press(&["YES"]).screen(), "viewer");
}

#[test]
fn free_play_training_and_a_replay_leave_the_exhibitions_choices() {
    let mut player = Player::starting("screen = 'main-menu'");
    let choices = |player: &mut Player| {
        player.press(&["PLAY", "EXHIBITION"]);
        ["MODE", "TEAMS", "LENGTH", "BOTS"].map(|name| player.value(name))
    };
    let usual = choices(&mut player);
    player.press(&[
        "MODE",
        "SNOW DAY",
        "TEAMS",
        "3V3",
        "LENGTH",
        "UNLIMITED",
        "BOTS",
        "BEGINNER",
        "BACK",
        "BACK",
    ]);
    let chosen = choices(&mut player);
    assert!(usual.iter().zip(&chosen).all(|(usual, chosen)| usual != chosen));
    for way in [&["FREE PLAY"][..], &["TRAINING", "striker"]] {
        player.press(&["BACK"]).press(way).until(|game| !game.is_in_menu());
        player.wait(1.0).keys(&["escape"]).press(&["EXIT TO MAIN MENU"]);
        assert_eq!(choices(&mut player), chosen, "{way:?}");
    }
    player.0.open_replay(Viewing::of(soccar::Viewing::SAMPLE), None).unwrap();
    player.wait(1.0).press(&["MENU", "EXIT TO MAIN MENU"]);
    assert_eq!(choices(&mut player), chosen);
}

#[test]
fn after_a_look_at_a_form_with_a_password_f8_saves_again_and_without_it() {
    for (way, back) in
        [(&["PLAY ONLINE"][..], &["BACK"][..]), (&["PLAY", "PRIVATE MATCH"], &["BACK", "BACK"])]
    {
        let mut player = Player::starting("screen = 'main-menu'");
        player.press(way).press(&["PASSWORD"]).write("zzz-qqq").keys(&["escape"]);
        assert_eq!(player.saved(), None);
        player.press(back).wait(1.0).keys(&["down"]);
        let saved = player.saved().unwrap();
        assert_eq!(replayed(&saved).screen().unwrap(), "main-menu");
        let ended = player.0.requests.iter().map(|request| format!("{request:?}"));
        assert!(ended.chain([saved]).all(|text| !text.contains("zzz") && !text.contains("\"z\"")));
    }
}

#[test]
fn a_link_from_the_fly_camera_opens_the_same_view() {
    let watching = |viewing| {
        let mut player = Player::starting("screen = 'main-menu'");
        player.0.open_replay(viewing, None).unwrap();
        player.wait(1.0);
        player
    };
    let mut viewing = Viewing::of(soccar::Viewing::SAMPLE);
    viewing.at = 12.0;
    viewing.playing = false;
    viewing.camera = Some(soccar::ReplayCamera::Fly);
    let mut player = watching(viewing);
    let first = player.game().view();
    player.keys(&["w", "w", "d", "up"]).wait(1.0);
    let view = player.press(&["MENU", "COPY A LINK"]).game().view();
    let Some(Request::Link(viewing)) = player.0.requests.pop() else { panic!() };
    let opened = watching(viewing).game().view();
    assert!(view.eye.distance(first.eye) > 50.0);
    assert!(opened.eye.distance(view.eye) < 0.1 && opened.axes.abs_diff_eq(view.axes, 0.001));
}

#[test]
fn taking_over_keeps_the_replays_arena() {
    let mut player = Player::starting("screen = 'main-menu'\narena = 'coral-dome'");
    let mut viewing = Viewing::of(soccar::Viewing::SAMPLE);
    viewing.at = 20.0;
    player.0.open_replay(viewing, None).unwrap();
    let level = |player: &Player| {
        let level = player.game().scene(1.0).level;
        (level.placements.len(), level.sky.zenith)
    };
    let watched = level(player.wait(1.0));
    player.press(&["MENU", "TAKE OVER", "car-2"]).wait(1.0);
    assert!(player.game().viewing().is_none() && player.game().config().arena != "coral-dome");
    assert_eq!(level(&player), watched);
}

#[test]
fn however_many_quick_clicks_follow_none_lands_on_the_new_screen() {
    let mut player = Player::starting("screen = 'main-menu'");
    let aim = interface::find(player.wait(1.0).game(), "PLAY").unwrap().1.aim;
    player.0.change(0.0, soccar_host::Change::Point(aim.to_array().map(|at| at as i16)));
    assert_eq!(player.keys(&["mouse-left"; 7]).screen(), "play");
    assert_eq!(player.wait(0.6).keys(&["mouse-left"]).screen(), "loading");
}
