//! Rewrites the hashes that a session expects, as this revision of the simulation has them.

use std::collections::BTreeMap;

use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, Test};
use soccar::sim::REVISION;
use soccar_io::{Error, Result};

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
        let mut text = script.document.text.clone();
        let lowered = text.to_ascii_lowercase();
        for (old, new) in &self.0 {
            if !lowered.contains(old) {
                return Err(Error::in_file(
                    &script.document.path,
                    format!("{old} is not spelt out in it; replace it with {new}"),
                ));
            }
            for (start, _) in lowered.match_indices(old) {
                text.replace_range(start..start + old.len(), new);
            }
        }
        let stated = script.session.revision.span();
        if stated.is_empty() {
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            text.insert_str(0, &format!("revision = {REVISION}{line_end}"));
        } else {
            text.replace_range(stated, &REVISION.to_string());
        }
        Ok(text)
    }
}
