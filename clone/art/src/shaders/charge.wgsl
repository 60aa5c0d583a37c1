// Molten amber, which churns, and is hottest where it faces the eye.

fn surface(at: Fragment) -> Surface {
    let face_on = saturate(dot(normalize(at.normal), normalize(frame.eye - at.world)));
    let churn = noise((at.local.xy + at.local.z) / 260.0 + slots[2].x * 0.07).r;
    let heat = saturate(face_on * face_on * 0.8 + (churn - 0.5) * 1.8);
    var out = matte(vec3f(0.0));
    out.emissive = mix(vec3f(1.3, 0.16, 0.005), vec3f(4.0, 1.1, 0.12), heat * heat);
    return out;
}
