// White facets. The object's glow is its opacity.

fn surface(at: Fragment) -> Surface {
    var out = matte(vec3f(0.0));
    out.emissive = vec3f(0.75 + 0.25 * at.normal.z + 0.6 * at.normal.x);
    out.opacity = 0.85 * at.glow;
    return out;
}
