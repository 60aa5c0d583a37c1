//! The `stadium` level, by day: the playing area, a grandstand under an arch at each end, and a city.

mod courts;
mod dressing;
mod field;
mod grandstand;
mod horizon;
mod lighting;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use soccar_content::{Blend, Fog, Level, Light, Pack, Placement, Sky, ToneMapper, linear};

use crate::modelling::Model;
use crate::{add_program, add_recipe, ids, textures};
use lighting::Daylight;

const PITCH: &str = "stadium/pitch";
const RAMP: &str = "stadium/ramp";
const BOARDS: &str = "stadium/boards";
const CAGE: &str = "stadium/cage";
const NET: &str = "stadium/net";
const TEAM_LIGHT: &str = "stadium/team-light";
const TEAM_PAINT: &str = "stadium/team-paint";
const STEEL: &str = "stadium/steel";
const CONCRETE: &str = "stadium/concrete";
const CROWD: &str = "stadium/crowd";
const ARCH: &str = "stadium/arch";
const CANOPY: &str = "stadium/canopy";
const FLOODLIGHT: &str = "stadium/floodlight";
const BANNER: &str = "stadium/banner";
const BUNTING: &str = "stadium/bunting";
const CHEVRONS: &str = "stadium/chevrons";
const SCREEN: &str = "stadium/screen";
const FOLIAGE: &str = "stadium/foliage";
const TOWER: &str = "stadium/tower";
const SKY: &str = "stadium/sky";
const LIGHTMAP: &str = "stadium/lightmap";
const GRADE: &str = "stadium/grade";

/// The parts that cast baked shadows.
const OCCLUDERS: [&str; 6] = ["stands", "arches", "screens", "banners", "goal-posts", "goal-nets"];
/// The parts that take baked light at their vertices.
const SHADED: [&str; 5] = ["stands", "crowd", "arches", "ramps", "goal-posts"];

pub(crate) fn add(pack: &mut Pack) {
    add_materials(pack);
    pack.textures.insert(GRADE.into(), Arc::new(textures::colour_table(grade)));
    let (mut level, parts) = (atmosphere(), parts());
    let occluders = parts.iter().filter(|(name, ..)| OCCLUDERS.contains(name));
    let daylight = Daylight::new(
        &level,
        &occluders.flat_map(|(.., model)| model.triangles()).collect::<Vec<_>>(),
    );
    for (name, suffix, model) in parts {
        let (mut placement, mut mesh) = (Placement::default(), model.mesh());
        (placement.name, placement.mesh) = (name.into(), format!("stadium/{name}{suffix}"));
        if name == "pitch" {
            pack.textures.insert(LIGHTMAP.into(), Arc::new(daylight.bake_floor(&mut mesh)));
            placement.lightmap = Some(LIGHTMAP.into());
        } else if SHADED.contains(&name) {
            daylight.bake_vertices(&mut mesh);
        }
        pack.meshes.insert(placement.mesh.clone(), Arc::new(mesh));
        level.placements.push(placement);
    }
    level.probes = Some(daylight.probes(&level));
    courts::add(pack, &level, &daylight.even_probes(&level));
    pack.levels.insert(ids::STADIUM.into(), Arc::new(level));
}

/// From the pitch outwards. Each end has its own meshes, so that the one behind the camera is culled.
fn parts() -> Vec<(&'static str, &'static str, Model)> {
    let whole = |(name, model)| (name, "", model);
    let mut parts: Vec<_> = field::parts().into_iter().map(whole).collect();
    for (name, orange) in [field::end_parts(), dressing::parts(), grandstand::parts()].concat() {
        let mut blue = Model::default();
        blue.place(&orange, Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)));
        parts.extend([(name, "-blue", blue), (name, "-orange", orange)]);
    }
    parts.extend(horizon::parts().into_iter().map(whole));
    parts
}

