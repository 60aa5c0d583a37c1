// Heat rising from a charged pad. It stays under half opaque, so that it owns no pixel.

fn surface(at: Fragment) -> Surface {
    let height = at.uv.y / select(24.0, 133.0, length(at.local.xy) > 26.5);
    let shimmer = 0.7 + 0.3 * sin(at.uv.x * 0.25 + slots[2].x * 6.0 - at.uv.y * 0.2);
    var out = matte(vec3f(0.0));
    out.emissive = vec3f(2.2, 0.5, 0.03);
    out.opacity = 0.3 * shimmer * pow(saturate(1.0 - height), 2.0);
    return out;
}
