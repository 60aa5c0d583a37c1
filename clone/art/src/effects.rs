//! The built-in particle effects, and the sprites that they are made of.

use std::sync::Arc;

use glam::Vec3;
use soccar_content::{Blend, Effect, Emitter, Facing, Pack};

use crate::modelling::Model;
use crate::{add_program, ids};

const GLOW: &str = "effect/glow";
const RING: &str = "effect/ring";
const FIRE: &str = "effect/fire";
const BLAZE: &str = "effect/blaze";
const BAND: &str = "effect/band";
const MARK: &str = "effect/mark";
const SMOKE: &str = "effect/smoke";

const WHITE_HOT: Vec3 = Vec3::new(3.0, 1.7, 0.5);
const EMBER: Vec3 = Vec3::new(1.2, 0.14, 0.01);

/// An emitter of `$mesh` with the fields given, and the defaults for the rest.
macro_rules! emit {
    ($mesh:expr, $($field:ident: $value:expr),+) => {{
        let mut emitter = Emitter::default();
        emitter.mesh = $mesh.into();
        $(emitter.$field = $value;)+
        emitter
    }};
}

pub(crate) fn add(pack: &mut Pack) {
    let sprites = [
        (GLOW, Blend::Additive, include_str!("shaders/glow.wgsl")),
        (RING, Blend::Additive, include_str!("shaders/ring.wgsl")),
        (FIRE, Blend::Additive, include_str!("shaders/fire.wgsl")),
        (BLAZE, Blend::Additive, include_str!("shaders/blaze.wgsl")),
        (BAND, Blend::Additive, include_str!("shaders/band.wgsl")),
        (MARK, Blend::Translucent, include_str!("shaders/mark.wgsl")),
        (SMOKE, Blend::Translucent, include_str!("shaders/smoke.wgsl")),
    ];
    for (id, blend, source) in sprites {
        let material = add_program(pack, id, blend, source);
        (material.unlit, material.reads_depth) = (true, [BLAZE, SMOKE].contains(&id));
        let mut square = Model::default();
        square
            .loft(id, &[-1.0, 1.0].map(|y| vec![Vec3::new(-1.0, y, 0.0), Vec3::new(1.0, y, 0.0)]));
        square.add_to(pack, id);
    }
    for (id, emitters) in table() {
        let mut effect = Effect::default();
        effect.emitters = emitters;
        pack.effects.insert(id.into(), Arc::new(effect));
    }
}

