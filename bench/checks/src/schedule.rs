//! Uses how long each check took before to balance the checks among shards, and among this machine's cores.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use pitwall_references::suite::Suite;
use serde::{Deserialize, Serialize};
use soccar_io::{Error, Result, files};

use crate::results::{CheckResult, Status};

const FORMAT: u32 = 1;

/// A suite's `references/times.json`. It is committed, so that every shard splits the checks alike.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(expecting = "an object with `format` and `milliseconds`")]
pub struct Times {
    format: u32,
    milliseconds: BTreeMap<String, u32>,
}

impl Times {
    /// Like [`Self::read`], but a damaged file counts as empty. Only shards need to agree on the times.
    pub fn read_or_default(suite: &Suite) -> Self {
        Self::read(suite).unwrap_or_default()
    }

    /// Without the file, every check counts the same.
    pub fn read(suite: &Suite) -> Result<Self> {
        let path = suite.times_file();
        if !path.exists() {
            return Ok(Self::default());
        }
        let refuse = |cause: String| {
            Error::in_file(
                &path,
                format!("{cause}; `pitwall check --record-times` writes it again"),
            )
        };
        match serde_json::from_str::<Self>(&files::read_text(&path)?) {
            Ok(times) if times.format <= FORMAT => Ok(times),
            Ok(_) => Err(refuse(format!("this pitwall reads formats up to {FORMAT}"))),
            Err(error) => Err(refuse(error.to_string())),
        }
    }

    /// Writes the times of `results`. A check that still exists but was not run keeps its earlier time.
    pub fn record(
        mut self,
        suite: &Suite,
        all_ids: impl Iterator<Item = impl AsRef<str>>,
        results: &[CheckResult],
    ) -> Result<()> {
        let timed = results.iter().filter(|result| result.status != Status::NotRun);
        self.milliseconds
            .extend(timed.map(|result| (result.id.clone(), (result.seconds * 1000.0) as u32)));
        let milliseconds =
            all_ids.filter_map(|id| self.milliseconds.remove_entry(id.as_ref())).collect();
        let times = serde_json::json!(Self { format: FORMAT, milliseconds });
        files::write(&suite.times_file(), format!("{times:#}\n"))
    }

    /// In milliseconds, if it has been timed.
    pub fn of(&self, id: &str) -> Option<u32> {
        self.milliseconds.get(id).copied()
    }

    /// Each id's position and its time, longest first. One that was never timed counts as the mean.
    pub(crate) fn longest_first<'a>(
        &self,
        ids: impl Iterator<Item = &'a str>,
    ) -> Vec<(usize, u64)> {
        let sum: u64 = self.milliseconds.values().copied().map(u64::from).sum();
        let mean = sum / self.milliseconds.len().max(1) as u64;
        let time = |id| self.milliseconds.get(id).copied().map_or(mean, u64::from).max(1);
        let mut order: Vec<_> = ids.map(time).enumerate().collect();
        order.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
        order
    }

    /// The jobs of shard `index` of `count`, counting from 1. Each job goes to the shard that has the least work so
    /// far.
    pub fn shard<Job>(
        &self,
        jobs: Vec<Job>,
        id: impl Fn(&Job) -> &str,
        [index, count]: [usize; 2],
    ) -> Vec<Job> {
        let mut loads = vec![0; count.min(jobs.len())];
        let mut is_ours = vec![false; jobs.len()];
        for (job, time) in self.longest_first(jobs.iter().map(id)) {
            let lightest = (0..loads.len()).min_by_key(|shard| loads[*shard]).unwrap_or_default();
            loads[lightest] += time;
            is_ours[job] = lightest + 1 == index;
        }
        jobs.into_iter().zip(is_ours).filter_map(|(job, is_ours)| is_ours.then_some(job)).collect()
    }

    /// Works through `items` on every core, longest first, and answers in their own order. An error stops the rest.
    ///
    /// These are threads of their own. One of rayon's would take up a whole other check whenever it waited
    /// inside this one, holding any lock that it had, and both would be timed as one.
    pub fn in_parallel<Item: Sync, Done: Send>(
        &self,
        items: &[Item],
        id: impl Fn(&Item) -> &str,
        work: impl Fn(&Item) -> Result<Done> + Sync,
    ) -> Result<Vec<Done>> {
        let order = self.longest_first(items.iter().map(id));
        let next = AtomicUsize::new(0);
        let worker = || {
            let taken = std::iter::from_fn(|| order.get(next.fetch_add(1, Ordering::Relaxed)));
            let stop = |_: &Error| next.store(order.len(), Ordering::Relaxed);
            taken
                .map(|&(index, _)| (index, work(&items[index]).inspect_err(stop)))
                .collect::<Vec<_>>()
        };
        let done: BTreeMap<_, _> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..rayon::current_num_threads().min(items.len()))
                .map(|_| scope.spawn(worker))
                .collect();
            workers
                .into_iter()
                .flat_map(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        });
        done.into_values().collect()
    }
}
