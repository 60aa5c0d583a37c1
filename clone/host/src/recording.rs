//! What was held at each tick, written as a session.

use soccar::sim::StateHash;
use soccar::sim::facts::TICKS_PER_S;
use toml::Value;

use crate::Start;
use crate::devices::Grip;

/// A session's limits are 20 minutes and 16 MB, which is this many steps of 200 bytes.
const MOST_TICKS: u64 = 20 * 60 * TICKS_PER_S as u64;
const MOST_STEPS: usize = 80_000;

/// All of a recording that comes before its steps.
pub fn header(start: &Start) -> String {
    format!("format = 1\nabout = \"A recording\"\n\n{}", start.spelt_out())
}

#[derive(Default)]
pub(crate) struct Recording {
    /// Each with its length in ticks.
    steps: Vec<(Grip, u64)>,
    ticks: u64,
}

impl Recording {
    pub fn last(&self) -> Option<&Grip> {
        self.steps.last().map(|(grip, _)| grip)
    }

    pub fn add_tick(&mut self, grip: Grip) {
        self.ticks += 1;
        match self.steps.last_mut() {
            Some((same, ticks)) if *same == grip => *ticks += 1,
            _ => self.steps.push((grip, 1)),
        }
    }

    /// How much of a session's limits it has used, from 0 to 1.
    pub fn fullness(&self) -> f64 {
        (self.ticks as f64 / MOST_TICKS as f64).max(self.steps.len() as f64 / MOST_STEPS as f64)
    }

    /// It ends on a frame, and on the hash that it must reach.
    pub fn session(&self, start: &Start, hash: StateHash) -> String {
        let mut text = header(start);
        for (Grip { keys, sticks }, ticks) in &self.steps {
            text += "\n[[step]]\n";
            if !keys.is_empty() {
                text += &format!(
                    "keys = {}\n",
                    Value::from(keys.iter().map(|key| key.name()).collect::<Vec<_>>())
                );
            }
            for (axis, position) in sticks {
                let name = Value::try_from(axis).expect("it is a name");
                text += &format!("sticks.{} = {position}\n", name.as_str().unwrap_or_default());
            }
            text += &format!("for = \"{ticks}t\"\n");
        }
        text + &format!(
            "\n[[step]]\nframe = \"recording-end\"\nexpect = [{{ hash = \"{hash}\" }}]\n"
        )
    }
}
