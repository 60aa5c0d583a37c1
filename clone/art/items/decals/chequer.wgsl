// A chequered flag over the back half.

const LIT = 0.0;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return abs(stripes((side.x + side.z * 0.3) / 14.0, 0.5) - stripes((side.y + side.z) / 14.0, 0.5)) * inside(side.x - 18.0 + side.z);
}
