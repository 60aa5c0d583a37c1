//! `[playback]`: tests a replay as a whole: its events, its motion between samples, its stats, and the viewer.

mod motion;
mod peer_stats;
mod viewer;

use std::cell::LazyCell;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use soccar::Playback;
use soccar::sim::shape::Court;
use soccar::sim::shape::facts::{BACK_WALL_UU, SIDE_WALL_UU};
use soccar::sim::{TICK_S, Team};
use soccar_io::text::{counted, name_of};
use soccar_io::{Error, Result, files};
use soccar_replay::Replay;

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaybackCheck {
    /// Files or folders listed in `sources.toml`, or the sample.
    files: Vec<String>,
    plays_through: bool,
    motion: bool,
    seeks: bool,
    counts: BTreeMap<Count, usize>,
    /// Listed files of ballchasing.com's figures: one for each replay, in the same order.
    stats: Vec<String>,
    /// Figures of theirs that are shown to be wrong in these matches. They are measured, and have no limit.
    disputed: Vec<String>,
}

/// The listed replays at or below `name`. If there are none it returns `name` itself, so that the error names it.
fn replays_below<'a>(context: &'a Context, name: &'a String) -> Vec<&'a String> {
    let paths = context.sources.entries.iter().map(|entry| &entry.path);
    let below: Vec<_> = paths
        .filter(|path| path.ends_with(".replay") && std::path::Path::new(path).starts_with(name))
        .collect();
    if below.is_empty() { vec![name] } else { below }
}

impl Check for PlaybackCheck {
    fn evidence(&self) -> Evidence {
        let reads_the_game = self.plays_through || self.motion || !self.counts.is_empty();
        if reads_the_game && self.files.iter().any(|name| name != soccar::Viewing::SAMPLE) {
            Evidence::Game
        } else if !self.stats.is_empty() {
            Evidence::Peer
        } else {
            Evidence::Baseline
        }
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let mut paths = Vec::new();
        let listed = self.files.iter().filter(|name| *name != soccar::Viewing::SAMPLE);
        for name in listed.flat_map(|name| replays_below(context, name)).chain(&self.stats) {
            match context.sources.locate(name)? {
                Ok(found) => paths.extend(found),
                Err(absent) => return Ok(context.not_run(absent)),
            }
        }
        let mut peers = Vec::new();
        for path in paths.split_off(paths.len().saturating_sub(self.stats.len())) {
            let stats = serde_json::from_slice::<Value>(&files::read(&path)?);
            peers.push(stats.map_err(|error| Error::in_file(&path, error))?);
        }
        if !peers.is_empty() && peers.len() != paths.len() {
            return Err(Error::Input(
                "[playback] needs one file in `stats` for each replay in `files`".into(),
            ));
        }
        let mut peers = peers.iter();
        let mut differences = peer_stats::Differences::default();

        let mut findings = Vec::new();
        let mut replays = Vec::new();
        let mut examine = |name: &str, mut replay: Replay| -> Result<()> {
            context.environment.seed_fault_in_replay(&mut replay);
            if let Some(peer) = peers.next() {
                differences.add(&replay, peer);
            }
            for mut finding in self.judge_replay(context, &replay)? {
                finding.what = format!("{name}: {}", finding.what);
                // The sample is our own match, so it says nothing of the game.
                if name == soccar::Viewing::SAMPLE {
                    finding.evidence = Evidence::Baseline;
                }
                findings.push(finding);
            }
            if self.motion {
                replays.push(replay);
            }
            Ok(())
        };
        for path in &paths {
            let replay =
                Replay::parse(&files::read(path)?).map_err(|error| Error::in_file(path, error))?;
            examine(&path.file_stem().unwrap_or_default().to_string_lossy(), replay)?;
        }
        let has_sample = self.files.iter().any(|name| name == soccar::Viewing::SAMPLE);
        if has_sample {
            examine(soccar::Viewing::SAMPLE, Playback::sample().replay().clone())?;
        }

        if !self.stats.is_empty() {
            findings.extend(differences.findings(&self.disputed)?);
        }
        if self.motion {
            let evidence = if has_sample { Evidence::Baseline } else { Evidence::Game };
            findings
                .extend(motion::findings(&replays).map(|finding| Finding { evidence, ..finding }));
        }
        Ok(findings)
    }
}

