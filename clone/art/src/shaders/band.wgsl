// A length of ribbon: added light that fades towards its sides.

fn surface(at: Fragment) -> Surface {
    let falloff = saturate(1.0 - at.local.y * at.local.y);
    var out = matte(vec3f(0.0));
    out.emissive = at.tint * pow(falloff, 5.0) * (1.6 + 1.8 * noise(at.world.xy / 900.0 + at.local.y * 0.1).r);
    out.opacity = 0.4;
    return out;
}
