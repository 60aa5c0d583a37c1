//! Compares the stats that we work out from a replay with ballchasing.com's.

use serde_json::Value;
use soccar::sim::Team;
use soccar_io::text::{counted, name_of};
use soccar_replay::Replay;

use crate::results::{Evidence, Finding};

/// Players are matched by team and score, so only those whose score is unique in their team are compared.
pub(super) fn findings(replay: &Replay, peer: &Value) -> Vec<Finding> {
    let all = replay.stats();
    let mut pairs = Vec::new();
    for team in Team::BOTH {
        let theirs = peer[name_of(team)].as_array().map_or(&[][..], Vec::as_slice);
        let score = |row: &Value| row["core"]["score"].as_f64();
        for row in theirs
            .iter()
            .filter(|row| theirs.iter().filter(|other| score(other) == score(row)).count() == 1)
        {
            let own = all.iter().zip(&replay.players).find(|(stats, player)| {
                player.team == Some(team) && Some(stats.core["score"]) == score(row)
            });
            pairs.push((own.map(|(stats, _)| serde_json::json!(stats)).unwrap_or_default(), row));
        }
    }
    let worst = |group: &str, name: &str| {
        let off = |(ours, theirs): &(Value, &Value)| {
            let [ours, theirs] =
                [ours, theirs].map(|row| row[group][name].as_f64().unwrap_or(f64::INFINITY));
            if ours == theirs { 0.0 } else { 100.0 * (ours - theirs).abs() / theirs }
        };
        pairs.iter().map(off).max_by(f64::total_cmp).unwrap_or(f64::INFINITY)
    };

    let limits: [(_, &[_], _); 4] = [
        ("core", &["score", "goals", "assists", "saves", "shots"], 0.0),
        ("movement", &["avg_speed"], 2.0),
        ("movement", &["total_distance"], 2.0),
        ("boost", &["amount_collected"], 5.0),
    ];
    let finding = |(group, names, limit): (&str, &[&str], f64)| {
        let off = names.iter().map(|name| worst(group, name)).max_by(f64::total_cmp).unwrap_or(0.0);
        let summary = format!(
            "{off:.2}% apart at worst, over {} (limit {limit}%)",
            counted(pairs.len(), "player")
        );
        Finding::new(
            format!("{} against ballchasing's", names.join(", ")),
            Evidence::Peer,
            off <= limit,
            summary,
        )
        .with_measurement(off)
    };
    limits.map(finding).into()
}
