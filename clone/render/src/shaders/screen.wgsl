// Passes that cover the screen: the sky behind everything, and the post chain.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var spread_light: texture_2d<f32>;
@group(2) @binding(0) var clamped: sampler;
@group(2) @binding(1) var colour_table: texture_2d<f32>;

struct Covered {
    @builtin(position) pixel: vec4f,
    @location(0) clip: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Covered {
    let clip = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Covered(vec4f(clip, 1.0, 1.0), clip);
}

@fragment
fn backdrop(at: Covered) -> @location(0) vec4f {
    return vec4f(sky(normalize((frame.direction_from_clip * vec4f(at.clip, 0.0, 1.0)).xyz)), 1.0);
}

// From the depth buffer to distances along the view.
@fragment
fn distances(at: Covered) -> @location(0) vec4f {
    let depth = textureSampleLevel(source, clamped, at.clip * vec2f(0.5, -0.5) + 0.5, 0.0).r;
    let nearness = (frame.direction_from_clip * vec4f(at.clip, depth, 1.0)).w;
    return vec4f(1.0 / max(nearness * FURTHEST_UU, 1.0));
}

fn gamma(colour: vec3f) -> vec3f {
    return pow(colour, vec3f(1.0 / 2.2));
}

// It never branches on the mapper: `surface_by_pixel` says why.
fn tone_map(colour: vec3f) -> vec3f {
    let is_plain = frame.tone.w == 0.0;
    let plain = gamma(colour * select(frame.tone_blend.x, 1.0, is_plain));
    let curve = frame.tone.y * colour / abs(colour + frame.tone.x);
    let split = select(curve, plain, colour < vec3f(frame.tone_blend.y));
    return select(select(mix(split, curve, frame.tone_blend.z), curve, frame.tone.w == 1.0), plain, is_plain);
}

fn look_up(colour: vec3f) -> vec3f {
    let step = colour * 15.0;
    let square = min(floor(step.b), 14.0);
    let at = (step.rg + 0.5 + vec2f(square * 16.0, 0.0)) / vec2f(256.0, 16.0);
    let below = textureSampleLevel(colour_table, clamped, at, 0.0).rgb;
    let above = textureSampleLevel(colour_table, clamped, at + vec2f(1.0 / 16.0, 0.0), 0.0).rgb;
    return mix(below, above, step.b - square);
}

fn read(at: Covered, pixels: vec2f) -> vec4f {
    return textureSampleLevel(source, clamped, at.clip * vec2f(0.5, -0.5) + 0.5 + pixels / frame.size, 0.0);
}

// The mean of the source's pixels under one of a smaller target.
@fragment
fn shrink(at: Covered) -> @location(0) vec4f {
    let span = abs(dpdx(at.clip.x)) / 2.0 * frame.size.x;
    let taps = clamp(round(span / 2.0), 1.0, 16.0);
    var sum = vec4f(0.0);
    for (var tap = 0.0; tap < taps * taps; tap += 1.0) {
        let cell = vec2f(tap % taps, floor((tap + 0.5) / taps));
        sum += min(read(at, ((cell + 0.5) / taps - 0.5) * span), vec4f(8.0));
    }
    return sum / (taps * taps);
}

// The light that blooms, averaged over a pixel of the quarter-size target. The cap keeps a glint from flaring.
@fragment
fn brights(at: Covered) -> @location(0) vec4f {
    let sum = read(at, vec2f(-1.0, -1.0)) + read(at, vec2f(1.0, -1.0)) + read(at, vec2f(-1.0, 1.0)) + read(at, vec2f(1.0, 1.0));
    let light = min(sum.rgb / 4.0, vec3f(8.0));
    let peak = max(light.r, max(light.g, light.b));
    let fade = frame.bloom_between;
    let faded_in = saturate((peak - fade.x) / max(fade.y - fade.x, 1e-3));
    return vec4f(light * mix(max(peak - 1.0, 0.0) / max(peak, 1e-3), faded_in, fade.z), 1.0);
}

// A Gaussian whose width is a share of the frame's height, so that it looks the same at any size.
fn blur(at: Covered, axis: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    for (var tap = -3.0; tap <= 3.0; tap += 1.0) {
        sum += read(at, axis * tap * frame.size.y / 150.0) * exp(-tap * tap / 5.0);
    }
    return sum / 3.87;
}

@fragment
fn blur_across(at: Covered) -> @location(0) vec4f {
    return blur(at, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(at: Covered) -> @location(0) vec4f {
    return blur(at, vec2f(0.0, 1.0));
}

fn toned(at: Covered) -> vec3f {
    let glow = textureSampleLevel(spread_light, clamped, at.clip * vec2f(0.5, -0.5) + 0.5, 0.0).rgb;
    let light = max(textureLoad(source, vec2u(at.pixel.xy), 0).rgb, vec3f(0.0)) + glow * frame.bloom;
    return saturate(tone_map(light * frame.tone.z));
}

fn graded(colour: vec3f) -> vec4f {
    let grey = dot(colour, vec3f(0.3, 0.59, 0.11));
    return vec4f(mix(colour, vec3f(grey), frame.grade.a) * frame.grade.rgb, 1.0);
}

@fragment
fn tone(at: Covered) -> @location(0) vec4f {
    return graded(toned(at));
}

@fragment
fn tone_with_table(at: Covered) -> @location(0) vec4f {
    return graded(look_up(toned(at)));
}

fn brightness(colour: vec4f) -> f32 {
    return dot(colour.rgb, vec3f(0.3, 0.59, 0.11));
}

// After Lottes's FXAA: blurs along an edge, and never across it.
@fragment
fn smooth_edges(at: Covered) -> @location(0) vec4f {
    let here = textureLoad(source, vec2u(at.pixel.xy), 0);
    let corners = vec4f(
        brightness(read(at, vec2f(-0.5, -0.5))), brightness(read(at, vec2f(0.5, -0.5))),
        brightness(read(at, vec2f(-0.5, 0.5))), brightness(read(at, vec2f(0.5, 0.5))),
    );
    let lowest = min(brightness(here), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    let highest = max(brightness(here), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    if highest - lowest < max(0.045, highest * 0.12) {
        return vec4f(here.rgb, 1.0);
    }
    let edge = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    let along = edge / (length(edge) + 1e-4);
    let reach = along * clamp(0.25 / (min(abs(along.x), abs(along.y)) + 1e-3), 0.6, 1.5);
    let smoothed = (here + read(at, reach) + read(at, -reach)) / 3.0;
    return vec4f(select(smoothed.rgb, here.rgb, brightness(smoothed) < lowest || brightness(smoothed) > highest), 1.0);
}
