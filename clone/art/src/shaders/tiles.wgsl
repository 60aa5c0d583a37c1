// Dropshot's floor: each team's hexagons, where `Court::tiles` has them, and the strip between the halves.

fn surface(at: Fragment) -> Surface {
    let team = end_colour(at.world.y);
    let place = vec2f(at.world.x, abs(at.world.y) - 127.37) / 766.43;
    let cell = hexagon(place);
    let chance = cell_noise(cell.yz * vec2f(2.0, 1.1547) + 0.5).g;
    let plate = vec3f(0.035, 0.04, 0.05) * (0.8 + 0.5 * chance) * (1.0 - 0.35 * hexagon_lines(place * 9.0, 0.08));
    let strip = inside(abs(at.world.y) - 128.0);
    var out = matte(mix(plate + team * 0.035, vec3f(0.2, 0.21, 0.23), strip));
    out.roughness = 0.55;
    let seam = hexagon_lines(place, 0.022) * (1.0 - strip) + stroke(abs(at.world.y) - 128.0, 12.0);
    out.emissive = team * seam * 0.8 + ball_ring(at.world.xy);
    return out;
}
