//! The distance between two profiles.

use serde::{Deserialize, Serialize};

use super::bands::{BANDS, SLICE_EDGES_S, band_edge_hz};
use super::profile::Profile;

/// The top band is left out, since most lossy files end at 16 kHz.
const COMPARED_BANDS: usize = BANDS - 1;
/// Whatever is this far below the loudest level of the two counts as silence.
const SILENT_BELOW_DB: f32 = 45.0;
/// No band counts as further below its neighbour. Otherwise a pure note leaves a band all at once as its pitch moves.
const MASKED_BELOW_DB: f32 = 15.0;
/// The shifts that are forgiven. The real game varies a sound by up to 150 cents either way.
const SHIFTS_CENTS: [f32; 7] = [0.0, -100.0, 100.0, -200.0, 200.0, -300.0, 300.0];
const STRETCHES: [f32; 5] = [1.0, 0.93, 1.075, 0.85, 1.175];

/// Each part is a root mean square, in dB.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Distance {
    /// Of the differences in level, by band and slice.
    pub levels_db: f32,
    pub tonality_db: f32,
    pub crackle_db: f32,
    pub worst: Cell,
}

/// One band in one slice, and how much louder the second sound is there.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cell {
    pub band_hz: [f32; 2],
    pub slice_s: [f32; 2],
    pub louder_db: f32,
}

impl Distance {
    /// The three parts together.
    pub fn db(&self) -> f32 {
        self.levels_db.hypot(self.tonality_db).hypot(self.crackle_db)
    }
}

type Grid = Vec<[f32; COMPARED_BANDS]>;

/// It is the same whichever comes first, apart from the sign of the worst cell.
pub fn distance(a: &Profile, b: &Profile) -> Distance {
    let slices = slices(a, b);
    let mut best = (f32::INFINITY, Cell::default());
    for shift_cents in SHIFTS_CENTS {
        for stretch in STRETCHES {
            // Each goes half of the way.
            let bands = shift_cents / 1200.0;
            let one = grid(a, &slices, -bands, 1.0 / stretch.sqrt());
            let other = grid(b, &slices, bands, stretch.sqrt());
            let found = at_the_best_gain(&one, &other, &slices);
            if found.0 < best.0 {
                best = found;
            }
        }
    }
    let [shares_a, shares_b] = [a.shares, b.shares];
    let apart = |one: [f32; 3], other: [f32; 3]| {
        let square = |region: usize| {
            // The harmonic mean, since a region that one of them lacks has no texture to compare.
            let share = 2.0 / (1.0 / shares_a[region] + 1.0 / shares_b[region]);
            (one[region] - other[region]).powi(2) * share
        };
        (0..3).map(square).sum::<f32>().sqrt()
    };
    Distance {
        levels_db: best.0,
        tonality_db: apart(a.tonality_db, b.tonality_db),
        crackle_db: apart(a.crackle_db, b.crackle_db),
        worst: best.1,
    }
}

/// The slices that both sounds are known for. A sound that has ended is known to be silent.
fn slices(a: &Profile, b: &Profile) -> Vec<[f32; 2]> {
    if a.is_steady && b.is_steady {
        return vec![[0.0, a.length_s.min(b.length_s)]];
    }
    let all = SLICE_EDGES_S.windows(2).map(|slice| [slice[0], slice[1]]);
    let mut count = a.levels_db.len().max(b.levels_db.len());
    for own in [a, b] {
        let covered = all.clone().take_while(|[_, end_s]| *end_s <= own.length_s).count().max(1);
        if own.is_steady {
            count = count.max(covered);
        }
    }
    for own in [a, b].into_iter().filter(|own| own.is_steady || own.is_cut) {
        count =
            count.min(all.clone().take_while(|[_, end_s]| *end_s <= own.length_s).count().max(1));
    }
    all.take(count).collect()
}

