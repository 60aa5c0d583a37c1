//! What has been said, the field for saying more, and the open group of quick chat.

use std::collections::VecDeque;

use soccar_controls::PLAYER;
use soccar_setup::{CHAT_DIRECTIONS, ChatFilter};
use soccar_sim::{TICK_S, Team};
use soccar_ui::widgets::Field;
use soccar_ui::widgets::skin::{BRIGHT, Skin};
use soccar_ui::{Align, Node, Rect, Text, rgba};

use super::context::HudContext;
use crate::facts::CHAT_S;
use crate::style::*;

/// Something that has been said.
#[derive(Clone)]
pub struct ChatLine {
    /// `None` for the game's own news.
    pub speaker: Option<String>,
    /// `None` for a spectator.
    pub team: Option<Team>,
    pub is_own: bool,
    pub to_team: bool,
    pub text: String,
    pub tick: u64,
}

/// The chat, as it is drawn.
#[derive(Clone, Copy)]
pub struct ChatView<'a> {
    pub lines: &'a VecDeque<ChatLine>,
    /// What is being typed, and whether it is for the team.
    pub draft: Option<&'a (Field, bool)>,
    /// The open group of quick chat: its name and its messages.
    pub choices: Option<(&'static str, [&'a str; 4])>,
}

const WIDTH: f32 = 370.0;
const ROW: f32 = 21.0;
const MOST_ROWS: usize = 8;

fn words(words: &str) -> Text {
    text(words, 16.0).aligned(Align::Left)
}

/// From the left of its first line.
pub(super) fn log(context: &HudContext) -> Option<Node> {
    let chat = context.chat?;
    let pack = context.pack;
    let mut rows = Vec::new();
    let is_shown = |line: &&ChatLine| match context.player.settings.preferences.chat {
        _ if line.is_own || line.speaker.is_none() => true,
        ChatFilter::All => true,
        ChatFilter::Team => line.team == Some(context.tableau.cars[PLAYER].team),
        ChatFilter::None => false,
    };
    let last_tick = chat.lines.iter().rfind(is_shown).map_or(0, |line| line.tick);
    let quiet_s = (context.tableau.tick - last_tick) as f32 * TICK_S;
    let opacity = if chat.draft.is_some() { 1.0 } else { ((CHAT_S - quiet_s) / 0.4).min(1.0) };
    if opacity <= 0.0 {
        return None;
    }
    for line in chat.lines.iter().filter(is_shown) {
        let audience = if line.to_team { "[TEAM] " } else { "" };
        let speaker =
            line.speaker.as_ref().map_or(String::new(), |name| format!("{audience}{name}: "));
        let speaker = words(&speaker)
            .within(WIDTH / 2.0)
            .coloured(line.team.map_or(rgba(PALE, 1.0), team_ink));
        let said = words(&line.text);
        let said = if line.speaker.is_some() { said } else { said.coloured(rgba(GOLD, 1.0)) };
        let indent = speaker.width(pack);
        for (index, row) in said.wrapped(WIDTH, indent, pack).into_iter().enumerate() {
            let said = lettering(row);
            let parts = if index == 0 {
                vec![lettering(speaker.clone()), said.moved(indent, 0.0)]
            } else {
                vec![said]
            };
            let shade = rgba(0x040a16, 0.6);
            rows.push(
                Node::group(
                    "",
                    [fading(WIDTH + 30.0, ROW / 2.0, [shade, shade.with_w(0.0)]).moved(-6.0, 0.0)]
                        .into_iter()
                        .chain(parts),
                )
                .faded(opacity),
            );
        }
    }
    rows.drain(..rows.len().saturating_sub(MOST_ROWS));
    if let Some((field, to_team)) = chat.draft {
        let skin = Skin {
            pack,
            font: soccar_art::ids::FONT,
            shows_caret: context.tableau.tick % 120 < 70,
        };
        let field =
            skin.field(Rect::new(48.0, -12.8, WIDTH - 48.0, 25.6), field, "", rgba(BRIGHT, 0.9));
        let audience =
            lettering(words(if *to_team { "TEAM" } else { "ALL" }).coloured(rgba(PALE, 1.0)));
        rows.push(
            Node::group(
                "",
                [panel([-6.0, -12.8], [50.0, 12.8], 3.0, rgba(0x040a16, 0.8)), audience, field],
            )
            .moved(0.0, 8.0),
        );
    }
    (!rows.is_empty()).then(|| {
        Node::group(
            "chat",
            (0_u8..).zip(rows).map(|(index, row)| row.moved(0.0, f32::from(index) * ROW)),
        )
    })
}

/// From the left of its heading.
pub(super) fn quick_chat(context: &HudContext) -> Option<Node> {
    let (group, messages) = context.chat?.choices?;
    let choice = |(row, (action, message)): (u8, (_, &str))| {
        let key =
            text(context.button(action).trim_start_matches("PAD "), 13.0).coloured(rgba(GOLD, 1.0));
        Node::group(
            "",
            [Node::text("", key).moved(22.0, 0.0), Node::text("", words(message)).moved(54.0, 0.0)],
        )
        .moved(0.0, f32::from(row) * 27.0)
    };
    let frame = [
        panel([-8.0, -20.0], [200.0, 128.0], 6.0, rgba(0x040c1a, 0.8)),
        Node::text("", words(group).coloured(rgba(PALE, 1.0))).moved(4.0, -2.0),
    ];
    Some(Node::group(
        "quick-chat",
        frame.into_iter().chain((1..).zip(CHAT_DIRECTIONS.into_iter().zip(messages)).map(choice)),
    ))
}
