// A pale disc with a bright rim. It stays under half opaque, so that it owns no pixel.

fn surface(at: Fragment) -> Surface {
    let edge_on = 1.0 - saturate(dot(normalize(at.normal), normalize(frame.eye - at.world)));
    var out = matte(vec3f(0.0));
    out.emissive = vec3f(0.9, 0.95, 1.0) * (0.08 + 3.5 * edge_on * edge_on * edge_on);
    out.opacity = 0.4;
    return out;
}
