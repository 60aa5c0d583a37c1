//! Draws the screen that is shown, with its backdrop and all that stays round it.

use glam::{Affine2, Vec2};
use soccar_account::Account;
use soccar_faults::Fault;
use soccar_sim::TICK_S;
use soccar_ui::widgets::STAGE;
use soccar_ui::widgets::skin::flat;
use soccar_ui::{Ease, Key, Node, Rect, Timeline, rgba};
use soccar_view::style::fading;

use super::Menus;
use super::hints::{hints_strip, toast_node};
use crate::context::{Context, GameState};
use crate::definition::{Backdrop, Card};
use crate::parts::card::player_card;
use crate::parts::party_bar::{party_bar, search_reminder};
use crate::screen::Screen;
use crate::screens::{definition_of, screen_name};

const ARRIVAL: Timeline = Timeline {
    rate_hz: 60.0,
    keys: &[Key::at(0, Ease::Jump).moved(-24.0, 0.0).faded(0.2), Key::at(12, Ease::Out)],
    loops: false,
};

/// Where a pixel of a frame of `size` is, for `Input::Point`.
pub fn point_at(pixel: [f32; 2], size: [f32; 2]) -> [i16; 2] {
    let on_stage = frame_from_stage(size.into()).inverse().transform_point2(pixel.into());
    on_stage.to_array().map(|coordinate| coordinate as i16)
}

fn frame_from_stage(frame: Vec2) -> Affine2 {
    let scale = (frame / STAGE.max).min_element();
    Affine2::from_scale_angle_translation(
        Vec2::splat(scale),
        0.0,
        (frame - STAGE.max * scale) / 2.0,
    )
}

/// The whole frame, in the stage's coordinates.
fn whole_frame(frame: Vec2) -> Rect {
    Rect { min: Vec2::ZERO, max: frame }.transformed(frame_from_stage(frame).inverse())
}

fn backdrop(kind: &Backdrop, context: Context, whole: Rect) -> Option<Node> {
    let dimmed = |alphas: [f32; 2]| {
        fading(whole.size().x + 4.0, whole.size().y, alphas.map(|alpha| rgba(0x020814, alpha)))
            .moved(whole.min.x - 2.0, 360.0)
    };
    let shade = match kind {
        Backdrop::None => return None,
        Backdrop::Usual if context.activity.is_front() => return None,
        Backdrop::Usual => dimmed([0.75, 0.3]),
        Backdrop::Light => dimmed([0.25; 2]),
        Backdrop::Dark => dimmed([0.6; 2]),
        Backdrop::Black => flat(whole.inset(-2.0), 0.0, rgba(0x020814, 1.0)),
    };
    Some(shade.named("shade"))
}

impl Menus {
    /// In play, a reminder that a search is going on.
    pub fn reminder(&self, account: &Account, frame: Vec2) -> Option<Node> {
        if !self.state.stack.is_empty() {
            return None;
        }
        Some(search_reminder(account, whole_frame(frame))?.transformed(frame_from_stage(frame)))
    }

    /// In the frame's pixels. `None` in play.
    pub fn nodes(&self, game: GameState, frame: Vec2) -> Option<Vec<Node>> {
        let fit = frame_from_stage(frame);
        let whole = whole_frame(frame);
        let context = Context::new(&self.state, game);
        let Some(layer) = self.state.stack.last() else {
            let lingers = game.fault.is(Fault::TaskBarLingers);
            return lingers.then(|| vec![player_card(context, whole).transformed(fit)]);
        };
        let definition = definition_of(layer.screen);
        let page = self.page(game);
        let hints = hints_strip(context, &page, &layer.focus, whole);
        let own = Node::group(screen_name(layer.screen), layer.focus.nodes(page, self.skin(game)));
        let has_card = match definition.card {
            Card::InFront => self.state.has(Screen::MainMenu),
            Card::Always => true,
            Card::Never => false,
        };

        let mut parts = Vec::from_iter(backdrop(&definition.backdrop, context, whole));
        if has_card {
            parts.push(player_card(context, whole));
            parts.extend(party_bar(context, whole));
        }
        parts.push(if definition.slides_in { own.animated(&ARRIVAL, context.age_s) } else { own });
        parts.extend(hints);
        if let Some((text, ticks)) = &self.state.toast {
            parts.push(toast_node(text, *ticks as f32 * TICK_S, context));
        }
        Some(parts.into_iter().map(|part| part.transformed(fit)).collect())
    }
}
