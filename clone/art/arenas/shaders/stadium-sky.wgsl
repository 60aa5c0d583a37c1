// The level's sky, with drifting cloud that banks up from the horizon, and wisps overhead.

fn surface(at: Fragment) -> Surface {
    let direction = normalize(at.world - frame.eye);
    let up = max(direction.z, 0.0);
    let layer = direction.xy / (up + 0.55) * 0.42 + slots[2].x * 0.0006;
    let body = noise(layer).r * 0.8 + noise(layer * 4.3).r * 0.2;
    let bank = body + 0.27 - up * 1.15;
    let cover = max(smoothstep(0.42, 0.52, bank), smoothstep(0.55, 0.8, body) * 0.4);
    let lit = mix(vec3f(0.7, 0.735, 0.77), vec3f(0.14, 0.224, 0.308), smoothstep(0.46, 0.78, bank));
    var out = matte(vec3f(0.0));
    out.emissive = mix(sky(vec3f(direction.xy, up * up * 4.0)) * (1.0 + 0.1 * up), lit, cover * 0.92);
    return out;
}
