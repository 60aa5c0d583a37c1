// A soft spot of added light.

fn surface(at: Fragment) -> Surface {
    let falloff = saturate(1.0 - dot(at.local.xy, at.local.xy));
    var out = matte(vec3f(0.0));
    out.emissive = at.tint * falloff * falloff * 2.5;
    // Under half opaque, so that it owns no pixel.
    out.opacity = 0.4;
    return out;
}
