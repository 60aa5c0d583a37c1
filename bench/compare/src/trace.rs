//! Traces: one JSON object a line, each with a rising `tick`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Refusal, Verdict};

const TICK: &str = "tick";
const HASH: &str = "hash";

const MAX_LINE_BYTES: usize = 1 << 20;

type Fields = Map<String, Value>;

/// Lines are kept as text, since parsed they take twenty times the room.
#[derive(Clone, Debug, Default)]
pub struct Trace<'a> {
    lines: Vec<(u64, &'a [u8])>,
}

fn parse(line: &[u8]) -> serde_json::Result<Fields> {
    serde_json::from_str(&String::from_utf8_lossy(line))
}

/// Of a line that has been decoded, less its tick.
fn fields(line: &[u8]) -> Fields {
    let mut fields = parse(line).unwrap_or_default();
    fields.shift_remove(TICK);
    fields
}

impl<'a> Trace<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let mut trace = Self::default();
        for (number, line) in (1..).zip(text.split(|byte| *byte == b'\n')) {
            let refuse = |cause: &str| Refusal(format!("line {number}: {cause}"));
            let line = line.trim_ascii_end();
            if line.is_empty() {
                continue;
            }
            if line.len() > MAX_LINE_BYTES {
                return Err(refuse("it is over a line's limit of 1 MB"));
            }
            let fields = parse(line).map_err(|error| match error.is_eof() {
                true => {
                    refuse("the line is cut short; a trace has one whole JSON object on each line")
                }
                false => refuse(&format!("not a JSON object, at column {}", error.column())),
            })?;
            let tick = fields.get(TICK).and_then(Value::as_u64);
            let tick = tick.ok_or_else(|| refuse("there is no whole-number `tick`"))?;
            if trace.lines.last().is_some_and(|(last, _)| *last >= tick) {
                return Err(refuse("ticks must rise from line to line"));
            }
            trace.lines.push((tick, line));
        }
        if trace.lines.is_empty() { Err(Refusal("the trace is empty".into())) } else { Ok(trace) }
    }

    /// Each tick that has this field, with its value.
    pub fn series(&self, field: &str) -> Vec<(u64, Value)> {
        self.lines
            .iter()
            .filter_map(|(tick, line)| Some((*tick, fields(line).remove(field)?)))
            .collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// The first difference, in words.
    pub exceeded: Vec<String>,
    pub tick: Option<u64>,
    pub field: Option<String>,
}

/// Numbers may differ by `tolerance`. Above zero it also sets the hashes aside, as they allow none.
pub fn compare(reference: &Trace, actual: &Trace, tolerance: f64) -> Comparison {
    let mut lines = (reference.lines.iter(), actual.lines.iter());
    let mut is_identical = true;
    let found = loop {
        break match (lines.0.next(), lines.1.next()) {
            (None, None) => None,
            (Some(was), Some(now)) if was == now => continue,
            (Some((tick, was)), Some((other, now))) if tick == other => {
                let (was, now) = (fields(was), fields(now));
                is_identical &= was == now;
                match first_difference(&was, &now, tolerance) {
                    Some((field, words)) => Some((*tick, Some(field), words)),
                    None => continue,
                }
            }
            (Some((tick, _)), other) if other.is_none_or(|(other, _)| other > tick) => {
                Some((*tick, None, "the second trace lacks this tick".into()))
            }
            (_, line) => {
                line.map(|(tick, _)| (*tick, None, "the first trace lacks this tick".into()))
            }
        };
    };
    let exceeded: Vec<_> =
        found.iter().map(|(tick, _, words)| format!("first at tick {tick}: {words}")).collect();
    let (tick, field) = found.map_or((None, None), |(tick, field, _)| (Some(tick), field));
    Comparison { verdict: Verdict::of(is_identical, &exceeded), exceeded, tick, field }
}

/// A named field says more than the hash does, so the hash is looked at last.
fn first_difference(was: &Fields, now: &Fields, tolerance: f64) -> Option<(String, String)> {
    let names = was.keys().chain(now.keys().filter(|name| !was.contains_key(*name)));
    let version = |fields: &Fields| Some(fields.get(HASH)?.as_str()?.split_once(':')?.0.to_owned());
    let hashes_compare = tolerance == 0.0 && (version(was) == version(now) || was.len() == 1);
    let mut names = names
        .map(String::as_str)
        .filter(|name| *name != HASH)
        .chain(hashes_compare.then_some(HASH));
    names.find_map(|name| {
        let [was, now] = [was, now].map(|fields| fields.get(name).unwrap_or(&Value::Null));
        (!alike(was, now, tolerance))
            .then(|| (name.to_owned(), format!("`{name}` changed from {was} to {now}")))
    })
}

fn alike(a: &Value, b: &Value, tolerance: f64) -> bool {
    match (a, b) {
        (Value::Number(x), Value::Number(y)) if x.is_f64() || y.is_f64() || tolerance > 0.0 => {
            x.as_f64().zip(y.as_f64()).is_some_and(|(x, y)| (x - y).abs() <= tolerance)
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b, tolerance))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| alike(a, b, tolerance)))
        }
        _ => a == b,
    }
}
