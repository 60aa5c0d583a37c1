//! What the file's header says of the match.

use boxcars::HeaderProp;

use crate::Total;

const STATS: [&str; 5] = ["Score", "Goals", "Assists", "Saves", "Shots"];

fn property<'a>(properties: &'a [(String, HeaderProp)], name: &str) -> Option<&'a HeaderProp> {
    properties.iter().find(|(key, _)| key == name).map(|(_, value)| value)
}

pub(crate) fn map(raw: &boxcars::Replay) -> Option<String> {
    Some(property(&raw.properties, "MapName")?.as_string()?.to_owned())
}

pub(crate) fn scoreboard(raw: &boxcars::Replay) -> Vec<Total> {
    let total = |row, stat: &str| {
        let player_name = property(row, "Name")?.as_string()?.to_owned();
        let amount = property(row, stat)?.as_i32()?.try_into().ok()?;
        Some(Total { player_name, stat: stat.to_owned(), amount })
    };
    let rows = property(&raw.properties, "PlayerStats").and_then(HeaderProp::as_array);
    rows.into_iter()
        .flatten()
        .flat_map(|row| STATS.map(|stat| total(row, stat)))
        .flatten()
        .collect()
}
