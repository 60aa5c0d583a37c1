// Two broad stripes from nose to tail.

const LIT = 0.0;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return stroke(side.y - 7.5, 8.0) + stroke(side.y - 14.0, 1.2);
}
