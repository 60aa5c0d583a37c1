//! What the dashboard and the stats site both use. Neither has a script, and maud escapes all that is put in them.

use maud::{DOCTYPE, Markup, html};

use crate::accounts::PERMANENT;

/// Nothing is loaded but our own style sheet.
pub const POLICY: &str = "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

pub fn document(title: &str, style_sheet: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="stylesheet" href=(style_sheet);
            }
            body { (body) }
        }
    }
}

/// Each of `rows` is the markup of that row's cells.
pub fn table(heads: &[&str], rows: impl IntoIterator<Item = Markup>, if_empty: &str) -> Markup {
    let rows: Vec<_> = rows.into_iter().collect();
    html! {
        @if rows.is_empty() { p.quiet { (if_empty) } } @else {
            div.scrolls { table { thead { tr { @for head in heads { th scope="col" { (head) } } } } tbody { @for row in rows { tr { (row) } } } } }
        }
    }
}

fn utc(unix_s: i64) -> Option<time::UtcDateTime> {
    if unix_s == PERMANENT { None } else { time::UtcDateTime::from_unix_timestamp(unix_s).ok() }
}

pub fn day(unix_s: i64) -> String {
    utc(unix_s).map(|time| time.date().to_string()).unwrap_or_default()
}

pub fn date(unix_s: i64) -> String {
    utc(unix_s).map_or("for good".into(), |time| {
        format!("{} {:02}:{:02} UTC", time.date(), time.hour(), time.minute())
    })
}

/// The match's playlist, in words.
pub fn kind(record: &soccar_psynet::records::Match) -> String {
    record.kind().map_or("Match".into(), |playlist| playlist.to_string())
}

pub fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A pattern for `LIKE … ESCAPE '!'` that matches any text containing exactly this text.
pub fn containing(text: &str) -> String {
    format!("%{}%", text.replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
