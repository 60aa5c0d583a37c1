//! The part of `report.html` that has our sound beside the real game's.

use std::fmt::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pitwall_compare::sound::{RATE_HZ, SKETCH_HZ, Sound};
use soccar_io::text::escaped;
use soccar_io::{Error, Result, files};

use super::real_captures;
use crate::results::{Capture, SoundPair};
use crate::sound_pair::{Side, side_by_side};

pub(super) fn pair(
    pair: &SoundPair,
    ours: &Capture,
    folder: &Path,
    is_shareable: bool,
) -> Result<String> {
    let path = files::inside(folder, &ours.actual)?;
    let ours =
        Sound::decode(&files::read(&path)?).map_err(|refusal| Error::in_file(&path, refusal))?;
    let [game, ours] = side_by_side(pair, &ours);
    let peak = game.sketch.peak().max(ours.sketch.peak());
    let game = if is_shareable {
        "<p>The game's sound is left out.</p>".into()
    } else {
        let address =
            game.sound.as_ref().map(|sound| real_captures::kept(&sound.to_flac(), "flac"));
        figure(&game, peak, address.transpose()?)
    };
    let our_address = ours
        .sound
        .as_ref()
        .map(|sound| format!("data:audio/flac;base64,{}", STANDARD.encode(sound.to_flac())));
    Ok(format!("<div class=\"pair\">{}{}</div>\n", game, figure(&ours, peak, our_address)))
}

fn figure(side: &Side, peak: f32, address: Option<String>) -> String {
    let mut strokes = String::new();
    for (column, (low, high)) in side.sketch.waveform.iter().enumerate() {
        let [from, to] = [high, low].map(|sample| (40.0 - 39.0 * sample / peak).round());
        let _ = write!(strokes, "M{column} {from}V{}", to + 1.0);
    }
    // As a PNG, its grain takes five times the room.
    let spectrogram = real_captures::as_jpeg(&side.sketch.spectrogram);
    let player = address
        .map(|address| format!("<audio controls preload=\"metadata\" src=\"{address}\"></audio>"));
    format!(
        "<figure><figcaption>{}: {:.2} s, from {} Hz up to {} kHz</figcaption>\
         <svg viewBox=\"0 0 {} 80\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"waveform\"><path class=\"ours\" d=\"{strokes}\"/></svg>\
         <img alt=\"spectrogram\" src=\"{spectrogram}\">{}</figure>",
        escaped(side.label),
        side.frames as f32 / RATE_HZ as f32,
        SKETCH_HZ[0],
        SKETCH_HZ[1] / 1000.0,
        side.sketch.waveform.len(),
        player.as_deref().unwrap_or("<p><code>pitwall refs fetch</code> gets its sound.</p>"),
    )
}
