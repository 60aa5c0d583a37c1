//! The training packs can be failed, and can be passed.

use pitwall_session::interface;
use soccar::{Action, Game, Input};
use soccar_host::Settings;
use soccar_storage::cache;

/// The shots that are made.
fn score(pack: &str, more: &str) -> usize {
    let start = Settings::parse(&format!("[start]\ntraining = '{pack}'\n{more}")).unwrap().start;
    let mut game = Game::new(&cache::assets(), start.setup()).unwrap();
    // Turning the wheels starts each shot.
    game.input(Input::Action { car: 0, action: Action::Left, value: 1.0 });
    for _ in 0..120 * 160 {
        game.tick();
    }
    assert_eq!(game.screen().as_deref(), Some("training-results"));
    interface::tree(&game, [640, 360]).matches("MADE").count()
}

#[test]
fn a_car_that_stands_still_makes_no_shot_and_a_bot_makes_some() {
    for pack in ["striker", "goalie", "aerial"] {
        let idle = score(pack, "");
        let bot = score(pack, "bot = 'all-star'");
        assert!(idle == 0 && bot >= 2, "{pack}: {idle} and {bot}");
    }
}
