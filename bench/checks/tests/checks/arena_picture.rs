//! The picture that stands for an arena in the menus.

use image::RgbImage;
use image::imageops::{FilterType, resize};
use soccar::content::View;
use soccar::sim::Rotator;
use soccar::{Assets, Game, Input, Setup};
use soccar_render::Renderer;

pub fn game_in(assets: &Assets, arena: &str) -> Game {
    let mut setup = Setup::default();
    setup.config.arena = arena.into();
    Game::new(assets, setup).expect("the arena is listed")
}

/// It is drawn at twice the size, and shrunk.
pub fn draw(
    renderer: &mut Renderer,
    assets: &Assets,
    arena: &str,
    [width, height]: [u32; 2],
) -> RgbImage {
    let mut game = game_in(assets, arena);
    let axes = glam::Mat3::from_quat(Rotator::towards(glam::Vec3::new(0.24, 1.0, 0.06)).to_quat());
    let eye = glam::Vec3::new(-1500.0, -1200.0, 900.0);
    game.input(Input::PlaceCamera(Some(View { eye, axes, fov_deg: 105.0 })));
    game.tick();
    let frame =
        renderer.capture(&game.scene(1.0), &Default::default(), [2 * width, 2 * height]).unwrap();
    let frame = image::RgbaImage::from_raw(frame.width, frame.height, frame.rgba).unwrap();
    resize(&image::DynamicImage::from(frame).into_rgb8(), width, height, FilterType::Triangle)
}
