// Rough grass, worn to earth where cars go most, with faded bars of the teams' paint.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let patches = noise(place / 3900.0).r;
    let scuffs = noise(place / 700.0).r * 0.7 + noise(place / 260.0).a * 0.3;
    let mown = stripes((q.x + q.y) / 1500.0, 0.5);
    var lawn = mix(slots[5].rgb, slots[6].rgb, saturate(patches * 2.4 - 0.85 + mown * 0.3));
    let travelled = exp(-abs(q.x - q.y * 0.8) / 700.0) * 0.7 + exp(-q.x / 600.0) * 0.5 + smoothstep(3500.0, 4900.0, q.y) * smoothstep(1900.0, 500.0, q.x) * 0.5;
    let worn = smoothstep(0.62, 0.86, travelled * 0.6 + patches * 0.3 + scuffs * 0.55);
    let bars = stripes((q.x + q.y * 0.8) / 900.0, 0.1) * inside(abs(q.x - 2900.0) - 650.0) * inside(abs(q.y - 2000.0) - 1300.0);
    let hatch = stripes((q.x - q.y) / 420.0, 0.25) * inside(boxed(q - vec2f(0.0, 5120.0), vec2f(1960.0, 1460.0)));
    let ground = mix(lawn * turf(at), slots[7].rgb * grit(place) * (0.5 + scuffs), worn * 0.9);
    let holds = smoothstep(0.3, 0.55, scuffs) * (0.8 - 0.3 * worn);
    let painted = mix(ground, paint_of(place.y) * 0.3 * grit(place), max(bars, hatch) * holds);
    return laid(at, matte(mix(painted, vec3f(0.36), markings(q, 24.0) * holds)));
}
