// Shared by the built-in programs.

// The colour of the team that defends this end.
fn end_colour(y: f32) -> vec3f {
    return select(slots[0].rgb, slots[1].rgb, y > 0.0);
}

// The share of a pixel covered by a line of this width, `away` from its middle.
fn stroke(away: f32, width: f32) -> f32 {
    let pixel = max(fwidth(away), 1e-4);
    return saturate((width / 2.0 - abs(away)) / pixel + 0.5) * min(width / pixel, 1.0);
}

// Distance to the nearest edge of a lattice of hexagons that are 1 across their flats.
fn hexagon_edge(at: vec2f) -> f32 {
    let period = vec2f(1.0, 1.7320508);
    let a = abs(fract(at / period) - 0.5) * period;
    let b = abs(fract(at / period + 0.5) - 0.5) * period;
    let near = select(b, a, dot(a, a) < dot(b, b));
    return 0.5 - max(near.x, dot(near, period / 2.0));
}
