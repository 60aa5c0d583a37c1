// Curtain walls that catch the sky, in wavering streaks.

fn surface(at: Fragment) -> Surface {
    let waver = noise(at.uv / 40000.0).r;
    let streaks = noise(vec2f(at.uv.x / 170000.0, at.uv.y / 11000.0 + waver * 0.12)).a;
    let height = smoothstep(3000.0, 22000.0, at.world.z);
    let glint = smoothstep(0.62, 0.95, streaks) * smoothstep(0.35, 0.65, waver) * (0.3 + height);
    let glass = mix(vec3f(0.02, 0.07, 0.14), vec3f(0.12, 0.3, 0.52), height * 0.7 + waver * 0.3);
    let colour = mix(glass * (1.0 - 0.25 * stripes(at.uv.x / 520.0, 0.2)), vec3f(0.7, 0.8, 0.9), saturate(glint));
    var out = matte(colour * 0.4);
    out.emissive = colour * 0.55;
    return out;
}
