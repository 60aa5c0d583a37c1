//! What an online match adds: an icon for each thing that is wrong with the connection, and why play has stopped.

use soccar_net::{Client, Status};
use soccar_sim::facts::TICKS_PER_S;
use soccar_ui::widgets::skin::flat;
use soccar_ui::{Align, Node, Rect, rgba};

use crate::style::*;

/// A figure is worth a warning from the first of these, and is bad from the second. They are ours.
const LATENCY_MS: [f32; 2] = [150.0, 250.0];
const LOSS_PERCENT: [f32; 2] = [4.0, 12.0];
const SILENCE_S: [f32; 2] = [0.3, 1.0];

/// Four bars, of which so many are lit.
fn icon(name: &'static str, words: String, lit: u8, is_bad: bool) -> Node {
    let ink = rgba(if is_bad { 0xff5a48 } else { 0xffc840 }, 1.0);
    let bar = |index: u8| {
        let height = 5.0 + 4.0 * f32::from(index);
        flat(
            Rect::new(-30.0 + 6.0 * f32::from(index), 8.5 - height, 4.0, height),
            1.0,
            if index < lit { ink } else { rgba(0xffffff, 0.25) },
        )
    };
    let label =
        Node::text("", text(words, 14.0).aligned(Align::Right).coloured(ink)).moved(-38.0, 0.0);
    Node::group(
        name,
        [fading(-210.0, 13.0, [0.75, 0.0].map(|alpha| rgba(0x040a16, alpha))), label]
            .into_iter()
            .chain((0..4).map(bar)),
    )
}

/// From the top right corner of the first.
pub(super) fn icons(client: &Client) -> Option<Node> {
    let report = client.report();
    let graded = |name, words: String, figure: f32, [warns, is_bad]: [f32; 2]| {
        (figure >= warns)
            .then(|| icon(name, words, if figure < is_bad { 2 } else { 1 }, figure >= is_bad))
    };
    let icons = if report.silent_s >= SILENCE_S[0] || *client.status() == Status::Reconnecting {
        vec![Some(icon("silence", "NO CONNECTION".into(), 0, true))]
    } else {
        vec![
            graded(
                "latency",
                format!("LATENCY {:.0} MS", (report.round_trip_ms / 10.0).round() * 10.0),
                report.round_trip_ms,
                LATENCY_MS,
            ),
            graded(
                "loss",
                format!("PACKET LOSS {:.0}%", report.loss_percent),
                report.loss_percent,
                LOSS_PERCENT,
            ),
            report.has_fallen_back().then(|| icon("fallback", "NO UDP".into(), 3, false)),
        ]
    };
    let icons: Vec<_> = (0_u8..)
        .zip(icons.into_iter().flatten())
        .map(|(row, icon)| icon.moved(0.0, 29.0 * f32::from(row)))
        .collect();
    (!icons.is_empty()).then(|| Node::group("connection", icons))
}

/// From its middle.
pub(super) fn status(client: &Client) -> Option<Node> {
    let players = client.lineup().members.iter().filter(|member| member.seat.is_some()).count();
    let words = match (client.pause(), client.terms()) {
        _ if *client.status() == Status::Reconnecting => {
            format!("RECONNECTING: {} S LEFT", client.patience_s())
        }
        _ if client.report().silent_s >= SILENCE_S[1] => "WAITING FOR THE HOST".into(),
        (Some(None), _) => "PAUSED BY THE ADMIN".into(),
        (Some(Some(ticks)), _) => format!("RESUMING IN {}", ticks.div_ceil(TICKS_PER_S)),
        (_, Some(terms)) if client.is_warm_up() => {
            format!("WAITING FOR PLAYERS: {players} OF {}", terms.players)
        }
        _ => return None,
    };
    Some(Node::group(
        "match-status",
        [
            ribbon(360.0, 20.0, rgba(0x040a16, 0.8)),
            lettering(text(words, 24.0).coloured(rgba(GOLD, 1.0))),
        ],
    ))
}
