//! `references/baselines/renewals.json`: later digests that were seen to give a baseline's picture.
//!
//! A baseline keeps the digest that it was approved with. Any edit of the renderer changes every digest, and
//! rewriting every picture for that would hide from a reviewer the few that really changed.

use std::collections::BTreeMap;

use pitwall_references::suite::Suite;
use serde::{Deserialize, Serialize};
use soccar_io::{Error, Result, files};

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Renewal {
    /// The digest that the baseline was approved with. The renewal lapses once the baseline has another.
    approved: String,
    now: String,
}

/// By the baseline's path below the baselines folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Renewals(BTreeMap<String, Renewal>);

impl Renewals {
    /// A damaged file counts as empty. That is safe, since it can only keep a frame from passing.
    pub fn read(suite: &Suite) -> Self {
        let text = files::read_text(&suite.renewals_file()).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    pub fn of(&self, baseline: &str, approved: &str) -> Option<&str> {
        let renewal = self.0.get(baseline).filter(|renewal| renewal.approved == approved)?;
        Some(&renewal.now)
    }

    pub fn insert(&mut self, baseline: &str, approved: String, now: String) {
        self.0.insert(baseline.into(), Renewal { approved, now });
    }

    /// Writes the file, without the renewals whose baseline has been removed or replaced.
    pub fn write(mut self, suite: &Suite) -> Result<()> {
        self.0.retain(|name, renewal| {
            let stored =
                files::inside(&suite.baselines(), name).and_then(|path| files::read(&path));
            let approved = stored.ok().and_then(|png| pitwall_compare::picture::inputs(&png));
            approved.as_ref() == Some(&renewal.approved)
        });
        let path = suite.renewals_file();
        if !self.0.is_empty() {
            files::write(&path, format!("{:#}\n", serde_json::json!(self)))
        } else if path.exists() {
            std::fs::remove_file(&path).map_err(|error| Error::in_file(&path, error))
        } else {
            Ok(())
        }
    }
}
