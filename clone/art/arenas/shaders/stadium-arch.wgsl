// Perforated panels.

fn surface(at: Fragment) -> Surface {
    let ribs = max(hexagon_lines(at.uv / 110.0, 0.25), stripes(at.uv.x / 1500.0, 0.03));
    var out = matte(mix(vec3f(0.06, 0.07, 0.08), vec3f(0.15, 0.165, 0.18), ribs));
    out.emissive = out.colour * 0.22;
    return weathered(at, out);
}
