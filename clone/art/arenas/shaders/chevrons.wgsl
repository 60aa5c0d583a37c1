// A sign whose arrow runs across it.

fn surface(at: Fragment) -> Surface {
    let within = inside(max(abs(at.uv.x - 0.5), abs(at.uv.y - 0.5)) - 0.42);
    let arrow = stripes(abs(at.uv.y - 0.5) - at.uv.x - slots[2].x * 0.7, 0.25);
    var out = matte(vec3f(0.0));
    out.emissive = mix(vec3f(0.1, 0.12, 0.15), vec3f(0.012, 0.016, 0.022) + arrow * 0.5, within);
    return out;
}
