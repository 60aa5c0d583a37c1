// Tinted glass in a light grid.

fn surface(at: Fragment) -> Surface {
    let bars = max(stripes(at.uv.x / 700.0, 0.015), stripes(at.uv.y / 2100.0, 0.02));
    var out = matte(vec3f(0.0));
    out.emissive = mix(vec3f(0.035, 0.1, 0.2) + end_colour(at.world.y) * 0.07, vec3f(0.05, 0.09, 0.14), bars);
    out.opacity = 0.55 + 0.3 * bars;
    return out;
}
