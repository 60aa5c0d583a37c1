//! The season's rewards.

use soccar_psynet::facts::REWARD_WINS;
use soccar_psynet::tiers::RANKS;
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::parts::lists::{ROW, Row, add_list};
use crate::parts::rank_emblem::rank_emblem;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("season", page) };

fn page(context @ Context { account, .. }: Context) -> Page {
    let skills = account.skills();
    let mut page = sheet(&format!("SEASON {}", skills.season));
    let level = skills.reward_levels.season_level;
    let wins = skills.reward_levels.season_level_wins;
    page.scenery.extend([
        rank_emblem(tier_of(level), 52.0).moved(96.0, 156.0),
        words("REWARD LEVEL", 15.0, PALE, 400.0).moved(174.0, 116.0),
        words(level_name(level), 28.0, GOLD, 470.0).moved(174.0, 146.0),
    ]);
    if usize::from(level) < RANKS.len() {
        let pip = |index: u32| {
            flat(
                Rect::new(174.0 + 30.0 * index as f32, 176.0, 26.0, 10.0),
                2.0,
                rgba(
                    if index < wins { GOLD } else { BRIGHT },
                    if index < wins { 1.0 } else { 0.25 },
                ),
            )
        };
        page.scenery.extend((0..REWARD_WINS).map(pip));
        let next = format!(
            "{wins} of {REWARD_WINS} ranked wins at {} or above",
            RANKS[usize::from(level)]
        );
        page.scenery.push(words(next, 15.0, PALE, 470.0).moved(174.0, 204.0));
    }
    page.scenery.push(
        paragraph(
            "The level that you have when the season ends is yours for good.",
            16.0,
            610.0,
            context,
        )
        .moved(38.0, 250.0),
    );
    let rows = skills.past_rewards.iter().rev().map(|reward| {
        let face = [
            flat(ROW, 4.0, rgba(BRIGHT, 0.1)),
            rank_emblem(tier_of(reward.level), 17.0).moved(28.0, 21.0),
            words(
                format!("SEASON {} {}", reward.season, level_name(reward.level)),
                18.0,
                0xffffff,
                540.0,
            )
            .moved(60.0, 21.0),
        ];
        Row::to_read(format!("season-{}", reward.season), Node::group("", face))
    });
    add_list(&mut page, 290.0, rows.collect(), "");
    footer(&mut page, []);
    page
}

fn level_name(level: u8) -> String {
    usize::from(level)
        .checked_sub(1)
        .and_then(|index| RANKS.get(index))
        .unwrap_or(&"None yet")
        .to_uppercase()
}

/// The first tier of a reward level.
fn tier_of(level: u8) -> u8 {
    level.saturating_mul(3).saturating_sub(2)
}
