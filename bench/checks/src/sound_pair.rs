//! Lines our sound up with the real game's take, for a person to look at and to listen to.

use pitwall_compare::sound::like::onset;
use pitwall_compare::sound::{RATE_HZ, Sketch, Sound};
use pitwall_references::sources;

use crate::results::SoundPair;

/// Of a steady sound, this much is enough to hear.
const STEADY_S: f32 = 3.0;
/// Both are brought to this level, so that neither seems better for being louder.
const LEVEL_DB: f32 = -16.0;

/// One of the two. They start at their onsets, and are equally long and equally loud.
pub struct Side {
    pub label: &'static str,
    /// `None` for a take whose files are not on this machine. Its sketch is then from its figures.
    pub sound: Option<Sound>,
    pub sketch: Sketch,
    pub frames: usize,
}

/// The game's, and then ours.
pub fn side_by_side(pair: &SoundPair, ours: &Sound) -> [Side; 2] {
    let length_s = if pair.game.is_steady {
        STEADY_S.min(pair.game.length_s).min(pair.ours.length_s)
    } else {
        pair.game.length_s.max(pair.ours.length_s) * 1.15
    };
    let frames = (length_s.clamp(0.05, 30.0) * RATE_HZ as f32) as usize;
    let side = |label, sound: &Sound, level_db: f32| {
        let mono = sound.mono();
        let gain = 10.0_f32.powf((LEVEL_DB - level_db) / 20.0);
        let heard =
            mono[onset(&mono).unwrap_or(0)..].iter().map(|sample| (sample * gain).clamp(-1.0, 1.0));
        let sound =
            Sound { channels: vec![heard.chain(std::iter::repeat(0.0)).take(frames).collect()] };
        Side { label, sketch: Sketch::of(&sound), sound: Some(sound), frames }
    };
    let game = match pair.take.read(&sources::folder()) {
        Ok(sound) => side("the game", &sound, pair.game.level_db),
        Err(_) => Side {
            label: "the game's figures",
            sound: None,
            sketch: Sketch::of_figures(&pair.game, frames, LEVEL_DB - pair.game.level_db),
            frames,
        },
    };
    [game, side("ours", ours, pair.ours.level_db)]
}
