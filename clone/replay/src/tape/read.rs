//! A file goes in, and a replay comes out whose every index is in range.

use std::io::Read;

use flate2::bufread::{GzDecoder, MultiGzDecoder};

use super::format::{Course, Entry, HITBOXES, Header, STATES, STATS, STEP_S, TEAMS};
use super::{LARGEST_HEADER, LARGEST_UNPACKED, MAGIC, MOST_FRAMES, MOST_PLAYERS};
use super::{OUTLINE_BYTES, VERSION};
use crate::{
    Award, BodyId, BodyKind, Demolition, Frame, Goal, Player, Replay, ReplayError, Sample, Signal,
    Total,
};

const BALL: BodyId = BodyId(0);

fn damaged(cause: impl Into<String>) -> ReplayError {
    ReplayError::Undecodable(cause.into())
}

fn unpacked(packed: impl Read, what: &str, limit: usize) -> Result<Vec<u8>, ReplayError> {
    let mut bytes = Vec::new();
    match packed.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(length) if length <= limit => Ok(bytes),
        Ok(_) => Err(damaged(format!("unpacked, {what} would pass the limit of {limit} bytes"))),
        Err(error) => Err(damaged(format!("{what} cannot be unpacked: {error}"))),
    }
}

pub fn is_tape(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A replay with no frames, and the bytes that have them.
pub fn read_header(bytes: &[u8]) -> Result<(Replay, &[u8]), ReplayError> {
    let cut_short =
        |section, needed| ReplayError::CutShort { length: bytes.len(), section, needed };
    let [version, a, b, c, d] =
        *bytes[MAGIC.len()..].first_chunk().ok_or(cut_short("header", OUTLINE_BYTES))?;
    if !(1..=VERSION).contains(&version) {
        return Err(damaged(format!(
            "it is of version {version}, and this build reads up to {VERSION}"
        )));
    }
    let length = (u32::from_le_bytes([a, b, c, d]) as usize).max(OUTLINE_BYTES);
    let mut rest = bytes.get(OUTLINE_BYTES..length).ok_or(cut_short("body", length))?;
    let header = unpacked(GzDecoder::new(&mut rest), "its header", LARGEST_HEADER)?;
    let replay = postcard::take_from_bytes(&header).ok().and_then(|(header, arena)| {
        let map = Some(str::from_utf8(arena).ok()?.to_owned()).filter(|map| !map.is_empty());
        Some(Replay { map, ..outlined(header)? })
    });
    Ok((replay.ok_or(damaged("its header makes no sense"))?, rest))
}

pub fn read(bytes: &[u8]) -> Result<Replay, ReplayError> {
    let (replay, packed) = read_header(bytes)?;
    let entries = unpacked(MultiGzDecoder::new(packed), "its frames", LARGEST_UNPACKED)?;
    let cars = vec![Default::default(); replay.players.len()];
    let mut reader = Reader { replay, ball: Course::default(), cars, bodies_seen: 0, step: 0 };
    let mut rest = &entries[..];
    while !rest.is_empty() {
        let taken = postcard::take_from_bytes(rest).ok();
        let after = taken.and_then(|(entry, after)| reader.take(entry).map(|()| after));
        let frame = reader.replay.frames.len();
        rest = after.ok_or_else(|| damaged(format!("frame {frame} makes no sense")))?;
    }
    let replay = reader.replay;
    let frames = || replay.stated_goals.iter().map(|goal| goal.frame);
    if !frames().is_sorted() || frames().any(|frame| frame >= replay.frames.len()) {
        return Err(damaged("its goals do not fit its frames"));
    }
    Ok(Replay { goals: replay.stated_goals.clone(), ..replay }.with_scores_from_goals())
}

fn at<T: Copy>(all: &[T], index: u8) -> Option<T> {
    all.get(usize::from(index)).copied()
}

/// `None` if it names a player whom there is not.
fn someone(player: Option<u8>, count: usize) -> Option<Option<usize>> {
    Some(player.map(usize::from)).filter(|player| player.is_none_or(|player| player < count))
}

fn outlined(header: Header) -> Option<Replay> {
    let mut replay = Replay { score: header.score, is_ours: true, ..Replay::default() };
    let count = Some(header.players.len()).filter(|count| *count <= MOST_PLAYERS)?;
    for player in header.players {
        replay.scoreboard.extend(STATS.into_iter().zip(player.totals).map(|(stat, amount)| {
            Total { player_name: player.name.clone(), stat: stat.into(), amount }
        }));
        replay.players.push(Player {
            name: player.name,
            team: Some(at(&TEAMS, player.team)?),
            is_bot: player.is_bot,
            hitbox: at(&HITBOXES, player.hitbox)?,
            ..Player::default()
        });
    }
    for goal in header.goals {
        let (team, scorer) = (at(&TEAMS, goal.team)?, someone(goal.scorer, count)?);
        replay.stated_goals.push(Goal {
            frame: goal.frame as usize,
            team,
            scorer,
            points: Some(1),
        });
    }
    Some(replay)
}

struct Reader {
    replay: Replay,
    ball: Course,
    /// By player, with the body that they have now.
    cars: Vec<(Course, Option<BodyId>)>,
    bodies_seen: u32,
    step: u32,
}

impl Reader {
    /// `None` if it does not fit what came before.
    fn take(&mut self, entry: Entry) -> Option<()> {
        let (replay, count) = (&mut self.replay, self.cars.len());
        let (frame, known) = (replay.frames.len().checked_sub(1), |own| someone(Some(own), count)?);
        match entry {
            Entry::Frame { steps: 0, .. } => return None,
            Entry::Frame { .. } if replay.frames.len() == MOST_FRAMES => return None,
            Entry::Frame { steps, state, clock_s, is_overtime } => {
                self.step += u32::from(steps);
                replay.frames.push(Frame {
                    time_s: self.step as f32 * STEP_S,
                    state: at(&STATES, state)?,
                    samples: Vec::new(),
                    removed: Vec::new(),
                    demolished: Vec::new(),
                    clock_s: Some(clock_s.into()),
                    is_overtime,
                });
            }
            Entry::Ball(residue) => {
                let (kind, body) = (BodyKind::StandardBall, self.ball.unpack(residue));
                replay.frames[frame?].samples.push(Sample { id: BALL, kind, body, asleep: false });
            }
            Entry::Car(player, residue) => {
                let (course, id) = &mut self.cars[known(player)?];
                self.bodies_seen += u32::from(id.is_none());
                replay.frames[frame?].samples.push(Sample {
                    id: *id.get_or_insert(BodyId(self.bodies_seen)),
                    kind: BodyKind::Car { player: known(player) },
                    body: course.unpack(residue),
                    asleep: false,
                });
            }
            Entry::Gone(player) => {
                replay.frames[frame?].removed.push(self.cars[known(player)?].1.take()?)
            }
            Entry::Demolition { attacker, victim } => {
                replay.frames[frame?].demolished.push(self.cars[known(victim)?].1?);
                let (attacker, victim) = (someone(attacker, count)?, known(victim));
                replay.demolitions.push(Demolition { frame: frame?, attacker, victim });
            }
            Entry::Signal(player, signal) => replay.signals.push(Signal {
                frame: frame?,
                player: known(player)?,
                change: signal.change(),
            }),
            Entry::Award { player, stat, amount } => replay.awards.push(Award {
                frame: frame?,
                player: known(player)?,
                stat: at(&STATS, stat)?.into(),
                amount: amount.into(),
            }),
        }
        Some(())
    }
}
