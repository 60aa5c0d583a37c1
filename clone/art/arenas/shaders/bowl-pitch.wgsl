// Show turf, mown in rays from a golden wreath, with lit lines and the teams' chevrons.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let team = paint_of(place.y);
    let bearing = atan2(q.y, q.x + 1e-3);
    let mown = abs(stripes(bearing * 5.093 + 0.25, 0.5) - stripes(length(q) / 1800.0, 0.5) * 0.4) * 0.8 + noise(place / 2600.0).r * 0.3;
    var colour = mix(slots[5].rgb, slots[6].rgb, mown);
    let area = inside(boxed(q - vec2f(0.0, 5120.0), vec2f(2000.0, 1500.0)));
    let wings = inside(abs(q.x - 2900.0) - 420.0) * inside(abs(q.y - 2100.0) - 1500.0) * stripes((q.y + abs(q.x - 2900.0)) / 600.0, 0.35);
    colour = mix(colour, team * 0.2 + 0.003, max(area * 0.8 * stripes((q.y + q.x * 0.5) / 300.0, 0.3), wings * 0.8));
    let leaf = vec2f(fract(bearing * 7.64 + abs(length(q) - 760.0) / 260.0) - 0.5, (abs(length(q) - 760.0) - 80.0) / 150.0);
    let gold = max(inside(length(leaf * vec2f(1.5, 1.0)) - 0.48), emblem(place / 900.0));
    colour = mix(mix(colour, vec3f(0.008, 0.01, 0.02), inside(length(q) - 990.0) * 0.8), slots[7].rgb, gold);
    let lines = markings(q, 22.0);
    var out = matte(mix(colour, vec3f(0.5), lines) * turf(at));
    out.emissive = (team * 0.4 + 0.15) * lines;
    return laid(at, out);
}
