//! The game at one tick, as a line of a trace: JSON with a field for each probe.

use serde_json::{Map, Value};
use soccar::Game;

use crate::language::{Probe, Step};
use crate::player::Player;

/// The trace that a step's `values` asks for, as it is being written.
pub struct StepTrace {
    probes: Vec<Probe>,
    /// The step names no `fields`, so each line has the usual ones, the hash and the events.
    is_whole: bool,
    first_tick: u64,
    every: u64,
    text: String,
}

impl StepTrace {
    /// It starts with a line for the game as it stands.
    pub fn begin(step: &Step, player: &Player) -> Self {
        let is_whole = step.fields.is_empty();
        let probes = if is_whole {
            Probe::traced(player.game.tableau().cars.len())
        } else {
            step.fields.clone()
        };
        let text = trace_line(&player.game, &probes, is_whole, true);
        let every = step.every.map_or(1, |every| every.0);
        Self { probes, is_whole, first_tick: player.tick(), every, text }
    }

    /// Call it after each tick.
    pub fn see(&mut self, player: &Player) {
        if (player.tick() - self.first_tick).is_multiple_of(self.every) {
            self.text += &trace_line(&player.game, &self.probes, self.is_whole, false);
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

/// One line of a trace, with its line break. With `whole` it has the hash and the events too.
pub(crate) fn trace_line(game: &Game, probes: &[Probe], whole: bool, is_first: bool) -> String {
    let mut line = Map::new();
    line.insert("tick".into(), game.ticks().into());
    if is_first {
        line.insert("revision".into(), soccar::sim::REVISION.into());
    }
    if whole {
        line.insert("hash".into(), game.play().state_hash().to_string().into());
    }
    line.extend(
        probes.iter().map(|probe| (probe.name.clone(), serde_json::json!(probe.read(game)))),
    );
    if whole && !game.events().is_empty() {
        line.insert("events".into(), game.events().iter().map(|event| event.name()).collect());
    }
    format!("{}\n", Value::Object(line))
}
