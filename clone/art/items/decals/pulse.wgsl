// Lit chevrons that stream backwards.

const LIT = 2.5;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return stripes((side.x + side.y + abs(side.z - 10.0)) / 30.0 + slots[2].x * 1.2, 0.16);
}
