//! The shop's showroom: a warm gallery, with spotlights on the turntable and lit cases round its wall.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use soccar_content::{Blend, Fog, Level, Light, Pack, Placement, Sky, ToneMapper};

use crate::modelling::Model;
use crate::{add_program, add_recipe, ids};

const FLOOR: &str = "shop/floor";
const WALL: &str = "shop/wall";
const BRASS: &str = "shop/brass";
const LAMP: &str = "shop/lamp";
const GALLERY: &str = "shop/gallery";
const HALL_UU: f32 = 700.0;
const BAYS: u8 = 16;

pub(crate) fn add(pack: &mut Pack) {
    add_program(pack, FLOOR, Blend::Opaque, include_str!("shaders/shop_floor.wgsl"));
    let wall = add_program(pack, WALL, Blend::Opaque, include_str!("shaders/shop_wall.wgsl"));
    (wall.unlit, wall.two_sided) = (true, true);
    add_recipe(pack, BRASS, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (Vec3::new(0.75, 0.5, 0.18), 0.8, 0.3)
    });
    let lamp = add_recipe(pack, LAMP, |recipe| recipe.emissive = Vec3::new(3.4, 2.6, 1.6));
    (lamp.unlit, lamp.two_sided) = (true, true);

    let (mut hall, mut pillar, mut exhibit, mut ball) =
        (Model::default(), Model::default(), Model::default(), Model::default());
    hall.lathe(FLOOR, &[[HALL_UU, -5.0], [0.0, -5.0]], 32);
    hall.lathe(WALL, &[[HALL_UU, -5.0], [HALL_UU, 380.0], [0.0, 480.0]], 32);
    hall.lathe(LAMP, &[[230.0, 330.0], [150.0, 340.0]], 24);
    hall.lathe(BRASS, &[[140.0, -5.0], [137.0, -3.0], [122.0, -3.0]], 48);
    pillar.cuboid(BRASS, Vec3::new(HALL_UU - 16.0, 0.0, 190.0), Vec3::new(14.0, 12.0, 390.0));
    pillar.cuboid(LAMP, Vec3::new(HALL_UU - 26.0, 0.0, 120.0), Vec3::new(4.0, 5.0, 22.0));
    exhibit.lathe(
        BRASS,
        &[[26.0, -5.0], [26.0, 2.0], [7.0, 8.0], [7.0, 38.0], [18.0, 44.0], [0.0, 44.0]],
        12,
    );
    ball.sphere(BRASS, 17.0, 12);
    exhibit.place(&ball, Affine3A::from_translation(Vec3::Z * 61.0));
    for bay in 0..BAYS {
        let turned =
            |bays: f32| Affine3A::from_rotation_z(bays * std::f32::consts::TAU / f32::from(BAYS));
        hall.place(&pillar, turned(bay.into()));
        hall.place(
            &exhibit,
            turned(f32::from(bay) + 0.5) * Affine3A::from_translation(Vec3::X * (HALL_UU - 60.0)),
        );
    }
    hall.add_to(pack, GALLERY);

    let (mut level, mut placement) = (Level::default(), Placement::default());
    (placement.name, placement.mesh) = ("shop".into(), GALLERY.into());
    level.placements = vec![placement];
    level.lights = vec![
        Light { direction: Vec3::new(-0.5, -0.25, 0.83), colour: Vec3::new(2.3, 2.1, 1.8) },
        Light { direction: Vec3::new(0.5, 0.75, 0.4), colour: Vec3::new(1.0, 0.7, 0.4) },
    ];
    level.sky = Sky {
        zenith: Vec3::new(0.7, 0.65, 0.6),
        horizon: Vec3::new(0.55, 0.48, 0.45),
        ground: Vec3::new(0.18, 0.14, 0.12),
    };
    level.fog =
        Fog { colour: Vec3::new(0.05, 0.02, 0.04), density_per_uu: 2e-4, falloff_per_uu: 1e-3 };
    level.reflections_from = Some(Vec3::Z * 40.0);
    level.post.tone_mapper =
        ToneMapper::Blended { a: 0.34, b: 1.2, scale: 0.62, threshold: 0.06, toe: 0.8 };
    level.post.bloom = 0.6;
    pack.levels.insert(ids::SHOP.into(), Arc::new(level));
}
