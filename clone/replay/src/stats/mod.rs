//! Each player's figures, under ballchasing.com's names and by its methods, which `docs/replays.md` describes.

mod boost;
mod movement;
mod positioning;
mod scoring;

use std::collections::BTreeMap;

use serde::Serialize;
use soccar_sim::Team;
use soccar_sim::facts::COUNTDOWN_S;

use crate::{Change, GameState, Replay};

/// Figures by name. One that the file cannot give is `None`, and a share of nothing is zero.
pub type Figures = BTreeMap<String, Option<f64>>;

/// One player's figures over a match.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Stats {
    pub core: Figures,
    pub boost: Figures,
    pub movement: Figures,
    pub positioning: Figures,
    pub demo: Figures,
    /// The seconds of live play spent over each cell of the pitch: rows from the player's own goal, each from their left.
    #[serde(skip)]
    pub heat_map: [[f32; 16]; 20],
}

impl Stats {
    /// Each group with its name.
    pub fn groups(&self) -> [(&'static str, &Figures); 5] {
        [
            ("core", &self.core),
            ("boost", &self.boost),
            ("movement", &self.movement),
            ("positioning", &self.positioning),
            ("demo", &self.demo),
        ]
    }
}

/// A longer gap between frames is a cut, in which no time was played.
const LONGEST_FRAME_S: f32 = 0.5;

fn ratio(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// How many of `edges` the value has reached.
fn band(value: f32, edges: &[f32]) -> usize {
    edges.iter().filter(|edge| value >= **edge).count()
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    fn add(&mut self, value: f32, weight: f32) {
        self.sum += f64::from(value * weight);
        self.weight += f64::from(weight);
    }

    fn get(self) -> Option<f32> {
        (self.weight > 0.0).then(|| (self.sum / self.weight) as f32)
    }
}

/// A group of figures in the making.
#[derive(Default)]
struct Sheet(Figures);

impl Sheet {
    fn set(&mut self, name: impl Into<String>, value: impl Into<Option<f32>>) {
        self.0.insert(name.into(), value.into().map(f64::from));
    }

    /// `time_X` and `percent_X` for each name. `whole_s` is `None` if the file cannot give them.
    fn set_spells<const N: usize>(
        &mut self,
        names: [&str; N],
        times_s: [f32; N],
        whole_s: Option<f32>,
    ) {
        for (name, time_s) in names.into_iter().zip(times_s) {
            self.set(format!("time_{name}"), whole_s.map(|_| time_s));
            self.set(
                format!("percent_{name}"),
                whole_s.map(|whole_s| 100.0 * ratio(time_s, whole_s).min(1.0)),
            );
        }
    }

    fn known_if(mut self, is_known: bool) -> Figures {
        self.0.values_mut().filter(|_| !is_known).for_each(|value| *value = None);
        self.0
    }
}

/// A frame's share of the match's time.
#[derive(Clone, Copy)]
struct Span {
    length_s: f32,
    /// The numbers of a countdown are on show. Rates leave that time out.
    is_counting_down: bool,
}

impl Replay {
    /// Each player's.
    pub fn stats(&self) -> Vec<Stats> {
        let spans = self.spans();
        let played_s = self.played_s(&spans);
        let boosts = boost::figures(self, &played_s);
        let movements = movement::figures(self, &spans);
        let places = positioning::figures(self, &spans, &played_s);
        let groups = boosts.into_iter().zip(movements).zip(places).enumerate();
        let stats = groups.map(|(player, ((boost, movement), (positioning, heat_map)))| Stats {
            core: scoring::core(self, player),
            demo: scoring::demolitions(self, player),
            boost,
            movement,
            positioning,
            heat_map,
        });
        stats.collect()
    }

    /// 1 if they attack towards positive y.
    fn attack(&self, player: usize) -> f32 {
        self.players[player].team.map_or(1.0, Team::attack)
    }

    fn spans(&self) -> Vec<Span> {
        let mut countdown_s = 0.0;
        let span = |(index, frame): (usize, &crate::Frame)| {
            let length_s =
                self.frames.get(index + 1).map_or(0.0, |next| next.time_s - frame.time_s);
            let length_s = if length_s < LONGEST_FRAME_S { length_s } else { 0.0 };
            countdown_s =
                if frame.state == GameState::Countdown { countdown_s + length_s } else { 0.0 };
            Span { length_s, is_counting_down: countdown_s > COUNTDOWN_S as f32 - 3.0 }
        };
        self.frames.iter().enumerate().map(span).collect()
    }

    /// For each player, the time from their first car to their leaving.
    fn played_s(&self, spans: &[Span]) -> Vec<f32> {
        /// With no car for so many frames at the end, a player has left.
        const ABSENT_FRAMES: usize = 300;
        let mut stays = vec![(usize::MAX, 0); self.players.len()];
        for spawn in self.signals.iter().filter(|signal| signal.change == Change::Spawn) {
            stays[spawn.player].0 = stays[spawn.player].0.min(spawn.frame);
        }
        for (index, frame) in self.frames.iter().enumerate() {
            for player in frame.samples.iter().filter_map(|sample| sample.driver()) {
                stays[player].1 = index;
            }
        }
        let length_s = |(first, last): (usize, usize)| {
            let last = if last + ABSENT_FRAMES < spans.len() { last } else { spans.len() };
            let counted = spans
                .get(first..last)
                .unwrap_or_default()
                .iter()
                .filter(|span| !span.is_counting_down);
            counted.map(|span| span.length_s).sum()
        };
        stays.into_iter().map(length_s).collect()
    }
}
