// Varnished boards, with a key and an arc in each team's colour.

fn surface(at: Fragment) -> Surface {
    let q = abs(at.world.xy);
    let team = end_colour(at.world.y);
    let row = floor(at.world.x / 70.0);
    let along = at.world.y / 620.0 + cell_noise(vec2f(row, 3.0)).r * 7.0;
    let near = saturate(1.5 - length(fwidth(at.world.xy)) / 50.0);
    let shade = mix(0.5, cell_noise(vec2f(row, along)).g, near);
    let grain = noise(at.world.xy / vec2f(160.0, 2600.0)).r;
    var colour = mix(vec3f(0.145, 0.064, 0.024), vec3f(0.265, 0.135, 0.055), shade) * (0.8 + 0.4 * grain);
    colour *= 1.0 - 0.5 * stripes(at.world.x / 70.0 + 0.5, 0.03);

    let key = max(q.x - 950.0, 1500.0 - q.y);
    let arc = length(vec2f(q.x, min(q.y - 2970.0, 0.0))) - 2250.0;
    colour = mix(colour, team * 0.24 + colour * 0.3, max(inside(key), inside(length(q) - 330.0)));
    let circle = stroke(length(q - vec2f(0.0, 1500.0)) - 600.0, 22.0) * inside(q.y - 1500.0);
    let lines = stroke(key, 22.0) + stroke(arc, 22.0) + circle + stroke(at.world.y, 22.0) + stroke(length(q) - 330.0, 22.0);
    var out = matte(mix(colour, vec3f(0.55), saturate(lines)));
    out.roughness = 0.45;
    out.emissive = ball_ring(at.world.xy);
    return out;
}
