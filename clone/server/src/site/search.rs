//! Finding players and clubs by a part of their name, in any case and with or without its accents.

use maud::html;
use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::tiers::Rank;
use soccar_psynet::{ErrorType, PlayerId};

use super::{Page, PageQuery, components};
use crate::error::refuse;
use crate::{Backend, Result, names, search};

const MOST_FOUND: usize = 50;

pub async fn page(backend: &Backend, query: &PageQuery) -> Result<Page> {
    let too_long = || {
        refuse(
            ErrorType::InvalidParameters,
            format!("A name has at most {LONGEST_NAME} characters."),
        )
    };
    // What is far too long is not worth normalising.
    if query.q.len() > 32 * LONGEST_NAME {
        return too_long();
    }
    let typed = names::tidy(&query.q.replace(char::is_control, " "));
    if typed.chars().count() > LONGEST_NAME {
        return too_long();
    }
    let players = if typed.is_empty() { Vec::new() } else { players(backend, &typed).await? };
    let clubs =
        if typed.is_empty() { Vec::new() } else { super::clubs::found(backend, &typed).await? };
    let content = html! {
        div.column {
            h1 { "Search" }
            (components::search_form(&typed))
            @if !players.is_empty() {
                h2 { "Players" }
                ul.board.card {
                    @for (id, name, tier) in players.iter().take(MOST_FOUND) {
                        @let tier = *tier as u8;
                        li { (components::badge(tier)) span.who { (components::player(PlayerId(*id), name)) small { (Rank { tier, division: 0 }.tier_name()) } } }
                    }
                }
                @if players.len() > MOST_FOUND { p.quiet { "These are the first " (MOST_FOUND) ". Type more of the name." } }
            }
            @if !clubs.is_empty() {
                h2 { "Clubs" }
                ul.board.card { @for club in &clubs { li { span.who { (club) } } } }
            } @else if !typed.is_empty() && players.is_empty() {
                p role="status" { "No name has “" bdi { (typed) } "” in it." }
            }
        }
    };
    Ok(Page { title: "Search".into(), content })
}

/// Finds players, each with their best tier. Shorter names come first, so a name that was typed in full leads.
async fn players(backend: &Backend, typed: &str) -> Result<Vec<(i64, String, i64)>> {
    let season = backend.lobby().season;
    let found = rows!(
        (i64, String, i64),
        "SELECT id, name, (SELECT COALESCE(MAX(tier), 0) FROM skills WHERE season = $1 AND account = id) FROM accounts
            WHERE banned_until <= $2 AND id IN (SELECT owner FROM search_names WHERE kind = 'player' AND folded LIKE $3 ESCAPE '!')
            ORDER BY LENGTH(name), id LIMIT $4",
        i64::from(season), backend.now(), search::pattern(typed), MOST_FOUND as i64 + 1
    );
    Ok(found.fetch_all(&backend.store.pool).await?)
}
