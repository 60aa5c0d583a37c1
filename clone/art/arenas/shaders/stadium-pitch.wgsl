// Mown grass with the teams' lanes, plated goal areas and centre, and the ring under the ball.

// Negative on the plates. `q` is folded into one quarter.
fn plates(q: vec2f) -> f32 {
    let notch = min(500.0 - q.x, 3650.0 - q.y) * 0.7;
    let mouth = max(max(max(3560.0 - q.y, q.x - 2050.0), (q.x - q.y + 2520.0) * 0.707), notch - 60.0);
    let side = max(max(3330.0 - q.x, abs(q.y - 1550.0) - 1400.0), (3330.0 - q.x + abs(q.y - 1550.0) - 1100.0) * 0.707);
    let island = max(abs(q.x - 1788.0), dot(abs(q - vec2f(1788.0, 2300.0)), vec2f(0.5, 0.866))) - 150.0;
    return min(min(mouth, side), min(island, length(q) - 720.0));
}

fn grass(world: vec3f, q: vec2f, team: vec3f, patches: f32, sheen: f32, pixel_uu: f32) -> vec3f {
    let place = world.xy;
    let zigzag = abs(fract(place.x / 1400.0) - 0.5) * 900.0;
    let mown = stripes((q.y + zigzag) / 700.0, 0.5) * 0.5 + stripes((q.x + q.y * 0.35) / 820.0, 0.5) * 0.32 + patches * 0.55;
    var colour = mix(vec3f(0.015, 0.03, 0.016), vec3f(0.05, 0.09, 0.034), mown * mown * 0.75);

    let bend = max(q.y - 2900.0, 0.0);
    let across = min(min(abs(q.x - 880.0), abs(q.x - 1900.0)), abs(q.x - 2950.0 - bend) * select(1.0, 0.707, bend > 0.0));
    let tip = select(1050.0, 380.0, abs(q.x - 1900.0) < 400.0) + (fract(q.x / 1030.0 - 0.35) - 0.5) * 1030.0;
    let lane = inside(across - 90.0) * inside(tip - q.y);
    let web = hexagon_lines(place * vec2f(1.0, 0.45) / 430.0, 0.022) * smoothstep(0.4, 0.46, patches);
    colour = mix(colour, team * 0.27 + 0.01, max(lane * (0.6 + 0.25 * inside(74.0 - across)), web * 0.55));
    let dashes = stroke(q.x - 880.0, 12.0) * lane * stripes(q.y / 130.0, 0.5) + stroke(q.y - 1700.0 - q.x * 0.12, 12.0) * stripes(q.x / 150.0, 0.45);
    colour = mix(colour, vec3f(0.3), dashes * 0.5);

    var grain = 0.6 + 0.8 * textureSampleBias(texture_0, repeating, place / 340.0, -1.0).a;
    if DETAIL > 0 {
        grain = mix(grain, blades(world) * (0.6 + 0.4 * grain), smoothstep(0.9, 0.35, pixel_uu));
    }
    return (colour * mix(0.75, 1.15, sheen) + vec3f(0.007, 0.006, 0.004) * sheen) * grain;
}

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let team = end_colour(place.y);
    let patches = noise(place / 2900.0).r;
    let wear = 0.7 + 0.6 * patches;
    // Seen from low down, grass shows its bright tips and plates reflect the sky.
    let sheen = 1.0 - smoothstep(0.0, 0.42, normalize(frame.eye - at.world).z);
    var out = matte(grass(at.world, q, team, patches, sheen, length(dpdx(place))));

    let path = min(q.y - 60.0, q.x - 55.0 - saturate((q.y - 2900.0) / 300.0) * 70.0);
    let slab = vec3f(0.24, 0.255, 0.28) * wear * (1.0 - 0.6 * stripes((q.x + q.y) / 340.0, 0.02));
    let edging = mix(slab, team * 0.7, stripes((q.x + q.y) / 170.0, 0.6));
    let kerb = vec3f(0.09, 0.11, 0.14);
    out.colour = mix(out.colour, mix(mix(slab, edging, stroke(path + 28.0, 8.0)), kerb, inside(-12.0 - path)), inside(path));

    let edge = plates(q);
    let cell = hexagon(place.yx / 170.0);
    let pixel = length(fwidth(place)) / 170.0 * 0.7;
    let near = saturate(1.6 - pixel * 4.0);
    let chance = cell_noise(cell.yz * vec2f(2.0, 1.1547) + 0.5);
    var plate = vec3f(0.02, 0.023, 0.029) * (0.7 + chance.g * 0.9) * wear;
    plate = mix(plate, vec3f(0.07, 0.08, 0.097), stroke_at(cell.x - 0.07, 0.09, pixel));
    plate *= 0.85 + 0.3 * stripes((q.x + q.y * (chance.b - 0.5)) / 7.0, 0.5);
    plate += vec3f(0.02, 0.024, 0.03) * sheen * sheen;
    let joint = stroke_at(cell.x, 0.035, pixel) * near;
    plate = mix(plate, vec3f(0.003), joint);
    let crease = length((q - vec2f(0.0, 5120.0)) * vec2f(0.8, 1.0)) - 760.0;
    let painted = stroke(edge + 75.0, 12.0) * stripes((q.x - q.y) / 520.0, 0.8) + stroke(q.x - 830.0, 10.0) * stripes(q.y / 90.0, 0.5) * f32(q.y > 3600.0 && crease > 0.0);
    plate = mix(plate, vec3f(0.7), saturate(painted + stroke(length(q) - 290.0, 22.0) + stroke(q.y - 5120.0, 20.0)));
    let plated = inside(edge);
    out.colour = mix(mix(out.colour, plate, plated), kerb, stroke(edge, 40.0));

    // Each plate's rim slopes down to the joint.
    let outwards = place / 170.0 - cell.zy;
    out.tilt = vec3f(outwards * stroke_at(cell.x - 0.03, 0.035, pixel) * plated * near * 1.6, 0.0);
    let lit_joint = joint * step(abs(outwards.x), 0.28) * step(0.49, abs(outwards.y)) * step(abs(outwards.y), 0.51);
    let lights = stroke(edge, 10.0) + (stroke(crease, 10.0) + lit_joint * 0.7) * plated;
    out.emissive = mix(team, vec3f(0.7), f32(length(q) < 800.0)) * lights * 0.9 + ball_ring(place);
    return weathered_pitch(at, out);
}
