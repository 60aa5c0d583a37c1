//! `[replay]`: checks what we decode from a real replay against what the same file says elsewhere. No player's name is
//! reported.

use std::collections::BTreeMap;

use pitwall_references::fidelity::percentile;
use pitwall_references::rules::timings;
use serde::Deserialize;
use soccar_io::Result;
use soccar_io::text::counted;
use soccar_replay::{BodyKind, GameState, Replay, Sample};

use super::{Check, Context};
use crate::results::{Evidence, Finding};

/// Samples come about every 0.1 s at worst; a longer gap says little about velocity.
const LONGEST_STEP_S: f32 = 0.15;
const FAST_UU_S: f32 = 1200.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplayCheck {
    /// A file listed in `sources.toml`.
    file: String,
    /// The median length of its countdowns, within a tenth of a second.
    countdown_s: Option<f64>,
    /// The median upward velocity of an Octane-high car on the floor, within 0.3 uu/s.
    ground_vz_uu_s: Option<f64>,
    /// Totals that the header has as zero, because the game forgot them when a player rejoined.
    #[serde(default)]
    forgotten_totals: usize,
}

impl Check for ReplayCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Game
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let replay = match context.replays(std::slice::from_ref(&self.file))? {
            Ok(mut replays) => replays.swap_remove(0),
            Err(not_run) => return Ok(not_run),
        };
        let steps = steps(&replay);
        let moving = steps.iter().filter(|(from, _, _)| from.body.velocity.length() > FAST_UU_S);
        let speed_ratios = moving.clone().map(|(from, to, span_s)| {
            from.body.position.distance(to.body.position)
                / span_s
                / from.body.velocity.midpoint(to.body.velocity).length()
        });
        let driving = moving.filter(|(from, _, _)| {
            matches!(from.kind, BodyKind::Car { .. }) && from.body.position.z < 25.0
        });
        let slip_angles = driving
            .map(|(from, _, _)| from.body.forward().angle_between(from.body.velocity).to_degrees());
        let spinning = steps.iter().filter(|(from, _, _)| from.body.spin.length() > 2.0);
        let spin_errors = spinning.map(|(from, to, span_s)| {
            let expected =
                glam::Quat::from_scaled_axis(from.body.spin.midpoint(to.body.spin) * span_s)
                    * from.body.rotation;
            expected.normalize().angle_between(to.body.rotation.normalize())
                / (from.body.spin.length() * span_s)
        });

        let mut findings = vec![
            median("distance moved, over the logged velocity's", speed_ratios, 1.0, 0.1),
            median("degrees between a fast car's nose and its path", slip_angles, 0.0, 3.0),
            median("share of a turn that the logged spin misses", spin_errors, 0.0, 0.3),
            scoreboard(&replay, self.forgotten_totals),
        ];
        let grounded = steps
            .iter()
            .map(|(from, _, _)| from)
            .filter(|sample| (16.0..19.0).contains(&sample.body.position.z));
        let rises = grounded.map(|sample| sample.body.velocity.z);
        findings.extend(
            self.ground_vz_uu_s
                .map(|vz| median("upward velocity of a car on the floor", rises, vz, 0.3)),
        );
        findings.extend(self.countdown_s.map(|length_s| {
            median(
                "seconds of countdown",
                timings::durations(&replay, GameState::Countdown).into_iter(),
                length_s,
                0.1,
            )
        }));
        Ok(findings)
    }
}

/// Each sample with the next of the same body, and the time between.
fn steps(replay: &Replay) -> Vec<(Sample, Sample, f32)> {
    let mut latest = BTreeMap::new();
    let mut steps = Vec::new();
    for frame in &replay.frames {
        for sample in &frame.samples {
            let earlier = latest.insert(sample.id, (*sample, frame.time_s));
            let step = earlier.map(|(earlier, time_s)| (earlier, *sample, frame.time_s - time_s));
            steps.extend(step.filter(|(_, _, span_s)| *span_s > 0.0 && *span_s < LONGEST_STEP_S));
        }
    }
    steps
}

fn median(what: &str, values: impl Iterator<Item = f32>, expected: f64, within: f64) -> Finding {
    let mut values: Vec<_> = values.map(f64::from).collect();
    values.sort_by(f64::total_cmp);
    if values.is_empty() {
        return Finding::new(
            what,
            Evidence::Game,
            false,
            "the replay has nothing to measure it on",
        );
    }
    let median = percentile(&values, 0.5);
    let summary =
        format!("the median of {} is {median:.3} (expected {expected} ± {within})", values.len());
    Finding::new(what, Evidence::Game, (median - expected).abs() <= within, summary)
        .with_measurement(median)
        .with_distance((median - expected).abs(), within, "")
}

fn scoreboard(replay: &Replay, forgotten: usize) -> Finding {
    /// Games up to 2018 gave one player one of these after the last frame.
    const CLOSING_AWARDS: [u32; 2] = [50, 100];
    let namesakes = |name: String| {
        (0..replay.players.len()).filter(move |player| replay.players[*player].name == name)
    };
    let matching = |total: &soccar_replay::Total, bonus: u32| {
        namesakes(total.player_name.clone())
            .any(|player| replay.total(player, &total.stat).saturating_add(bonus) == total.amount)
    };
    let differing: Vec<_> = replay.scoreboard.iter().filter(|total| !matching(total, 0)).collect();
    let closing = differing.iter().any(|total| {
        total.stat == "Score" && CLOSING_AWARDS.iter().any(|award| matching(total, *award))
    });
    let zeroes = differing.iter().filter(|total| total.amount == 0).count();
    let all = replay.scoreboard.len();
    let mut summary = format!(
        "{} of {} equal the sum of the awards",
        all - differing.len(),
        counted(all, "total")
    );
    if closing {
        summary.push_str("; one score has a closing award on top");
    }
    if zeroes > 0 {
        summary.push_str(&format!("; {zeroes} are zero in the header (expected {forgotten})"));
    }
    let holds = all > 0 && zeroes == forgotten && differing.len() == zeroes + usize::from(closing);
    let mut finding = Finding::new("the header's scoreboard", Evidence::Game, holds, summary);
    let awarded = |total: &soccar_replay::Total| {
        namesakes(total.player_name.clone())
            .map(|player| replay.total(player, &total.stat))
            .collect::<Vec<_>>()
    };
    finding.details.extend(differing.iter().map(|total| {
        format!("{}: {} in the header, {:?} awarded", total.stat, total.amount, awarded(total))
    }));
    finding
}
