//! Draws the built-in arenas' thumbnails, and the contact sheet in the docs. Run it from the checkout.

use std::fs::File;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use pitwall_session::environment::Environment;
use pitwall_session::render;
use soccar::Assets;
use soccar_render::{Quality, Renderer};
use soccar_storage::content::ContentPaths;

#[path = "../tests/checks/arena_picture.rs"]
mod arena_picture;

const THUMBNAIL: [u32; 2] = [270, 180];
const CELL: [u32; 2] = [400, 225];
const COLUMNS: u32 = 4;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn save(picture: &RgbImage, path: &str) -> Outcome {
    Ok(JpegEncoder::new_with_quality(File::create(path)?, 85).encode_image(picture)?)
}

/// A pack's folder may be named, whose designs are then drawn in place of those that were built in.
fn main() -> Outcome {
    let pack = std::env::args_os().nth(1).map(Into::into);
    let environment = Environment::open(&ContentPaths { pack, ..ContentPaths::default() })?;
    let assets = environment.assets();
    let mut ids = Assets::arena_rotation();
    let mut renderer = Renderer::new(&render::gpu()?, assets.pack(), Quality::High)?;
    ids.sort();
    let mut sheet =
        RgbImage::new(CELL[0] * COLUMNS, CELL[1] * (ids.len() as u32).div_ceil(COLUMNS));
    for (index, id) in (0..).zip(ids) {
        let thumbnail = arena_picture::draw(&mut renderer, assets, id, THUMBNAIL);
        save(&thumbnail, &format!("clone/art/arenas/thumbnails/{id}.jpg"))?;
        let [x, y] = [index % COLUMNS * CELL[0], index / COLUMNS * CELL[1]].map(i64::from);
        image::imageops::replace(
            &mut sheet,
            &arena_picture::draw(&mut renderer, assets, id, CELL),
            x,
            y,
        );
    }
    save(&sheet, "docs/arenas.jpg")
}
