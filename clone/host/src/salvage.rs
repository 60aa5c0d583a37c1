//! Keeps what can be kept of a TOML file that has a fault, so that one bad value costs only that value.

use toml::{Table, Value};

/// These bound the work. What is left over is lost, and is still in the copy that is set aside.
const MOST_BYTES: usize = 1 << 20;
const MOST_BAD_LINES: usize = 100;
const MOST_TRIES: usize = 5000;

/// Drops each line that is not TOML. Also returns their numbers, in words.
pub(crate) fn readable(text: &str) -> (Table, Vec<String>) {
    let mut lines: Vec<_> = text[..text.floor_char_boundary(MOST_BYTES)].lines().collect();
    let mut lost = Vec::new();
    loop {
        let kept = lines.join("\n");
        let error = match toml::from_str(&kept) {
            Ok(table) => return (table, lost),
            Err(error) => error,
        };
        let at = error.span().map_or(0, |span| span.start.min(kept.len()));
        let number = kept.as_bytes()[..at].iter().filter(|byte| **byte == b'\n').count();
        // A fault at the very end belongs to the last line that has anything.
        let number = lines[..=number].iter().rposition(|line| !line.is_empty()).unwrap_or(0);
        lost.push(format!("line {}", number + 1));
        lines[number] = "";
        if lost.len() >= MOST_BAD_LINES {
            lines.truncate(number);
        }
    }
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

fn in_words(path: &[Step]) -> String {
    let step = |step: &Step| match step {
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{index}]"),
    };
    path.iter().map(step).collect::<String>().trim_start_matches('.').into()
}

/// Builds a table up from one that is accepted, by adding each part of another that leaves it so.
pub(crate) struct Salvage<'a> {
    pub kept: Value,
    /// The paths of the values that were left out.
    pub lost: Vec<String>,
    /// Has the lists that must be of a certain length.
    defaults: Value,
    accepts: &'a dyn Fn(&Value) -> bool,
    tries: usize,
}

impl<'a> Salvage<'a> {
    pub fn of(
        found: &Table,
        base: Table,
        defaults: Table,
        accepts: &'a dyn Fn(&Value) -> bool,
    ) -> Self {
        let kept = base.into();
        let defaults = defaults.into();
        let mut salvage = Self { kept, lost: Vec::new(), defaults, accepts, tries: 0 };
        salvage.add_entries(&[], found);
        salvage
    }

    /// An index at the end of its list adds to that.
    fn try_at(&mut self, path: &[Step], value: &Value) -> bool {
        self.tries += 1;
        let Some((last, above)) = path.split_last().filter(|_| self.tries <= MOST_TRIES) else {
            return false;
        };
        let mut tried = self.kept.clone();
        let parent = above.iter().try_fold(&mut tried, |value, step| match *step {
            Step::Key(key) => value.get_mut(key),
            Step::Index(index) => value.get_mut(index),
        });
        match (parent, *last) {
            (Some(Value::Table(table)), Step::Key(key)) => {
                _ = table.insert(key.into(), value.clone())
            }
            (Some(Value::Array(list)), Step::Index(index)) if index < list.len() => {
                list[index] = value.clone()
            }
            (Some(Value::Array(list)), Step::Index(_)) => list.push(value.clone()),
            _ => return false,
        }
        let is_accepted = (self.accepts)(&tried);
        if is_accepted {
            self.kept = tried;
        }
        is_accepted
    }

    /// Plain values go last, since one may be an index into a list.
    fn add_entries<'b>(&mut self, path: &[Step<'b>], table: &'b Table) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(_, value)| !(value.is_table() || value.is_array()));
        for (key, value) in entries {
            self.add(&[path, &[Step::Key(key)]].concat(), value);
        }
    }

    /// False if none of it could be kept.
    fn add<'b>(&mut self, path: &[Step<'b>], value: &'b Value) -> bool {
        if self.try_at(path, value) {
            return true;
        }
        let at = |index| [path, &[Step::Index(index)]].concat();
        match value {
            Value::Table(table) if self.try_at(path, &Table::new().into()) => {
                self.add_entries(path, table)
            }
            Value::Array(list) if self.try_at(path, &Value::Array(Vec::new())) => {
                let mut length = 0;
                for item in list {
                    length += usize::from(self.add(&at(length), item));
                }
            }
            Value::Array(list)
                if self.default_at(path).is_some_and(|own| self.try_at(path, &own)) =>
            {
                for (index, item) in list.iter().enumerate() {
                    self.add(&at(index), item);
                }
            }
            _ => {
                self.lost.push(in_words(path));
                return false;
            }
        }
        true
    }

    fn default_at(&self, path: &[Step]) -> Option<Value> {
        let found = path.iter().try_fold(&self.defaults, |value, step| match *step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        });
        found.cloned()
    }
}
