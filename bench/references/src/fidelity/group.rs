//! The figures of a group of windows.

use pitwall_windows::Class;
use serde::Serialize;

use super::score::ReplayScore;
use super::{Case, Measure, Motion, Score};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
}

impl Percentiles {
    fn of(values: impl Iterator<Item = f32>) -> Self {
        let mut values: Vec<_> = values.map(f64::from).collect();
        values.sort_by(f64::total_cmp);
        let [p50, p90, p99] = [0.5, 0.9, 0.99].map(|share| percentile(&values, share));
        Self { p50, p90, p99 }
    }
}

/// Interpolates between the two nearest ranks of sorted values.
pub fn percentile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let below = sorted[rank.floor() as usize];
    let above = sorted[rank.ceil() as usize];
    below + (above - below) * rank.fract()
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Measures {
    pub position_uu: Percentiles,
    pub velocity_uu_s: Percentiles,
    pub rotation_deg: Percentiles,
}

impl Measures {
    pub fn get(&self, measure: Measure) -> Percentiles {
        match measure {
            Measure::Position => self.position_uu,
            Measure::Velocity => self.velocity_uu_s,
            Measure::Rotation => self.rotation_deg,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Group {
    pub name: Motion,
    /// For cars in replays, the median.
    pub horizon_ticks: u32,
    pub windows: usize,
    pub unit: &'static str,
    #[serde(flatten)]
    pub error: Percentiles,
    /// These two are only for cars in replays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted: Option<Measures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unfitted: Option<Measures>,
    pub worst: Worst,
    /// The worst few, worst first. A wrong demolition is worse than any distance.
    #[serde(skip)]
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Worst {
    pub error: f64,
    pub file: String,
    pub time_s: f64,
}

#[derive(Clone, Debug)]
pub struct Example {
    pub score: Score,
    /// Its name, without its folder.
    pub file: String,
    pub case: Case,
}

impl Group {
    /// Each score comes with its file's name. There is at least one.
    pub(super) fn of(scores: &[(Score, &str)], examples: Vec<Example>) -> Self {
        let (worst, file) =
            scores.iter().max_by(|a, b| a.0.error.total_cmp(&b.0.error)).expect("there is one");
        let measures = |index: usize| {
            let errors =
                || scores.iter().filter_map(move |(score, _)| Some(score.of_replay?.errors[index]));
            let [position_uu, velocity_uu_s, rotation_deg] = Measure::ALL
                .map(|measure| Percentiles::of(errors().map(|errors| measure.of(errors))));
            Measures { position_uu, velocity_uu_s, rotation_deg }
        };
        Self {
            name: worst.motion,
            horizon_ticks: Percentiles::of(scores.iter().map(|(score, _)| score.ticks as f32)).p50
                as u32,
            windows: scores.len(),
            unit: worst.motion.measure().unit(),
            error: Percentiles::of(scores.iter().map(|(score, _)| score.error)),
            fitted: worst.of_replay.map(|_| measures(0)),
            unfitted: worst.of_replay.map(|_| measures(1)),
            worst: Worst {
                error: worst.error.into(),
                file: (*file).into(),
                time_s: worst.time_s.into(),
            },
            examples,
        }
    }
}

/// How our demolitions agree with the game's.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Demolitions {
    /// The game's.
    pub real: usize,
    /// Meetings of two opponents in which the game demolished neither.
    pub survived: usize,
    pub fitted: Tally,
    pub unfitted: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    /// Of the real ones.
    pub found: usize,
    /// Of the meetings that were survived.
    #[serde(rename = "false")]
    pub invented: usize,
}

impl Demolitions {
    pub(super) fn count(&mut self, score: &Score) {
        let Some(ReplayScore { demolishes, is_survived, .. }) = score.of_replay else { return };
        let is_real = score.motion == Motion::Replay(Class::Demolition);
        self.real += usize::from(is_real);
        self.survived += usize::from(is_survived);
        for (tally, demolishes) in
            [&mut self.fitted, &mut self.unfitted].into_iter().zip(demolishes)
        {
            tally.found += usize::from(demolishes && is_real);
            tally.invented += usize::from(demolishes && is_survived);
        }
    }

    pub fn words(&self, tally: Tally) -> String {
        format!(
            "{} of {} found, and {} false in {} meetings",
            tally.found, self.real, tally.invented, self.survived
        )
    }
}
