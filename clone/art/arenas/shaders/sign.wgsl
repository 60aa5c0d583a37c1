// For a sheet: a frame and a column of made-up characters, in tubes of the part's tint.

fn surface(at: Fragment) -> Surface {
    let cell = vec2f(at.uv.x, fract(at.uv.y)) * 5.0 - 1.0;
    let chance = cell_noise(floor(cell) + vec2f(dot(at.colour, vec3f(37.0, 71.0, 13.0)) + 9.5, floor(at.uv.y) * 7.0 + at.normal.x * 11.0 + 20.5));
    let within = fract(cell) - 0.5;
    let pixel = fwidth(at.uv.x) * 5.0;
    let strokes = max(stroke_at(within.x, 0.36, pixel) * step(0.45, chance.g), stroke_at(within.y, 0.36, pixel) * step(0.4, chance.b));
    let tube = strokes * step(max(abs(cell.x - 1.5), abs(cell.y - 1.5)), 1.5) + stroke(abs(at.uv.x - 0.5) - 0.45, 0.04);
    let flicker = 1.0 - 0.35 * step(0.9, sin(slots[2].x * 2.0 + floor(at.uv.y) + at.colour.g * 30.0));
    var out = matte(vec3f(0.01));
    out.emissive = at.colour * (0.1 + tube * 2.6 * flicker);
    return out;
}