impl PlaybackCheck {
    fn judge_replay(&self, context: &Context, replay: &Replay) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for (what, expected) in &self.counts {
            findings.push(count(replay, *what, *expected));
        }
        if self.plays_through {
            findings.extend(plays_through(replay));
        }
        let playback = LazyCell::new(|| Playback::new(replay.clone()).into());
        if self.plays_through {
            findings.push(viewer::plays_to_its_end(context.environment, &playback)?);
        }
        if self.seeks {
            findings.push(viewer::seeks_agree(context.environment, &playback)?);
        }
        Ok(findings)
    }
}

/// Something that can be counted in a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Count {
    Players,
    Saves,
    EpicSaves,
    Shots,
    Kickoffs,
    Demolitions,
    LargePads,
    SmallPads,
    DoubleJumps,
    /// The most at once.
    Balls,
}

fn count(replay: &Replay, what: Count, expected: usize) -> Finding {
    let awarded =
        |stat| (0..replay.players.len()).map(|player| replay.total(player, stat) as usize).sum();
    let found = match what {
        Count::Players => replay.players.iter().filter(|player| player.team.is_some()).count(),
        Count::Saves => awarded("Saves"),
        Count::EpicSaves => awarded("EpicSaves"),
        Count::Shots => awarded("Shots"),
        Count::Kickoffs => replay.kickoffs.len(),
        Count::Demolitions => replay.demolitions.len(),
        Count::LargePads | Count::SmallPads => replay
            .pickups()
            .iter()
            .filter(|pickup| pickup.is_large == (what == Count::LargePads))
            .count(),
        Count::DoubleJumps => replay
            .signals
            .iter()
            .filter(|signal| signal.change == soccar_replay::Change::DoubleJump)
            .count(),
        Count::Balls => {
            let tracks = replay.tracks();
            let at = |time_s| {
                tracks
                    .values()
                    .filter(|track| track.is_ball() && track.at(time_s).is_some())
                    .count()
            };
            replay.frames.iter().map(|frame| at(frame.time_s + TICK_S)).max().unwrap_or(0)
        }
    };
    Finding::new(
        name_of(what),
        Evidence::Game,
        found == expected,
        format!("there are {found} (expected {expected})"),
    )
    .with_measurement(found as f64)
}

/// Checks that every body is inside the arena at every fourth tick, and that the goals agree with the header's.
fn plays_through(replay: &Replay) -> [Finding; 2] {
    // The goals are 880 deep, and the game parks a spent ball or a wreck wherever it likes.
    let reach = glam::Vec3::new(SIDE_WALL_UU + 100.0, BACK_WALL_UU + 980.0, 2150.0);
    let court = replay.court();
    let reach = match court {
        Court::Standard => reach,
        other => other.size() + 100.0,
    };
    let mut poses = 0;
    let mut outside = Vec::new();
    for track in replay.tracks().values() {
        for step in 0..((track.ends_s - track.knots[0].stamp_s) * 30.0) as u32 {
            let time_s = track.knots[0].stamp_s + step as f32 / 30.0;
            let Some(body) = track.at(time_s) else { continue };
            poses += 1;
            if !(body.is_sane()
                && body.position.abs().cmple(reach).all()
                && (body.position.z > -50.0 || (track.is_ball() && court == Court::Dropshot)))
            {
                outside
                    .push(format!("{:?} at {:.0}, after {time_s:.2} s", track.kind, body.position));
            }
        }
    }
    let mut inside = Finding::new(
        "bodies inside the arena",
        Evidence::Game,
        outside.is_empty(),
        format!("{} of {} are outside", outside.len(), counted(poses, "pose")),
    );
    inside.details.extend(outside.into_iter().take(3));
    let ours = &replay.goals;
    let stated = &replay.stated_goals;
    // The header's list leaves out a goal that nobody scored, and its score counts those before the recording.
    let is_found = |goal: &soccar_replay::Goal| {
        ours.iter().any(|own| own.team == goal.team && own.frame.abs_diff(goal.frame) <= 30)
    };
    let is_within_score = |team: Team| {
        ours.iter().filter(|goal| goal.team == team).count() <= replay.score[team.index()] as usize
    };
    let is_explained = |goal: &soccar_replay::Goal| {
        goal.scorer.is_none()
            || stated
                .iter()
                .any(|own| own.team == goal.team && own.frame.abs_diff(goal.frame) <= 30)
    };
    let agree = stated.iter().all(is_found)
        && ours.iter().all(is_explained)
        && Team::BOTH.into_iter().all(is_within_score);
    [
        inside,
        Finding::new(
            "goals against the header's",
            Evidence::Game,
            agree,
            format!("the frames have {}, and the header {}", ours.len(), stated.len()),
        ),
    ]
}
