// Curtain walls that catch streaks of sky.

fn surface(at: Fragment) -> Surface {
    let along = dot(at.world.xy, vec2f(-at.normal.y, at.normal.x));
    let streaks = noise(vec2f(along / 60000.0, at.world.z / 30000.0)).a;
    let floors = stripes(at.world.z / 520.0, 0.25) * smoothstep(0.45, 0.8, streaks);
    let mullions = stripes(along / 640.0, 0.14);
    var out = matte(mix(vec3f(0.05, 0.11, 0.19), vec3f(0.45, 0.56, 0.66), floors) * (1.0 - 0.4 * mullions));
    out.roughness = 0.4;
    out.emissive = out.colour * 0.3;
    return out;
}
