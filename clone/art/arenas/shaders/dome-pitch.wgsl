// Scale-shaped tiles under dancing light, with lit channels and a porthole at the centre.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let team = paint_of(place.y);
    let lattice = vec2f(place.x, q.y) / vec2f(240.0, 120.0);
    let lower = vec2f(fract(lattice.x + floor(lattice.y) * 0.5) - 0.5, fract(lattice.y) * 0.5);
    let pixel = length(fwidth(lattice)) * 0.5;
    let rim = length(lower) - 0.5;
    let owner = select(vec2f(lattice.x + floor(lattice.y) * 0.5, lattice.y), vec2f(lattice.x + floor(lattice.y) * 0.5 + 0.5, lattice.y + 1.0), rim > 0.0);
    let near = saturate(1.4 - pixel * 3.0);
    let wave = smoothstep(-0.25, 0.25, sin(length(q) / 330.0 + sin(atan2(q.y, q.x + 1e-3) * 12.0) * 0.7));
    var colour = mix(slots[5].rgb, slots[6].rgb, wave) * (1.0 + (cell_noise(owner).g - 0.5) * 0.4 * near) * (1.0 - 0.6 * stroke_at(rim, 0.03, pixel) * near);
    colour = mix(colour, team * 0.1 + 0.01, 0.8 * inside(abs(length(q - vec2f(0.0, 5120.0)) - 1300.0) - 200.0));
    colour = mix(colour, vec3f(0.004, 0.02, 0.04), inside(length(q) - 620.0));
    colour = mix(colour, slots[7].rgb, stroke(length(q) - 660.0, 90.0));
    var out = matte(colour * (0.4 + 0.6 * grit(place)));
    out.roughness = 0.55;
    let channels = stroke(length(q - vec2f(0.0, 5120.0)) - 1500.0, 22.0) + stroke(q.x - 2500.0 - 260.0 * sin(q.y / 520.0), 16.0) + stroke(q.y - 5120.0, 20.0);
    out.emissive = team * channels * 1.1 + vec3f(0.3, 0.8, 0.9) * (stroke(length(q) - 600.0, 14.0) + stroke(q.y - 8.0, 16.0) * step(700.0, q.x));
    let drift = slots[2].x * 0.006;
    let net = abs(noise(place / 15000.0 + drift * 0.3).a - noise(place.yx / 19000.0 - drift * 0.25 + 0.5).a);
    out.emissive += (colour + 0.02) * vec3f(0.6, 1.1, 1.1) * smoothstep(0.09, 0.0, net) * 0.7;
    return laid(at, out);
}
