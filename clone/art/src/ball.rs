//! The ball, its glow through a car, its outline, and the arrow that points to it.

use glam::Vec3;
use soccar_content::{Blend, Pack};
use soccar_sim::facts::{BALL_REST_HEIGHT_UU, PUCK_HEIGHT_UU, PUCK_RADIUS_UU};

use crate::modelling::Model;
use crate::{add_program, ids};

const PANELS: &str = "ball/panels";

pub(crate) fn add(pack: &mut Pack) {
    add_program(pack, PANELS, Blend::Opaque, include_str!("shaders/ball.wgsl"));
    add_program(
        pack,
        ids::BALL_GLOW,
        Blend::ThroughObjects,
        include_str!("shaders/ball_glow.wgsl"),
    )
    .two_sided = false;
    let outline = include_str!("shaders/ball_outline.wgsl");
    add_program(pack, ids::BALL_OUTLINE, Blend::Additive, outline).two_sided = false;
    let mut rim = Model::default();
    rim.sphere(ids::BALL_OUTLINE, BALL_REST_HEIGHT_UU * 1.2, 24);
    rim.add_to(pack, ids::BALL_OUTLINE);
    add_program(pack, ids::BALL_ARROW, Blend::Translucent, include_str!("shaders/arrow.wgsl"))
        .unlit = true;
    let (mut ball, mut glow, mut arrow) = (Model::default(), Model::default(), Model::default());
    // The solver's margin holds the ball just clear of the floor; it is drawn large enough to touch.
    ball.sphere(PANELS, BALL_REST_HEIGHT_UU, 48);
    ball.add_to(pack, ids::BALL);
    add_program(pack, ids::PUCK, Blend::Opaque, include_str!("shaders/puck.wgsl"));
    let (mut puck, rim, face) = (Model::default(), PUCK_RADIUS_UU, PUCK_HEIGHT_UU / 2.0 + 2.0);
    let half =
        [[0.0, face], [rim - 12.0, face], [rim - 6.0, face], [rim, face - 6.0], [rim, face - 12.0]];
    let profile: Vec<_> =
        half.map(|[radius, z]| [radius, -z]).into_iter().chain(half.into_iter().rev()).collect();
    puck.lathe(ids::PUCK, &profile, 48);
    puck.add_to(pack, ids::PUCK);
    // Larger still, so that the ball itself never hides it.
    glow.sphere(ids::BALL_GLOW, BALL_REST_HEIGHT_UU + 2.0, 32);
    glow.add_to(pack, ids::BALL_GLOW);
    arrow.triangle(
        ids::BALL_ARROW,
        [Vec3::X * 16.0, Vec3::new(-12.0, 13.0, 0.0), Vec3::new(-4.0, 0.0, 4.0)],
    );
    arrow.mirrored(Vec3::Y).mirrored(Vec3::Z).add_to(pack, ids::BALL_ARROW);
}
