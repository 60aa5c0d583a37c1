// Flagstones round a court of raked gravel, inlaid with brass, under fallen petals.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let flag = courses(place / vec2f(420.0, 260.0), vec2f(0.018, 0.03));
    let damp = noise(place / 2400.0).r;
    let stone = mix(slots[5].rgb * (0.7 + 0.6 * flag.y) * (0.5 + damp), vec3f(0.012, 0.026, 0.01), flag.x * 0.9);
    let octagon = max(max(q.x, q.y), (q.x + q.y) * 0.707);
    let bed = min(octagon - 1250.0, boxed(q - vec2f(2350.0, 2150.0), vec2f(900.0, 1150.0)));
    let raked = 0.8 + 0.3 * stripes(min(length(q), length(q - vec2f(2350.0, 2150.0))) / 70.0, 0.5);
    var colour = mix(stone, slots[6].rgb * raked, inside(bed)) * grit(place);
    let team = paint_of(place.y);
    let mouth = length(q - vec2f(0.0, 5120.0));
    colour = mix(colour, team * 0.24 * (0.6 + 0.8 * flag.y), inside(mouth - 1400.0) * stripes(mouth / 280.0, 0.25) * 0.8 + inside(q.x - 110.0) * inside(1300.0 - q.y) * inside(1400.0 - mouth) * 0.7);
    let brass = saturate(stroke(bed, 36.0) + stroke(mouth - 1420.0, 26.0) + stroke(octagon - 330.0, 24.0) + stroke(q.y - 5120.0, 24.0) + stroke(q.y - 6.0, 14.0));
    colour = mix(colour, slots[7].rgb, brass);
    let petal = cell_noise(place / 26.0);
    let fallen = step(1.5, petal.g + damp) * inside(length((fract(place / 26.0) - 0.3 - 0.4 * petal.gb) * vec2f(1.0, 1.5)) - 0.2);
    var out = matte(mix(colour, vec3f(0.6, 0.25, 0.33), fallen * saturate(1.5 - length(fwidth(place)) / 8.0)));
    out.roughness = 0.8;
    return laid(at, out);
}
