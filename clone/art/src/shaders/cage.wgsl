// Glass with a lattice of hexagons, in the colour of the end.

fn surface(at: Fragment) -> Surface {
    let facing = abs(at.normal);
    let upright = select(at.world.xz, at.world.yz, facing.x > facing.y + 0.01);
    let flat = select(upright, at.world.xy, facing.z > 0.7);
    // The nets' mesh is finer than the walls'.
    let cell = select(380.0, 95.0, abs(at.world.y) > 5126.0);
    let wire = stroke(hexagon_edge(flat / cell), 7.0 / cell) * select(1.0, 0.35, at.world.z > 1700.0);
    var out = matte(vec3f(0.0));
    out.emissive = end_colour(at.world.y) * 0.7 + 0.15 * wire;
    out.opacity = 0.03 + 0.6 * wire;
    return out;
}
