//! Puts a recording of the real game in step with a session or a replay, by their sound, and compares the two.

use std::collections::BTreeMap;
use std::path::Path;

use pitwall_compare::sound::Source;
use pitwall_compare::sound::sync::Rhythm;
use pitwall_references::media::{SoundFile, Video};
use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, Ticks};
use pitwall_session::timeline::Timeline;
use pitwall_session::watching;
use pitwall_vision::Region;
use pitwall_vision::look::Difference;
use rayon::prelude::*;
use serde::Serialize;
use soccar::{ReplayCamera, Viewing};
use soccar_io::{Error, Result};

use crate::like::Likeness;

/// How many moments are compared.
const MOMENTS: u64 = 8;

/// The recording's time for each time of a session. A recording shows each goal's replay and a `.replay` does not, so
/// the offset may change at every kickoff.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Alignment(pub Vec<Stretch>);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stretch {
    /// In the session.
    pub from_s: f64,
    /// The recording's time, less the session's.
    pub offset_s: f64,
    /// How well their sounds agree, from 0 to 1. It is 0 for an offset that was given.
    pub likeness: f32,
}

pub fn rhythm_of(recording: &Path) -> Result<Rhythm> {
    SoundFile::new(recording)?
        .open()
        .and_then(Rhythm::of)
        .map_err(|refusal| Error::in_file(recording, refusal))
}

impl Alignment {
    pub fn fixed(offset_s: f64) -> Self {
        Self(vec![Stretch { from_s: 0.0, offset_s, likeness: 0.0 }])
    }

    /// `None` if no offset stands out.
    pub fn find(recording: &Rhythm, timeline: &Timeline) -> Option<Self> {
        let mut ours = Rhythm::default();
        ours.hear(
            timeline
                .audio
                .iter()
                .map(|[left, right]| (f32::from(*left) + f32::from(*right)) / 65_536.0),
        );
        let kickoffs = timeline
            .events
            .iter()
            .filter(|(_, name)| *name == "kickoff")
            .map(|(tick, _)| Ticks(*tick).seconds());
        let edges: Vec<_> = [0.0]
            .into_iter()
            .chain(kickoffs.filter(|time_s| *time_s > 1.0))
            .chain([ours.seconds()])
            .collect();
        let stretch = |edges: &[f64]| {
            let found = recording
                .find(&ours, [edges[0], edges[1].max(edges[0])])
                .filter(|found| found.is_clear)?;
            Some(Stretch { from_s: edges[0], offset_s: found.seconds, likeness: found.likeness })
        };
        let mut stretches: Vec<_> = edges.windows(2).filter_map(stretch).collect();
        // A stretch that the recording lacks can still have one chance match that stands out, but it is a poor one.
        let best = stretches.iter().map(|own| own.likeness).fold(0.0, f32::max);
        stretches.retain(|own| own.likeness >= best / 2.0);
        (!stretches.is_empty()).then_some(Self(stretches))
    }

    fn index_at(&self, time_s: f64) -> usize {
        self.0.partition_point(|stretch| stretch.from_s <= time_s).saturating_sub(1)
    }

    pub fn offset_s(&self, time_s: f64) -> f64 {
        self.0[self.index_at(time_s)].offset_s
    }

    /// Changes the offset of the stretch that has this time.
    pub fn set(&mut self, time_s: f64, offset_s: f64) {
        let index = self.index_at(time_s);
        self.0[index] = Stretch { offset_s, likeness: 0.0, ..self.0[index] };
    }

    fn likeness(&self) -> f32 {
        self.0.iter().map(|stretch| stretch.likeness).sum()
    }
}

/// A session that watches a replay through a player's camera. Players count from 1.
pub fn through_a_players_camera(replay: &Viewing, player: u8) -> Result<Script> {
    let mut viewing = replay.clone();
    viewing.controls = false;
    viewing.camera = Some(ReplayCamera::Player);
    viewing.player = Some(player);
    watching::session(&viewing, [1280, 720])
}

/// The player whose hearing of a replay is most like the recording.
pub fn find_the_player(
    environment: &Environment,
    recording: &Rhythm,
    replay: &Viewing,
) -> Result<Option<u8>> {
    let listen = |player: u8| -> Result<_> {
        let timeline = Timeline::play(environment, through_a_players_camera(replay, player)?)?;
        Ok((
            timeline.replay_cars(),
            Alignment::find(recording, &timeline).map(|found| (player, found.likeness())),
        ))
    };
    let (players, first) = listen(1)?;
    let others: Vec<_> = (2..=players as u8)
        .into_par_iter()
        .map(|player| Ok(listen(player)?.1))
        .collect::<Result<_>>()?;
    let best = others.into_iter().flatten().chain(first).max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(best.map(|(player, _)| player))
}

#[derive(Serialize)]
pub struct Moment {
    pub time_s: f64,
    pub video_s: f64,
    pub distance: f64,
}

pub struct Comparison {
    pub moments: Vec<Moment>,
    /// Each region at its median moment, the furthest first.
    pub regions: Vec<Difference>,
}

impl Comparison {
    /// Compares moments that are spread over the part of the timeline that the video has.
    pub fn of(video: &Video, timeline: &Timeline, alignment: &Alignment) -> Result<Self> {
        let video_s =
            |tick: &u64| Ticks(*tick).seconds() + alignment.offset_s(Ticks(*tick).seconds());
        let shared: Vec<_> = (0..=timeline.last_tick())
            .filter(|tick| (0.0..video.length_s.unwrap_or(f64::MAX)).contains(&video_s(tick)))
            .collect();
        let mut ticks: Vec<_> = (0..MOMENTS)
            .filter_map(|moment| {
                shared.get((2 * moment + 1) as usize * shared.len() / (2 * MOMENTS as usize))
            })
            .collect();
        ticks.dedup();
        let mut moments = Vec::new();
        let mut by_region = BTreeMap::<Region, Vec<Difference>>::new();
        for tick in ticks {
            let Some(real) = video
                .frames(video.frame_number(video_s(tick)), video.size[1].min(720))?
                .next()
                .transpose()?
            else {
                continue;
            };
            let found = Likeness::of_game(
                &timeline.environment,
                &real,
                &timeline.seek(*tick).0,
                &timeline.script,
            )?;
            moments.push(Moment {
                time_s: Ticks(*tick).seconds(),
                video_s: video_s(tick),
                distance: found.distance,
            });
            for difference in found.regions {
                by_region.entry(difference.region).or_default().push(difference);
            }
        }
        if moments.is_empty() {
            return Err(Error::in_file(
                &video.file,
                "at that offset it has no frame in common with the session",
            ));
        }
        let median = |mut all: Vec<Difference>| {
            all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            all.swap_remove(all.len() / 2)
        };
        let mut regions: Vec<_> = by_region.into_values().map(median).collect();
        regions.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        Ok(Self { moments, regions })
    }

    pub fn distance(&self) -> f64 {
        self.moments.iter().map(|moment| moment.distance).sum::<f64>() / self.moments.len() as f64
    }
}
