// A ragged puff, which thins out where it nears anything solid. The object's glow is its opacity.

fn surface(at: Fragment) -> Surface {
    let billow = noise(at.local.xy * 0.22 + at.world.xy / 3000.0).r;
    var out = matte(vec3f(0.0));
    out.emissive = at.tint * smoothstep(0.25, 0.75, billow) * 2.6;
    out.opacity = at.glow * smoothstep(0.0, 0.25, 1.0 - length(at.local.xy) - smoothstep(0.25, 0.75, 1.0 - billow) * 0.55);
    out.opacity *= saturate(2.5 * gap_behind(at) / radius_uu(at));
    return out;
}
