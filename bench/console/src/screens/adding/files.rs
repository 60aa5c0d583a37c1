//! Lists the files that a partly typed path could mean.

use std::path::{Path, PathBuf};

use pitwall_checks::runner::Runner;

use crate::widgets::pasted_path;

/// A folder may hold any number of files, and nobody scrolls through more than this.
const MOST_LISTED: usize = 500;

#[derive(Default)]
pub(super) struct Listing {
    typed: Option<String>,
    /// Each as it is shown, with its path.
    entries: Vec<(String, PathBuf)>,
}

impl Listing {
    /// What the typed folder has with the rest in its name. With no folder, the suite's captures are listed too.
    pub fn of(&mut self, typed: &str, runner: &Runner) -> &[(String, PathBuf)] {
        if self.typed.as_deref() != Some(typed) {
            let (folder, part) =
                typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
            let part = part.to_lowercase();
            self.entries = in_folder(&pasted_path(folder), &part);
            if folder.is_empty() && !part.is_empty() {
                let captures = runner
                    .sources
                    .entries
                    .iter()
                    .filter(|entry| entry.path.to_lowercase().contains(&part));
                let captures = captures
                    .map(|entry| (entry.path.clone(), runner.sources.folder.join(&entry.path)));
                self.entries.extend(captures.filter(|(_, path)| path.exists()));
            }
            self.typed = Some(typed.into());
        }
        &self.entries
    }
}

fn in_folder(folder: &Path, part: &str) -> Vec<(String, PathBuf)> {
    let listed = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names = listed.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut names: Vec<_> = names
        .filter(|name| {
            name.to_lowercase().contains(part) && (!name.starts_with('.') || part.starts_with('.'))
        })
        .collect();
    names.sort_by_cached_key(|name| (!name.to_lowercase().starts_with(part), name.to_lowercase()));
    names.extend("..".starts_with(part).then(|| "..".into()));
    let entry = |name: String| {
        let path = folder.join(&name);
        (if path.is_dir() { name + "/" } else { name }, path)
    };
    names.into_iter().take(MOST_LISTED).map(entry).collect()
}
