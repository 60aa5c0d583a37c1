// A length of ribbon: added light that fades towards its sides.

fn surface(at: Fragment) -> Surface {
    let falloff = saturate(1.0 - at.local.y * at.local.y);
    var out = matte(vec3f(0.0));
    out.emissive = at.tint * falloff * falloff * falloff * 2.5;
    out.opacity = 0.4;
    return out;
}
