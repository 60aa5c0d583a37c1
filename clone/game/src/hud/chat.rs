//! What has been said, the field for saying more, and the open group of quick chat.

use soccar_sim::TICK_S;
use soccar_ui::widgets::skin::{BRIGHT, Skin};
use soccar_ui::{Align, Node, Rect, Text, rgba};

use super::Sight;
use super::style::*;
use crate::ChatFilter;
use crate::chat::DIRECTIONS;
use crate::game::PLAYER;

const LINE_S: f32 = 8.0;
const WIDTH: f32 = 370.0;
const ROW: f32 = 21.0;
const MOST_ROWS: usize = 8;

fn words(words: &str) -> Text {
    text(words, 16.0).aligned(Align::Left)
}

/// From the left of its first line.
pub(super) fn log(sight: &Sight) -> Option<Node> {
    let (chat, pack, world, mut rows) = (sight.chat, sight.pack, sight.play.world(), Vec::new());
    let is_shown = |line: &&crate::chat::Line| match sight.setup.preferences.chat {
        _ if line.is_own || line.speaker.is_none() => true,
        ChatFilter::All => true,
        ChatFilter::Team => line.team == Some(world.team(PLAYER)),
        ChatFilter::None => false,
    };
    for line in chat.lines.iter().filter(is_shown) {
        let opacity = if chat.draft.is_some() {
            1.0
        } else {
            presence((sight.play.tick() - line.tick) as f32 * TICK_S, LINE_S)
        };
        let audience = if line.to_team { "[TEAM] " } else { "" };
        let speaker =
            line.speaker.as_ref().map_or(String::new(), |name| format!("{audience}{name}: "));
        let speaker = words(&speaker)
            .within(WIDTH / 2.0)
            .coloured(line.team.map_or(rgba(PALE, 1.0), team_ink));
        let said = words(&line.text);
        let said = if line.speaker.is_some() { said } else { said.coloured(rgba(GOLD, 1.0)) };
        let indent = speaker.width(pack);
        for (index, row) in
            said.wrapped(WIDTH, indent, pack).into_iter().enumerate().filter(|_| opacity > 0.0)
        {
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
    if let Some((field, to_team)) = &chat.draft {
        let skin =
            Skin { pack, font: soccar_art::ids::FONT, shows_caret: sight.play.tick() % 120 < 70 };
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
pub(super) fn quick_chat(sight: &Sight) -> Option<Node> {
    let (group, messages) = sight.chat.choices(sight.play, &sight.setup.preferences)?;
    let choice = |(row, (action, message)): (u8, (_, &str))| {
        let key =
            text(sight.button(action).trim_start_matches("PAD "), 13.0).coloured(rgba(GOLD, 1.0));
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
        frame.into_iter().chain((1..).zip(DIRECTIONS.into_iter().zip(messages)).map(choice)),
    ))
}
