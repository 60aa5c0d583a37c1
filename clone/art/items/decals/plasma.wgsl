// Lit contours that drift.

const LIT = 2.5;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return stroke(sin(side.x * 0.09 + slots[2].x * 1.3) + sin(side.y * 0.17 - slots[2].x) + sin((side.x * 0.4 + side.z) * 0.2 + slots[2].x * 0.7), 0.45);
}
