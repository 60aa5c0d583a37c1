// White at the nozzle and orange at the tip, fading at the edges.

fn surface(at: Fragment) -> Surface {
    let along = saturate(-at.local.x);
    let face_on = abs(dot(normalize(at.normal), normalize(frame.eye - at.world)));
    var out = matte(vec3f(0.0));
    out.emissive = mix(vec3f(3.0, 1.6, 0.5), vec3f(2.0, 0.25, 0.02), sqrt(along));
    out.emissive = select(out.emissive, coat_trim(at) * 2.4 + 0.6 * (1.0 - sqrt(along)), at.coat.w > 0u);
    out.opacity = (1.0 - along) * (0.3 + 0.7 * face_on);
    return out;
}
