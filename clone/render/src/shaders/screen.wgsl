// Passes that cover the screen: the sky behind everything, and the post chain.

@group(1) @binding(0) var hdr: texture_2d<f32>;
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

fn gamma(colour: vec3f) -> vec3f {
    return pow(colour, vec3f(1.0 / 2.2));
}

fn tone_map(colour: vec3f) -> vec3f {
    if frame.tone.w == 0.0 {
        return gamma(colour);
    }
    let curve = frame.tone.y * colour / abs(colour + frame.tone.x);
    if frame.tone.w == 1.0 {
        return curve;
    }
    let split = select(curve, gamma(colour * frame.tone_blend.x), colour < vec3f(frame.tone_blend.y));
    return mix(split, curve, frame.tone_blend.z);
}

fn look_up(colour: vec3f) -> vec3f {
    let step = colour * 15.0;
    let square = min(floor(step.b), 14.0);
    let at = (step.rg + 0.5 + vec2f(square * 16.0, 0.0)) / vec2f(256.0, 16.0);
    let below = textureSampleLevel(colour_table, clamped, at, 0.0).rgb;
    let above = textureSampleLevel(colour_table, clamped, at + vec2f(1.0 / 16.0, 0.0), 0.0).rgb;
    return mix(below, above, step.b - square);
}

@fragment
fn post(at: Covered) -> @location(0) vec4f {
    let light = max(textureLoad(hdr, vec2u(at.pixel.xy), 0).rgb, vec3f(0.0));
    var colour = saturate(tone_map(light * frame.tone.z));
    if frame.tone_blend.w == 1.0 {
        colour = look_up(colour);
    }
    let grey = dot(colour, vec3f(0.3, 0.59, 0.11));
    return vec4f(mix(colour, vec3f(grey), frame.grade.a) * frame.grade.rgb, 1.0);
}
