//! A file gives a seat to everyone in the room. This sets apart those who only watched.

use crate::{BodyKind, Change, Replay, Sample};

/// Moves them from `players` to `spectators`, and numbers the players again.
pub(super) fn set_apart(replay: &mut Replay) {
    let is_listed = |name: &str| replay.scoreboard.iter().any(|total| total.player_name == name);
    let mut plays: Vec<_> = replay
        .players
        .iter()
        .map(|player| player.team.is_some() && is_listed(&player.name))
        .collect();
    let spawns = replay.signals.iter().filter(|signal| signal.change == Change::Spawn);
    let drivers = replay.frames.iter().flat_map(|frame| &frame.samples).filter_map(Sample::driver);
    let earners = replay.awards.iter().map(|award| award.player);
    for player in spawns.map(|spawn| spawn.player).chain(drivers).chain(earners) {
        plays[player] = true;
    }

    let mut numbers = Vec::new();
    for (player, plays) in std::mem::take(&mut replay.players).into_iter().zip(plays) {
        numbers.push(plays.then_some(replay.players.len()));
        if plays {
            replay.players.push(player);
        } else if !replay.spectators.contains(&player.name) {
            replay.spectators.push(player.name);
        }
    }
    replay
        .signals
        .retain_mut(|signal| numbers[signal.player].map(|number| signal.player = number).is_some());
    replay
        .awards
        .retain_mut(|award| numbers[award.player].map(|number| award.player = number).is_some());
    let drivers =
        replay.frames.iter_mut().flat_map(|frame| &mut frame.samples).filter_map(|sample| {
            match &mut sample.kind {
                BodyKind::Car { player } => Some(player),
                _ => None,
            }
        });
    let wrecks =
        replay.demolitions.iter_mut().flat_map(|each| [&mut each.attacker, &mut each.victim]);
    for player in drivers.chain(wrecks) {
        *player = player.and_then(|player| numbers[player]);
    }
}
