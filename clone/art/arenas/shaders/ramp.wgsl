// Pale plates with a rail of lights, over a band of the team's colour. Inside the goal it is a dimpled mesh.

fn surface(at: Fragment) -> Surface {
    let along = select(at.world.x, at.world.y, abs(at.normal.x) > abs(at.normal.y) + 0.01);
    let slope = acos(saturate(at.normal.z)) / 1.5708;
    let team = end_colour(at.world.y);
    let seams = max(stripes(along / 256.0, 0.02), stripes(slope * 3.0 + 0.5, 0.04));
    let pale = vec3f(0.13, 0.15, 0.19) * (0.75 + 0.5 * noise(at.world.xy / 700.0).r) * (1.0 - 0.7 * seams);
    let holes = dimples(at, at.world.xy / 26.0);
    let mesh = mix(vec3f(0.1, 0.115, 0.14), vec3f(0.012), holes.a);
    let in_goal = f32(abs(at.world.y) > 5126.0);
    var out = matte(mix(mix(pale, team * 0.25 + 0.02, inside(slope - 0.1)), mesh, in_goal));
    out.roughness = 0.6;
    out.metallic = 0.15;
    out.tilt = holes.xyz * in_goal;
    let rail = stroke(slope - 0.62, 0.05) * stripes(along / 256.0, 0.45) * 1.6 + stroke(slope - 0.1, 0.02) * 0.6;
    out.emissive = team * mix(rail, stroke(abs(at.world.y) - 5165.0, 16.0), in_goal) + out.colour * 0.3 + ball_ring(at.world.xy);
    return weathered(at, out);
}
