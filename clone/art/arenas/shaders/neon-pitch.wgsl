// A crossroads of asphalt: zebra stripes, lanes, and lit circuits in the teams' colours.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let team = end_colour(place.y);
    let wear = noise(place / 1700.0).r;
    var colour = slots[5].rgb * (0.5 + wear) * (1.0 - 0.5 * skids(place));
    let zebra = inside(abs(q.y - 1250.0) - 220.0) * inside(q.x - 2700.0) * stripes(q.x / 260.0, 0.45);
    let lanes = stripes(q.x / 900.0, 0.022) * stripes(q.y / 520.0, 0.5) * inside(abs(q.y - 2650.0) - 950.0) * inside(q.x - 2700.0);
    colour = mix(colour, slots[6].rgb, max(zebra, lanes) * smoothstep(0.25, 0.5, wear) * 0.8);
    let paving = courses(place / 150.0, vec2f(0.05));
    colour = mix(colour, slots[5].rgb * (1.3 + paving.y) * (1.0 - 0.7 * paving.x), inside(2900.0 - q.x));
    var out = matte(colour * grit(place));
    out.roughness = 0.55;
    let area = max(boxed(q - vec2f(0.0, 5120.0), vec2f(1900.0, 1300.0)), (q.x - q.y + 2500.0) * 0.707);
    let pulse = 0.6 + 0.4 * sin(q.y / 300.0 - slots[2].x * 3.0);
    let circuits = stroke(area, 22.0) + hexagon_lines(place / 260.0, 0.02) * inside(area) * 0.3 + stroke(q.x - 2900.0, 22.0) * pulse + stroke(q.y - 5120.0, 22.0);
    let rings = stroke(length(q) - 760.0, 20.0) + stroke(length(q) - 640.0, 44.0) * stripes(atan2(place.y, place.x) * 1.91 + slots[2].x * 0.2, 0.5) + stroke(q.y - 7.0, 14.0) * step(760.0, q.x);
    out.emissive = team * circuits * 1.4 + slots[7].rgb * rings;
    return laid(at, out);
}
