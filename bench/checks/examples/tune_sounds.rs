//! Sets the equalisers of the built-in sounds, and writes `clone/sounds/src/equalisers.txt`. Each layer is brought to
//! the figures of the takes that `references/sounds.toml` marks as fitted. It never reads the others.

use pitwall_compare::sound::like::{Likeness, Profile, SLICE_EDGES_S, levels_db};
use pitwall_compare::sound::{RATE_HZ, Sound};
use pitwall_references::sounds::RealSounds;
use pitwall_references::suite::Suite;
use rayon::prelude::*;
use soccar_io::{Error, Result, files};
use soccar_sounds::{BANDS, Equaliser, LayerRecipe};

const ROUNDS: usize = 14;
/// The share of each error that a round corrects. Neighbouring sliders overlap, so a whole one would overshoot.
const CORRECTED: f32 = 0.6;
/// How far a slider is drawn towards its neighbours in a round, so that they do not copy one take's chance ripples.
const SMOOTHED: f32 = 0.04;
/// What is this far below a sound's peak is only kept from being louder than that.
const QUIETEST_DB: f32 = 68.0;

type Row = [f32; BANDS];

fn main() -> Result<()> {
    let suite = Suite::find(None)?;
    let real = RealSounds::open(&suite)?;
    let layers: Vec<_> = soccar_sounds::tuned_layers().collect();
    let section = |layer: &&LayerRecipe| {
        let name = layer.tuned_to.unwrap_or_default();
        let (_, takes) =
            real.measured(name)?.map_err(|absent| Error::Input(absent.advice))?.part(true);
        if takes.is_empty() {
            return Err(Error::Input(format!("`{name}` has no fitted variant")));
        }
        let equaliser = tune(layer, &takes);
        report(name, layer, &equaliser, &takes);
        Ok(format!("\n{name}\n{equaliser}"))
    };
    let sections: Result<String> = layers.par_iter().map(section).collect();
    let head = "Written by `cargo run -p pitwall-checks --example tune_sounds`.\n\
        A row has a time in ms, and then the gain in dB of each half octave from 31 Hz up.\n";
    files::write(&suite.root.join("clone/sounds/src/equalisers.txt"), [head, &sections?].concat())
}

fn mean(grids: &[Vec<Row>], floor_db: f32) -> Vec<Row> {
    let rows = grids.iter().map(Vec::len).max().unwrap_or(0);
    let level = |row: usize, band: usize| {
        let levels =
            grids.iter().map(|grid| grid.get(row).map_or(floor_db, |row| row[band].max(floor_db)));
        levels.sum::<f32>() / grids.len() as f32
    };
    (0..rows).map(|row| std::array::from_fn(|band| level(row, band))).collect()
}

fn tune(layer: &LayerRecipe, takes: &[Profile]) -> Equaliser {
    let floor_db = takes.iter().map(Profile::peak_db).fold(f32::MIN, f32::max) - QUIETEST_DB;
    let grid = |take: &Profile| take.levels_db.iter().map(|row| row.map(f32::from)).collect();
    let mut aims = mean(&Vec::from_iter(takes.iter().map(grid)), floor_db);
    let length_s = layer.render(None)[0].len() as f32 / RATE_HZ as f32;
    let edges_s = if layer.is_loop {
        vec![0.0, length_s]
    } else {
        let slices = SLICE_EDGES_S.iter().take_while(|edge_s| **edge_s < length_s * 0.95).count();
        SLICE_EDGES_S[..=slices].to_vec()
    };
    aims.resize(edges_s.len() - 1, [floor_db; BANDS]);
    // The last slice may outlast the sound, and its slider then stands in the middle of what there is.
    let middle_ms = |slice: &[f32]| {
        if layer.is_loop { 0 } else { (500.0 * (slice[0] + slice[1].min(length_s))) as u32 }
    };
    let mut equaliser =
        Equaliser(edges_s.windows(2).map(|slice| (middle_ms(slice), [0.0; BANDS])).collect());
    for round in 0..ROUNDS {
        let heard: Vec<_> = layer
            .render(Some(&equaliser))
            .iter()
            .map(|samples| levels_db(samples, &edges_s))
            .collect();
        let heard = mean(&heard, -150.0);
        for (((_, gains), aims), heard) in equaliser.0.iter_mut().zip(&aims).zip(&heard) {
            let before = *gains;
            for band in 0..BANDS {
                let error = aims[band] - heard[band];
                let beside =
                    before[band.saturating_sub(1)].midpoint(before[(band + 1).min(BANDS - 1)]);
                let step = if round == 0 { error } else { (error * CORRECTED).clamp(-3.0, 3.0) };
                gains[band] =
                    (before[band] + step + (beside - before[band]) * SMOOTHED).clamp(-99.0, 60.0);
            }
        }
        // Or a tail that has died away would be turned up again, to reach the floor.
        for (slice, aims) in aims.iter().enumerate().skip(1) {
            let earlier = equaliser.0[slice - 1].1;
            for band in (0..BANDS).filter(|band| aims[*band] <= floor_db) {
                let gain_db = &mut equaliser.0[slice].1[band];
                *gain_db = gain_db.min(earlier[band]);
            }
        }
    }
    equaliser
}

/// Prints what the equaliser could not mend, which is for the recipe to.
fn report(name: &str, layer: &LayerRecipe, equaliser: &Equaliser, takes: &[Profile]) {
    let sound = Sound { channels: vec![layer.render(Some(equaliser)).swap_remove(0)] };
    let Ok(ours) = Profile::of(&sound, false) else { return println!("{name}: it is silent") };
    let Some(found) = Likeness::of(takes, &ours) else { return };
    let game = &takes[found.nearest];
    println!(
        "{name}: {:.1} dB, of which levels {:.1}; tonality {:?} for {:?}; crackle {:?} for {:?}",
        found.distance,
        found.parts.levels_db,
        ours.tonality_db,
        game.tonality_db,
        ours.crackle_db,
        game.crackle_db
    );
}
