// A wall in the part's tint, with windows that the lamps light. Colours: the glass, and two kinds of lamp.
// Numbers: a bay's width, a storey's height, and the share of each that is window.

fn surface(at: Fragment) -> Surface {
    let bay = at.uv / vec2f(slots[5].w, slots[6].w);
    let pixel = length(fwidth(bay));
    let pane = stripes(bay.x, slots[7].w) * stripes(bay.y, slots[7].w * 0.75 + 0.1) * step(abs(at.normal.z), 0.5);
    let chance = cell_noise(bay);
    let is_up = cell_noise(bay / vec2f(5.0, 1.0) + 31.0).b;
    let far = saturate(pixel - 0.6);
    let lit = mix(step(1.05, chance.g + is_up * 0.9) * (0.35 + chance.b), 0.33, far) * lamps();
    let bars = 1.0 - 0.7 * stripes(bay.x, 0.04);
    let glass = slots[5].rgb * (0.6 + 0.8 * mix(chance.b, 0.5, far)) * (0.4 + 1.2 * solid_noise(at.world, 30000.0).r);
    let ledge = 1.0 - 0.3 * stripes(bay.y + 0.5, 0.07);
    var out = matte(mix(at.colour * ledge * (0.7 + 0.6 * solid_noise(at.world, 5000.0).r), glass * bars, pane));
    out.emissive = mix(slots[6].rgb, slots[7].rgb, step(0.6, is_up)) * lit * pane * bars;
    return weathered(at, out);
}
