//! The `stadium` level, by day: the playing area, a grandstand under an arch at each end, and a city.

mod field;
mod grandstand;
mod horizon;

use std::sync::Arc;

use glam::Vec3;
use soccar_content::{Blend, Fog, Level, Light, Pack, Placement, Sky, ToneMapper, linear};

use crate::{add_program, add_recipe, ids};

const PITCH: &str = "stadium/pitch";
const RAMP: &str = "stadium/ramp";
const BOARDS: &str = "stadium/boards";
const CAGE: &str = "stadium/cage";
const TEAM_LIGHT: &str = "stadium/team-light";
const STEEL: &str = "stadium/steel";
const CONCRETE: &str = "stadium/concrete";
const CROWD: &str = "stadium/crowd";
const ARCH: &str = "stadium/arch";
const CANOPY: &str = "stadium/canopy";
const FLOODLIGHT: &str = "stadium/floodlight";
const BANNER: &str = "stadium/banner";
const FOLIAGE: &str = "stadium/foliage";
const TOWER: &str = "stadium/tower";
const SKY: &str = "stadium/sky";

pub(crate) fn add(pack: &mut Pack) {
    add_materials(pack);
    let mut level = atmosphere();
    for (name, model) in [field::parts(), grandstand::parts(), horizon::parts()].concat() {
        let mut placement = Placement::default();
        (placement.name, placement.mesh) = (name.into(), format!("stadium/{name}"));
        placement.casts_shadow = name == "goal-frames";
        model.add_to(pack, &placement.mesh);
        level.placements.push(placement);
    }
    pack.levels.insert(ids::STADIUM.into(), Arc::new(level));
}

fn add_materials(pack: &mut Pack) {
    add_program(pack, PITCH, Blend::Opaque, include_str!("../shaders/pitch.wgsl"));
    add_program(pack, RAMP, Blend::Opaque, include_str!("../shaders/ramp.wgsl"));
    add_program(pack, CAGE, Blend::Translucent, include_str!("../shaders/cage.wgsl"));
    add_program(pack, TEAM_LIGHT, Blend::Opaque, include_str!("../shaders/team_light.wgsl"));
    add_program(pack, CROWD, Blend::Opaque, include_str!("../shaders/crowd.wgsl"));
    add_program(pack, ARCH, Blend::Opaque, include_str!("../shaders/arch.wgsl"));
    add_program(pack, CANOPY, Blend::Translucent, include_str!("../shaders/canopy.wgsl"));
    add_program(pack, TOWER, Blend::Opaque, include_str!("../shaders/tower.wgsl"));
    add_program(pack, BOARDS, Blend::Opaque, include_str!("../shaders/boards.wgsl")).two_sided =
        true;
    add_program(pack, BANNER, Blend::Opaque, include_str!("../shaders/banner.wgsl")).two_sided =
        true;
    add_program(pack, SKY, Blend::Opaque, include_str!("../shaders/sky.wgsl")).unlit = true;
    add_recipe(pack, STEEL, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0x7d8794), 0.4, 0.45)
    });
    add_recipe(pack, CONCRETE, |recipe| {
        (recipe.colour, recipe.roughness) = (linear(0x3a4350), 0.9)
    });
    add_recipe(pack, FOLIAGE, |recipe| (recipe.colour, recipe.roughness) = (linear(0x24381f), 1.0));
    add_recipe(pack, FLOODLIGHT, |recipe| recipe.emissive = Vec3::new(1.3, 1.4, 1.5));
}

fn atmosphere() -> Level {
    let mut level = Level::default();
    level.lights =
        vec![Light { direction: Vec3::new(0.55, 0.3, 0.78), colour: Vec3::new(1.55, 1.45, 1.25) }];
    level.sky =
        Sky { zenith: linear(0x1e82dc), horizon: linear(0xb4dcf4), ground: linear(0x3c4c40) };
    level.fog = Fog { colour: linear(0x5484b8), density_per_uu: 0.65e-5, falloff_per_uu: 0.0 };
    level.post.tone_mapper =
        ToneMapper::Blended { a: 0.34, b: 1.2, scale: 0.62, threshold: 0.06, toe: 0.8 };
    level.post.bloom = 0.5;
    level
}
