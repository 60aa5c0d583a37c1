// Shared by the built-in programs.

// The colour of the team that defends this end, deepened as paint and lights show it.
fn end_colour(y: f32) -> vec3f {
    let team = select(slots[0].rgb, slots[1].rgb, y > 0.0);
    return team * vec3f(1.0, select(0.42, 1.0, team.r > team.b), 1.0) + 0.008;
}

fn noise(at: vec2f) -> vec4f {
    return textureSample(texture_0, repeating, at);
}

// The same noise, one value for each whole-numbered cell.
fn cell_noise(cell: vec2f) -> vec4f {
    return textureLoad(texture_0, vec2i(floor(cell)) & vec2i(255), 0);
}

// Our name, over the square from (0, 0) at its top left to (1, 1).
fn lettering(at: vec2f) -> f32 {
    return textureSample(texture_1, repeating, at).r * f32(all(abs(at - 0.5) < vec2f(0.5)));
}

// The share of a pixel on the negative side of an edge.
fn inside(away: f32) -> f32 {
    return saturate(0.5 - away / max(fwidth(away), 1e-4));
}

// The share of a pixel covered by a line of this width, `away` from its middle.
fn stroke(away: f32, width: f32) -> f32 {
    return stroke_at(away, width, fwidth(away));
}

// The same where a pixel's size is known, since a folded distance has none at its fold.
fn stroke_at(away: f32, width: f32, size: f32) -> f32 {
    let pixel = max(size, 1e-4);
    return saturate((max(width, pixel) / 2.0 - abs(away)) / pixel + 0.5) * min(width / pixel, 1.0);
}

// Stripes with a period of 1 that cover `share` of it, and fade to their mean in the distance.
fn stripes(along: f32, share: f32) -> f32 {
    let pixel = fwidth(along);
    return mix(stroke_at(fract(along) - 0.5, share, pixel), share, saturate(pixel * 2.0 - 0.5));
}

// In a lattice of hexagons that are 1 across their flats: the distance to an edge, and the cell's middle.
fn hexagon(at: vec2f) -> vec3f {
    let period = vec2f(1.0, 1.7320508);
    let a = (fract(at / period) - 0.5) * period;
    let b = (fract(at / period + 0.5) - 0.5) * period;
    let offset = select(b, a, dot(a, a) < dot(b, b));
    return vec3f(0.5 - max(abs(offset.x), dot(abs(offset), period / 2.0)), at - offset);
}

// Lines of this width along that lattice's edges.
fn hexagon_lines(at: vec2f, width: f32) -> f32 {
    let pixel = length(fwidth(at)) * 0.7;
    return mix(stroke_at(hexagon(at).x, width, pixel), width * 2.0, saturate(pixel * 4.0 - 0.6));
}

// A wall's or a ceiling's place, laid flat.
fn unrolled(at: Fragment) -> vec2f {
    let facing = abs(at.normal);
    return select(select(at.world.xz, at.world.yz, facing.x > facing.y + 0.01), at.world.xy, facing.z > 0.7);
}

// Of a particle, whose mesh has a radius of 1.
fn radius_uu(at: Fragment) -> f32 {
    return max(length(fwidth(at.world)), 1e-6) / max(length(fwidth(at.local)), 1e-6);
}

// Our emblem, a ball in a hexagon, which is 1 across.
fn emblem(at: vec2f) -> f32 {
    let folded = abs(at);
    return max(stroke(max(folded.x, dot(folded, vec2f(0.5, 0.866))) - 0.42, 0.09), inside(length(at) - 0.2));
}

// The tilt of a sheet of round dimples, 1 apart, and how far into one the point is.
fn dimples(at: Fragment, uv: vec2f) -> vec4f {
    let texel = textureSample(texture_2, repeating, uv * vec2f(1.0, 0.577));
    return vec4f(mapped_tilt(at, uv, texel.rgb), texel.a);
}

// For a body that dissolves as its glow falls from 1. Returns the light at the edges of its holes.
fn dissolve(at: Fragment) -> vec3f {
    let grain = noise((at.local.xy + at.local.zx * 0.7) / 900.0).r;
    let depth = at.glow * 0.8 + 0.1 - clamp(grain, 0.11, 0.85);
    if depth < 0.0 {
        discard;
    }
    return vec3f(3.0) * saturate(1.0 - depth * 20.0) * f32(at.glow < 1.0);
}

// Two rings under the ball. The inner one is in four arcs, and widens as the ball comes down.
fn ball_ring(place: vec2f) -> vec3f {
    let offset = place - slots[3].xy;
    let falling = 96.0 * sqrt(saturate(0.8125 - 0.8375 * slots[3].z / 1024.0));
    let arcs = stroke(length(offset) - falling, 4.0) * inside(4.0 - min(abs(offset.x), abs(offset.y)));
    return vec3f(0.5) * (stroke(length(offset) - 93.0, 5.0) + arcs);
}
