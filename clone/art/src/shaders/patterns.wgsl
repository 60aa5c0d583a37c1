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
