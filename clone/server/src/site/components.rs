//! The frame of every page, and the pieces that several have.

use maud::{Markup, html};
use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::records::Colors;
use soccar_psynet::tiers::{Rank, TOP_TIER, displayed};
use soccar_psynet::{PlayerId, Playlist};

use super::{Page, PageQuery};
use crate::markup::document;

/// The rows of a list on one page.
pub const ROWS: usize = 20;
const SECTIONS: [(&str, &str); 3] =
    [("search", "Search"), ("leaderboards", "Leaderboards"), ("tournaments", "Tournaments")];

pub fn frame(section: &str, Page { title, content }: Page) -> Markup {
    let body = html! {
        a.skip href="#main" { "Skip to the content" }
        header {
            a.brand href="/stats" { "soccar " span { "stats" } }
            nav aria-label="Site" {
                @for (path, name) in SECTIONS { a href={ "/stats/" (path) } aria-current=[(path == section).then_some("page")] { (name) } }
                a href="/" { "Play" }
            }
        }
        main #main { (content) }
    };
    document(&format!("{title} · soccar stats"), "/stats/style.css", body)
}

pub fn search_form(typed: &str) -> Markup {
    html! {
        form.search role="search" action="/stats/search" {
            input name="q" type="search" value=(typed) dir="auto" maxlength=(LONGEST_NAME) aria-label="Part of a player's or a club's name" placeholder="A player or a club" required;
            button { "Search" }
        }
    }
}

pub fn player(id: PlayerId, name: &str) -> Markup {
    html! { a href={ "/stats/players/" (id.0) } { bdi { (name) } } }
}

pub fn playlist_name(id: u32) -> String {
    Playlist::numbered(id).map_or("Match".into(), |playlist| playlist.to_string())
}

pub fn rating(mu: f64) -> i64 {
    displayed(mu).round() as i64
}

/// A shield in the rank's colour, with a chevron for each tier. Its name must stand beside it.
pub fn badge(tier: u8) -> Markup {
    let tops: &[u8] = match tier {
        0 | TOP_TIER.. => &[],
        _ => [&[13][..], &[10, 16], &[7, 13, 19]][usize::from(tier - 1) % 3],
    };
    html! {
        svg class={ "badge level-" (Rank { tier, division: 0 }.level()) } viewBox="0 0 32 32" aria-hidden="true" {
            path.shield d="M16 1 29 7v14L16 31 3 21V7Z" {}
            @for top in tops { path.chevron d={ "M10 " (top + 4) "l6-4 6 4" } {} }
            @if tier >= TOP_TIER { path.star d="m16 7 2.5 6.5L25 16l-6.5 2.5L16 25l-2.5-6.5L7 16l6.5-2.5Z" {} }
        }
    }
}

/// Figures, each under its name.
pub fn figures<'a>(all: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { dl.figures { @for (name, figure) in all { div { dt { (name) } dd { (figure) } } } } }
}

/// The links under a list that was fetched with [`PageQuery::window`]. `anchor` is the id of its heading.
pub fn pager(query: &PageQuery, fetched: usize, anchor: &str) -> Markup {
    let page = query.page();
    let has_more = fetched > ROWS;
    html! {
        @if page > 1 || has_more {
            nav.pager aria-label="Pages" {
                @if page > 1 { a.button rel="prev" href={ "?page=" (page - 1) "#" (anchor) } { "Newer" } }
                span.quiet { "Page " (page) }
                @if has_more { a.button rel="next" href={ "?page=" (page + 1) "#" (anchor) } { "Older" } }
            }
        }
    }
}

/// Draws a team's or a club's two colours. They are SVG attributes, since the page's policy forbids inline styles.
pub fn flag(colors: &Colors) -> Markup {
    let fill = |rgb: u32| format!("#{rgb:06x}");
    html! {
        svg.flag viewBox="0 0 4 3" aria-hidden="true" {
            rect width="4" height="3" fill=(fill(colors.primary_color)) {}
            rect y="2" width="4" height="1" fill=(fill(colors.accent_color)) {}
        }
    }
}
