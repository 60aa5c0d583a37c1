//! What the screens over a match share.

use soccar_controls::PLAYER;
use soccar_setup::MatchConfig;
use soccar_sim::{Tableau, Vote};
use soccar_ui::widgets::skin::flat;

use super::replays::watches;
use crate::facts::RESULTS_TABLE_X;
use crate::prelude::*;

pub const BUTTON: Rect = Rect::new(44.0, 270.0, 300.0, 36.0);

pub fn headline(words: &str) -> Node {
    title(heading(words, 59.0).aligned(Align::Left).within(340.0)).moved(46.0, 220.0)
}

/// The scoreboard in its place, and the height of its first heading. `None` unless a match is being played.
pub fn placed_scoreboard(context: Context) -> Option<(Node, f32)> {
    let table = context.scoreboard(false)?;
    let top = 360.0 - table.size().y / 2.0;
    Some((table.node().moved(RESULTS_TABLE_X, top), top + 31.0))
}

pub fn restarts() -> Handler {
    handler(|cx| cx.start(None, cx.config.clone()))
}

pub fn again(label: &str) -> Control {
    button(label, restarts())
}

pub fn back_to_replay(config: &MatchConfig) -> Option<Control> {
    config.replay.clone().map(|viewing| button("BACK TO THE REPLAY", watches(viewing)))
}

pub fn forfeit_button(play: &Tableau) -> Control {
    let votes = confirms(Question::Forfeit);
    let opens_s = play.rules.unwrap_or_default().forfeit_after_s();
    let control = match opens_s.saturating_sub(play.clock.played_s()) {
        left_s @ 1.. if play.winner.is_none() => button(format!("FORFEIT IN {left_s} S"), votes),
        _ => button("VOTE TO FORFEIT", votes),
    };
    control
        .with_id("forfeit")
        .enabled(play.is_open(Vote::Forfeit) && !play.has_voted(PLAYER, Vote::Forfeit))
}

pub fn settings_button() -> Control {
    button("SETTINGS", opens(Screen::Settings(0)))
}

pub fn notice_of_item(context: Context, x: f32, y: f32) -> Option<Node> {
    context.player.profile.first_unseen().map(|_| {
        let note = words("A new item waits in the main menu.", 16.0, GOLD, 340.0).moved(8.0, 0.0);
        Node::group("", [flat(Rect::new(0.0, -13.0, 276.0, 26.0), 3.0, rgba(0x02060c, 0.85)), note])
            .moved(x, y)
    })
}
