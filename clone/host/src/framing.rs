//! What a frame shows of the game.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use soccar::Game;
use soccar::content::{Level, Light, Scene, Sky};
use soccar::ui::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Backdrop {
    Arena,
    /// The cars and the ball, on grey under a fixed light.
    Studio,
    /// Grey alone.
    Plain,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Framing {
    pub backdrop: Backdrop,
    pub hud: bool,
}

impl Framing {
    /// As a player sees it.
    pub const WHOLE: Self = Self { backdrop: Backdrop::Arena, hud: true };

    pub fn frame(self, game: &Game, blend: f32, size: [u32; 2]) -> (Scene, Node) {
        let mut scene = game.scene_for(blend, size);
        if self.backdrop != Backdrop::Arena {
            static GREY: LazyLock<Arc<Level>> = LazyLock::new(|| Arc::new(grey_level()));
            scene.level = GREY.clone();
            scene.objects.retain(|object| {
                let is_arenas = object.name.starts_with("pad") || object.name.starts_with("arena/");
                self.backdrop == Backdrop::Studio && !is_arenas
            });
        }
        (scene, if self.hud { game.display_list(blend, size) } else { Node::default() })
    }
}

fn grey_level() -> Level {
    let mut level = Level::default();
    let grey = Vec3::splat(0.18);
    level.sky = Sky { zenith: grey, horizon: grey, ground: grey };
    level.lights = vec![Light { direction: Vec3::new(0.4, -0.5, 0.75), colour: Vec3::splat(1.2) }];
    level
}
