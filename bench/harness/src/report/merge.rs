//! Joins the runs of shards. Every shard must be there, or a lost one would read as a pass.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Report;
use crate::{Error, Result, files};

/// Copies the shards' captures into `into` and returns their results together.
pub fn merge(folders: &[PathBuf], into: &Path) -> Result<Report> {
    let reports = folders.iter().map(|folder| Report::read(folder)).collect::<Result<Vec<_>>>()?;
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

    if folders.iter().any(|folder| folder.canonicalize().ok() == into.canonicalize().ok()) {
        return Err(Error::in_file(into, "the joined run would replace this shard's own"));
    }
    super::claim(into)?;
    for (folder, report) in folders.iter().zip(&reports) {
        let captures = report
            .checks
            .iter()
            .flat_map(|check| &check.findings)
            .filter_map(|finding| finding.capture.as_ref());
        for name in captures
            .flat_map(|capture| {
                [Some(&capture.actual), capture.reference.as_ref(), capture.heat_map.as_ref()]
            })
            .flatten()
        {
            files::write(&files::inside(into, name)?, files::read(&files::inside(folder, name)?)?)?;
        }
    }
    let mut checks: Vec<_> = reports.into_iter().flat_map(|report| report.checks).collect();
    checks.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Report::new(checks))
}
