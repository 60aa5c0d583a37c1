//! Watch mode: notices changed checkers, references and packs, and says which checks they touch.
//! It compares file times, which works alike on every system and across network mounts.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use pitwall_checks::runner::Runner;
use soccar_io::{files, paths};

use crate::model::Model;

const INTERVAL: Duration = Duration::from_millis(400);

type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

#[derive(Default)]
pub struct Watch {
    pub on: bool,
    stamps: Option<Stamps>,
    waited: Duration,
    looking: bool,
}

impl Watch {
    pub fn toggle(&mut self) {
        self.on = !self.on;
        self.stamps = None;
        self.waited = INTERVAL;
    }

    pub fn advance(&mut self, elapsed: Duration, model: &Model) {
        self.waited += elapsed;
        if !self.on || self.looking || self.waited < INTERVAL {
            return;
        }
        self.looking = true;
        self.waited = Duration::ZERO;
        let runner = model.runner.clone();
        model.workers.spawn(
            move || stamps(&runner),
            |app, new| {
                app.watch.looking = false;
                let Some(old) = app.watch.stamps.replace(new.clone()) else { return };
                if !app.watch.on {
                    return;
                }
                let changed =
                    old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path));
                let touched: Vec<_> =
                    changed.map(|path| touched_by(path, &app.model.runner)).collect();
                if !touched.is_empty() {
                    app.model.run(touched);
                }
            },
        );
    }
}

fn stamps(runner: &Runner) -> Stamps {
    let suite = &runner.suite;
    let content = runner.environment.content();
    let folders = [suite.checkers_folder(), suite.references()]
        .into_iter()
        .chain(content.pack.clone())
        .chain(content.collision_meshes.clone());
    let paths = folders
        .flat_map(|folder| files::walk(&folder).unwrap_or_default())
        .filter(|path| !path.starts_with(suite.reports()));
    let stamp = |path: &PathBuf| {
        path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok()
    };
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}

/// The id at or below which checks may have changed. It is empty when any may have.
fn touched_by(path: &std::path::Path, runner: &Runner) -> String {
    let baselines = runner.suite.baselines();
    let checkers = runner.suite.checkers_folder();
    if path.starts_with(&baselines) {
        paths::relative(path.parent().unwrap_or(path), &baselines)
    } else if path.starts_with(&checkers) && !path.starts_with(runner.suite.references()) {
        paths::relative(&path.with_extension(""), &checkers)
    } else {
        String::new()
    }
}
