//! Builds the `pitwall accept` commands that reports suggest.

use std::path::Path;

use soccar_io::text;

use crate::accept;
use crate::results::CheckResult;

/// Knows the ids of a run's checks, and where its folder is.
pub struct AcceptAdvice<'a> {
    /// Sorted.
    ids: Vec<&'a str>,
    folder: String,
}

impl<'a> AcceptAdvice<'a> {
    /// `folder` is as it would be typed.
    pub fn new(ids: impl Iterator<Item = &'a str>, folder: &Path) -> Self {
        let mut ids: Vec<_> = ids.collect();
        ids.sort_unstable();
        Self { ids, folder: folder.to_string_lossy().into() }
    }

    /// The sentence at the top of a report that explains the commands.
    pub(super) fn preface(&self) -> String {
        format!(
            "To accept a change, look at it, and run the command beside it in a checkout that has this run's folder at {}.",
            text::quoted(&self.folder)
        )
    }

    /// The command that accepts this check's changes and no other's, if it has any.
    /// `arguments` name the suite and the content.
    pub fn command(&self, check: &CheckResult, arguments: &str) -> Option<String> {
        accept::pending(check).next()?;
        let id = check.id.as_str();
        let next = self.ids.get(self.ids.partition_point(|other| *other <= id));
        let exact = if next.is_some_and(|next| next.starts_with(id)) { " --exact" } else { "" };
        let is_foreign = accept::pending(check).any(accept::needs_any_adapter);
        let any_adapter = if is_foreign { " --any-adapter" } else { "" };
        let [id, folder] = [id, &self.folder].map(text::quoted);
        Some(format!("pitwall accept {id}{exact} --from {folder}{any_adapter}{arguments}"))
    }

    /// Like [`Self::command`], without any path that only the machine of the run has.
    pub(super) fn portable(&self, check: &CheckResult) -> Option<String> {
        self.command(check, &check.arguments)
    }
}
