//! Converts a replay to JSON, and to tables of stats or motion.

use serde_json::{Value, json};
use soccar_replay::{BodyKind, Replay};

/// Rounds to the nearest `1 / steps`. A whole number is written without a fraction.
fn rounded(number: impl Into<f64>, steps: f64) -> Value {
    let number = (number.into() * steps).round() / steps;
    if number.fract() == 0.0 { json!(number as i64) } else { json!(number) }
}

fn stat(name: &str, value: Option<f64>) -> Value {
    match value {
        Some(value) if name == "mvp" => json!(value > 0.0),
        Some(value) => rounded(value, 100.0),
        None => Value::Null,
    }
}

/// What `replay info` answers. Players are named by their places in `players`.
pub fn summary(replay: &Replay, has_heat_maps: bool) -> Value {
    let time_s =
        |frame| (!replay.frames.is_empty()).then(|| rounded(replay.elapsed_s(frame), 100.0));
    let player = |(player, stats): (&soccar_replay::Player, soccar_replay::Stats)| {
        let group = |(name, figures): (&str, &soccar_replay::Figures)| {
            (
                name.to_owned(),
                figures
                    .iter()
                    .map(|(name, value)| (name.clone(), stat(name, *value)))
                    .collect::<Value>(),
            )
        };
        let mut row = json!({
            "name": player.name,
            "team": player.team,
            "bot": player.is_bot,
            "hitbox": player.hitbox,
            "camera": player.camera,
            "stats": stats.groups().into_iter().map(group).collect::<Value>(),
        });
        if has_heat_maps {
            row["heat_map"] =
                json!(stats.heat_map.map(|cells| cells.map(|seconds| rounded(seconds, 100.0))));
        }
        row
    };
    let goals = replay.shown_goals().iter().map(|goal| {
        json!({
            "frame": goal.frame,
            "time_s": time_s(goal.frame),
            "team": goal.team,
            "scorer": goal.scorer,
            "points": goal.points,
        })
    });
    let demolitions = replay.demolitions.iter().map(|each| {
        json!({
            "frame": each.frame,
            "time_s": time_s(each.frame),
            "attacker": each.attacker,
            "victim": each.victim,
        })
    });
    json!({
        "map": replay.map,
        "frames": replay.frames.len(),
        "length_s": time_s(usize::MAX),
        "score": replay.score,
        "unreadable": replay.unreadable,
        "goals": goals.collect::<Value>(),
        "demolitions": demolitions.collect::<Value>(),
        "kickoffs": replay.kickoffs,
        "players": replay.players.iter().zip(replay.stats()).map(player).collect::<Value>(),
        "spectators": replay.spectators,
    })
}

pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
}

impl Table {
    pub fn json(&self) -> Vec<u8> {
        format!("{}\n", json!({ "columns": self.columns, "rows": self.rows })).into()
    }

    /// With a byte-order mark, without which a spreadsheet misreads names.
    pub fn csv(&self) -> Vec<u8> {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            // A spreadsheet would run it as a formula.
            Value::String(text)
                if text.trim_start().starts_with(['=', '+', '-', '@'])
                    || text.starts_with(['\t', '\r']) =>
            {
                format!("'{text}")
            }
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let mut rows = [self.columns.clone()]
            .into_iter()
            .chain(self.rows.iter().map(|row| row.iter().map(cell).collect()));
        rows.try_for_each(|row| writer.write_record(row)).expect("every row has every column");
        writer.into_inner().expect("writing to memory cannot fail")
    }
}

/// A row for each player.
pub fn stats_table(replay: &Replay) -> Table {
    let all = replay.stats();
    let mut table = Table { columns: vec!["name".into(), "team".into()], rows: Vec::new() };
    for (group, figures) in all.iter().take(1).flat_map(|first| first.groups()) {
        table.columns.extend(figures.keys().map(|name| format!("{group}.{name}")));
    }
    for (player, stats) in replay.players.iter().zip(&all) {
        let figures = stats
            .groups()
            .into_iter()
            .flat_map(|(_, figures)| figures.iter().map(|(name, value)| stat(name, *value)));
        table
            .rows
            .push([json!(player.name), json!(player.team)].into_iter().chain(figures).collect());
    }
    table
}

/// A row for each body that is in the world, at each of evenly spaced times.
pub fn motion_table(replay: &Replay, rate_hz: u8) -> Table {
    /// A file's clock can claim any length, and no match has this one.
    const LONGEST_S: f32 = 7200.0;
    let columns = "time_s body name team x y z vx vy vz qx qy qz qw boost"
        .split(' ')
        .map(String::from)
        .collect();
    let tracks = replay.tracks();
    let tanks = replay.tanks();
    let mut rows = Vec::new();
    let Some(first) = replay.frames.first() else { return Table { columns, rows } };
    for step in 0..=(replay.elapsed_s(usize::MAX).min(LONGEST_S) * f32::from(rate_hz)) as u32 {
        let elapsed_s = step as f32 / f32::from(rate_hz);
        let next = replay.frames.partition_point(|frame| frame.time_s <= first.time_s + elapsed_s);
        // Nothing is recorded while a goal is shown again.
        if let Some([last, next]) = replay.frames.get(next.saturating_sub(1)..=next)
            && next.time_s - last.time_s > 0.5
        {
            continue;
        }
        for (track, body) in
            tracks.values().filter_map(|track| Some((track, track.at(first.time_s + elapsed_s)?)))
        {
            let driver = if let BodyKind::Car { player } = track.kind { player } else { None };
            let player = driver.map(|driver| &replay.players[driver]);
            let mut row = vec![
                rounded(elapsed_s, 1e4),
                json!(if track.is_ball() { "ball" } else { "car" }),
                json!(player.map(|own| &own.name)),
                json!(player.and_then(|own| own.team)),
            ];
            row.extend(
                [body.position, body.velocity]
                    .iter()
                    .flat_map(|vector| vector.to_array())
                    .map(|each| rounded(each, 100.0)),
            );
            row.extend(body.rotation.to_array().map(|each| rounded(each, 1e4)));
            row.push(
                driver.filter(|driver| tanks[*driver].is_known()).map_or(Value::Null, |driver| {
                    rounded(tanks[driver].at(first.time_s + elapsed_s).0, 10.0)
                }),
            );
            rows.push(row);
        }
    }
    Table { columns, rows }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_in_a_spreadsheet_and_a_number_a_number() {
        let table = Table {
            columns: vec!["a".into(), "b".into()],
            rows: vec![vec![json!(" =1+1"), json!(-2)], vec![json!("x,\"y\""), Value::Null]],
        };
        assert_eq!(
            String::from_utf8(table.csv()).unwrap(),
            "\u{feff}a,b\n' =1+1,-2\n\"x,\"\"y\"\"\",\n"
        );
    }
}
