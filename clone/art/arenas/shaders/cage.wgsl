// Glass with a lattice of hexagons, which brightens round the ball.

fn surface(at: Fragment) -> Surface {
    let wire = hexagon_lines(unrolled(at) / 430.0, 6.0 / 430.0);
    let near_ball = saturate(1.0 - distance(at.world, slots[3].xyz) / 700.0);
    var out = matte(vec3f(0.0));
    out.emissive = end_colour(at.world.y) * (1.0 + 2.0 * near_ball) + 0.3;
    out.opacity = wire * (0.45 + near_ball * 0.55) * (1.0 - 0.85 * smoothstep(900.0, 1900.0, at.world.z));
    out.opacity *= mix(0.12, 1.0, smoothstep(200.0, 900.0, distance(at.world, frame.eye)));
    return out;
}
