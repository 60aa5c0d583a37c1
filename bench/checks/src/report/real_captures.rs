//! The real game's frames, clips and recordings in `report.html`. They are not ours, and may show players' names. So a
//! report only points at them where they lie on this machine, and never has a copy.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use pitwall_compare::Kind;
use pitwall_compare::picture::{self, Picture};
use pitwall_references::{media, sources};
use soccar_io::text::escaped;
use soccar_io::{Error, Result, files, hash};
use soccar_storage::cache;

use crate::results::{Capture, MarkPair};

/// A listed capture, with a wipe to our frame if there is one. `at_s` is a time in a video.
pub(super) fn figure(
    source: &str,
    at_s: Option<f64>,
    ours: Option<&Capture>,
    marks: &[MarkPair],
    folder: &Path,
    is_shareable: bool,
) -> Result<String> {
    let ours = ours
        .map(|own| media::picture_at(&files::inside(folder, &own.actual)?, None))
        .transpose()?;
    let ours = ours.map(|frame| format!("<img alt=\"ours\" src=\"{}\">", as_jpeg(&frame)));
    let alone = |caption: &str| {
        format!(
            "<figure><figcaption>{caption}</figcaption>{}</figure>\n",
            ours.as_deref().unwrap_or_default()
        )
    };
    let path = files::inside(&sources::folder(), source)?;
    if is_shareable {
        return Ok(alone("The game's capture is left out."));
    }
    let Ok(format) = media::format_of(&path) else {
        return Ok(alone("<code>pitwall refs fetch</code> gets the game's capture."));
    };
    let address = address_of(&path)?;
    let still = match at_s {
        Some(at_s) if ours.is_some() => media::picture_at(&path, Some(at_s))
            .ok()
            .map(|frame| kept(&picture::encode(&frame, None, false), "png"))
            .transpose()?,
        _ => (format.kind() == Kind::Picture).then(|| address.clone()),
    };
    let mut html = match still.zip(ours.as_ref()) {
        Some((still, ours)) => {
            let alt = "the game's frame, which shows only on the machine that made this report";
            let overlay = overlay(marks);
            let real = format!("<img alt=\"{alt}\" loading=\"lazy\" src=\"{still}\">{overlay}");
            wipe(["the game", "ours"], [&real, &format!("{ours}{overlay}")])
        }
        None => String::new(),
    };
    if !html.is_empty() && !marks.is_empty() {
        html += "<p>The game's marks are green, and ours are blue.</p>\n";
    }
    if let Some(at_s) = at_s {
        html += &format!(
            "<figure><figcaption>the game's clip</figcaption><video controls preload=\"none\" src=\"{address}#t={at_s}\"></video></figure>\n"
        );
    } else if format.kind() == Kind::Sound {
        html += &format!(
            "<figure><figcaption>the game</figcaption><audio controls preload=\"none\" src=\"{address}\"></audio></figure>\n"
        );
    }
    Ok(html)
}

/// The game's marks and ours, to lie over a frame.
fn overlay(marks: &[MarkPair]) -> String {
    let outline = |([left, top, right, bottom], [red, green, blue]): ([f32; 4], [u8; 3])| {
        let [left, top, width, height] =
            [left, top, right - left, bottom - top].map(|own| own * 100.0);
        format!(
            "<i class=\"mark\" style=\"left:{left:.2}%;top:{top:.2}%;width:{width:.2}%;height:{height:.2}%;color:rgb({red},{green},{blue})\"></i>"
        )
    };
    marks
        .iter()
        .flat_map(|pair| [pair.game, pair.ours].into_iter().zip(MarkPair::INKS))
        .map(outline)
        .collect()
}

/// Two images, with a slider between them.
pub(super) fn wipe([left, right]: [&str; 2], [reference, actual]: [&str; 2]) -> String {
    format!(
        "<figure class=\"compare\"><figcaption>{left} | {right} <label><input type=\"checkbox\"> flip to {left}</label></figcaption>\
         <div class=\"stack\">{actual}<div class=\"pane\">{reference}</div></div>\
         <input type=\"range\" class=\"wipe\" aria-label=\"wipe\" min=\"0\" max=\"100\" value=\"50\"></figure>\n"
    )
}

/// A data address, for a picture whose exact pixels do not matter.
pub(super) fn as_jpeg(picture: &Picture) -> String {
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 85)
        .encode_image(picture)
        .expect("memory takes any write");
    format!("data:image/jpeg;base64,{}", STANDARD.encode(jpeg))
}

/// Keeps a part of a capture in the cache, and returns its address.
pub(super) fn kept(bytes: &[u8], extension: &str) -> Result<String> {
    let path =
        cache::folder().join("takes").join(format!("{:.16}.{extension}", hash::sha256(bytes)));
    files::write(&path, bytes)?;
    address_of(&path)
}

fn address_of(path: &Path) -> Result<String> {
    let address =
        std::path::absolute(path).ok().and_then(|path| url::Url::from_file_path(path).ok());
    address
        .map(|own| escaped(own.as_str()))
        .ok_or_else(|| Error::in_file(path, "it has no address"))
}
