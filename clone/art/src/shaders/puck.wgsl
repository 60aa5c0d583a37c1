// Dark rubber, with a lit groove round its edge and a ring on each face.

fn surface(at: Fragment) -> Surface {
    let radius = length(at.local.xy);
    let grip = step(0.5, fract(atan2(at.local.y, at.local.x) * 3.8197)) * step(112.0, radius);
    var out = matte(vec3f(0.035 + 0.03 * grip));
    out.roughness = 0.45;
    out.emissive = vec3f(0.9, 1.7, 2.4) * max(stroke(at.local.z, 7.0), stroke(radius - 78.0, 7.0));
    out.emissive += dissolve(at);
    return out;
}
