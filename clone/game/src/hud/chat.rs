//! What has been said, the field for saying more, and the open group of quick chat.

use soccar_content::Pack;
use soccar_sim::TICK_S;
use soccar_ui::{Align, Node, Text, rgba};

use super::Sight;
use super::style::*;
use crate::chat::DIRECTIONS;

const LINE_S: f32 = 8.0;
const WIDTH: f32 = 370.0;
const ROW: f32 = 21.0;
const MOST_ROWS: usize = 8;

fn words(words: &str) -> Text {
    text(words, 16.0).aligned(Align::Left)
}

/// Breaks at spaces where it can. The first row starts `indent` in.
fn wrapped(message: &str, mut indent: f32, pack: &Pack) -> Vec<String> {
    let mut rows = vec![String::new()];
    for character in message.chars() {
        let Some(row) = rows.last_mut() else { break };
        row.push(character);
        if indent + words(row).width(pack) > WIDTH {
            let carried = row.split_off(
                row.rfind(' ').map_or(row.len() - character.len_utf8(), |space| space + 1),
            );
            rows.push(carried);
            indent = 0.0;
        }
    }
    rows
}

/// From the left of its first line.
pub(super) fn log(sight: &Sight, pack: &Pack) -> Option<Node> {
    let (chat, mut rows) = (sight.chat, Vec::new());
    for line in &chat.lines {
        let opacity = if chat.draft.is_some() {
            1.0
        } else {
            presence((sight.play.tick() - line.tick) as f32 * TICK_S, LINE_S)
        };
        let speaker = format!(
            "{}{}: ",
            if line.to_team { "[TEAM] " } else { "" },
            sight.setup.name(line.car)
        );
        let speaker = fitted(words(&speaker), WIDTH / 2.0, pack)
            .coloured(team_ink(sight.play.world().team(line.car)));
        let indent = speaker.width(pack);
        for (index, row) in
            wrapped(&line.text, indent, pack).iter().enumerate().filter(|_| opacity > 0.0)
        {
            let said = lettering(words(row));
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
        let field = field
            .node(&words(""), WIDTH - 48.0, sight.play.tick() % 120 < 70, pack)
            .moved(48.0, 0.0);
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
    let (group, messages) = sight.chat.choices(sight.play)?;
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
