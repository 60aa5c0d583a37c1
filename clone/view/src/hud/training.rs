//! What Free Play and the training packs add to the HUD.

use soccar_controls::{Action, PLAYER};
use soccar_setup::{TrainingGoal, TrainingPack};
use soccar_ui::{Node, rgba};

use super::context::HudContext;
use crate::style::*;

/// Where a shot of a training pack has got to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShotState {
    Ready,
    Live,
    /// Whether it was made.
    Judged(bool),
    Over,
}

/// A training pack that is being played, as it is drawn.
#[derive(Clone, Copy)]
pub struct TrainingStatus {
    pub pack: &'static TrainingPack,
    pub shot: usize,
    pub state: ShotState,
    pub left_s: f32,
    /// Shots made, then shots missed.
    pub score: [u32; 2],
}

/// From the middle of the top of the stage.
pub(super) fn status(training: TrainingStatus, context: &HudContext) -> Node {
    let pack = training.pack;
    let shade = rgba(0x040a16, 0.75);
    let place = format!("{}: {} / {}", pack.name, training.shot + 1, pack.shots.len());
    let mut parts = vec![
        ribbon(200.0, 13.0, shade).moved(0.0, 74.0),
        lettering(text(place, 17.0)).moved(0.0, 74.0),
    ];
    let call = match training.state {
        ShotState::Ready if training.shot == 0 => Some((pack.about.to_uppercase(), 0xffffff)),
        ShotState::Ready => Some(("READY".into(), 0xffffff)),
        ShotState::Judged(true) => {
            Some((if pack.aim == TrainingGoal::Save { "SAVED!" } else { "GOAL!" }.into(), 0x8cf08c))
        }
        ShotState::Judged(false) => Some(("MISSED".into(), 0xff8a70)),
        ShotState::Live | ShotState::Over => None,
    };
    if let Some((words, ink)) = call {
        let again = format!("{} TAKES THE SHOT AGAIN", context.button(Action::Reset));
        let again =
            if training.state == ShotState::Ready { "DRIVE TO START".into() } else { again };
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
pub(super) fn speedometer(context: &HudContext) -> Node {
    let speed = context
        .player
        .settings
        .preferences
        .speed(context.tableau.cars[PLAYER].body.velocity.length());
    Node::group(
        "speedometer",
        [ribbon(110.0, 17.0, rgba(0x040a16, 0.75)), lettering(text(speed, 24.0))],
    )
}
