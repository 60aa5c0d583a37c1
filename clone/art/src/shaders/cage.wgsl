// Glass with a lattice of hexagons, which brightens round the ball.

fn surface(at: Fragment) -> Surface {
    let facing = abs(at.normal);
    let upright = select(at.world.xz, at.world.yz, facing.x > facing.y + 0.01);
    let flat = select(upright, at.world.xy, facing.z > 0.7);
    let is_net = abs(at.world.y) > 5126.0;
    let cell = select(430.0, 46.0, is_net);
    let wire = hexagon_lines(flat / cell, select(5.0 / 430.0, 0.09, is_net));
    let near_ball = saturate(1.0 - distance(at.world, slots[3].xyz) / 700.0);
    let team = end_colour(at.world.y);
    var out = matte(vec3f(0.0));
    if is_net {
        out.emissive = mix(vec3f(0.012) + team * 0.03, vec3f(0.05) + team * 0.06, wire);
        out.opacity = 0.62 + 0.3 * wire;
    } else {
        out.emissive = team * (0.6 + 2.0 * near_ball) + 0.3;
        out.opacity = wire * (0.3 + near_ball * 0.7) * select(1.0, 0.25, at.world.z > 1700.0);
    }
    return out;
}
