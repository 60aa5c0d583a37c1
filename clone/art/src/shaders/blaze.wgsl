// A ball of fire, which fades where it nears anything solid and so shows no edge there.

fn surface(at: Fragment) -> Surface {
    let billow = noise(at.local.xy * 0.2 + at.tint.rg * 0.13).r;
    let heat = saturate((1.0 - length(at.local.xy)) * 1.3 - (1.0 - smoothstep(0.3, 0.7, billow)) * 0.65);
    var out = matte(vec3f(0.0));
    out.emissive = at.tint * heat * heat * 3.5;
    out.opacity = 0.4 * saturate(2.5 * gap_behind(at) / radius_uu(at));
    return out;
}
