// Tinted glass in a light grid.

fn surface(at: Fragment) -> Surface {
    let bars = max(stripes(at.uv.x / 700.0, 0.03), stripes(at.uv.y / 1100.0, 0.025));
    var out = matte(vec3f(0.02));
    out.emissive = mix(vec3f(0.02, 0.05, 0.11) + end_colour(at.world.y) * 0.06, vec3f(0.06, 0.08, 0.11), bars);
    out.opacity = 0.55 + 0.3 * bars;
    return out;
}