#[rustfmt::skip]
fn table() -> [(&'static str, Vec<Emitter>); 11] {
    let (fire, grey) = ([WHITE_HOT, EMBER], |level| [Vec3::splat(level); 2]);
    [
        (ids::BOOST_EFFECT, vec![
            emit!(FIRE, life_s: 0.24, speed_uu_s: 520.0, scatter_uu_s: 70.0, inherit: 0.5, radius_uu: [9.0, 24.0], colour: fire, strength: [0.8, 0.0]),
            emit!(GLOW, life_s: 0.4, speed_uu_s: 450.0, scatter_uu_s: 260.0, inherit: 0.4, radius_uu: [1.2, 0.6], stretch_s: 0.006, colour: fire, strength: [1.5, 0.0]),
            emit!(FIRE, every_uu: 32.0, life_s: 1.25, scatter_uu_s: 14.0, radius_uu: [14.0, 26.0], colour: [EMBER, Vec3::new(0.3, 0.12, 0.06)], strength: [0.16, 0.0]),
        ]),
        (ids::SUPERSONIC_EFFECT, vec![
            emit!(BAND, ribbon: true, life_s: 0.1, radius_uu: [3.0, 1.0], colour: [Vec3::splat(1.2), Vec3::new(0.6, 0.5, 2.0)]),
            emit!(FIRE, life_s: 0.1, speed_uu_s: 40.0, scatter_uu_s: 40.0, radius_uu: [8.0, 16.0], colour: [Vec3::new(0.7, 0.6, 1.6), Vec3::new(0.3, 0.1, 1.0)], strength: [0.6, 0.0]),
        ]),
        (ids::SKID_EFFECT, vec![
            emit!(MARK, ribbon: true, facing: Facing::Direction, life_s: 1.5, radius_uu: [7.0; 2], colour: grey(0.004), strength: [0.49, 0.0]),
        ]),
        (ids::DODGE_EFFECT, vec![
            emit!(BAND, ribbon: true, life_s: 1.0, radius_uu: [2.0, 0.6], strength: [0.4, 0.0]),
        ]),
        (ids::BALL_TRAIL_EFFECT, vec![
            emit!(BAND, ribbon: true, life_s: 0.7, radius_uu: [60.0, 14.0], colour: grey(1.4), tinted: 0.92, strength: [0.45, 0.0]),
            emit!(BAND, ribbon: true, life_s: 0.45, radius_uu: [12.0, 3.0], tinted: 0.3, strength: [0.6, 0.0]),
        ]),
        (ids::PAD_RETURN_EFFECT, vec![
            emit!(RING, facing: Facing::Direction, life_s: 0.3, radius_uu: [80.0, 24.0], colour: [EMBER, WHITE_HOT], strength: [0.6, 0.1]),
        ]),
        (ids::JUMP_EFFECT, vec![
            emit!(RING, facing: Facing::Direction, life_s: 0.22, inherit: 0.7, radius_uu: [30.0, 85.0], strength: [0.5, 0.0]),
            emit!(GLOW, count: 6, life_s: 0.14, speed_uu_s: -250.0, scatter_uu_s: 160.0, inherit: 0.8, radius_uu: [14.0, 6.0], colour: fire),
        ]),
        (ids::SPARKS_EFFECT, vec![
            emit!(GLOW, count: 26, life_s: 0.45, scatter_uu_s: 1100.0, inherit: 0.4, drag_per_s: 3.0, gravity_uu_s2: -650.0, radius_uu: [3.0, 1.5], stretch_s: 0.014, colour: fire, strength: [2.0, 0.4]),
            emit!(GLOW, life_s: 0.1, radius_uu: [50.0, 90.0], colour: grey(1.5)),
        ]),
        (ids::PICKUP_EFFECT, vec![
            emit!(RING, facing: Facing::Direction, life_s: 0.3, radius_uu: [30.0, 110.0], colour: fire, strength: [0.6, 0.0]),
            emit!(GLOW, count: 10, life_s: 0.4, speed_uu_s: 220.0, scatter_uu_s: 170.0, radius_uu: [4.0, 2.0], colour: fire),
        ]),
        (ids::DEMOLITION_EFFECT, vec![
            emit!(SMOKE, count: 18, life_s: 3.0, speed_uu_s: 200.0, scatter_uu_s: 560.0, drag_per_s: 2.6, gravity_uu_s2: 90.0, radius_uu: [60.0, 170.0], colour: grey(0.03), strength: [0.9, 0.0]),
            emit!(GLOW, life_s: 0.5, radius_uu: [260.0, 380.0], colour: fire),
            emit!(BLAZE, count: 22, life_s: 1.5, speed_uu_s: 150.0, scatter_uu_s: 650.0, drag_per_s: 4.0, radius_uu: [90.0, 150.0], colour: fire, strength: [0.4, 0.0]),
            emit!(GLOW, count: 40, life_s: 3.0, speed_uu_s: 400.0, scatter_uu_s: 1200.0, drag_per_s: 1.0, gravity_uu_s2: -650.0, radius_uu: [4.0, 2.0], stretch_s: 0.02, colour: fire, strength: [2.0, 0.0]),
        ]),
        (ids::GOAL_EFFECT, vec![
            emit!(SMOKE, count: 26, life_s: 6.0, speed_uu_s: 900.0, scatter_uu_s: 1700.0, drag_per_s: 2.2, radius_uu: [220.0, 700.0], colour: grey(0.3), tinted: 0.9, strength: [0.5, 0.0]),
            emit!(BLAZE, count: 30, life_s: 1.0, speed_uu_s: 900.0, scatter_uu_s: 2600.0, drag_per_s: 3.0, radius_uu: [260.0, 520.0], colour: grey(3.0), tinted: 0.92, strength: [0.45, 0.0]),
            emit!(BLAZE, life_s: 0.1, radius_uu: [350.0, 700.0], colour: grey(2.0), tinted: 0.8),
            emit!(RING, life_s: 0.5, radius_uu: [100.0, 2400.0], colour: grey(2.5), tinted: 0.7),
            emit!(GLOW, count: 120, life_s: 1.0, speed_uu_s: 1500.0, scatter_uu_s: 3200.0, drag_per_s: 1.4, gravity_uu_s2: -400.0, radius_uu: [10.0, 5.0], stretch_s: 0.03, colour: grey(4.0), tinted: 0.6),
        ]),
    ]
}
