//! Tournaments, in a list and each with its bracket. One that has not begun does not say who has entered it.

use maud::{Markup, html};
use soccar_psynet::records::*;

use super::{Page, PageQuery, components};
use crate::markup::date;
use crate::store::from_json;
use crate::tournaments::{load, payouts};
use crate::{Backend, Result};

fn state(bracket: &Bracket) -> Markup {
    html! {
        @match (bracket.tournament.stage, bracket.champion()) {
            (_, Some(team)) => { "Won by " bdi { (team.settings.name) } },
            (TourStage::Open, _) => "Open",
            (TourStage::Cancelled, _) => "Cancelled",
            _ => span.win { "Live" },
        }
    }
}

/// Anyone can give their own tournament an official one's title.
fn kind(about: &Tournament) -> &'static str {
    if about.is_official { "Official" } else { "Custom, with no rewards" }
}

fn when(about: &Tournament) -> String {
    if about.start_time == 0 { "After the first round".into() } else { date(about.start_time) }
}

fn list(brackets: &[Bracket], if_empty: &str) -> Markup {
    html! {
        @if brackets.is_empty() { p.quiet { (if_empty) } }
        ol.matches { @for bracket @ Bracket { tournament: about, .. } in brackets {
            li { a href={ "/stats/tournaments/" (about.id) } {
                span.outcome { b { (about.team_size) "v" (about.team_size) } }
                span.what { bdi { (about.title) } small { (kind(about)) " · " (when(about)) } }
                span.sides { (state(bracket)) span.quiet { " · " (about.teams_registered) " of " (about.max_bracket_size) " teams" } }
            } }
        } }
    }
}

pub async fn index(backend: &Backend, query: &PageQuery) -> Result<Page> {
    let mut running: Vec<_> =
        backend.lobby().tournaments.values().map(|tour| tour.bracket.clone()).collect();
    running.sort_by_key(|bracket| bracket.tournament.start_time);
    let (limit, offset) = query.window();
    let finished = rows!(
        (String,),
        "SELECT bracket FROM tournaments WHERE ended_at > 0 AND id IN (SELECT tournament FROM placings) ORDER BY ended_at DESC, id DESC LIMIT $1 OFFSET $2",
        limit,
        offset
    );
    let finished: Vec<Bracket> = finished
        .fetch_all(&backend.store.pool)
        .await?
        .iter()
        .map(|(text,)| from_json(text))
        .collect::<Result<_>>()?;
    let content = html! {
        h1 { "Tournaments" }
        h2 { "Live and to come" }
        (list(&running, "None is open."))
        h2 #finished { "Finished" }
        (list(&finished[..finished.len().min(components::ROWS)], "None has been played yet."))
        (components::pager(query, finished.len(), "finished"))
    };
    Ok(Page { title: "Tournaments".into(), content })
}

fn series(bracket: &Bracket, series: &TourMatch) -> Markup {
    let remark = match series.decision {
        _ if series.live_game().is_some() => "Live",
        Decision::NoShow => "No-show",
        Decision::Seed => "By seed",
        _ => "",
    };
    html! {
        li.series {
            @for (id, wins) in series.teams.into_iter().zip(series.wins()) {
                div.won[id != 0 && id == series.winner] {
                    @if let Some(team) = bracket.team(id) {
                        small { (team.seed) } (components::flag(&team.settings.colors)) bdi { (team.settings.name) }
                        @if series.games.iter().any(|game| game.winner != 0) { b { (wins) } }
                    } @else { small {} span.quiet { @if series.round == 0 { "Bye" } @else { "To be decided" } } }
                }
            }
            p {
                @for game in series.games.iter().filter(|game| game.winner != 0) {
                    a href={ "/stats/matches/" (game.match_guid) } { (game.scores[0]) "–" (game.scores[1]) }
                }
                span.quiet { (remark) }
            }
        }
    }
}

pub async fn page(backend: &Backend, id: i64) -> Result<Page> {
    let bracket = load(&mut *backend.store.pool.acquire().await?, id).await?;
    let about = &bracket.tournament;
    let rounds = bracket.rounds();
    let content = html! {
        h1 { bdi { (about.title) } }
        p.quiet { (state(&bracket)) " · " (about.team_size) "v" (about.team_size) " · " (kind(about)) " · " (when(about)) }
        @if about.second_chance_of != 0 { p { a href={ "/stats/tournaments/" (about.second_chance_of) } { "The main bracket" } } }
        @if rounds == 0 { p { (about.teams_registered) " of " (about.max_bracket_size) " teams." @if about.stage == TourStage::Open { " The bracket is drawn at the start." } } } @else {
            div.bracket tabindex="0" role="region" aria-label="Bracket" {
                @for round in bracket.matches.chunk_by(|a, b| a.round == b.round) {
                    section {
                        h3 { (round_name(rounds - 1 - round[0].round)) @if round[0].best_of > 1 { ", best of " (round[0].best_of) } }
                        ol { @for each in round { (series(&bracket, each)) } }
                    }
                }
            }
            h2 { "Teams" }
            div.cards { @for team in &bracket.teams {
                section.card {
                    p.team { (components::flag(&team.settings.colors)) strong { bdi { (team.settings.name) } } span.quiet { "Seed " (team.seed) } }
                    ul.board { @for player in &team.players {
                        li { (components::badge(player.tier)) span.who { (components::player(player.player_id, &player.player_name)) @if player.has_left { " " span.tag.left { "Left" } } } }
                    } }
                }
            } }
        }
    };
    Ok(Page { title: about.title.clone(), content })
}

/// A part of a player's page.
pub async fn placings(backend: &Backend, id: PlayerId) -> Result<Markup> {
    let placings = payouts::placings(&mut *backend.store.pool.acquire().await?, id).await?;
    Ok(html! {
        @if !placings.is_empty() {
            h2 { "Tournaments" }
            ul.board.card { @for placing in &placings {
                li { span.who { a href={ "/stats/tournaments/" (placing.tournament_id) } { bdi { (placing.title) } } small { (date(placing.time)) } } b { (placing.name()) } }
            } }
        }
    })
}
