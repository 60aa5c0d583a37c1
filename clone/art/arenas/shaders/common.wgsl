// What every arena's shader can call. A material's three colours are `slots[5].rgb` to `slots[7].rgb`,
// and its three numbers are their `w`.

// How far windows and lamps are lit.
fn lamps() -> f32 {
    return slots[4].z;
}

// The colour of the team that defends this end, as paint on the ground.
fn paint_of(y: f32) -> vec3f {
    return select(slots[0].rgb * vec3f(1.0, 1.0, 0.8), slots[1].rgb, y > 0.0) + 0.015;
}

// Noise that lies on any surface without streaking much.
fn solid_noise(world: vec3f, size_uu: f32) -> vec4f {
    return noise((world.xy + world.z * vec2f(0.83, -0.61)) / size_uu);
}

// Snow on whatever faces up, and the darkness of rain.
fn weathered(at: Fragment, dry: Surface) -> Surface {
    var out = dry;
    if IS_SNOWY {
        let cover = smoothstep(0.0, 0.14, at.normal.z * 0.9 + solid_noise(at.world, 1700.0).r - 1.55 + 0.7 * slots[4].y);
        out.colour = mix(out.colour, vec3f(0.55, 0.6, 0.68), cover);
        out.metallic *= 1.0 - cover;
    }
    if IS_WET {
        out.colour *= 1.0 - 0.3 * slots[4].x;
    }
    return out;
}

// Rings that spread from where drops land, as a tilt.
fn ripples(place: vec2f) -> vec2f {
    let chance = cell_noise(place / 46.0);
    let offset = fract(place / 46.0) - 0.3 - 0.4 * chance.gb;
    let age = fract(slots[2].x * 1.7 + chance.g * 9.0);
    let front = length(offset) - age * 0.3;
    return normalize(offset) * sin(front * 70.0) * saturate(1.0 - abs(front) * 14.0) * (1.0 - age);
}

// Snow in drifts that leave the markings legible, and puddles that mirror the lights.
fn weathered_pitch(at: Fragment, dry: Surface) -> Surface {
    var out = dry;
    let place = at.world.xy;
    if IS_SNOWY {
        let edge = smoothstep(2600.0, 4000.0, max(abs(place.x), abs(place.y) - 1100.0));
        let drift = noise(place / 3700.0).r * 0.7 + noise(place / 610.0).r * 0.3 + (noise(place / 300.0).a - 0.5) * 0.16;
        let cover = smoothstep(0.38, 0.58, drift + edge * 0.16) * 0.75 + 0.1;
        out.colour = mix(out.colour, vec3f(0.24, 0.28, 0.34) * (0.7 + 0.6 * drift), cover * slots[4].y);
    }
    if IS_WET {
        let pool = noise(place / 2300.0 + 0.37).r * 0.8 + noise(place / 420.0).r * 0.2;
        let puddle = smoothstep(0.46, 0.54, pool) * slots[4].x;
        let near = smoothstep(1100.0, 300.0, distance(at.world, frame.eye));
        out.colour *= 1.0 - 0.2 * slots[4].x - 0.35 * puddle;
        out.roughness = mix(min(out.roughness, 1.0 - 0.5 * slots[4].x), 0.1, puddle);
        out.tilt = out.tilt * (1.0 - puddle) + vec3f(ripples(place) * puddle * near * 0.22, 0.0);
    }
    return out;
}

// How light the blades are that stand between a point of the ground and the eye. They grow in rows
// across the view, which the line of sight is followed back through.
fn blades(world: vec3f) -> f32 {
    const ROW_UU = 3.0;
    let back = frame.eye - world;
    let is_along_x = abs(back.x) > abs(back.y);
    let start = select(world.yx, world.xy, is_along_x) / ROW_UU;
    let heading = select(back.yxz, back, is_along_x);
    let stride = heading / max(abs(heading.x), 1e-3);
    let first = fract(-start.x * stride.x);
    var light = 0.62;
    for (var row = 0; row < 2 * DETAIL + 1; row += 1) {
        let at = vec3f(start, 0.0) + stride * (first + f32(row));
        let across = at.y * 1.7 + fract(round(at.x) * fract(round(at.x) * 0.618));
        let chance = cell_noise(vec2f(round(at.x), across));
        let rise = at.z * ROW_UU / (1.0 + 5.0 * chance.g);
        let cover = saturate((1.0 - rise - abs(fract(across) - 0.5 + (chance.b - 0.5) * (0.3 + rise * 0.7)) * 2.0) * 3.0);
        light = mix(light, (0.85 + 0.9 * rise) * (0.7 + 0.7 * chance.b), cover);
    }
    return light;
}

