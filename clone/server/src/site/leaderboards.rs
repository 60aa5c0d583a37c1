//! The leaderboards, and the front page, which has the top of each.

use maud::{Markup, html};
use soccar_psynet::Playlist;
use soccar_psynet::facts::{PLACEMENT_MATCHES, RANKED_PLAYLISTS};
use soccar_psynet::records::Leader;
use soccar_psynet::tiers::Rank;

use super::{Page, components, matches};
use crate::games::read_match;
use crate::{Backend, Result};

pub const FIRST_SHOWN: u32 = RANKED_PLAYLISTS[1];
/// On the front page: of each board, and of the matches.
const BEST: usize = 5;
const LATEST: i64 = 8;

pub fn ranked() -> impl Iterator<Item = Playlist> {
    Playlist::all().filter(|playlist| playlist.is_ranked)
}

async fn leaders(backend: &Backend, playlist: u32) -> Result<Vec<Leader>> {
    let platforms = backend.leaderboard(playlist).await?.platforms;
    Ok(platforms.into_iter().flat_map(|platform| platform.players).collect())
}

fn board(leaders: &[Leader]) -> Markup {
    html! {
        @if leaders.is_empty() { p.quiet { "Nobody has played their " (PLACEMENT_MATCHES) " placement matches yet." } }
        ol.board {
            @for leader in leaders {
                li {
                    (components::badge(leader.value))
                    span.who { (components::player(leader.player_id, &leader.player_name)) small { (Rank { tier: leader.value, division: 0 }.tier_name()) } }
                    b { (components::rating(leader.mmr)) }
                }
            }
        }
    }
}

pub async fn page(backend: &Backend, playlist: u32) -> Result<Page> {
    let leaders = leaders(backend, playlist).await?;
    let season = backend.lobby().season;
    let content = html! {
        div.column {
            h1 { "Leaderboards" }
            p.quiet { "The best of season " (season) ", by rating." }
            nav.tabs aria-label="Playlists" {
                @for each in ranked() { a href={ "/stats/leaderboards/" (each.id) } aria-current=[(each.id == playlist).then_some("page")] { (each.name()) } }
            }
            div.card { (board(&leaders)) }
        }
    };
    Ok(Page { title: components::playlist_name(playlist), content })
}

pub async fn home(backend: &Backend) -> Result<Page> {
    let mut boards = Vec::new();
    for playlist in ranked() {
        boards.push((playlist, leaders(backend, playlist.id).await?));
    }
    let latest = rows!(
        (String,),
        "SELECT record FROM matches WHERE ended > 0 AND record NOT LIKE $1 ORDER BY ended DESC LIMIT $2",
        // A name cannot imitate this, since JSON escapes its quotes.
        r#"%"bNoContest":true%"#,
        LATEST
    );
    let latest = latest.fetch_all(&backend.store.pool).await?;
    let latest: Vec<_> =
        latest.iter().map(|(record,)| read_match(record)).collect::<Result<_>>()?;
    let season = backend.lobby().season;
    let content = html! {
        div.hero { h1 { "Every player, every match" } (components::search_form("")) }
        h2 { "Season " (season) " leaders" }
        div.cards {
            @for (playlist, leaders) in &boards {
                section.card {
                    h3 { a href={ "/stats/leaderboards/" (playlist.id) } { (playlist.name()) } }
                    (board(&leaders[..leaders.len().min(BEST)]))
                }
            }
        }
        h2 { "Latest matches" }
        (matches::list(&latest, None))
    };
    Ok(Page { title: "Home".into(), content })
}
