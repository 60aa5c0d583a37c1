//! Joins the runs of shards. Every shard must be there, or a lost one would read as a pass.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pitwall_references::suite::Suite;
use soccar_io::{Error, Result, files};
use soccar_storage::content::ContentPaths;

use super::{Report, changes};

/// Copies the shards' captures into `into` and returns their results together.
/// `here` and `content` are those that the command finds or is given.
pub fn merge(
    folders: &[PathBuf],
    into: &Path,
    here: Option<Suite>,
    content: ContentPaths,
) -> Result<Report> {
    let is_the_target = |folder: &PathBuf| {
        folder.canonicalize().is_ok_and(|own| into.canonicalize().is_ok_and(|into| into == own))
    };
    if folders.iter().any(is_the_target) {
        return Err(Error::in_file(into, "the joined run would replace this shard's own"));
    }
    super::claim(into)?;
    let reports = folders.iter().map(|folder| Report::read(folder)).collect::<Result<Vec<_>>>()?;
    let commits: BTreeSet<_> = reports.iter().filter_map(|report| report.commit.as_ref()).collect();
    if let [one, other, ..] = Vec::from_iter(commits)[..] {
        return Err(Error::Input(format!(
            "these runs are of different commits: {one} and {other}"
        )));
    }
    let shards: BTreeSet<_> = reports.iter().filter_map(|report| report.shard).collect();
    if let Some(&[_, count]) = shards.first() {
        if shards.iter().any(|[_, own]| *own != count) {
            return Err(Error::Input(
                "these runs were split into different numbers of shards".into(),
            ));
        }
        if let Some(index) = (1..=count).find(|index| !shards.contains(&[*index, count])) {
            return Err(Error::Input(format!(
                "shard {index}/{count} is missing, so some checks have no result"
            )));
        }
    }
    let mut sharded =
        reports.iter().filter(|report| report.shard.is_some()).flat_map(|report| &report.checks);
    if let Some(first) = sharded.next()
        && let Some(other) = sharded.find(|check| check.content != first.content)
    {
        return Err(Error::Input(format!(
            "`{}` and `{}` were run with different files as {}",
            first.id,
            other.id,
            ContentPaths::FLAGS.join(" or ")
        )));
    }
    let mut ids = BTreeSet::new();
    for (folder, report) in folders.iter().zip(&reports) {
        if let Some(twice) = report.checks.iter().find(|check| !ids.insert(&check.id)) {
            return Err(Error::in_file(
                folder,
                format!("`{}` is in another of these runs too", twice.id),
            ));
        }
    }

    if let Some(lost) = reports.iter().flat_map(|report| &report.whole).find(|id| !ids.contains(id))
    {
        return Err(Error::Input(format!(
            "`{lost}` has no result: the shards were not all run on the same checks"
        )));
    }

    for (folder, report) in folders.iter().zip(&reports) {
        let captures = report.checks.iter().flat_map(|check| check.captures());
        for name in captures
            .flat_map(|capture| {
                [Some(&capture.actual), capture.reference.as_ref(), capture.heat_map.as_ref()]
            })
            .flatten()
        {
            files::write(&files::inside(into, name)?, files::read(&files::inside(folder, name)?)?)?;
        }
    }
    let adapters: BTreeSet<_> = reports.iter().filter_map(|own| own.adapter.as_deref()).collect();
    let mut joined = Report {
        format: super::FORMAT,
        commit: reports.iter().find_map(|report| report.commit.clone()),
        started: reports.iter().filter_map(|report| report.started.clone()).min(),
        adapter: (!adapters.is_empty()).then(|| Vec::from_iter(adapters).join(" and ")),
        suite: reports.iter().find_map(|report| report.suite.clone()),
        shard: None,
        whole: Vec::new(),
        options: reports.first().map(|report| report.options.clone()).unwrap_or_default(),
        checks: Vec::new(),
    };
    for mut report in reports {
        changes::mark_changed_content(&mut report, content.clone())?;
        joined.checks.append(&mut report.checks);
    }
    if let Some(suite) = changes::mark_changed_checkers(&mut joined, here)? {
        let _cannot_be_written = super::note_as_last(&suite, into);
    }
    joined.checks.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(joined)
}