// What multiplies a lawn's colour: its grain, and near the eye its blades.
fn turf(at: Fragment) -> f32 {
    var grain = 0.6 + 0.8 * textureSampleBias(texture_0, repeating, at.world.xy / 340.0, -1.0).a;
    let pixel_uu = length(dpdx(at.world.xy));
    if DETAIL > 0 {
        grain = mix(grain, blades(at.world) * (0.6 + 0.4 * grain), smoothstep(0.9, 0.35, pixel_uu));
    }
    return grain * mix(1.15, 0.8, smoothstep(0.0, 0.42, normalize(frame.eye - at.world).z));
}

// The same for what is gritty.
fn grit(place: vec2f) -> f32 {
    return 0.55 + 0.45 * noise(place / 190.0).a + 0.45 * textureSampleBias(texture_0, repeating, place / 330.0, -1.0).g;
}

// Negative within a rectangle about the origin.
fn boxed(at: vec2f, half: vec2f) -> f32 {
    return max(abs(at.x) - half.x, abs(at.y) - half.y);
}

// A football pitch's lines. `q` is folded into one quarter.
fn markings(q: vec2f, width: f32) -> f32 {
    let mouth = q - vec2f(0.0, 5120.0);
    let area = boxed(mouth, vec2f(2000.0, 1500.0));
    let arc = stroke(length(mouth + vec2f(0.0, 1000.0)) - 850.0, width) * step(0.0, area);
    let touch = max(boxed(q, vec2f(3700.0, 5120.0)), (q.x + q.y - 7560.0) * 0.707);
    let lines = stroke(area, width) + stroke(boxed(mouth, vec2f(1150.0, 560.0)), width) + stroke(touch, width);
    return saturate(lines + arc + stroke(length(q) - 1000.0, width) + stroke_at(q.y, width, fwidth(q.y)) + inside(length(q) - 40.0));
}

// Curving marks that tyres have left.
fn skids(place: vec2f) -> f32 {
    let bend = sin(place.yx / vec2f(830.0, 1170.0) + vec2f(1.0, 2.0)) * 700.0;
    let first = length(fract((place + bend) / 2900.0) - 0.5) * 2900.0;
    let second = length(fract((place - bend.yx) / 4300.0 + 0.3) - 0.5) * 4300.0;
    let pairs = stroke(abs(first - 1050.0) - 32.0, 20.0) + stroke(abs(second - 1800.0) - 32.0, 20.0) + stroke(abs(second - 900.0) - 32.0, 20.0);
    return saturate(pairs) * smoothstep(0.42, 0.6, noise(place / 2500.0 + 0.6).r);
}

// Courses of blocks that are 1 by 1: how much of the pixel is joint, and a chance for the block.
fn courses(at: vec2f, joint: vec2f) -> vec2f {
    let along = at.x + floor(at.y) * 0.5;
    let pixel = fwidth(at);
    let lines = max(stroke_at(fract(along + 0.5) - 0.5, joint.x, pixel.x), stroke_at(fract(at.y + 0.5) - 0.5, joint.y, pixel.y));
    let far = saturate(max(pixel.x, pixel.y) * 2.0 - 0.5);
    return mix(vec2f(lines, cell_noise(vec2f(along, at.y)).g), vec2f(joint.x + joint.y, 0.5), far);
}

// The end of every pitch's shader: the ring under the ball, and the weather.
fn laid(at: Fragment, pitch: Surface) -> Surface {
    var out = pitch;
    out.emissive += ball_ring(at.world.xy);
    return weathered_pitch(at, out);
}
