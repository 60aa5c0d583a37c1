// Hexagons that grow towards the tail.

const LIT = 0.0;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return inside(0.5 - saturate((45.0 - side.x) / 210.0) - hexagon(vec2f(side.x, side.y + side.z) / 9.0).x);
}
