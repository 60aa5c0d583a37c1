//! The game at one tick, as a line of a trace: JSON with a field for each probe.

use serde_json::{Map, Value};
use soccar::Game;

use crate::language::Probe;

/// One line of a trace, with its line break. With `whole` it has the hash and the events too.
pub fn trace_line(game: &Game, probes: &[Probe], whole: bool) -> String {
    let mut line = Map::new();
    line.insert("tick".into(), game.play().tick().into());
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
