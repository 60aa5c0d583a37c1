// Pale plates with a rail of lights, over a band of the team's colour. Inside the goal they are dark.

fn surface(at: Fragment) -> Surface {
    let along = select(at.world.x, at.world.y, abs(at.normal.x) > abs(at.normal.y) + 0.01);
    let slope = acos(saturate(at.normal.z)) / 1.5708;
    let team = end_colour(at.world.y);
    let seams = max(stripes(along / 256.0, 0.02), stripes(slope * 3.0 + 0.5, 0.04));
    let pale = vec3f(0.13, 0.145, 0.175) * (0.75 + 0.5 * noise(at.world.xy / 700.0).r) * (1.0 - 0.7 * seams);
    let mesh = vec3f(0.045, 0.05, 0.06) * (1.0 - 0.7 * hexagon_lines(at.world.xy / 60.0, 0.12));
    let in_goal = abs(at.world.y) > 5126.0;
    var out = matte(select(mix(pale, team * 0.25 + 0.02, inside(slope - 0.1)), mesh, in_goal));
    out.roughness = 0.55;
    out.emissive = team * (stroke(slope - 0.62, 0.05) * stripes(along / 256.0, 0.45) * 1.6 + stroke(slope - 0.1, 0.02) * 0.6) * f32(!in_goal);
    return out;
}
