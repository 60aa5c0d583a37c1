//! The player's last online matches.

use soccar_psynet::PlayerId;
use soccar_psynet::records::Match;
use soccar_ui::widgets::skin::flat;

use crate::parts::lists::{BAD, GOOD, ROW, Row, add_list, at_right};
use crate::parts::ranks::rating_change;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("online-history", page) };

fn page(Context { account, .. }: Context) -> Page {
    let mut page = sheet("ONLINE HISTORY");
    let history = &account.known.history;
    let rows = history
        .iter()
        .flat_map(|history| &history.matches)
        .enumerate()
        .filter_map(|(index, each)| past(index, &each.record, account.id()));
    add_list(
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

fn past(index: usize, record: &Match, me: PlayerId) -> Option<Row> {
    let own = record.players.iter().find(|player| player.player_id == me)?;
    let outcome = record.outcome_for(own);
    let playlist = record.kind()?;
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
                rating_change(&own.skills)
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
