//! The figures of speed, height and powerslides. The time between two samples of a car goes to the later one.

use glam::Vec3;
use soccar_sim::Body;
use soccar_sim::facts::CAR_MAX_SPEED_UU_S;

use super::{Figures, Mean, Sheet, Span, band, ratio};
use crate::facts::{HEIGHT_BANDS_UU, SPEED_BANDS_UU_S};
use crate::{BodyId, Change, GameState, Replay, Sample};

#[derive(Clone, Default)]
struct Sums {
    /// The last sample, and the time that had been played by then.
    last: Option<(BodyId, Body, f32)>,
    distance_uu: f32,
    speed: Mean,
    speeds_s: [f32; 3],
    heights_s: [f32; 3],
    holds_powerslide: bool,
    is_sliding: bool,
    slides: f32,
    slid_s: f32,
}

pub(super) fn figures(replay: &Replay, spans: &[Span]) -> Vec<Figures> {
    let mut all = vec![Sums::default(); replay.players.len()];
    let mut signals = replay.signals.iter().peekable();
    let mut played_s = 0.0;
    for (index, (frame, span)) in replay.frames.iter().zip(spans).enumerate() {
        while let Some(signal) = signals.next_if(|signal| signal.frame <= index) {
            if let Change::Powerslide(_) | Change::Spawn = signal.change {
                all[signal.player].holds_powerslide = signal.change == Change::Powerslide(true);
                all[signal.player].mind_slide();
            }
        }
        for sample in &frame.samples {
            if let Some(player) = sample.driver() {
                all[player].take(sample, frame.state, played_s);
            }
        }
        for sums in &mut all {
            sums.last
                .take_if(|(id, ..)| frame.removed.contains(id) || frame.demolished.contains(id));
            sums.mind_slide();
            sums.slid_s += span.length_s * f32::from(sums.is_sliding);
        }
        played_s += span.length_s;
    }
    all.iter().map(|sums| sums.sheet().known_if(sums.speed.get().is_some())).collect()
}

/// A key frame repeats a car's last sample. So does our own recording of a car at rest.
pub(super) fn is_news(sample: &Sample, last: Option<Body>, state: GameState) -> bool {
    let rests = sample.body.velocity == Vec3::ZERO && state == GameState::Active;
    !sample.asleep && (rests || last != Some(sample.body))
}

impl Sums {
    fn take(&mut self, sample: &Sample, state: GameState, played_s: f32) {
        let last = self
            .last
            .replace((sample.id, sample.body, played_s))
            .filter(|(id, ..)| *id == sample.id);
        let speed_uu_s = sample.body.velocity.length();
        if is_news(sample, last.map(|(_, body, _)| body), state) {
            self.speed.add(speed_uu_s, 1.0);
        }
        let Some((_, last, since_s)) = last else { return };
        self.distance_uu += last.position.distance(sample.body.position);
        self.speeds_s[band(speed_uu_s, &SPEED_BANDS_UU_S)] += played_s - since_s;
        self.heights_s[height_band(&sample.body)] += played_s - since_s;
    }

    fn mind_slide(&mut self) {
        let is_sliding =
            self.holds_powerslide && self.last.is_some_and(|(_, body, _)| height_band(&body) == 0);
        self.slides += f32::from(is_sliding && !self.is_sliding);
        self.is_sliding = is_sliding;
    }

    fn sheet(&self) -> Sheet {
        let mut sheet = Sheet::default();
        sheet.set("avg_speed", self.speed.get());
        sheet.set(
            "avg_speed_percentage",
            self.speed.get().map(|speed| 100.0 * speed / CAR_MAX_SPEED_UU_S),
        );
        sheet.set("total_distance", self.distance_uu);
        sheet.set("time_powerslide", self.slid_s);
        sheet.set("count_powerslide", self.slides);
        sheet.set("avg_powerslide_duration", ratio(self.slid_s, self.slides));
        let driven_s = Some(self.speeds_s.iter().sum());
        sheet.set_spells(
            ["slow_speed", "boost_speed", "supersonic_speed"],
            self.speeds_s,
            driven_s,
        );
        sheet.set_spells(["ground", "low_air", "high_air"], self.heights_s, driven_s);
        sheet
    }
}

fn height_band(body: &Body) -> usize {
    // Old files give whole units, by way of a scale that can leave them a hair high.
    band(body.position.z - 0.001, &HEIGHT_BANDS_UU)
}
