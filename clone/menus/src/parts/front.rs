//! What the title screen and the main menu share.

use glam::Affine2;
use soccar_ui::widgets::skin::{BRIGHT, flat, glowing};

use crate::prelude::*;

/// About its middle.
pub fn logo(size: f32) -> Node {
    let name = Node::text("", text("SOCCAR", size).tracked(size * 0.06))
        .transformed(Affine2::from_cols_array(&[1.0, 0.0, -0.2, 1.0, 0.0, 0.0]));
    let stripe = |x: f32, rgb| {
        flat(Rect::new(x * size, size * 0.52, size * 1.95, size * 0.06), 0.0, rgba(rgb, 1.0))
    };
    Node::group(
        "logo",
        [
            glowing(name, size / 10.0, rgba(BRIGHT, 0.7)),
            stripe(-2.08, 0x2a8cff),
            stripe(-0.07, 0xff8a2a),
        ],
    )
}

pub fn enters() -> Handler {
    handler(|cx| match cx.player.car.name {
        None => cx.menus.open(Screen::NewPlayer),
        Some(_) => cx.menus.replace_all(Some(Screen::MainMenu)),
    })
}
