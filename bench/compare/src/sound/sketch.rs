//! A sound as something to look at: a waveform and a spectrogram, on scales that are the same for every sound.

use image::Rgba;

use super::like::{BANDS, Profile, SLICE_EDGES_S, band_edge_hz};
use super::{RATE_HZ, Sound, Spectrogram};
use crate::picture::Picture;

/// From the bottom of a spectrogram to its top.
pub const SKETCH_HZ: [f32; 2] = [31.0, 16_000.0];
const COLUMNS: usize = 480;
const ROWS: u32 = 160;
/// For a half octave.
const RANGE_DB: [f32; 2] = [-90.0, -20.0];

pub struct Sketch {
    /// The lowest and the highest sample of each column.
    pub waveform: Vec<(f32, f32)>,
    pub spectrogram: Picture,
}

/// The frequency at a share of the height.
fn hz_at(row: u32) -> f32 {
    SKETCH_HZ[0] * (SKETCH_HZ[1] / SKETCH_HZ[0]).powf(row as f32 / ROWS as f32)
}

fn colour(level_db: f32) -> Rgba<u8> {
    let heat = (level_db - RANGE_DB[0]) / (RANGE_DB[1] - RANGE_DB[0]);
    let shares = [heat * 1.8 - 0.3, heat * 2.0 - 1.0, 0.6 - (heat - 0.3).abs() * 2.0];
    let [red, green, blue] = shares.map(|share| (share * 255.0) as u8);
    Rgba([red, green, blue, u8::MAX])
}

impl Sketch {
    pub fn of(sound: &Sound) -> Self {
        let mono = sound.mono();
        let hop = sound.frames().div_ceil(COLUMNS).max(1);
        let extremes = |part: &[f32]| {
            part.iter().fold((0.0_f32, 0.0_f32), |(low, high), sample| {
                (low.min(*sample), high.max(*sample))
            })
        };
        let Spectrogram { columns, bin_hz } = Spectrogram::new(&mono, 2048, hop);
        let edges: Vec<_> = (0..=ROWS).map(|row| (hz_at(row) / bin_hz).round() as usize).collect();
        let spectrogram = Picture::from_fn(columns.len() as u32, ROWS, |x, y| {
            let row = (ROWS - 1 - y) as usize;
            let bins = &columns[x as usize][edges[row]..=edges[row + 1]];
            // As if the whole half octave were like these bins.
            let power =
                bins.iter().sum::<f32>() / bins.len() as f32 * (0.35 * edges[row] as f32).max(1.0);
            colour(10.0 * power.max(1e-12).log10())
        });
        Self { waveform: mono.chunks(hop).map(extremes).collect(), spectrogram }
    }

    /// What the coarse figures show of a sound's first `frames`, turned up by `gain_db`.
    pub fn of_figures(profile: &Profile, frames: usize, gain_db: f32) -> Self {
        let row_at = |column: u32| {
            let at_s = (column as f32 + 0.5) / COLUMNS as f32 * frames as f32 / RATE_HZ as f32;
            let slice = if profile.is_steady {
                0
            } else {
                SLICE_EDGES_S.partition_point(|edge_s| *edge_s <= at_s) - 1
            };
            profile
                .levels_db
                .get(slice)
                .map(|row| row.map(|level_db| f32::from(level_db) + gain_db))
        };
        let rows: Vec<_> =
            (0..COLUMNS as u32).map(|column| row_at(column).unwrap_or([-200.0; BANDS])).collect();
        let spectrogram = Picture::from_fn(COLUMNS as u32, ROWS, |x, y| {
            let band = 2.0 * (hz_at(ROWS - 1 - y) / band_edge_hz(0)).log2();
            colour(rows[x as usize][band as usize])
        });
        let extremes = |row: &[f32; BANDS]| {
            let power: f32 = row.iter().map(|level_db| 10.0_f32.powf(level_db / 10.0)).sum();
            // Noise peaks at about this many times its RMS level.
            (-2.5 * power.sqrt(), 2.5 * power.sqrt())
        };
        Self { waveform: rows.iter().map(extremes).collect(), spectrogram }
    }

    /// The largest of its samples, either way.
    pub fn peak(&self) -> f32 {
        self.waveform.iter().map(|(low, high)| high.max(-low)).fold(1e-4, f32::max)
    }
}
