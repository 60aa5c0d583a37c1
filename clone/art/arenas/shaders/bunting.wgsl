// Small flags of three bands, each in colours of its own.

fn surface(at: Fragment) -> Surface {
    let chance = cell_noise(vec2f(dot(at.normal.xy, vec2f(90.0, 50.0)) + (at.world.x + at.world.y) / 340.0, 7.0));
    let hue = 0.5 + 0.5 * cos(6.283 * (chance.g + vec3f(0.0, 0.33, 0.67)));
    let across = select(at.uv.x, at.uv.y / 1.3, chance.b > 0.5);
    var out = matte(mix(hue * hue * hue * 0.5, vec3f(0.55), stripes(across, 0.3)));
    out.emissive = out.colour * 0.4;
    return out;
}
