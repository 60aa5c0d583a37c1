//! Cuts a failing session down to what its first failure needs.
//!
//! Almost any session fails its expectation once its input is taken away. So a cut is kept only if the same
//! expectation fails by nearly the same figure.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use rayon::prelude::*;
use soccar_io::document::Document;
use soccar_io::{Error, Result};
use toml::{Table, Value};

use crate::checker;
use crate::judge::SessionJudge;
use crate::results::{Finding, Status};

/// The keys of a step that only observe the game, and do not change it.
const OBSERVING_KEYS: [&str; 9] =
    ["about", "expect", "frame", "sound", "values", "ui", "fields", "every", "calls"];

pub struct Shrinker<'a> {
    pub environment: &'a Environment,
    pub suite: Option<&'a Suite>,
    pub document: &'a Document,
    /// The share by which the failing figure may move.
    pub within: f64,
    /// The most sessions to play.
    pub most_tries: usize,
    pub tried: &'a (dyn Fn() + Sync),
    /// Once this is set, the search stops and returns its best so far.
    pub interrupted: &'a AtomicBool,
}

pub struct Shrunk {
    pub text: String,
    /// The failure, as the shrunk session has it.
    pub failure: Finding,
    /// The number of steps before and after.
    pub steps: [usize; 2],
    pub tries: usize,
    /// Nothing more could be taken away. Otherwise the tries ran out, or it was interrupted.
    pub is_minimal: bool,
    /// It fails in the same way with no setup and no input.
    pub is_idle: bool,
}

/// The path from the top of a session to a list or a table in it.
type KeyPath = Vec<Key>;

#[derive(Clone)]
enum Key {
    Name(String),
    Index(usize),
}

struct Search<'a> {
    shrinker: &'a Shrinker<'a>,
    wanted: Finding,
    best: Value,
    tries: AtomicUsize,
}

fn at<'a>(session: &'a mut Value, place: &[Key]) -> Option<&'a mut Value> {
    place.iter().try_fold(session, |outer, key| match key {
        Key::Name(name) => outer.get_mut(name),
        Key::Index(index) => outer.get_mut(*index),
    })
}

fn keys(value: &Value) -> Vec<Key> {
    match value {
        Value::Table(table) => table.keys().cloned().map(Key::Name).collect(),
        Value::Array(items) => (0..items.len()).map(Key::Index).collect(),
        _ => Vec::new(),
    }
}

/// A copy of `session` without the entries at `place` whose positions are in `range`.
fn without(session: &Value, place: &[Key], range: std::ops::Range<usize>) -> Value {
    let mut session = session.clone();
    let mut positions = 0..;
    let mut stays = || positions.next().is_none_or(|position| !range.contains(&position));
    match at(&mut session, place) {
        Some(Value::Table(table)) => table.retain(|_, _| stays()),
        Some(Value::Array(items)) => items.retain(|_| stays()),
        _ => {}
    }
    session
}

fn steps(session: &Value) -> &[Value] {
    session.get("step").and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// Formats a session as people write one: a heading for each step, and a line for each key.
fn to_toml(session: &Value) -> String {
    let lines = |table: &Value| -> String {
        let entries = table.as_table().into_iter().flatten().filter(|(key, _)| *key != "step");
        entries.map(|(key, value)| format!("{key} = {value}\n")).collect()
    };
    let steps: String =
        steps(session).iter().map(|step| format!("\n[[step]]\n{}", lines(step))).collect();
    (lines(session) + &steps).trim_start().into()
}

fn lower_keys(table: Table) -> Table {
    table.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect()
}

impl Shrinker<'_> {
    /// The first failure of each variant.
    fn failures(&self, session: &Value) -> Result<Vec<Finding>> {
        let mut failures = Vec::new();
        for script in checker::parse_scripts(Document {
            path: self.document.path.clone(),
            text: to_toml(session),
        })? {
            let findings = SessionJudge::new(self.environment, self.suite, &script)?
                .judge(&mut |_| Ok(Vec::new()), &mut |_| {})?;
            failures.extend(findings.into_iter().find(|finding| finding.status == Status::Fail));
        }
        (self.tried)();
        Ok(failures)
    }

    /// Returns `None` if nothing in the session fails.
    pub fn shrink(&self) -> Result<Option<Shrunk>> {
        if checker::parse_scripts(self.document.clone())?[0].session.steps.is_empty() {
            return Err(Error::in_file(&self.document.path, "it has no [[step]] to take away"));
        }
        let whole = Value::Table(lower_keys(self.document.parse()?));
        let Some(wanted) = self.failures(&whole)?.into_iter().next() else { return Ok(None) };
        let before = steps(&whole).len();
        let mut search = Search { shrinker: self, wanted, best: whole, tries: AtomicUsize::new(1) };
        search.remove_observations();
        while search.reduce(&mut Vec::new()) {}
        let failure = search.failure_in(&search.best).unwrap_or(search.wanted.clone());
        let is_minimal = search.may_go_on();
        let waits = |key: &String| {
            OBSERVING_KEYS.contains(&&**key) || ["for", "until", "within"].contains(&&**key)
        };
        let is_idle = search.best.get("start").is_none()
            && steps(&search.best)
                .iter()
                .filter_map(Value::as_table)
                .all(|step| step.keys().all(waits));
        Ok(Some(Shrunk {
            text: to_toml(&search.best),
            failure: Finding { place: None, ..failure },
            steps: [before, steps(&search.best).len()],
            tries: search.tries.into_inner(),
            is_minimal,
            is_idle,
        }))
    }
}

