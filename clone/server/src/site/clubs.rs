//! A club's page, and finding clubs.

use maud::{Markup, html};
use soccar_psynet::records::{ClubDetails, Colors};

use super::{Page, components};
use crate::markup::day;
use crate::{Backend, Result, clubs, search};

const MOST_FOUND: i64 = 20;

pub fn link(id: i64, tag: &str, name: &str) -> Markup {
    html! { a href={ "/stats/clubs/" (id) } { "[" (tag) "] " bdi { (name) } } }
}

/// Finds clubs by a part of the name, or by the whole tag.
pub async fn found(backend: &Backend, typed: &str) -> Result<Vec<Markup>> {
    let found = rows!(
        (i64, String, String),
        "SELECT id, tag, name FROM clubs WHERE id IN (SELECT owner FROM search_names WHERE kind = 'club' AND (folded LIKE $1 ESCAPE '!' OR tag = $2))
            ORDER BY LENGTH(name), id LIMIT $3",
        search::pattern(typed), typed.to_ascii_uppercase(), MOST_FOUND
    );
    Ok(found
        .fetch_all(&backend.store.pool)
        .await?
        .iter()
        .map(|(id, tag, name)| link(*id, tag, name))
        .collect())
}

pub async fn page(backend: &Backend, id: i64) -> Result<Page> {
    let db = &mut *backend.store.pool.acquire().await?;
    let club @ ClubDetails { primary_color, accent_color, .. } = clubs::by_id(db, id).await?;
    let stats = clubs::stats::of(db, id).await?;
    let counts = [
        ("Matches", stats.match_played),
        ("Wins", stats.win),
        ("Minutes", stats.time_played / 60),
        ("Goals", stats.goal),
        ("Assists", stats.assist),
        ("Saves", stats.save),
        ("Shots", stats.shot),
        ("Demos", stats.demolish),
    ];
    let content = html! {
        h1 { (components::flag(&Colors { primary_color, accent_color })) " [" (club.club_tag) "] " bdi { (club.club_name) } }
        p.quiet { "Founded " (day(club.created_time)) }
        h2 { "Totals" }
        (components::figures(counts.map(|(name, count)| (name, count.to_string()))))
        h2 { "Members" }
        ul.board.card { @for member in &club.members {
            li { span.who {
                (components::player(member.player_id, &member.player_name)) @if member.player_id == club.owner_player_id { " " span.tag { "Owner" } }
                small { "Since " (day(member.created_time)) }
            } }
        } }
    };
    Ok(Page { title: club.club_name, content })
}
