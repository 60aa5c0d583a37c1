// The display list's triangles. See `soccar_ui::Vertex`.

struct Screen {
    size: vec2f,
    first_owner: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(0) @binding(1) var glyphs: texture_2d<f32>;

struct Painted {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) gradient: vec3f,
    @location(2) @interpolate(flat, either) first: vec4f,
    @location(3) @interpolate(flat, either) second: vec4f,
    @location(4) coverage: f32,
    @location(5) @interpolate(flat, either) owner: u32,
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
) -> Painted {
    let clip = (pixel / screen.size - 0.5) * vec2f(2.0, -2.0);
    return Painted(vec4f(clip, 0.0, 1.0), texel, gradient, first, second, coverage, owner + u32(screen.first_owner));
}

fn colour(at: Painted) -> vec4f {
    let along = select(at.gradient.x, length(at.gradient.xy), at.gradient.z > 0.5);
    let mixed = mix(at.first, at.second, saturate(along));
    return vec4f(mixed.rgb, mixed.a * at.coverage * textureLoad(glyphs, vec2u(at.texel), 0).r);
}

@fragment
fn paint(at: Painted) -> @location(0) vec4f {
    return colour(at);
}

// The threshold is low so that a change in a faint panel is still laid at its door.
@fragment
fn own(at: Painted) -> @location(0) u32 {
    if colour(at).a < 0.1 {
        discard;
    }
    return at.owner;
}
