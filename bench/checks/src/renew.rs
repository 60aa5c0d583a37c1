//! Rewrites the hashes that a session expects, as this revision of the simulation has them.

use std::collections::BTreeMap;
use std::ops::Range;

use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, Test};
use soccar::sim::REVISION;
use soccar_io::{Error, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::judge::SessionJudge;

/// Each hash that a session expects, with the one that it has now. Add every variant, and then take the new text.
#[derive(Default)]
pub struct NewHashes(BTreeMap<String, String>);

impl NewHashes {
    pub fn add(
        &mut self,
        environment: &Environment,
        suite: Option<&Suite>,
        script: &Script,
    ) -> Result<()> {
        let refuse = |cause: String| {
            Err(Error::in_file(&script.document.path, format!("{cause}; nothing was renewed")))
        };
        let played = SessionJudge::native(environment, suite, script)?
            .play(&mut |_| Ok(Vec::new()), &mut |_| {})?;
        let expectations = script.session.steps().flat_map(|step| &step.expect);
        if played.hashes.len()
            < expectations.filter(|each| matches!(each.get_ref().test, Test::Hash(_))).count()
        {
            let last = played
                .findings
                .last()
                .map(|finding| format!("{}: {}", finding.what, finding.details.join("; ")));
            return refuse(format!(
                "it stopped before its last hash, at {}",
                last.unwrap_or_default()
            ));
        }
        for [wanted, hash] in played.hashes {
            if *self.0.entry(wanted.clone()).or_insert(hash.clone()) != hash {
                return refuse(format!("it expects {wanted} in places whose hashes now differ"));
            }
        }
        Ok(())
    }

    pub fn changed(&self) -> usize {
        self.0.iter().filter(|(old, new)| old != new).count()
    }

    /// The session's text with the new hashes and this revision. All else stays as it was typed.
    pub fn text(&self, script: &Script) -> Result<String> {
        if self.0.is_empty() {
            return Err(Error::in_file(
                &script.document.path,
                "it expects no hash, so there is nothing to renew",
            ));
        }
        let document = &script.document;
        let mut spelt = Vec::new();
        find_hashes(document.table()?.get_ref(), false, &mut spelt);
        if let Some((old, new)) =
            self.0.iter().find(|(old, _)| spelt.iter().all(|(_, own)| own != *old))
        {
            return Err(Error::in_file(
                &document.path,
                format!("{old} is not spelt out in it; replace it with {new}"),
            ));
        }
        let renewed = |(span, old): (Range<usize>, String)| {
            let quote = &document.text[span.start..=span.start];
            Some((span, format!("{quote}{}{quote}", self.0.get(&old)?)))
        };
        let mut edits: Vec<_> = spelt.into_iter().filter_map(renewed).collect();
        let stated = script.session.revision.span();
        edits.push(if stated.is_empty() {
            let start = end_of_heading(&document.text);
            (start..start, format!("revision = {REVISION}\n"))
        } else {
            (stated, REVISION.to_string())
        });
        edits.sort_by_key(|(span, _)| span.start);
        let mut text = document.text.clone();
        for (span, new) in edits.into_iter().rev() {
            text.replace_range(span, &new);
        }
        Ok(text)
    }
}

/// Collects each string that may be an expected hash, in lower case: those of `hash`, and all that `for_each` gives.
fn find_hashes(table: &DeTable, is_chosen: bool, found: &mut Vec<(Range<usize>, String)>) {
    for (key, value) in table {
        let is_key = |name: &&str| key.get_ref().eq_ignore_ascii_case(name);
        find_hashes_in(value, is_chosen || ["hash", "for_each"].iter().any(is_key), found);
    }
}

fn find_hashes_in(
    value: &Spanned<DeValue>,
    is_chosen: bool,
    found: &mut Vec<(Range<usize>, String)>,
) {
    match value.get_ref() {
        DeValue::String(text) if is_chosen => found.push((value.span(), text.to_lowercase())),
        DeValue::Array(items) => {
            for item in items.iter() {
                find_hashes_in(item, is_chosen, found);
            }
        }
        DeValue::Table(table) => find_hashes(table, is_chosen, found),
        _ => {}
    }
}

/// Where the comments and blank lines at the top of a file end.
fn end_of_heading(text: &str) -> usize {
    let is_heading = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    text.split_inclusive('\n').take_while(is_heading).map(str::len).sum()
}
