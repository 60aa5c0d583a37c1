//! What was held at each tick, written as a session.

use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::{Controls, REVISION, StateHash};
use toml::Value;

use crate::Start;
use crate::devices::HeldInput;

/// A session's limits are 20 minutes and 16 MB.
const MOST_TICKS: u64 = 20 * 60 * TICKS_PER_S as u64;
const MOST_BYTES: usize = 15_000_000;

/// All of a recording that comes before its steps.
pub fn header(start: &Start) -> String {
    format!("format = 1\nrevision = {REVISION}\nabout = \"A recording\"\n\n{}", start.spelt_out())
}

/// A session that shows the moment that `start` has, and then lets the bots play on.
pub(crate) fn of_moment(start: &Start) -> String {
    let start = Start {
        profile: Default::default(),
        bindings: Default::default(),
        preferences: None,
        can_quit: false,
        exhibition: None,
        ..start.clone()
    };
    let steps = "[[step]]\nframe = \"moment\"\n\n[[step]]\nfor = \"3s\"\nframe = \"later\"\n";
    format!("format = 1\nabout = \"A moment of a replay\"\n\n{}\n{steps}", start.as_given())
}

/// What happened just before a tick, and is not held.
#[derive(Default, PartialEq)]
pub(crate) struct TickEvents {
    pub typed: String,
    pub pointer: Option<[i16; 2]>,
    pub mouse: Option<[i16; 2]>,
    pub drops_replay: bool,
}

#[derive(Default)]
pub(crate) struct Recording {
    /// The steps, but for the last one's length.
    text: String,
    /// With its length in ticks.
    last: Option<(HeldInput, u64)>,
    ticks: u64,
}

impl Recording {
    pub fn add_tick(&mut self, held_now: HeldInput, events: TickEvents) {
        self.ticks += 1;
        let is_full = self.text.len() > MOST_BYTES;
        match &mut self.last {
            Some((same, ticks)) if *same == held_now && events == TickEvents::default() => {
                *ticks += 1
            }
            _ => {
                if !is_full {
                    self.text += &(self.last_length() + &step(&held_now, &events));
                }
                self.last = Some((held_now, 1));
            }
        }
    }

    fn last_length(&self) -> String {
        self.last.iter().map(|(_, ticks)| format!("for = \"{ticks}t\"\n")).collect()
    }

    /// How much of a session's limits it has used. At 1 it must end.
    pub fn fullness(&self) -> f64 {
        (self.ticks as f64 / MOST_TICKS as f64).max(self.text.len() as f64 / MOST_BYTES as f64)
    }

    /// It ends on a frame, and on the hash that it must reach.
    pub fn session(&self, start: &Start, hash: StateHash) -> String {
        let ending =
            format!("\n[[step]]\nframe = \"recording-end\"\nexpect = [{{ hash = \"{hash}\" }}]\n");
        header(start) + &self.text + &self.last_length() + &ending
    }
}

fn step(
    HeldInput { keys, sticks, drives }: &HeldInput,
    TickEvents { typed, pointer, mouse, drops_replay }: &TickEvents,
) -> String {
    let mut text = String::from("\n[[step]]\n");
    text.extend((!typed.is_empty()).then(|| format!("type = {}\n", Value::from(typed.as_str()))));
    text.extend(drops_replay.then_some("drop_replay = true\n"));
    text.extend(pointer.map(|at| format!("point = {at:?}\n")));
    text.extend(mouse.map(|counts| format!("mouse = {counts:?}\n")));
    text.extend((!keys.is_empty()).then(|| {
        format!("keys = {}\n", Value::from(keys.iter().map(|key| key.name()).collect::<Vec<_>>()))
    }));
    for (axis, position) in sticks {
        let name = Value::try_from(axis).expect("it is a name");
        text += &format!("sticks.{} = {position}\n", name.as_str().unwrap_or_default());
    }
    for (car, &Controls { throttle, steer, pitch, yaw, roll, jump, boost, powerslide }) in drives {
        let axes = [
            ("throttle", throttle),
            ("steer", steer),
            ("pitch", pitch),
            ("yaw", yaw),
            ("roll", roll),
        ];
        let buttons = [("jump", jump), ("boost", boost), ("powerslide", powerslide)];
        let axes = axes
            .iter()
            .filter(|(_, value)| *value != 0.0)
            .map(|(name, value)| format!("{name} = {value}"));
        let buttons = buttons
            .iter()
            .filter(|(_, is_down)| *is_down)
            .map(|(name, _)| format!("{name} = true"));
        text += &format!(
            "drive.car{} = {{ {} }}\n",
            car + 1,
            axes.chain(buttons).collect::<Vec<_>>().join(", ")
        );
    }
    text
}
