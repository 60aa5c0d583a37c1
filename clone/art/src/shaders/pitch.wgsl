// Mown grass with the teams' lanes, plated goal areas and centre, and the ring under the ball.

// Negative on the plates. `q` is folded into one quarter.
fn plates(q: vec2f) -> f32 {
    let notch = min(500.0 - q.x, 3350.0 - q.y) * 0.7;
    let mouth = max(max(max(3100.0 - q.y, q.x - 2050.0), (q.x - q.y + 2020.0) * 0.707), notch - 60.0);
    let side = max(max(3330.0 - q.x, abs(q.y - 1550.0) - 1400.0), (3330.0 - q.x + abs(q.y - 1550.0) - 1100.0) * 0.707);
    let island = max(abs(q.x - 1830.0), dot(abs(q - vec2f(1830.0, 2340.0)), vec2f(0.5, 0.866))) - 170.0;
    return min(min(mouth, side), min(island, length(q) - 720.0));
}

fn grass(place: vec2f, q: vec2f, team: vec3f) -> vec3f {
    let fine = noise(place / 190.0);
    let patches = noise(place / 2900.0);
    let mown = stripes(place.y / 560.0 + 0.25, 0.5) * 0.55 + stripes((q.x + q.y * 0.5) / 900.0, 0.5) * 0.3 + patches.r * 0.5;
    let grain = 0.3 + 0.8 * fine.g + 0.6 * noise(place / 610.0).a;
    var colour = mix(vec3f(0.016, 0.03, 0.011), vec3f(0.056, 0.092, 0.026), mown * mown * 0.75);

    let bend = max(q.y - 2900.0, 0.0);
    let across = min(min(abs(q.x - 880.0), abs(q.x - 1900.0)), abs(q.x - 2950.0 - bend) * select(1.0, 0.707, bend > 0.0));
    let tip = select(1050.0, 380.0, abs(q.x - 1900.0) < 400.0) + (fract(q.x / 1030.0 - 0.35) - 0.5) * 1030.0;
    let lane = inside(across - 95.0) * inside(tip - q.y);
    let web = hexagon_lines(place * vec2f(1.0, 0.45) / 430.0, 0.026) * smoothstep(0.38, 0.5, patches.r);
    colour = mix(colour, team * 0.34, max(lane * 0.8, web * 0.6));
    let dashes = stroke(q.x - 880.0, 14.0) * lane * stripes(q.y / 130.0, 0.5) + stroke(length(q) - 1500.0, 12.0) * stripes(atan2(q.y, q.x) * 11.0, 0.5);
    return mix(colour, vec3f(0.4), dashes * 0.6) * grain;
}

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let team = end_colour(place.y);
    let wear = 0.8 + 0.4 * noise(place / 900.0).r;
    var out = matte(grass(place, q, team));

    let path = min(q.y - 75.0, q.x - 65.0 - saturate((q.y - 2600.0) / 300.0) * 70.0);
    let slab = vec3f(0.26, 0.27, 0.29) * wear * (1.0 - 0.6 * stripes((q.x + q.y) / 340.0, 0.03));
    let edging = mix(vec3f(0.03), team * 0.6, stripes((q.x + q.y) / 170.0, 0.5));
    out.colour = mix(out.colour, mix(slab, edging, stroke(path + 20.0, 9.0)), inside(path));

    let edge = plates(q);
    let cell = hexagon(place.yx / 210.0);
    let pixel = length(fwidth(place)) / 210.0 * 0.7;
    let chance = cell_noise(cell.yz * vec2f(2.0, 1.1547) + 0.5);
    var plate = vec3f(0.024, 0.022, 0.021) * (0.7 + chance.g * 0.9) * wear;
    plate = mix(plate, vec3f(0.055, 0.054, 0.055), stroke_at(cell.x - 0.075, 0.09, pixel));
    let joint = hexagon_lines(place.yx / 210.0, 0.035);
    plate = mix(plate, vec3f(0.004), joint);
    let crease = length((q - vec2f(0.0, 5120.0)) * vec2f(0.8, 1.0)) - 880.0;
    let painted = stroke(edge + 85.0, 16.0) * stripes((q.x - q.y) / 520.0, 0.8) + stroke(q.x - 830.0, 14.0) * stripes(q.y / 110.0, 0.5) * f32(q.y > 3200.0 && crease > 0.0);
    plate = mix(plate, vec3f(0.75), saturate(painted + stroke(length(q) - 290.0, 22.0) + stroke(q.y - 5120.0, 20.0)));
    let plated = inside(edge);
    out.colour = mix(mix(out.colour, plate, plated), vec3f(0.1, 0.11, 0.13), stroke(edge, 44.0));
    out.roughness = mix(1.0, 0.75, plated);
    let lights = stroke(edge, 14.0) + stroke(crease, 20.0) + joint * plated * step(0.6, chance.b) * 0.5;
    out.emissive = mix(team, vec3f(0.7), f32(length(q) < 800.0)) * lights * 0.9;

    // The inner ring closes on the outer one as the ball comes down.
    let ball = slots[3].xyz;
    let from_ball = distance(place, ball.xy);
    let falling = mix(86.0, 20.0, saturate((ball.z - 93.0) / 1400.0));
    out.emissive += vec3f(0.5) * (stroke(from_ball - 96.0, 6.0) + stroke(from_ball - falling, 4.0) * 0.7);
    return out;
}