impl Search<'_> {
    fn failure_in(&self, session: &Value) -> Option<Finding> {
        let is_same = |found: &Finding| {
            found.what == self.wanted.what
                && match (found.measured, self.wanted.measured) {
                    (Some(now), Some(then)) => {
                        (now - then).abs() <= self.shrinker.within * then.abs()
                    }
                    _ => found.details.first() == self.wanted.details.first(),
                }
        };
        // A cut that leaves no valid session is just a bad cut.
        self.shrinker.failures(session).ok()?.into_iter().find(is_same)
    }

    fn may_go_on(&self) -> bool {
        self.tries.load(Ordering::Relaxed) < self.shrinker.most_tries
            && !self.shrinker.interrupted.load(Ordering::Relaxed)
    }

    fn still_fails(&self, session: &Value) -> bool {
        self.may_go_on()
            && self.tries.fetch_add(1, Ordering::Relaxed) > 0
            && self.failure_in(session).is_some()
    }

    /// Removes the steps after the failure, and the captures of the steps before it. Captures cost far more than ticks,
    /// so this comes first.
    fn remove_observations(&mut self) {
        let line =
            self.wanted.place.as_ref().and_then(|place| place.rsplit(':').next()?.parse().ok());
        let text = to_toml(&self.best);
        let kept = text
            .lines()
            .take(line.unwrap_or(usize::MAX))
            .filter(|line| *line == "[[step]]")
            .count();
        let mut plainer = self.best.clone();
        if let Some(Value::Array(steps)) = plainer.get_mut("step") {
            steps.truncate(kept);
            let earlier = steps.iter_mut().rev().skip(1).filter_map(Value::as_table_mut);
            for step in earlier {
                step.retain(|key, _| !OBSERVING_KEYS.contains(&key));
            }
        }
        if self.still_fails(&plainer) {
            self.best = plainer;
        }
    }

    /// Removes ever shorter runs of entries from `place`, and then recurses into those that are left. Returns whether
    /// it removed any.
    fn reduce(&mut self, place: &mut KeyPath) -> bool {
        let entries = |best: &mut Value, place: &KeyPath| {
            at(best, place).map_or(Vec::new(), |value| keys(value))
        };
        let before = entries(&mut self.best, place).len();
        let mut has_cut = false;
        for length in std::iter::successors(Some(before.div_ceil(2).max(1)), |length| {
            (*length > 1).then(|| length.div_ceil(2))
        }) {
            let mut from = 0;
            while self.may_go_on() {
                let starts: Vec<_> =
                    (from..entries(&mut self.best, place).len()).step_by(length).collect();
                let cut =
                    |start: &usize| (*start, without(&self.best, place, *start..start + length));
                let first = |some: &[usize]| {
                    some.par_iter().map(cut).find_first(|(_, session)| self.still_fails(session))
                };
                let Some((start, session)) =
                    starts.chunks(rayon::current_num_threads()).find_map(first)
                else {
                    break;
                };
                from = start;
                self.best = session;
                has_cut = true;
            }
        }
        for key in entries(&mut self.best, place) {
            // An expectation's own keys say what fails, and a list of numbers is one value.
            let is_expectation = matches!(place.last(), Some(Key::Name(name)) if name.eq_ignore_ascii_case("expect"));
            place.push(key);
            let is_vector = at(&mut self.best, place)
                .and_then(|value| value.get(0))
                .is_some_and(|first| first.is_integer() || first.is_float());
            has_cut |= !is_expectation && !is_vector && self.reduce(place);
            place.pop();
        }
        has_cut
    }
}
