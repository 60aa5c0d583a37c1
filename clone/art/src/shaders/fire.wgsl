// A tongue of flame, eaten away at its edges.

fn surface(at: Fragment) -> Surface {
    let billow = noise(at.local.xy * 0.2 + at.tint.rg * 0.13).r;
    let heat = saturate((1.0 - length(at.local.xy)) * 1.3 - (1.0 - smoothstep(0.3, 0.7, billow)) * 0.65);
    var out = matte(vec3f(0.0));
    out.emissive = at.tint * heat * heat * 3.5;
    out.opacity = 0.4;
    return out;
}
