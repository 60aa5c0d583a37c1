//! A checker's `[playback]`: what comes out of a replay as a whole: its events, its motion between samples, and its stats.

mod viewer;

use std::collections::BTreeMap;

use pitwall_references::fidelity::percentile;
use serde::Deserialize;
use serde_json::Value;
use soccar::Reel;
use soccar::sim::shape::Court;
use soccar::sim::shape::facts::{BACK_WALL_UU, SIDE_WALL_UU};
use soccar::sim::{TICK_S, Team};
use soccar_io::text::{counted, name_of};
use soccar_io::{Error, Result, files};
use soccar_replay::{BodyKind, Replay};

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
    /// A listed file of ballchasing.com's figures.
    stats: Option<String>,
}

/// A folder may list other files too. A name that lists no replay stands, and is refused by name.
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
        if reads_the_game && self.files.iter().any(|name| name != Reel::SAMPLE) {
            Evidence::Game
        } else if self.stats.is_some() {
            Evidence::Peer
        } else {
            Evidence::Baseline
        }
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let (mut findings, mut replays, mut found) = (Vec::new(), Vec::new(), Vec::new());
        let listed = self.files.iter().filter(|name| *name != Reel::SAMPLE);
        for name in listed.flat_map(|name| replays_below(context, name)).chain(&self.stats) {
            match context.sources.locate(name)? {
                Ok(paths) => found.extend(paths),
                Err(absent) => return Ok(context.not_run(absent)),
            }
        }
        let peer = self.stats.as_ref().and_then(|_| found.pop());
        let peer = peer
            .map(|path| {
                serde_json::from_slice(&files::read(&path)?)
                    .map_err(|error| Error::in_file(&path, error))
            })
            .transpose()?;
        let sample = self
            .files
            .iter()
            .any(|name| name == Reel::SAMPLE)
            .then(|| Ok((Reel::SAMPLE.into(), Reel::sample().replay().clone())));
        let read = |path: std::path::PathBuf| {
            let replay = Replay::parse(&files::read(&path)?)
                .map_err(|error| Error::in_file(&path, error))?;
            Result::Ok((
                path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                replay,
            ))
        };
        for opened in found.into_iter().map(read).chain(sample) {
            let (name, mut replay) = opened?;
            context.studio.spoil(&mut replay);
            let mut own: Vec<_> = self
                .counts
                .iter()
                .map(|(what, expected)| count(&replay, *what, *expected))
                .collect();
            own.extend(self.plays_through.then(|| plays_through(&replay)).into_iter().flatten());
            own.extend(peer.iter().flat_map(|peer| stats(&replay, peer)));
            let reel = std::cell::LazyCell::new(|| Reel::new(replay.clone()).into());
            own.extend(
                self.plays_through
                    .then(|| viewer::plays_to_its_end(context.studio, &reel))
                    .transpose()?,
            );
            own.extend(self.seeks.then(|| viewer::seeks_agree(context.studio, &reel)).transpose()?);
            // Our own match says nothing of the game's.
            own.iter_mut()
                .filter(|_| name == Reel::SAMPLE)
                .for_each(|finding| finding.evidence = Evidence::Baseline);
            drop(reel);
            findings.extend(
                own.into_iter().map(|finding| Finding {
                    what: format!("{name}: {}", finding.what),
                    ..finding
                }),
            );
            replays.extend(self.motion.then_some(replay));
        }
        let evidence = if self.files.iter().any(|name| name == Reel::SAMPLE) {
            Evidence::Baseline
        } else {
            Evidence::Game
        };
        findings.extend(
            self.motion
                .then(|| motion(&replays))
                .into_iter()
                .flatten()
                .map(|finding| Finding { evidence, ..finding }),
        );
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
    .measuring(found as f64)
}

