//! The ball.

use soccar_content::{Blend, Pack};
use soccar_sim::facts::BALL_REST_HEIGHT_UU;

use crate::modelling::Model;
use crate::{add_program, ids};

const PANELS: &str = "ball/panels";

pub(crate) fn add(pack: &mut Pack) {
    add_program(pack, PANELS, Blend::Opaque, include_str!("shaders/ball.wgsl"));
    let mut ball = Model::default();
    // The solver's margin holds the ball just clear of the floor; it is drawn large enough to touch.
    ball.sphere(PANELS, BALL_REST_HEIGHT_UU, 48);
    ball.add_to(pack, ids::BALL);
}
