//! Leaderboards, the season's rewards, and past matches.

use soccar_psynet::facts::{RANKED_PLAYLISTS, REWARD_WINS};
use soccar_psynet::records::{Match, SkillChange};
use soccar_psynet::services::{GetLeaderboardValue, GetSkillLeaderboard};
use soccar_psynet::tiers::{RANKS, Rank, displayed};
use soccar_ui::widgets::Widget;

use super::*;
use crate::hud::style::GOLD;

pub(super) fn fetches(playlist: u32, account: &Account) -> Act {
    both(
        calls(GetSkillLeaderboard { playlist }),
        calls(GetLeaderboardValue { playlist, player_id: account.id() }),
    )
}

pub(super) fn leaderboard(sight @ Sight { account, .. }: Sight) -> Page {
    let Some(Screen::Backend(Place::Leaderboard(open))) = sight.menus.screen() else {
        return Page::default();
    };
    let (mut page, id) = (sheet("LEADERS"), format!("Skill{open}"));
    for (index, playlist) in (0_u8..).zip(RANKED_PLAYLISTS) {
        let turns = act(move |turn| {
            turn.menus
                .stack
                .last_mut()
                .into_iter()
                .for_each(|layer| layer.screen = Screen::Backend(Place::Leaderboard(playlist)))
        });
        let (rect, tab) = (
            Rect::new(34.0 + 209.0 * f32::from(index), 96.0, 202.0, 30.0),
            Widget::Tab { is_open: playlist == open, icon: None },
        );
        page.add(Control::new(
            format!("{0}V{0}", index + 1),
            rect,
            tab,
            both(fetches(playlist, account), turns),
        ));
    }
    let own =
        Some(&account.known.own_standing).filter(|own| own.leaderboard_id == id && own.has_skill);
    page.scenery.extend(own.map(|own| {
        at_right(format!("YOUR RATING: {:.0}", displayed(own.mmr)), 17.0, GOLD, 300.0)
            .moved(654.0, 54.0)
    }));
    let board = account.known.leaderboard.as_ref().filter(|board| board.leaderboard_id == id);
    let leaders =
        board.iter().flat_map(|board| &board.platforms).flat_map(|platform| &platform.players);
    let rows = (1..).zip(leaders).map(|(place, leader)| {
        let face = [
            flat(
                ROW,
                4.0,
                rgba(if leader.player_id == account.id() { GOLD } else { BRIGHT }, 0.14),
            ),
            centred(format!("{place}"), 17.0, PALE, 40.0).moved(26.0, 21.0),
            emblem::of(leader.value, 17.0).moved(70.0, 21.0),
            words(&leader.player_name, 19.0, 0xffffff, 250.0).moved(100.0, 21.0),
            at_right(Rank { tier: leader.value, division: 0 }.tier_name(), 15.0, PALE, 170.0)
                .moved(536.0, 21.0),
            at_right(format!("{:.0}", displayed(leader.mmr)), 19.0, GOLD, 60.0).moved(608.0, 21.0),
        ];
        Row {
            face: Node::group("", face),
            ..friends::row(leader.player_id, &leader.player_name, "", 0)
        }
    });
    list(
        &mut page,
        140.0,
        rows.collect(),
        if board.is_some() {
            "Nobody has finished their placements yet."
        } else {
            "Asking the backend…"
        },
    );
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

pub(super) fn season(sight @ Sight { account, .. }: Sight) -> Page {
    let skills = account.skills();
    let (mut page, level, wins) = (
        sheet(&format!("SEASON {}", skills.season)),
        skills.reward_levels.season_level,
        skills.reward_levels.season_level_wins,
    );
    page.scenery.extend([
        emblem::of(tier_of(level), 52.0).moved(96.0, 156.0),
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
            sight,
        )
        .moved(38.0, 250.0),
    );
    let rows = skills.past_rewards.iter().rev().map(|reward| {
        let face = [
            flat(ROW, 4.0, rgba(BRIGHT, 0.1)),
            emblem::of(tier_of(reward.level), 17.0).moved(28.0, 21.0),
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
    list(&mut page, 290.0, rows.collect(), "");
    footer(&mut page, []);
    page
}

/// In displayed points, with its sign.
pub(super) fn gain(change: &SkillChange) -> String {
    format!("{:+.0}", displayed(change.mu).round() - displayed(change.prev_mu).round())
}

fn past(index: usize, record: &Match, me: PlayerId) -> Option<Row> {
    let own = record.players.iter().find(|player| player.player_id == me)?;
    let (outcome, playlist) = (record.outcome_for(own), record.kind()?);
    let rgb = match outcome {
        "Win" => GOOD,
        "Cancelled" => PALE,
        _ => BAD,
    };
    let [ours, theirs] = if own.last_team == 0 {
        [record.team0_score, record.team1_score]
    } else {
        [record.team1_score, record.team0_score]
    };
    let rivals: Vec<_> = record
        .players
        .iter()
        .filter(|player| player.last_team != own.last_team)
        .map(|player| &*player.player_name)
        .collect();
    let face = [
        flat(ROW, 4.0, rgba(rgb, 0.12)),
        words(outcome.to_uppercase(), 17.0, rgb, 92.0).moved(12.0, 21.0),
        words(format!("{ours} - {theirs}"), 20.0, 0xffffff, 70.0).moved(112.0, 21.0),
        words(playlist.to_string().to_uppercase(), 14.0, 0xffffff, 220.0).moved(190.0, 13.0),
        words(
            format!("v {}", if rivals.is_empty() { "bots".into() } else { rivals.join(", ") }),
            13.0,
            PALE,
            220.0,
        )
        .moved(190.0, 31.0),
        at_right(format!("{} POINTS", own.score), 14.0, 0xffffff, 130.0).moved(548.0, 13.0),
        at_right(
            format!("{} G  {} A  {} SV", own.goals, own.assists, own.saves),
            13.0,
            PALE,
            130.0,
        )
        .moved(548.0, 31.0),
        at_right(
            if own.skills.is_valid && playlist.is_ranked {
                gain(&own.skills)
            } else {
                String::new()
            },
            17.0,
            rgb,
            54.0,
        )
        .moved(610.0, 21.0),
    ];
    Some(Row::to_read(format!("past-{}", index + 1), Node::group("", face)))
}

pub(super) fn history(Sight { account, .. }: Sight) -> Page {
    let (mut page, history) = (sheet("ONLINE HISTORY"), &account.known.history);
    let rows = history
        .iter()
        .flat_map(|history| &history.matches)
        .enumerate()
        .filter_map(|(index, each)| past(index, &each.record, account.id()));
    list(
        &mut page,
        100.0,
        rows.collect(),
        if history.is_some() {
            "Your casual and ranked matches will be listed here."
        } else {
            "Asking the backend…"
        },
    );
    footer(&mut page, []);
    page
}
