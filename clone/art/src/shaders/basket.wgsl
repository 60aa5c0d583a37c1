// The net under a hoop, which cars drive through.

fn surface(at: Fragment) -> Surface {
    var out = matte(vec3f(0.0));
    out.emissive = end_colour(at.world.y) * 0.8 + 0.35;
    out.opacity = 0.08 + 0.7 * max(stripes((at.uv.x + at.uv.y) / 110.0, 0.07), stripes((at.uv.x - at.uv.y) / 110.0, 0.07));
    return out;
}
