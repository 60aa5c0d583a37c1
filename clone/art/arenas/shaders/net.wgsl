// The goal's fine mesh, over smoked glass.

fn surface(at: Fragment) -> Surface {
    let wire = hexagon_lines(unrolled(at) / 46.0, 0.09);
    let team = end_colour(at.world.y);
    let low = 1.0 - smoothstep(40.0, 260.0, at.world.z);
    // From inside it hides the stands; from outside it must not hide the play.
    let is_seen_from_inside = dot(at.normal, frame.eye - at.world) > 0.0;
    var out = matte(vec3f(0.0));
    out.emissive = vec3f(0.02, 0.024, 0.03) + vec3f(0.1, 0.11, 0.125) * (low * 1.8 + wire * 0.7 + stroke(at.world.z - 330.0, 70.0) * stripes(at.world.x / 420.0, 0.9) * 1.5) + team * 0.02;
    out.opacity = select(0.15 + 0.5 * wire, 0.8 + 0.18 * max(wire, low), is_seen_from_inside);
    out.opacity *= select(smoothstep(100.0, 900.0, distance(at.world, frame.eye)), 1.0, is_seen_from_inside);
    return out;
}
