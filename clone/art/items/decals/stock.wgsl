// Plain paint.

const LIT = 0.0;

fn decal(at: Fragment, side: vec3f) -> f32 {
    return 0.0;
}