fn add_materials(pack: &mut Pack) {
    let programs = [
        (PITCH, Blend::Opaque, include_str!("../shaders/pitch.wgsl")),
        (RAMP, Blend::Opaque, include_str!("../shaders/ramp.wgsl")),
        (TEAM_LIGHT, Blend::Opaque, include_str!("../shaders/team_light.wgsl")),
        (TEAM_PAINT, Blend::Opaque, include_str!("../shaders/team_paint.wgsl")),
        (CROWD, Blend::Opaque, include_str!("../shaders/crowd.wgsl")),
        (ARCH, Blend::Opaque, include_str!("../shaders/arch.wgsl")),
        (TOWER, Blend::Opaque, include_str!("../shaders/tower.wgsl")),
        (BOARDS, Blend::Opaque, include_str!("../shaders/boards.wgsl")),
        (BANNER, Blend::Opaque, include_str!("../shaders/banner.wgsl")),
        (BUNTING, Blend::Opaque, include_str!("../shaders/bunting.wgsl")),
        (CHEVRONS, Blend::Opaque, include_str!("../shaders/chevrons.wgsl")),
        (SCREEN, Blend::Opaque, include_str!("../shaders/screen.wgsl")),
        (SKY, Blend::Opaque, include_str!("../shaders/sky.wgsl")),
        (CAGE, Blend::Translucent, include_str!("../shaders/cage.wgsl")),
        (NET, Blend::Translucent, include_str!("../shaders/net.wgsl")),
        (CANOPY, Blend::Translucent, include_str!("../shaders/canopy.wgsl")),
    ];
    for (id, blend, source) in programs {
        let material = add_program(pack, id, blend, source);
        material.unshadowed = ![PITCH, RAMP].contains(&id);
        material.gives_way = [BOARDS, BANNER, CHEVRONS, TEAM_LIGHT, TEAM_PAINT].contains(&id);
        material.two_sided |= [BOARDS, BANNER, BUNTING, CHEVRONS].contains(&id);
        material.unlit = [SKY, CAGE, NET, CANOPY, TEAM_LIGHT, CHEVRONS].contains(&id);
    }
    for (id, rgb, metallic, roughness) in
        [(STEEL, 0x9aa4b0, 0.6, 0.3), (CONCRETE, 0x454c56, 0.0, 1.0), (FOLIAGE, 0x27351a, 0.0, 1.0)]
    {
        let material = add_recipe(pack, id, |recipe| {
            (recipe.colour, recipe.metallic, recipe.roughness) = (linear(rgb), metallic, roughness)
        });
        (material.unshadowed, material.gives_way) = (true, id == STEEL);
    }
    add_recipe(pack, FLOODLIGHT, |recipe| recipe.emissive = Vec3::new(2.6, 2.8, 3.0)).unlit = true;
}

fn atmosphere() -> Level {
    let mut level = Level::default();
    level.lights =
        vec![Light { direction: Vec3::new(0.62, 0.12, 0.78), colour: Vec3::new(1.55, 1.45, 1.25) }];
    level.sky =
        Sky { zenith: linear(0x1478b4), horizon: linear(0xa8dcf4), ground: linear(0x48544c) };
    level.fog = Fog { colour: linear(0x6e9cc0), density_per_uu: 1.25e-5, falloff_per_uu: 4e-5 };
    level.reflections_from = Some(Vec3::Z * 350.0);
    level.post.tone_mapper =
        ToneMapper::Blended { a: 0.34, b: 1.2, scale: 0.62, threshold: 0.06, toe: 0.8 };
    (level.post.bloom, level.post.colour_table) = (0.6, Some(GRADE.into()));
    level
}

/// A little more colour and sparkle, with cool shadows.
fn grade(colour: Vec3) -> Vec3 {
    let grey = colour.dot(Vec3::new(0.3, 0.59, 0.11));
    let vivid = Vec3::splat(grey).lerp(colour, 1.1) * (1.0 + 0.1 * grey);
    vivid + Vec3::new(0.004, 0.014, 0.02) * (1.0 - grey).powi(4)
}
