//! The part of `report.html` that has our sound beside the real game's.

use std::fmt::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use pitwall_compare::sound::{RATE_HZ, SKETCH_HZ, Sound};
use soccar_io::text::escaped;
use soccar_io::{Error, Result, files, hash};
use soccar_storage::cache;

use crate::results::{Capture, SoundPair};
use crate::sound_pair::{Side, side_by_side};

pub(super) fn pair(pair: &SoundPair, ours: &Capture, folder: &Path) -> Result<String> {
    let path = files::inside(folder, &ours.actual)?;
    let ours =
        Sound::decode(&files::read(&path)?).map_err(|refusal| Error::in_file(&path, refusal))?;
    let [game, ours] = side_by_side(pair, &ours);
    let peak = game.sketch.peak().max(ours.sketch.peak());
    let game_address = game.sound.as_ref().map(outside_the_report).transpose()?;
    let our_address = ours
        .sound
        .as_ref()
        .map(|sound| format!("data:audio/flac;base64,{}", STANDARD.encode(sound.to_flac())));
    Ok(format!(
        "<div class=\"pair\">{}{}</div>\n",
        figure(&game, peak, game_address),
        figure(&ours, peak, our_address)
    ))
}

/// A report gets shared, and the game's sound must not be. So it stays in the cache, and plays only on this machine.
fn outside_the_report(sound: &Sound) -> Result<String> {
    let flac = sound.to_flac();
    let path = cache::folder().join("takes").join(format!("{:.16}.flac", hash::sha256(&flac)));
    files::write(&path, flac)?;
    let address =
        std::path::absolute(&path).ok().and_then(|path| url::Url::from_file_path(path).ok());
    address.map(String::from).ok_or_else(|| Error::in_file(&path, "it has no address"))
}

fn figure(side: &Side, peak: f32, address: Option<String>) -> String {
    let mut strokes = String::new();
    for (column, (low, high)) in side.sketch.waveform.iter().enumerate() {
        let [from, to] = [high, low].map(|sample| (40.0 - 39.0 * sample / peak).round());
        let _ = write!(strokes, "M{column} {from}V{}", to + 1.0);
    }
    // As a PNG, its grain takes five times the room.
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 85)
        .encode_image(&side.sketch.spectrogram)
        .expect("a sketch is small, and memory takes any write");
    let spectrogram = STANDARD.encode(jpeg);
    let player = address.map(|address| {
        format!("<audio controls preload=\"metadata\" src=\"{}\"></audio>", escaped(&address))
    });
    format!(
        "<figure><figcaption>{}: {:.2} s, from {} Hz up to {} kHz</figcaption>\
         <svg viewBox=\"0 0 {} 80\" preserveAspectRatio=\"none\" role=\"img\" aria-label=\"waveform\"><path class=\"ours\" d=\"{strokes}\"/></svg>\
         <img alt=\"spectrogram\" src=\"data:image/jpeg;base64,{spectrogram}\">{}</figure>",
        escaped(side.label),
        side.frames as f32 / RATE_HZ as f32,
        SKETCH_HZ[0],
        SKETCH_HZ[1] / 1000.0,
        side.sketch.waveform.len(),
        player.as_deref().unwrap_or("<p><code>pitwall refs fetch</code> gets its sound.</p>"),
    )
}
