//! What the file's header says of the match.

use boxcars::HeaderProp;

use soccar_sim::Team;

use crate::{Goal, Player, Replay, Total};

const STATS: [&str; 5] = ["Score", "Goals", "Assists", "Saves", "Shots"];

fn property<'a>(properties: &'a [(String, HeaderProp)], name: &str) -> Option<&'a HeaderProp> {
    properties.iter().find(|(key, _)| key == name).map(|(_, value)| value)
}

fn rows<'a>(
    raw: &'a boxcars::Replay,
    name: &str,
) -> impl Iterator<Item = &'a Vec<(String, HeaderProp)>> + use<'a> {
    property(&raw.properties, name).and_then(HeaderProp::as_array).into_iter().flatten()
}

fn team(row: &[(String, HeaderProp)], name: &str) -> Option<Team> {
    Team::BOTH.get(usize::try_from(property(row, name)?.as_i32()?).ok()?).copied()
}

/// With no frames or players yet.
pub(crate) fn replay(raw: &boxcars::Replay) -> Replay {
    let score = |name| {
        property(&raw.properties, name)
            .and_then(HeaderProp::as_i32)
            .and_then(|score| score.try_into().ok())
            .unwrap_or(0)
    };
    let map =
        property(&raw.properties, "MapName").and_then(HeaderProp::as_string).map(String::from);
    Replay {
        map,
        score: ["Team0Score", "Team1Score"].map(score),
        scoreboard: scoreboard(raw),
        ..Replay::default()
    }
}

/// Adds the header's goals, and its players if the frames had none.
pub(crate) fn name_players(raw: &boxcars::Replay, replay: &mut Replay) {
    if replay.players.is_empty() {
        let player = |row: &Vec<_>| {
            Some(Player {
                name: property(row, "Name")?.as_string()?.into(),
                team: team(row, "Team"),
                ..Player::default()
            })
        };
        replay.players = rows(raw, "PlayerStats").filter_map(player).collect();
    }
    let goal = |row: &Vec<_>| {
        let (name, team) =
            (property(row, "PlayerName").and_then(HeaderProp::as_string), team(row, "PlayerTeam")?);
        let scorer = replay
            .players
            .iter()
            .position(|player| Some(&*player.name) == name && player.team == Some(team));
        Some(Goal {
            frame: property(row, "frame")?.as_i32()?.try_into().ok()?,
            team,
            scorer,
            points: None,
        })
    };
    replay.stated_goals = rows(raw, "Goals").filter_map(goal).collect();
}

fn scoreboard(raw: &boxcars::Replay) -> Vec<Total> {
    let total = |row, stat: &str| {
        let player_name = property(row, "Name")?.as_string()?.to_owned();
        let amount = property(row, stat)?.as_i32()?.try_into().ok()?;
        Some(Total { player_name, stat: stat.to_owned(), amount })
    };
    rows(raw, "PlayerStats").flat_map(|row| STATS.map(|stat| total(row, stat))).flatten().collect()
}
