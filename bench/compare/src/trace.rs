//! Reads and compares traces. A trace has one JSON object on each line, each with a rising `tick`.

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Refusal, Unreadable, Verdict};

const TICK: &str = "tick";
const HASH: &str = "hash";
/// On the first line: the revision of the simulation that made the trace.
const REVISION: &str = "revision";

const BOM: &[u8] = "\u{feff}".as_bytes();
const MAX_LINE_BYTES: usize = 1 << 20;

type Fields = Map<String, Value>;

fn parse(line: &[u8]) -> serde_json::Result<Fields> {
    serde_json::from_slice(line)
}

/// Reads a trace, and holds only the line that it is at.
struct Lines<Source> {
    source: Source,
    number: u64,
    text: Vec<u8>,
    /// `None` before the first line and after the last.
    tick: Option<u64>,
}

impl<Source: BufRead> Lines<Source> {
    fn new(source: Source) -> Self {
        Self { source, number: 0, text: Vec::new(), tick: None }
    }

    /// Moves to the next line that is not blank. One that equals `other_line`'s is not parsed again.
    fn advance(&mut self, other_line: Option<(u64, &[u8])>) -> Result<Option<u64>, Refusal> {
        if !self.read_text()? {
            return self.tick.take().map(|_| None).ok_or(Refusal("the trace is empty".into()));
        }
        let tick = match other_line {
            Some((tick, text)) if text == self.text => tick,
            _ => self.parse_tick()?,
        };
        match self.tick.replace(tick) {
            Some(last) if last >= tick => Err(self.refuse("ticks must rise from line to line")),
            _ => Ok(self.tick),
        }
    }

    /// False at the end.
    fn read_text(&mut self) -> Result<bool, Refusal> {
        self.text.clear();
        while self.text.is_empty() {
            self.number += 1;
            let mut limited = (&mut self.source).take(MAX_LINE_BYTES as u64 + 1);
            match limited.read_until(b'\n', &mut self.text) {
                Ok(0) => return Ok(false),
                Ok(length) if length > MAX_LINE_BYTES && !self.text.ends_with(b"\n") => {
                    return Err(self.refuse("it is over a line's limit of 1 MB"));
                }
                Ok(_) => {}
                Err(error) => return Err(self.refuse(&error.to_string())),
            }
            if self.number == 1 && self.text.starts_with(BOM) {
                self.text.drain(..BOM.len());
            }
            self.text.truncate(self.text.trim_ascii_end().len());
        }
        Ok(true)
    }

    fn parse_tick(&self) -> Result<u64, Refusal> {
        if str::from_utf8(&self.text).is_err_and(|error| error.error_len().is_some()) {
            return Err(self.refuse("not UTF-8 text; save it as UTF-8"));
        }
        let fields = parse(&self.text).map_err(|error| {
            if error.is_eof() {
                self.refuse("the line is cut short; a trace has one whole JSON object on each line")
            } else {
                self.refuse(&format!("not a JSON object, at column {}", error.column().max(1)))
            }
        })?;
        let tick = fields.get(TICK).and_then(Value::as_u64);
        tick.ok_or_else(|| self.refuse("there is no whole-number `tick`"))
    }

    fn refuse(&self, cause: &str) -> Refusal {
        Refusal(format!("line {}: {cause}", self.number))
    }

    /// A trace that names none is from the first.
    fn revision(&self) -> u64 {
        self.fields().get(REVISION).and_then(Value::as_u64).unwrap_or(1)
    }

    /// This line's fields, apart from its tick.
    fn fields(&self) -> Fields {
        let mut fields = parse(&self.text).unwrap_or_default();
        fields.shift_remove(TICK);
        fields
    }
}

/// A trace in memory, of which every line is sound.
#[derive(Clone, Debug)]
pub struct Trace<'a>(&'a [u8]);

impl<'a> Trace<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let mut lines = Lines::new(bytes);
        while lines.advance(None)?.is_some() {}
        Ok(Self(bytes))
    }

    /// Each tick that has this field, with its value.
    pub fn series(&self, field: &str) -> Vec<(u64, Value)> {
        let mut lines = Lines::new(self.0);
        let mut series = Vec::new();
        while let Ok(Some(tick)) = lines.advance(None) {
            series.extend(lines.fields().remove(field).map(|value| (tick, value)));
        }
        series
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// The first difference, in words.
    pub exceeded: Vec<String>,
    pub tick: Option<u64>,
    pub field: Option<String>,
    /// The revisions of the simulation, if the traces are from two and have hashes, which then cannot be compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hashes_of_revisions: Option<[u64; 2]>,
}

