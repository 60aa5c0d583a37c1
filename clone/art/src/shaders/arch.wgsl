// Perforated panels.

fn surface(at: Fragment) -> Surface {
    let ribs = max(hexagon_lines(at.uv / 190.0, 0.22), stripes(at.uv.x / 1500.0, 0.05));
    var out = matte(mix(vec3f(0.03, 0.04, 0.055), vec3f(0.2, 0.23, 0.27), ribs));
    out.roughness = 0.6;
    out.emissive = out.colour * 0.12;
    return out;
}
