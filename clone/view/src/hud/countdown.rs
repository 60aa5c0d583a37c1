//! The kickoff's 3, 2, 1, GO!

use glam::{Affine2, Vec2};
use soccar_sim::{Phase, TICK_S};
use soccar_ui::{Fill, Node, Outline, rgba};

use super::{figures, written};
use crate::facts::{COUNTDOWN_FIGURE, COUNTDOWN_NUMBER_SCALE, GO_S};

/// `since_go_s` is the time since a countdown ended.
pub(super) fn countdown(phase: Phase, since_go_s: f32) -> Option<Node> {
    let (text, age_s, length_s) = match phase {
        Phase::Countdown { ticks_left } => {
            let left_s = ticks_left as f32 * TICK_S;
            if left_s > 3.0 {
                return None;
            }
            (left_s.ceil().to_string(), left_s.ceil() - left_s, 1.0)
        }
        _ if since_go_s < GO_S => ("GO!".to_owned(), since_go_s, GO_S),
        _ => return None,
    };
    let scale = if text.len() == 1 { COUNTDOWN_NUMBER_SCALE } else { 1.0 };
    let amber = rgba(0xffa030, 0.28);
    let size = Vec2::from(COUNTDOWN_FIGURE);
    let fill =
        Fill::Radial { centre: Vec2::ZERO, radius: size.y, colours: [amber, amber.with_w(0.0)] };
    let spread = Vec2::new(0.4 + figures::width(&text, size) / size.y / 2.0, 1.0);
    let parts = [
        Node::shape("", Outline::circle(size.y), fill).transformed(Affine2::from_scale(spread)),
        Node::group("glow", written(&text, size, 5.0, rgba(0x401800, 0.4)).children),
        written(&text, size, 2.2, rgba(0xffe27a, 1.0)),
    ];
    // Each figure lands from larger, and fades as the next is due.
    let landing = (1.0 - age_s / 0.15).max(0.0);
    let opacity = ((length_s - age_s) / 0.15).min(1.0 - 0.6 * landing);
    Some(
        Node::group("countdown", parts)
            .transformed(Affine2::from_scale(Vec2::splat(scale + landing * landing)))
            .faded(opacity),
    )
}
