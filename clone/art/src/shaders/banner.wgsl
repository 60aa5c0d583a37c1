// Cloth in the colour of the end, with a white emblem.

fn surface(at: Fragment) -> Surface {
    let folds = 0.85 + 0.15 * sin(at.uv.x / 14.0 + at.uv.y / 60.0 + slots[2].x * 3.0);
    let emblem = hexagon((at.uv - vec2f(select(140.0, 75.0, abs(at.world.y) > 2000.0), 210.0)) / 120.0);
    let mark = stroke(emblem.x - 0.08, 0.1) * f32(length(emblem.yz) < 0.1) + stripes(at.uv.y / 330.0 + 0.38, 0.04);
    let colour = mix(end_colour(at.world.y) * 0.8, vec3f(0.8), saturate(mark)) * folds;
    var out = matte(colour * 0.5);
    out.emissive = colour * 0.35;
    return out;
}
