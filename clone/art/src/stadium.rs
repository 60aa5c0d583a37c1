//! The `stadium` level: the collision shape, dressed.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use soccar_content::{Blend, Fog, Level, Light, Pack, Placement, Sky, ToneMapper, linear};
use soccar_sim::shape::facts::{BACK_WALL_UU, GOAL_FILLET_UU, GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU};
use soccar_sim::shape::{self, Part};

use crate::modelling::Model;
use crate::{add_program, add_recipe, ids};

const PITCH: &str = "stadium/pitch";
const RAMP: &str = "stadium/ramp";
const CAGE: &str = "stadium/cage";
const FRAME: &str = "stadium/goal-frame";
const CONCRETE: &str = "stadium/concrete";

pub(crate) fn add(pack: &mut Pack) {
    add_program(pack, PITCH, Blend::Opaque, include_str!("shaders/pitch.wgsl"));
    add_program(pack, RAMP, Blend::Opaque, include_str!("shaders/ramp.wgsl"));
    add_program(pack, CAGE, Blend::Translucent, include_str!("shaders/cage.wgsl"));
    add_program(pack, FRAME, Blend::Opaque, include_str!("shaders/goal_frame.wgsl"));
    add_recipe(pack, CONCRETE, |recipe| {
        (recipe.colour, recipe.roughness) = (linear(0x59636f), 0.9)
    });

    let mut frames = of_parts(FRAME, &[Part::GoalFrame]);
    for side in [1.0, -1.0] {
        frames.place(&goal_arch(), Affine3A::from_scale(Vec3::new(1.0, side, 1.0)));
    }
    let models = [
        ("pitch", of_parts(PITCH, &[Part::Floor]), false),
        ("ramps", of_parts(RAMP, &[Part::Ramp, Part::GoalFloor]), false),
        ("goal-frames", frames, true),
        ("goal-nets", of_parts(CAGE, &[Part::GoalNet]), false),
        ("walls", of_parts(CAGE, &[Part::Wall, Part::CeilingCurve, Part::Ceiling]), false),
        ("stands", stands(), false),
    ];

    let mut level = atmosphere();
    for (name, model, casts_shadow) in models {
        let mut placement = Placement::default();
        (placement.name, placement.mesh) = (name.into(), format!("stadium/{name}"));
        placement.casts_shadow = casts_shadow;
        model.add_to(pack, &placement.mesh);
        level.placements.push(placement);
    }
    pack.levels.insert(ids::STADIUM.into(), Arc::new(level));
}

fn atmosphere() -> Level {
    let mut level = Level::default();
    level.lights = vec![Light {
        direction: Vec3::new(0.45, -0.35, 0.82),
        colour: Vec3::new(1.15, 1.08, 0.95),
    }];
    level.sky =
        Sky { zenith: linear(0x2a72c4), horizon: linear(0xc4ddee), ground: linear(0x46524a) };
    level.fog = Fog { colour: linear(0x9dbfdd), density_per_uu: 1.0e-5, falloff_per_uu: 4.0e-4 };
    level.post.tone_mapper =
        ToneMapper::Blended { a: 0.22, b: 1.1, scale: 1.0, threshold: 0.25, toe: 0.6 };
    level
}

fn of_parts(material: &'static str, parts: &[Part]) -> Model {
    let mut model = Model::default();
    for facet in shape::surface().iter().filter(|facet| parts.contains(&facet.part)) {
        model.triangle(material, facet.corners);
    }
    model
}

/// A tube round the mouth, set back so that a ball on the wall does not sink into it.
fn goal_arch() -> Model {
    const RADIUS_UU: f32 = 34.0;
    let centre = Vec2::new(GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU) - GOAL_FILLET_UU;
    let round = |step: u8| {
        centre + Vec2::from_angle(f32::from(step * 15).to_radians()) * (GOAL_FILLET_UU + RADIUS_UU)
    };
    let right: Vec<_> = [round(0).with_y(0.0)].into_iter().chain((0..=6).map(round)).collect();
    let left = right.iter().rev().map(|point| point.with_x(-point.x));
    let on_wall = |point: Vec2| Vec3::new(point.x, BACK_WALL_UU + RADIUS_UU, point.y);
    let path: Vec<_> = right.iter().copied().chain(left).map(on_wall).collect();
    let mut model = Model::default();
    model.tube(FRAME, &path, RADIUS_UU, Vec3::Y);
    model
}

/// A bowl of terraces, from the floor outside the walls upwards.
fn stands() -> Model {
    let mut profile = vec![[3000.0, -4.0], [5400.0, -4.0]];
    for terrace in 0..7_u8 {
        let (reach, height) =
            (5400.0 + 420.0 * f32::from(terrace), 420.0 + 280.0 * f32::from(terrace));
        profile.extend([[reach, height], [reach + 420.0, height]]);
    }
    let ring = |&[reach, z]: &[f32; 2]| {
        let point = |step: u8| {
            let round = Vec2::from_angle((f32::from(step % 48) * -7.5).to_radians());
            let squared_off = round.signum() * round.abs().powf(0.55);
            (squared_off * Vec2::new(reach, reach + 1400.0)).extend(z)
        };
        (0..=48).map(point).collect()
    };
    let mut model = Model::default();
    model.loft(CONCRETE, &profile.iter().map(ring).collect::<Vec<_>>());
    model
}
