//! The level behind the menus: a turntable in a round hall, under a ring of lamps.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use soccar_content::{Blend, Fog, Level, Light, Pack, Placement, Sky, ToneMapper};

use crate::modelling::Model;
use crate::{add_program, add_recipe, ids};

const FLOOR: &str = "showroom/floor";
const WALL: &str = "showroom/wall";
const STEEL: &str = "showroom/steel";
const LAMP: &str = "showroom/lamp";
const HALL_UU: f32 = 900.0;

pub(crate) fn add(pack: &mut Pack) {
    add_program(pack, FLOOR, Blend::Opaque, include_str!("shaders/showroom_floor.wgsl"));
    let wall = add_program(pack, WALL, Blend::Opaque, include_str!("shaders/showroom_wall.wgsl"));
    (wall.unlit, wall.two_sided) = (true, true);
    add_recipe(pack, STEEL, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (Vec3::splat(0.05), 0.6, 0.35)
    });
    let lamp = add_recipe(pack, LAMP, |recipe| recipe.emissive = Vec3::new(2.2, 2.5, 3.0));
    (lamp.unlit, lamp.two_sided) = (true, true);

    let (mut hall, mut rib, mut table) = (Model::default(), Model::default(), Model::default());
    hall.lathe(FLOOR, &[[HALL_UU, -5.0], [0.0, -5.0]], 24);
    hall.lathe(WALL, &[[HALL_UU, -5.0], [HALL_UU, 420.0], [500.0, 620.0], [0.0, 640.0]], 24);
    hall.lathe(LAMP, &[[330.0, 400.0], [240.0, 420.0]], 24);
    rib.cuboid(STEEL, Vec3::new(HALL_UU - 25.0, 0.0, 210.0), Vec3::new(50.0, 26.0, 430.0));
    rib.cuboid(LAMP, Vec3::new(HALL_UU - 51.0, 0.0, 32.0), Vec3::new(2.0, 3.0, 44.0));
    (0..12_u8).for_each(|step| {
        hall.place(&rib, Affine3A::from_rotation_z(f32::from(step * 2 + 1) * 15_f32.to_radians()))
    });
    table.lathe(STEEL, &[[122.0, -5.0], [114.0, -0.5], [110.0, 0.0]], 48);
    table.lathe(FLOOR, &[[110.0, 0.0], [0.0, 0.0]], 48);
    table.add_to(pack, ids::TURNTABLE);
    hall.add_to(pack, "showroom/hall");

    let (mut level, mut placement) = (Level::default(), Placement::default());
    (placement.name, placement.mesh) = ("showroom".into(), "showroom/hall".into());
    level.placements = vec![placement];
    level.lights = vec![
        Light { direction: Vec3::new(-0.45, -0.35, 0.82), colour: Vec3::new(1.9, 1.85, 1.75) },
        Light { direction: Vec3::new(0.6, 0.7, 0.3), colour: Vec3::new(0.5, 0.7, 1.1) },
    ];
    level.sky = Sky {
        zenith: Vec3::new(0.55, 0.62, 0.75),
        horizon: Vec3::new(0.4, 0.48, 0.62),
        ground: Vec3::new(0.12, 0.14, 0.18),
    };
    level.fog =
        Fog { colour: Vec3::new(0.01, 0.035, 0.08), density_per_uu: 3e-4, falloff_per_uu: 1e-3 };
    level.reflections_from = Some(Vec3::Z * 40.0);
    level.post.tone_mapper =
        ToneMapper::Blended { a: 0.34, b: 1.2, scale: 0.62, threshold: 0.06, toe: 0.8 };
    level.post.bloom = 0.6;
    pack.levels.insert(ids::SHOWROOM.into(), Arc::new(level));
}
