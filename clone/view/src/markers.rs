//! What helps a player to find the ball: the arrow beside their car, and the outline round it when it is far off.

use glam::{Affine3A, FloatExt, Vec3};
use soccar_art::ids;
use soccar_content::{Object, Scene};
use soccar_sim::Rotator;

const ARROW: &str = "github.com/auoie/carball, client/src/render/ballArrow.ts";

soccar_facts::ledger! {
    area "look";
    /// With the ball at the first distance the arrow is this far from the car, and likewise at the second.
    ARROW_UU: [[f32; 2]; 2] = [[100.0, 75.0], [10_000.0, 120.0]], Likely, ARROW;
    /// It is this far above the car, and this long.
    ARROW_SHAPE_UU: [f32; 2] = [20.0, 14.6], Likely, ARROW;
    /// The ball's outline fades in between these distances from the eye.
    OUTLINE_UU: [f32; 2] = [2048.0, 4096.0], Likely, "github.com/auoie/carball, notes/visual-timing.md";
}

/// What shows through everything is drawn this near to the eye, and smaller to match.
const OVERLAY_UU: f32 = 30.0;
/// That of the arrow's mesh.
const ARROW_MESH_UU: f32 = 28.0;

fn over_everything(place: Affine3A, eye: Vec3) -> Affine3A {
    let scale = (OVERLAY_UU / eye.distance(place.translation.into())).min(1.0);
    Affine3A::from_translation(eye)
        * Affine3A::from_scale(Vec3::splat(scale))
        * Affine3A::from_translation(-eye)
        * place
}

/// `towards` is from the car to the ball.
pub fn add_arrow(scene: &mut Scene, car: Vec3, towards: Vec3) {
    let [[near_uu, least_uu], [far_uu, most_uu]] = ARROW_UU;
    let share = f32::inverse_lerp(near_uu, far_uu, towards.length()).clamp(0.0, 1.0);
    let [height_uu, length_uu] = ARROW_SHAPE_UU;
    let way = towards.normalize_or(Vec3::Z);
    let place = Affine3A::from_scale_rotation_translation(
        Vec3::splat(length_uu / ARROW_MESH_UU),
        Rotator::towards(way).to_quat(),
        car + Vec3::Z * height_uu + way * least_uu.lerp(most_uu, share),
    );
    let place = over_everything(place, scene.view.eye);
    scene.objects.push(Object::new("ball-arrow", ids::BALL_ARROW, place));
}

/// `ball` is the world from the ball's mesh. `strength` runs from 0 to 1.
pub fn outline(name: String, ball: Affine3A, eye: Vec3, strength: f32) -> Option<Object> {
    let distance_uu = eye.distance(ball.translation.into());
    let strength = strength * f32::inverse_lerp(OUTLINE_UU[0], OUTLINE_UU[1], distance_uu).min(1.0);
    (strength > 0.0)
        .then(|| Object::new(name, ids::BALL_OUTLINE, over_everything(ball, eye)).glowing(strength))
}
