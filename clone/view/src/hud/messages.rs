//! The one line in the middle of the screen: the countdown, a goal's scorer, overtime, and the time that is left.

use glam::{Affine2, FloatExt, Vec2};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Event, Phase, TICK_S, Tableau};
use soccar_ui::{Fill, Node, Outline, rgba};

use super::announcements::scorer;
use super::context::HudContext;
use super::{figures, written};
use crate::facts::*;
use crate::style::{lettering, text};

#[derive(Clone, Copy, PartialEq)]
enum Message {
    Count(u32),
    Go,
    Scored,
    Overtime,
    TimeLeft(u32),
}

#[derive(Clone, Default)]
pub(super) struct Messages {
    /// With its age.
    shown: Option<(Message, f32)>,
    clock_s: u32,
}

impl Messages {
    pub fn advance(&mut self, tableau: &Tableau) {
        let left_s = tableau.clock.shown_s();
        let has_run_down = std::mem::replace(&mut self.clock_s, left_s) == left_s + 1;
        let of_event = |event: &Event| match event {
            Event::Go => Some(Message::Go),
            Event::Goal { .. } if tableau.rules.is_some() => Some(Message::Scored),
            Event::Overtime => Some(Message::Overtime),
            _ => None,
        };
        let of_phase = match tableau.phase {
            Phase::Countdown { ticks_left } if ticks_left <= 3 * TICKS_PER_S => {
                Some(Message::Count(ticks_left.div_ceil(TICKS_PER_S)))
            }
            Phase::Active if has_run_down && matches!(left_s, 60 | 30 | 1..=10) => {
                Some(Message::TimeLeft(left_s))
            }
            _ => None,
        };
        let clears =
            |event: &Event| matches!(event, Event::Replay | Event::Kickoff | Event::End { .. });
        self.shown.take_if(|(_, age_s)| {
            *age_s += TICK_S;
            *age_s > MESSAGE_S[0] + MESSAGE_S[1] || tableau.events.iter().any(clears)
        });
        if let Some(message) = tableau.events.iter().find_map(of_event).or(of_phase)
            && self.shown.is_none_or(|(shown, _)| shown != message)
        {
            self.shown = Some((message, 0.0));
        }
    }

    /// About its middle.
    pub fn node(&self, context: &HudContext) -> Option<Node> {
        let (message, age_s) = self.shown?;
        let node = match message {
            Message::Count(number) => {
                figures("countdown", &number.to_string(), COUNTDOWN_NUMBER_SCALE)
            }
            Message::Go => figures("countdown", "GO!", 1.0),
            Message::Scored => {
                let name = scorer(context, context.tableau.goals.last()?).to_uppercase();
                words("scored", format!("{name} SCORED!"), context)
            }
            Message::Overtime => words("overtime", "OVERTIME".into(), context),
            Message::TimeLeft(60) => words("time-left", "1 MINUTE REMAINING".into(), context),
            Message::TimeLeft(30) => words("time-left", "30 SECONDS REMAINING".into(), context),
            Message::TimeLeft(left_s) => figures("time-left", &left_s.to_string(), 1.0),
        };
        let [larger, landing_s] = MESSAGE_LANDING;
        let landing = (1.0 - age_s / landing_s).max(0.0).powi(5);
        // In steps, so that the glyph atlas keeps a few sizes and not one for every frame.
        let scale = (1.0.lerp(larger, landing) * 32.0).round() / 32.0;
        let opacity = (1.0 - (age_s - MESSAGE_S[0]) / MESSAGE_S[1]).min(1.0);
        Some(node.transformed(Affine2::from_scale(Vec2::splat(scale))).faded(opacity))
    }
}

/// An amber haze behind letters of this half-width.
fn halo(half_width: f32) -> Node {
    let amber = rgba(0xffa030, 0.28);
    let radius = COUNTDOWN_FIGURE[1];
    let fill = Fill::Radial { centre: Vec2::ZERO, radius, colours: [amber, amber.with_w(0.0)] };
    Node::shape("", Outline::circle(radius), fill)
        .transformed(Affine2::from_scale(Vec2::new(0.4 + half_width / radius, 1.0)))
}

fn figures(name: &'static str, text: &str, scale: f32) -> Node {
    let size = Vec2::from(COUNTDOWN_FIGURE) * scale;
    let parts = [
        halo(figures::width(text, size) / 2.0),
        Node::group("glow", written(text, size, 5.0, rgba(0x401800, 0.4)).children),
        written(text, size, 2.2, rgba(MESSAGE_COLOUR, 1.0)),
    ];
    Node::group(name, parts)
}

/// Long words are made smaller, so that none is cut off.
fn words(name: &'static str, words: String, context: &HudContext) -> Node {
    const SIZE: f32 = 56.0;
    const WIDEST: f32 = 760.0;
    let width = text(words.clone(), SIZE).width(context.pack);
    let size = (SIZE * WIDEST / width).min(SIZE).floor();
    let words = text(words, size).coloured(rgba(MESSAGE_COLOUR, 1.0));
    Node::group(name, [halo(width.min(WIDEST) / 2.0), lettering(words)])
}
