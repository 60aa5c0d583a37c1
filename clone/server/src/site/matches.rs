//! Matches that have ended, in a list and each on its page. One that is being played would say who is online.

use maud::{Markup, html};
use soccar_psynet::limits::REPLAY_S;
use soccar_psynet::records::{Match, MatchPlayer, TieBreak};
use soccar_psynet::tiers::Rank;
use soccar_psynet::{PlayerId, Playlist};

use super::{MISSING, Page, components};
use crate::error::{duration_text, required};
use crate::games::{read_match, replay_path};
use crate::markup::{date, kind, minutes};
use crate::{Backend, Result};

const TEAMS: [(&str, &str); 2] = [("blue", "Blue"), ("orange", "Orange")];
const COLUMNS: [(&str, &str); 6] = [
    ("Score", "Pts"),
    ("Goals", "G"),
    ("Assists", "A"),
    ("Saves", "Sv"),
    ("Shots", "Sh"),
    ("Demos", "D"),
];

/// A team's players, highest score first.
fn team(record: &Match, team: u8) -> Vec<&MatchPlayer> {
    let mut players = Vec::from_iter(record.players.iter().filter(|own| own.last_team == team));
    players.sort_by_key(|player| std::cmp::Reverse(player.score));
    players
}

fn names(record: &Match, side: u8) -> Markup {
    let players = team(record, side);
    html! {
        @if players.is_empty() { "Bots" }
        @for (index, player) in players.iter().enumerate() { @if index > 0 { ", " } bdi { (player.player_name) } }
    }
}

/// How a player's rating changed, if the match was ranked.
fn rating_change(record: &Match, player: &MatchPlayer) -> Option<Markup> {
    let is_ranked = Playlist::numbered(record.playlist).is_some_and(|playlist| playlist.is_ranked);
    let change = components::rating(player.skills.mu) - components::rating(player.skills.prev_mu);
    (is_ranked && player.skills.is_valid).then(|| {
        html! { @if change < 0 { span.loss { "−" (-change) } } @else { span.win { "+" (change) } } }
    })
}

fn remark(record: &Match) -> Option<&'static str> {
    let remarks = [
        (record.no_contest && record.players.iter().any(|player| player.abandoned), "No-show"),
        (record.no_contest, "Cancelled"),
        (record.forfeit, "Forfeit"),
        (record.tie_break == TieBreak::Shots, "Decided on shots"),
        (record.tie_break == TieBreak::CoinToss, "Decided by a coin toss"),
        (record.over_time, "Overtime"),
    ];
    remarks.into_iter().find_map(|(holds, remark)| holds.then_some(remark))
}

/// Lists matches. With `whose`, each is shown from that player's side.
pub fn list(records: &[Match], whose: Option<PlayerId>) -> Markup {
    let row = |record: &Match| {
        let own = record.players.iter().find(|player| Some(player.player_id) == whose);
        let scores = [record.team0_score, record.team1_score];
        let when = html! { small { (date(record.record_start_timestamp)) } };
        let kind = html! { (kind(record)) @if let Some(remark) = remark(record) { span.quiet { " · " (remark) } } };
        match own {
            Some(own) => {
                let outcome = record.outcome_for(own);
                let side = own.last_team.min(1);
                html! {
                    span class={ "outcome " (outcome.to_lowercase()) } { (outcome) b { (scores[usize::from(side)]) " – " (scores[usize::from(1 - side)]) } }
                    span.what { (kind) (when) }
                    span.sides { span.quiet { "against " } (names(record, 1 - side)) }
                    span.change { @if let Some(change) = rating_change(record, own) { (change) } }
                }
            }
            None => html! {
                span.outcome { b { span.blue { (scores[0]) } " – " span.orange { (scores[1]) } } }
                span.what { (kind) (when) }
                span.sides { span.blue { (names(record, 0)) } span.quiet { " against " } span.orange { (names(record, 1)) } }
            },
        }
    };
    html! {
        @if records.is_empty() { p.quiet { "There are no matches here." } } @else {
            ol.matches { @for record in records { li { a href={ "/stats/matches/" (record.match_guid) } { (row(record)) } } } }
        }
    }
}

fn scoreboard(record: &Match, side: u8) -> Markup {
    let (class, name) = TEAMS[usize::from(side)];
    let players = team(record, side);
    let row = |player: &MatchPlayer| {
        let MatchPlayer { score, goals, assists, saves, shots, demolishes, .. } = player;
        html! {
            th scope="row" {
                (components::player(player.player_id, &player.player_name))
                @if player.is_mvp { " " span.tag { "MVP" } }
                @if player.abandoned { " " span.tag.left { "Left" } }
                @if let Some(change) = rating_change(record, player) {
                    small { (Rank { tier: player.skills.tier, division: 0 }.tier_name()) " · " (components::rating(player.skills.mu)) " " (change) }
                }
            }
            @for figure in [score, goals, assists, saves, shots, demolishes] { td { (figure) } }
        }
    };
    html! {
        section class={ "card side " (class) } {
            h2 { (name) @if i16::from(record.winning_team) == i16::from(side) { " " span.tag { "Winners" } } }
            @if players.is_empty() { p.quiet { "Bots played for this team." } } @else {
                table.scoreboard {
                    thead { tr { th scope="col" { "Player" } @for (whole, brief) in COLUMNS { th scope="col" { span.whole { (whole) } abbr title=(whole) aria-hidden="true" { (brief) } } } } }
                    tbody { @for player in players { tr { (row(player)) } } }
                }
            }
        }
    }
}

pub async fn page(backend: &Backend, guid: &str) -> Result<Page> {
    let record = rows!((String,), "SELECT record FROM matches WHERE guid = $1 AND ended > 0", guid);
    let record = record.fetch_optional(&backend.store.pool).await?;
    let record = read_match(&required(record, MISSING, "No match with that id has ended.")?.0)?;
    let playlist = kind(&record);
    let file = replay_path(guid);
    let content = html! {
        div.hero {
            h1 { (playlist) }
            p.score { span.blue { small { "Blue" } (record.team0_score) } " – " span.orange { small { "Orange" } (record.team1_score) } }
            p.quiet {
                (date(record.record_start_timestamp)) " · " (minutes(record.seconds_played)) " played"
                @if let Some(remark) = remark(&record) { " · " (remark) }
                @if record.tournament_id != 0 { " · " a href={ "/stats/tournaments/" (record.tournament_id) } { "Its bracket" } }
            }
            @if let Some(size) = backend.replay_size(guid).await? {
                p.actions {
                    a.button.primary #watch href={ "/?replay=" (file) } { "Watch the replay" }
                    a.button #download href=(file) { "Download, " ((size + 999) / 1000) " kB" }
                }
            } @else if record.seconds_played > 0 || !record.no_contest {
                p.quiet { "It has no recording. One comes a few seconds after a match, and is kept for up to " (duration_text(REPLAY_S)) "." }
            }
        }
        div.column { @for side in [0, 1] { (scoreboard(&record, side)) } }
    };
    Ok(Page {
        title: format!("{playlist}, {} – {}", record.team0_score, record.team1_score),
        content,
    })
}