/// Every body at every fourth tick of its life, and the goals against the header's.
fn plays_through(replay: &Replay) -> [Finding; 2] {
    // The goals are 880 deep, and the game parks a spent ball or a wreck wherever it likes.
    let reach = glam::Vec3::new(SIDE_WALL_UU + 100.0, BACK_WALL_UU + 980.0, 2150.0);
    let court = replay.court();
    let reach = match court {
        Court::Standard => reach,
        other => other.size() + 100.0,
    };
    let (mut poses, mut outside) = (0, Vec::new());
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
    let (ours, stated) = (&replay.goals, &replay.stated_goals);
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

/// With every second sample of each body withheld: our error at each of those, and that of a straight line.
fn motion(replays: &[Replay]) -> [Finding; 2] {
    let mut errors: [[Vec<f64>; 2]; 2] = Default::default();
    for replay in replays {
        let (mut thinned, mut seen, mut withheld) = (replay.clone(), BTreeMap::new(), Vec::new());
        for frame in &mut thinned.frames {
            let (time_s, is_live) = (frame.time_s, frame.is_live());
            frame.samples.retain(|sample| {
                let is_kept = *seen
                    .entry(sample.id)
                    .and_modify(|is_kept: &mut bool| *is_kept ^= true)
                    .or_insert(true);
                withheld.extend((!is_kept && is_live).then_some((time_s, *sample)));
                is_kept
            });
        }
        let tracks = thinned.tracks();
        for (time_s, sample) in withheld {
            let Some(track) = tracks.get(&sample.id) else { continue };
            let pair = |time_s| {
                track
                    .knots
                    .get(
                        track
                            .knots
                            .partition_point(|knot| knot.stamp_s <= time_s)
                            .saturating_sub(1)..,
                    )?
                    .first_chunk()
            };
            // Neither way blends across a respawn or a rest.
            if pair(time_s).is_none_or(|[_, to]: &[_; 2]| !to.is_joined)
                || track.at(time_s).is_none()
            {
                continue;
            }
            let straight = |time_s: f32| {
                pair(time_s).map(|[from, to]| {
                    from.body.position.lerp(
                        to.body.position,
                        ((time_s - from.stamp_s) / (to.stamp_s - from.stamp_s)).max(0.0),
                    )
                })
            };
            let nearest = |place: &dyn Fn(f32) -> Option<glam::Vec3>| {
                let path: Vec<_> = (-24..=24_i8)
                    .filter_map(|quarter| place(time_s + f32::from(quarter) * TICK_S / 4.0))
                    .collect();
                let distance = |ends: &[glam::Vec3]| {
                    let (along, off) = (ends[1] - ends[0], sample.body.position - ends[0]);
                    off.distance(
                        along * (off.dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0),
                    )
                };
                f64::from(path.windows(2).map(distance).fold(f32::MAX, f32::min))
            };
            let [ours, linear] =
                &mut errors[usize::from(matches!(sample.kind, BodyKind::Car { .. }))];
            ours.push(nearest(&|time_s| Some(track.at(time_s)?.position)));
            linear.push(nearest(&straight));
        }
    }
    errors.as_flattened_mut().iter_mut().for_each(|list| list.sort_by(f64::total_cmp));
    [("the ball's p99", 0, 0.99, 1.0 / 2.0), ("the cars' p90", 1, 0.9, 1.0 / 3.0)].map(|(what, kind, share, limit)| {
        let [ours, linear] = errors[kind].each_ref().map(|list| if list.is_empty() { f64::NAN } else { percentile(list, share) });
        let gist = format!("{ours:.2} uu, where a straight line has {linear:.2}: {:.2} of it, over {} (limit {limit:.2})", ours / linear, counted(errors[kind][0].len(), "sample"));
        Finding::new(format!("{what} error on withheld samples"), Evidence::Game, ours <= linear * limit, gist).measuring(ours / linear)
    })
}

/// Against ballchasing.com's figures, for the players whose team and score nobody shares.
fn stats(replay: &Replay, peer: &Value) -> Vec<Finding> {
    let all = replay.stats();
    let mut pairs = Vec::new();
    for team in Team::BOTH {
        let theirs = peer[name_of(team)].as_array().map_or(&[][..], Vec::as_slice);
        let score = |row: &Value| row["core"]["score"].as_f64();
        for row in theirs
            .iter()
            .filter(|row| theirs.iter().filter(|other| score(other) == score(row)).count() == 1)
        {
            let own = all.iter().zip(&replay.players).find(|(stats, player)| {
                player.team == Some(team) && Some(stats.core["score"]) == score(row)
            });
            pairs.push((own.map(|(stats, _)| serde_json::json!(stats)).unwrap_or_default(), row));
        }
    }
    let worst = |group: &str, name: &str| {
        let off = |(ours, theirs): &(Value, &Value)| {
            let [ours, theirs] =
                [ours, theirs].map(|row| row[group][name].as_f64().unwrap_or(f64::INFINITY));
            if ours == theirs { 0.0 } else { 100.0 * (ours - theirs).abs() / theirs }
        };
        pairs.iter().map(off).max_by(f64::total_cmp).unwrap_or(f64::INFINITY)
    };

    let limits: [(_, &[_], _); 4] = [
        ("core", &["score", "goals", "assists", "saves", "shots"], 0.0),
        ("movement", &["avg_speed"], 2.0),
        ("movement", &["total_distance"], 2.0),
        ("boost", &["amount_collected"], 5.0),
    ];
    let finding = |(group, names, limit): (&str, &[&str], f64)| {
        let off = names.iter().map(|name| worst(group, name)).max_by(f64::total_cmp).unwrap_or(0.0);
        let gist = format!(
            "{off:.2}% apart at worst, over {} (limit {limit}%)",
            counted(pairs.len(), "player")
        );
        Finding::new(
            format!("{} against ballchasing's", names.join(", ")),
            Evidence::Peer,
            off <= limit,
            gist,
        )
        .measuring(off)
    };
    limits.map(finding).into()
}