/// Numbers may differ by `tolerance`. Above zero it also sets the hashes aside, as they allow none.
pub fn compare(reference: &Trace, actual: &Trace, tolerance: f64) -> Comparison {
    compare_streams(reference.0, actual.0, tolerance).expect("both have been decoded")
}

/// Like [`compare`], holding only one line of each trace. Both are read to their ends, so that damage is never missed.
pub fn compare_streams(
    reference: impl BufRead,
    actual: impl BufRead,
    tolerance: f64,
) -> Result<Comparison, Unreadable> {
    let mut was = Lines::new(reference);
    let mut now = Lines::new(actual);
    let mut is_identical = true;
    let mut found = None;
    let mut has_more = [true; 2];
    let mut revisions = None;
    let mut has_hashes = false;
    while has_more != [false; 2] {
        if has_more[0] {
            was.advance(None).map_err(Unreadable::Reference)?;
        }
        if has_more[1] {
            now.advance(was.tick.zip(Some(&was.text[..]))).map_err(Unreadable::Actual)?;
        }
        has_more = [was.tick.is_some(), now.tick.is_some()];
        let is_first = revisions.is_none();
        let [older, newer] = *revisions.get_or_insert_with(|| {
            has_hashes = was.fields().contains_key(HASH) && now.fields().contains_key(HASH);
            [was.revision(), now.revision()]
        });
        if found.is_some() || was.text == now.text {
            continue;
        }
        found = match (was.tick, now.tick) {
            (Some(tick), Some(other)) if tick == other => {
                let [was, now] = [was.fields(), now.fields()].map(|mut fields| {
                    if is_first {
                        fields.shift_remove(REVISION);
                    }
                    fields
                });
                is_identical &= was == now;
                first_difference(&was, &now, tolerance, older == newer)
                    .map(|(field, words)| (tick, Some(field), words))
            }
            (Some(tick), other) if other.is_none_or(|other| other > tick) => {
                Some((tick, None, "the second trace lacks this tick".into()))
            }
            (_, tick) => tick.map(|tick| (tick, None, "the first trace lacks this tick".into())),
        };
    }
    let mut exceeded: Vec<_> =
        found.iter().map(|(tick, _, words)| format!("first at tick {tick}: {words}")).collect();
    let revisions = revisions.filter(|[first, second]| first != second);
    let hashes_of_revisions = revisions.filter(|_| has_hashes && tolerance == 0.0);
    if let Some([first, second]) = revisions {
        let words = format!(
            "the first trace is from revision {first} of the simulation, and the second from revision {second}"
        );
        if hashes_of_revisions.is_some() {
            exceeded.insert(0, format!("{words}, so their hashes cannot be compared"));
        } else if found.is_some() {
            exceeded.push(words);
        }
    }
    let (tick, field) = found.map_or((None, None), |(tick, field, _)| (Some(tick), field));
    Ok(Comparison {
        verdict: Verdict::of(is_identical, &exceeded),
        exceeded,
        tick,
        field,
        hashes_of_revisions,
    })
}

/// A named field says more than the hash does, so the hash is looked at last.
fn first_difference(
    was: &Fields,
    now: &Fields,
    tolerance: f64,
    is_one_revision: bool,
) -> Option<(String, String)> {
    let names = was.keys().chain(now.keys().filter(|name| !was.contains_key(*name)));
    let version = |fields: &Fields| Some(fields.get(HASH)?.as_str()?.split_once(':')?.0.to_owned());
    let hashes_compare =
        is_one_revision && tolerance == 0.0 && (version(was) == version(now) || was.len() == 1);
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
            x.as_f64().zip(y.as_f64()).is_some_and(|(x, y)| {
                // In binary, 93.001 is a hair more than 0.001 from 93.
                let rounding = (2.0 * f64::EPSILON * x.abs().max(y.abs())).min(tolerance / 1000.0);
                (x - y).abs() <= tolerance + rounding
            })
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
