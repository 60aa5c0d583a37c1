// Camouflage.

const LIT = 0.0;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return inside(sin(side.x * 0.16 + 2.0 * sin(at.local.y * 0.19)) * sin(at.local.y * 0.13 + side.z * 0.24 + 1.7 * sin(side.x * 0.11)) + 0.2);
}
