// A length of tyre mark, in two grooves. The object's glow is its opacity.

fn surface(at: Fragment) -> Surface {
    var out = matte(vec3f(0.0));
    out.emissive = at.tint;
    out.opacity = at.glow * smoothstep(1.0, 0.7, abs(at.local.y)) * (0.6 + 0.4 * smoothstep(0.05, 0.25, abs(at.local.y)));
    return out;
}
