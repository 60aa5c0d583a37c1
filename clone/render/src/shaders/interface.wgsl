// The display list's triangles. See `soccar_ui::Vertex`.

struct Screen {
    size: vec2f,
    first_owner: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var sheet: texture_2d<f32>;
@group(0) @binding(3) var smoothed: sampler;

const SIDE = 2048.0;
const NOBODY = 0xffffffffu;

struct Painted {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) gradient: vec3f,
    @location(2) @interpolate(flat, either) first: vec4f,
    @location(3) @interpolate(flat, either) second: vec4f,
    @location(4) coverage: f32,
    @location(5) @interpolate(flat, either) owner: u32,
    @location(6) @interpolate(flat, either) clip: vec4f,
    @location(7) @interpolate(flat, either) mask: vec3f,
}

@vertex
fn place(
    @location(0) pixel: vec2f,
    @location(1) texel: vec2f,
    @location(2) gradient: vec3f,
    @location(3) first: vec4f,
    @location(4) second: vec4f,
    @location(5) coverage: f32,
    @location(6) owner: u32,
    @location(7) clip: vec4f,
    @location(8) mask: vec3f,
) -> Painted {
    let position = vec4f((pixel / screen.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
    let numbered = select(owner + u32(screen.first_owner), NOBODY, owner == NOBODY);
    return Painted(position, texel, gradient, first, second, coverage, numbered, clip, mask);
}

fn colour(at: Painted) -> vec4f {
    var out: vec4f;
    if at.gradient.z < 1.5 {
        let along = select(at.gradient.x, length(at.gradient.xy), at.gradient.z > 0.5);
        out = mix(at.first, at.second, saturate(along));
        out.a *= textureLoad(atlas, vec2u(at.texel), 0).a;
    } else if at.gradient.z < 2.5 {
        let texel = textureSampleLevel(atlas, smoothed, at.texel / SIDE, 0.0);
        out = saturate(vec4f(texel.rgb / max(texel.a, 1e-3), texel.a) * at.first + at.second);
    } else {
        out = saturate(vec4f(textureSampleLevel(sheet, smoothed, at.texel / SIDE, 0.0).rgb, 1.0) * at.first + at.second);
    }
    let pixel = at.position.xy;
    if at.mask.z > 0.5 {
        out.a *= textureLoad(atlas, vec2u(clamp(pixel + at.mask.xy, vec2f(0.0), vec2f(SIDE - 1.0))), 0).a;
    }
    return vec4f(out.rgb, out.a * at.coverage * f32(all(pixel >= at.clip.xy) && all(pixel <= at.clip.zw)));
}

@fragment
fn paint(at: Painted) -> @location(0) vec4f {
    return colour(at);
}

// The threshold is low so that a change in a faint panel is still laid at its door.
@fragment
fn own(at: Painted) -> @location(0) u32 {
    if colour(at).a < 0.1 || at.owner == NOBODY {
        discard;
    }
    return at.owner;
}
