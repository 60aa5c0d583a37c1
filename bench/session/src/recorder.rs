//! Records what a person drives or types in the console as a session, which replays to the same state hash.

use std::collections::BTreeSet;

use soccar::Action;
use soccar::sim::StateHash;
use soccar_host::Start;
use soccar_io::document::Document;
use soccar_io::text::{self, name_of};
use soccar_io::{Error, Result};
use toml::{Table, Value};

use crate::language::{Script, Ticks};

/// The keys that the short form of a step takes.
pub const SHORT_KEYS: [&str; 15] = [
    "hold", "tap", "press", "release", "keys", "for", "until", "within", "boost", "frame", "sound",
    "values", "ui", "click", "focus",
];

#[derive(Clone)]
enum Entry {
    Held(BTreeSet<Action>, Ticks),
    /// A step's lines of TOML.
    Typed(String),
}

#[derive(Clone, Default)]
pub struct Recorder {
    entries: Vec<Entry>,
}

impl Recorder {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn hold(&mut self, actions: &BTreeSet<Action>, ticks: Ticks) {
        match self.entries.last_mut() {
            Some(Entry::Held(same, length)) if same == actions => length.0 += ticks.0,
            _ => self.entries.push(Entry::Held(actions.clone(), ticks)),
        }
    }

    /// The recording with one more step, typed on one line, and the script that it makes.
    pub fn with_step(&self, line: &str) -> Result<(Self, Script)> {
        let lines = step_table(line)?
            .iter()
            .map(|(key, value)| {
                format!("{} = {value}\n", Value::from(key.as_str()).to_string().trim_matches('"'))
            })
            .collect();
        let longer =
            Self { entries: self.entries.iter().cloned().chain([Entry::Typed(lines)]).collect() };
        // The user has never seen the generated file, so a line number in it would not help.
        let without_place = |error: Error| {
            Error::Input(
                error
                    .to_string()
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .splitn(4, ':')
                    .last()
                    .unwrap_or_default()
                    .trim()
                    .into(),
            )
        };
        let script = parse(longer.session()).map_err(without_place)?;
        Ok((longer, script))
    }

    /// The empty session that a new recording starts from.
    pub fn start() -> Result<Script> {
        parse(format!("{}\n[[step]]\n", header()))
    }

    /// Each step on one line.
    pub fn summary(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.lines().trim_end().replace('\n', ", ")).collect()
    }

    pub fn session(&self) -> String {
        self.entries
            .iter()
            .fold(header(), |text, entry| format!("{text}\n[[step]]\n{}", entry.lines()))
    }

    /// The recording as a checker. It ends by capturing a frame and expecting `hash`.
    pub fn checker(&self, hash: StateHash) -> String {
        format!(
            "{}\n[[step]]\nframe = \"recording-end\"\nexpect = [{{ hash = \"{hash}\" }}]\n",
            self.session()
        )
    }
}

impl Entry {
    fn lines(&self) -> String {
        match self {
            Self::Held(actions, length) if actions.is_empty() => format!("for = \"{length}\"\n"),
            Self::Held(actions, length) => format!(
                "hold = {}\nfor = \"{length}\"\n",
                Value::from(actions.iter().map(name_of).collect::<Vec<_>>())
            ),
            Self::Typed(lines) => lines.clone(),
        }
    }
}

fn parse(text: String) -> Result<Script> {
    Ok(Script::parse(Document { path: "recording".into(), text })?.swap_remove(0))
}

fn header() -> String {
    soccar_host::recording_header(&Start::default())
}

/// Parses a typed step. It is either the inside of a TOML table, or the short form: `hold throttle boost for 1s`.
fn step_table(line: &str) -> Result<Table> {
    if line.contains('=') {
        let inline: Value = format!("{{ {line} }}")
            .parse()
            .map_err(|error: toml::de::Error| Error::Input(error.message().into()))?;
        return inline.try_into().map_err(|error| Error::Input(error.to_string()));
    }
    let mut table = Table::new();
    let mut words = line.split_whitespace().peekable();
    while let Some(key) = words.next() {
        if !SHORT_KEYS.contains(&key) {
            return Err(Error::Input(text::unknown("word", key, &SHORT_KEYS)));
        }
        let value = if SHORT_KEYS[..5].contains(&key) {
            // `boost` is both a key and an action; within a list it is the action.
            let items = std::iter::from_fn(|| {
                words.next_if(|word| *word == "boost" || !SHORT_KEYS.contains(word))
            });
            Value::from(items.collect::<Vec<_>>())
        } else {
            let word = words
                .next()
                .ok_or_else(|| Error::Input(format!("`{key}` needs a value after it")))?;
            match word.parse::<f64>() {
                Ok(amount) if key == "boost" => Value::from(amount),
                _ => Value::from(word),
            }
        };
        table.insert(key.into(), value);
    }
    Ok(table)
}