/// A profile's levels below its own peak, read `bands` higher and at `stretch` times each slice's time.
fn grid(profile: &Profile, slices: &[[f32; 2]], bands: f32, stretch: f32) -> Grid {
    let peak_db = profile.peak_db();
    let quietest_db = -SILENT_BELOW_DB - 20.0;
    let is_open = profile.is_steady || profile.is_cut;
    let level = |slice: usize, band: usize| {
        let slice = if is_open { slice.min(profile.levels_db.len() - 1) } else { slice };
        let Some(row) = profile.levels_db.get(slice) else { return quietest_db };
        let masking_db =
            f32::from(row[band.saturating_sub(1)].max(row[band + 1])) - MASKED_BELOW_DB;
        (f32::from(row[band]).max(masking_db) - peak_db).max(quietest_db)
    };
    let between = |place: f32, at: &dyn Fn(usize) -> f32| {
        let below = at(place as usize);
        below + (at(place.ceil() as usize) - below) * place.fract()
    };
    let row = |index: usize| {
        let place = stretched(index, stretch);
        std::array::from_fn(|band| {
            let band = (band as f32 + bands).clamp(0.0, (COMPARED_BANDS - 1) as f32);
            between(place, &|slice| between(band, &|band| level(slice, band)))
        })
    };
    (0..slices.len()).map(row).collect()
}

/// Where among the slices `stretch` times this one's middle falls.
fn stretched(slice: usize, stretch: f32) -> f32 {
    let middle = |slice: usize| {
        let slice = slice.min(SLICE_EDGES_S.len() - 2);
        SLICE_EDGES_S[slice].midpoint(SLICE_EDGES_S[slice + 1])
    };
    let towards = if stretch < 1.0 { slice.saturating_sub(1) } else { slice + 1 };
    let gap_s = (middle(towards) - middle(slice)).abs();
    if gap_s > 0.0 { slice as f32 + (stretch - 1.0) * middle(slice) / gap_s } else { slice as f32 }
}

/// The root mean square difference and the worst cell, with the second turned up or down to make the first least.
fn at_the_best_gain(a: &Grid, b: &Grid, slices: &[[f32; 2]]) -> (f32, Cell) {
    let mut cells = Vec::new();
    for ((a, b), slice_s) in a.iter().zip(b).zip(slices) {
        for band in 0..COMPARED_BANDS {
            let band_hz = [band_edge_hz(band), band_edge_hz(band + 1)];
            // A short slice of a narrow band has few cycles, so its level is mostly chance.
            let weight = ((band_hz[1] - band_hz[0]) * (slice_s[1] - slice_s[0]) / 4.0).min(1.0);
            cells.push((
                a[band],
                b[band],
                weight,
                Cell { band_hz, slice_s: *slice_s, louder_db: 0.0 },
            ));
        }
    }
    let differences = |gain_db: f32| {
        let floor_db = gain_db.max(0.0) - SILENT_BELOW_DB;
        let heard = cells.iter().filter(move |(a, b, ..)| a.max(b + gain_db) > floor_db);
        heard.map(move |(a, b, weight, cell)| {
            let louder_db = (b + gain_db).max(floor_db) - a.max(floor_db);
            (Cell { louder_db, ..*cell }, *weight, a.max(b + gain_db))
        })
    };
    let mean = |gain_db: f32, of: fn(f32) -> f32| {
        let add = |[sum, weights]: [f32; 2], (cell, weight, _): (Cell, f32, f32)| {
            [sum + of(cell.louder_db) * weight, weights + weight]
        };
        let [sum, weights] = differences(gain_db).fold([0.0; 2], add);
        sum / weights
    };
    let mut gain_db = 0.0;
    for _ in 0..5 {
        gain_db -= mean(gain_db, |difference| difference);
    }
    // Of two equal differences, the louder is heard.
    let badness = |(cell, weight, level_db): &(Cell, f32, f32)| {
        cell.louder_db.powi(2) * weight * 10.0_f32.powf(level_db / 40.0)
    };
    let worst = differences(gain_db).max_by(|a, b| badness(a).total_cmp(&badness(b)));
    let root_mean_square = mean(gain_db, |difference| difference * difference).sqrt();
    (root_mean_square, worst.map(|(cell, ..)| cell).unwrap_or_default())
}
