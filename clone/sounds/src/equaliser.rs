//! A graphic equaliser whose sliders move as the sound plays. `equalisers.txt` has each one's settings, which the
//! example `tune_sounds` writes.

use std::f32::consts::PI;
use std::fmt;

use glam::Vec4;

use crate::signal::{RATE, STEP, Signal, amplitude};

/// Half octaves from 31 Hz up. The first also has all that is below it, and the last all that is above.
pub const BANDS: usize = 19;
const SETTINGS: &str = include_str!("equalisers.txt");

/// For each of some moments: its time in milliseconds, and each band's gain in dB. Between two, the gains glide.
#[derive(Clone, Debug, PartialEq)]
pub struct Equaliser(pub Vec<(u32, [f32; BANDS])>);

impl Equaliser {
    /// In the file, a name is on a line of its own, and its rows follow up to a blank line.
    pub fn named(name: &str) -> Option<Self> {
        let row = |line: &str| {
            let mut numbers = line.split_whitespace();
            let at_ms = numbers.next()?.parse().ok()?;
            let gains_db: Option<Vec<f32>> = numbers.map(|gain| gain.parse().ok()).collect();
            Some((at_ms, gains_db?.try_into().ok()?))
        };
        let rows = SETTINGS.lines().skip_while(|line| *line != name).skip(1).map_while(row);
        Some(Self(rows.collect())).filter(|found| !found.0.is_empty())
    }

    fn gains_at(&self, at_ms: f32) -> [f32; BANDS] {
        let next = self.0.partition_point(|(own_ms, _)| *own_ms as f32 <= at_ms);
        let (from_ms, from) = self.0[next.saturating_sub(1)];
        let (to_ms, to) = self.0[next.min(self.0.len() - 1)];
        let share =
            if to_ms > from_ms { (at_ms - from_ms as f32) / (to_ms - from_ms) as f32 } else { 0.0 };
        std::array::from_fn(|band| amplitude(from[band] + (to[band] - from[band]) * share))
    }

    /// A band is the difference of two low-passed copies. They are filtered forwards and then backwards, which shifts no
    /// phase, so the bands add up to the signal again and a click stays a click.
    pub(crate) fn apply(&self, signal: &Signal) -> Signal {
        const GLIDE: usize = 4 * STEP;
        let moments = 0..=signal.0.len().div_ceil(GLIDE);
        let gains: Vec<_> =
            moments.map(|at| self.gains_at((at * GLIDE) as f32 * 1000.0 / RATE)).collect();
        let mut sums = vec![0.0; signal.0.len()];
        let mut copies = Vec::new();
        // Four edges at a time. The copy at an edge counts for the band below it, and against the band above.
        for first_edge in (1..=BANDS).step_by(4) {
            let edges = [0, 1, 2, 3].map(|lane| first_edge + lane);
            copies.clear();
            copies.extend(signal.0.iter().copied().map(Vec4::splat));
            LowPass::at(edges).run(copies.iter_mut());
            LowPass::at(edges).run(copies.iter_mut().rev());
            let weights = |gains: &[f32; BANDS]| {
                Vec4::from(
                    edges
                        .map(|edge| if edge < BANDS { gains[edge - 1] - gains[edge] } else { 0.0 }),
                )
            };
            for ((sums, copies), ends) in
                sums.chunks_mut(GLIDE).zip(copies.chunks(GLIDE)).zip(gains.windows(2))
            {
                let mut weight = weights(&ends[0]);
                let change = (weights(&ends[1]) - weight) / GLIDE as f32;
                for (sum, copy) in sums.iter_mut().zip(copies) {
                    let [a, b, c, d] = (copy * weight).to_array();
                    *sum += (a + b) + (c + d);
                    weight += change;
                }
            }
        }
        for (index, (sum, sample)) in sums.iter_mut().zip(&signal.0).enumerate() {
            let [from, to] = [0, 1].map(|end| gains[index / GLIDE + end][BANDS - 1]);
            *sum += sample * (from + (to - from) * (index % GLIDE) as f32 / GLIDE as f32);
        }
        Signal(sums)
    }
}

/// Its rows, as the file has them.
impl fmt::Display for Equaliser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at_ms, gains_db) in &self.0 {
            write!(f, "{at_ms:5}")?;
            for gain_db in gains_db {
                write!(f, " {:3}", gain_db.round() as i32)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Four Butterworth filters of the sixth order, side by side. Each is three state-variable filters in a row.
struct LowPass {
    tuning: Vec4,
    scales: [Vec4; 3],
    held: [[Vec4; 2]; 3],
}

impl LowPass {
    const DAMPINGS: [f32; 3] = [1.931_851_6, std::f32::consts::SQRT_2, 0.517_638_1];

    fn at(edges: [usize; 4]) -> Self {
        let hz = |edge: usize| 31.25 * libm::exp2f(edge.min(BANDS - 1) as f32 / 2.0);
        let tuning = Vec4::from(edges.map(|edge| libm::tanf(PI * hz(edge) / RATE)));
        let scales = Self::DAMPINGS.map(|damping| 1.0 / (1.0 + tuning * (tuning + damping)));
        Self { tuning, scales, held: Default::default() }
    }

    fn run<'a>(mut self, samples: impl Iterator<Item = &'a mut Vec4>) {
        for sample in samples {
            // The offset keeps silence from decaying into denormal numbers, which are very slow.
            let mut passed = *sample + 1e-15;
            for ([first, second], scale) in self.held.iter_mut().zip(self.scales) {
                let band = (*first + self.tuning * (passed - *second)) * scale;
                passed = *second + self.tuning * band;
                *first = band + band - *first + 1e-15;
                *second = passed + passed - *second;
            }
            *sample = passed;
        }
    }
}
