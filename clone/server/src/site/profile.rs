//! A player's page: their ranks, their totals and their matches.

use maud::{Markup, html};
use soccar_psynet::facts::PLACEMENT_MATCHES;
use soccar_psynet::records::{Match, Skill};
use soccar_psynet::tiers::Rank;
use soccar_psynet::{PlayerId, Playlist};

use super::{MISSING, Page, PageQuery, brackets, clubs, components, graph, leaderboards, matches};
use crate::error::required;
use crate::games::read_match;
use crate::markup::day;
use crate::{Backend, Result};

const GRAPHED_MATCHES: i64 = 100;

pub async fn page(backend: &Backend, id: PlayerId, query: &PageQuery) -> Result<Page> {
    let account = rows!(
        (String, i64),
        "SELECT name, created_at FROM accounts WHERE id = $1 AND password_hash <> ''",
        id.0
    );
    let account = account.fetch_optional(&backend.store.pool).await?;
    let (name, created_at) =
        required(account, MISSING, "There is no such player, or they have deleted their account.")?;
    let skills = backend.skills(id).await?;
    let history = history(backend, id, query).await?;
    // The casual rating is a hidden one.
    let mut ranks = Vec::new();
    for playlist in leaderboards::ranked() {
        ranks.push(rank(backend, id, playlist, &skills.of(playlist.id)).await?);
    }
    let club = crate::clubs::of(&mut *backend.store.pool.acquire().await?, id).await?;
    let level =
        crate::economy::experience(&mut *backend.store.pool.acquire().await?, id).await?.level;
    let content = html! {
        h1 { bdi { (name) } }
        p.quiet {
            @if let Some(club) = club { (clubs::link(club.club_id, &club.club_tag, &club.club_name)) " · " }
            "Level " (level) " · Joined " (day(created_at))
        }
        h2 { "Season " (skills.season) }
        div.cards { @for rank in ranks { (rank) } }
        h2 { "Totals" }
        (totals(backend, id).await?)
        (brackets::placings(backend, id).await?)
        h2 #matches { "Matches" }
        (matches::list(&history[..history.len().min(components::ROWS)], Some(id)))
        (components::pager(query, history.len(), "matches"))
    };
    Ok(Page { title: name, content })
}

async fn rank(
    backend: &Backend,
    id: PlayerId,
    playlist: Playlist,
    skill: &Skill,
) -> Result<Markup> {
    let rated = rows!(
        (i64, f64),
        "SELECT began_at, mu FROM performances WHERE account = $1 AND playlist = $2 AND is_rated = 1 ORDER BY ended DESC LIMIT $3",
        id.0,
        i64::from(playlist.id),
        GRAPHED_MATCHES
    );
    let rated = rated.fetch_all(&backend.store.pool).await?.into_iter().rev();
    let points: Vec<_> = rated.map(|(at, mu)| (at, components::rating(mu))).collect();
    let rank = Rank { tier: skill.tier, division: skill.division };
    Ok(html! {
        section.card {
            h3 { (playlist.name()) }
            div.rank {
                (components::badge(rank.tier))
                span.who {
                    strong { (rank.tier_name()) }
                    small {
                        @if rank.tier == 0 { (skill.placement_matches_played) " of " (PLACEMENT_MATCHES) " placements" } @else {
                            @if let Some(division) = rank.division_name() { (division) " · " }
                            (skill.matches_played) " played"
                        }
                    }
                }
                @if skill.matches_played > 0 || rank.tier > 0 { b { (components::rating(skill.mu)) } }
            }
            (graph::ratings(&points))
        }
    })
}

async fn totals(backend: &Backend, id: PlayerId) -> Result<Markup> {
    let sums = rows!(
        (i64, i64, i64, i64, i64, i64, i64),
        "SELECT COUNT(*), COUNT(CASE WHEN outcome = 'Win' THEN 1 END), CAST(COALESCE(SUM(is_mvp), 0) AS BIGINT),
            CAST(COALESCE(SUM(goals), 0) AS BIGINT), CAST(COALESCE(SUM(assists), 0) AS BIGINT),
            CAST(COALESCE(SUM(saves), 0) AS BIGINT), CAST(COALESCE(SUM(shots), 0) AS BIGINT)
            FROM performances WHERE account = $1 AND outcome <> 'Cancelled'",
        id.0
    );
    let (played, wins, mvps, goals, assists, saves, shots) =
        sums.fetch_one(&backend.store.pool).await?;
    let win_rate = (100 * wins + played / 2).checked_div(played);
    Ok(components::figures([
        ("Matches", played.to_string()),
        ("Wins", wins.to_string()),
        ("Win rate", win_rate.map_or("–".into(), |rate| format!("{rate}%"))),
        ("MVPs", mvps.to_string()),
        ("Goals", goals.to_string()),
        ("Assists", assists.to_string()),
        ("Saves", saves.to_string()),
        ("Shots", shots.to_string()),
    ]))
}

async fn history(backend: &Backend, id: PlayerId, query: &PageQuery) -> Result<Vec<Match>> {
    let (limit, offset) = query.window();
    let records = rows!(
        (String,),
        "SELECT record FROM appearances JOIN matches USING (guid) WHERE account = $1 ORDER BY appearances.ended DESC LIMIT $2 OFFSET $3",
        id.0,
        limit,
        offset
    );
    records
        .fetch_all(&backend.store.pool)
        .await?
        .iter()
        .map(|(record,)| read_match(record))
        .collect()
}
