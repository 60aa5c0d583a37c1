// A Dropshot tile that has been hit, lit in its team's colour.

fn surface(at: Fragment) -> Surface {
    var out = matte(vec3f(0.0));
    out.emissive = end_colour(at.world.y) * (0.35 + 1.1 * hexagon_lines(at.world.xy / 150.0, 0.09)) + ball_ring(at.world.xy);
    return out;
}
