// What every scene shader knows about the frame. It mirrors `FrameUniforms`.

struct Frame {
    clip_from_world: mat4x4f,
    direction_from_clip: mat4x4f,
    shadow_from_world: array<mat4x4f, 2>,
    eye: vec3f,
    time_s: f32,
    size: vec2f,
    bloom: f32,
    clear_within_uu: f32,
    second_light_direction: vec4f,
    second_light_colour: vec4f,
    car_light_direction: vec4f,
    car_light_colour: vec4f,
    zenith: vec4f,
    horizon: vec4f,
    ground: vec4f,
    fog_colour: vec4f,
    // Density, then falloff with height.
    fog_shape: vec4f,
    shadow_texel_uu: vec4f,
    // The curve's a and b, the exposure, and the tone mapper's number.
    tone: vec4f,
    // Scale, threshold and toe, and 1 if there is a colour table.
    tone_blend: vec4f,
    // Tint, then desaturation.
    grade: vec4f,
    // The brightnesses between which bloom fades in, and 1 if the level has them.
    bloom_between: vec4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The distances of what is solid are stored as shares of this.
const FURTHEST_UU = 65536.0;

fn sky(direction: vec3f) -> vec3f {
    let above = mix(frame.horizon.rgb, frame.zenith.rgb, sqrt(saturate(direction.z)));
    return mix(above, frame.ground.rgb, saturate(-direction.z * 8.0));
}

// Textures are stored as they were authored, with a gamma of 2.2.
fn decode(texel: vec3f) -> vec3f {
    return pow(texel, vec3f(2.2));
}
