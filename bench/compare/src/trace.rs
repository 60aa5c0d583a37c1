//! Traces: one JSON object a line, each with a rising `tick`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Refusal, Verdict};

const TICK: &str = "tick";
const HASH: &str = "hash";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub lines: Vec<(u64, Map<String, Value>)>,
}

impl Trace {
    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        let text = String::from_utf8_lossy(bytes);
        let mut trace = Self::default();
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let refuse = |cause: &str| Refusal(format!("line {number}: {cause}"));
            if line.trim().is_empty() {
                continue;
            }
            let mut fields: Map<String, Value> =
                serde_json::from_str(line).map_err(|error| match error.is_eof() {
                    true => refuse(
                        "the line is cut short; a trace has one whole JSON object on each line",
                    ),
                    false => refuse(&format!("not a JSON object, at column {}", error.column())),
                })?;
            let tick = fields.shift_remove(TICK).and_then(|tick| tick.as_u64());
            let tick = tick.ok_or_else(|| refuse("there is no whole-number `tick`"))?;
            if trace.lines.last().is_some_and(|(last, _)| *last >= tick) {
                return Err(refuse("ticks must rise from line to line"));
            }
            trace.lines.push((tick, fields));
        }
        if trace.lines.is_empty() { Err(Refusal("the trace is empty".into())) } else { Ok(trace) }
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
    let found = loop {
        break match (lines.0.next(), lines.1.next()) {
            (None, None) => None,
            (Some((tick, was)), Some((other, now))) if tick == other => {
                match first_difference(was, now, tolerance) {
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
    Comparison { verdict: Verdict::of(reference == actual, &exceeded), exceeded, tick, field }
}

/// A named field says more than the hash does, so the hash is looked at last.
fn first_difference(
    was: &Map<String, Value>,
    now: &Map<String, Value>,
    tolerance: f64,
) -> Option<(String, String)> {
    let names = was.keys().chain(now.keys().filter(|name| !was.contains_key(*name)));
    let version = |fields: &Map<String, Value>| {
        Some(fields.get(HASH)?.as_str()?.split_once(':')?.0.to_owned())
    };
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
