// A white rim. The object's glow is its strength. It stays under half opaque, so that it owns no pixel.

fn surface(at: Fragment) -> Surface {
    let edge_on = 1.0 - saturate(dot(normalize(at.normal), normalize(frame.eye - at.world)));
    var out = matte(vec3f(0.0));
    out.emissive = vec3f(2.0) * smoothstep(0.4, 0.6, edge_on);
    out.opacity = 0.4 * at.glow;
    return out;
}
