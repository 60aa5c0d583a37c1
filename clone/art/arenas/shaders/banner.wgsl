// Cloth in the colour of the end, with a white emblem.

fn surface(at: Fragment) -> Surface {
    let folds = 0.85 + 0.15 * sin(at.uv.x * 11.0 + at.uv.y * 3.0 + slots[2].x * 3.0);
    let mark = emblem((at.uv - vec2f(0.5, 0.8)) / 0.75) + stroke(at.uv.y - 0.15, 0.06);
    let colour = mix(end_colour(at.world.y) * 0.8, vec3f(0.8), saturate(mark)) * folds;
    var out = matte(colour * 0.4);
    out.emissive = colour * 0.55;
    return out;
}
