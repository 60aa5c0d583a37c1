//! What Free Play and the training packs add to the HUD.

use soccar_ui::{Node, rgba};

use super::Sight;
use super::style::*;
use crate::Action;
use crate::game::PLAYER;
use crate::training::{Aim, Drill, Turn};

/// From the middle of the top of the stage.
pub(super) fn drill(drill: &Drill, sight: &Sight) -> Node {
    let (pack, shade) = (drill.pack, rgba(0x040a16, 0.75));
    let place = format!("{}: {} / {}", pack.name, drill.shot + 1, pack.shots.len());
    let mut parts = vec![
        ribbon(200.0, 13.0, shade).moved(0.0, 74.0),
        lettering(text(place, 17.0)).moved(0.0, 74.0),
    ];
    let call = match drill.turn {
        Turn::Ready if drill.shot == 0 => Some((pack.about.to_uppercase(), 0xffffff)),
        Turn::Ready => Some(("READY".into(), 0xffffff)),
        Turn::Judged(true) => {
            Some((if pack.aim == Aim::Save { "SAVED!" } else { "GOAL!" }.into(), 0x8cf08c))
        }
        Turn::Judged(false) => Some(("MISSED".into(), 0xff8a70)),
        Turn::Live | Turn::Over => None,
    };
    if let Some((words, ink)) = call {
        let again = format!("{} TAKES THE SHOT AGAIN", sight.button(Action::Reset));
        let lines = [
            lettering(text(words, 36.0).within(700.0).coloured(rgba(ink, 1.0))).moved(0.0, -9.0),
            lettering(text(again, 13.0)).moved(0.0, 22.0),
        ];
        parts.push(
            Node::group("", [ribbon(520.0, 36.0, shade)].into_iter().chain(lines))
                .moved(0.0, 190.0),
        );
    }
    Node::group("drill", parts)
}

/// About its middle.
pub(super) fn speedometer(sight: &Sight) -> Node {
    let speed =
        sight.setup.preferences.speed(sight.play.world().car(PLAYER).body.velocity.length());
    Node::group(
        "speedometer",
        [ribbon(110.0, 17.0, rgba(0x040a16, 0.75)), lettering(text(speed, 24.0))],
    )
}
