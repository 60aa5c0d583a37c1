// Tongues of flame from the nose.

const LIT = 0.0;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return inside(14.0 + 42.0 * abs(fract((side.y + side.z) / 11.0 + 0.12 * sin(side.x * 0.22)) * 2.0 - 1.0) - side.x - 8.0);
}
