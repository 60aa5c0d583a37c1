// The level's sky, with drifting cloud that banks up towards the horizon.

fn surface(at: Fragment) -> Surface {
    let direction = normalize(at.world - frame.eye);
    let layer = direction.xy / (max(direction.z, 0.0) + 0.32) * 0.2 + slots[2].x * 0.0006;
    let body = noise(layer).r * 0.8 + noise(layer * 4.3).r * 0.2;
    let low = 1.0 - smoothstep(0.08, 0.55, direction.z);
    let cover = smoothstep(0.0, 0.16, body - mix(0.6, 0.36, low));
    let lit = mix(vec3f(1.05, 1.08, 1.12), vec3f(0.42, 0.52, 0.64), smoothstep(0.52, 0.78, noise(layer + 0.012).r));
    var out = matte(vec3f(0.0));
    out.emissive = mix(sky(vec3f(direction.xy, max(direction.z, 0.0) * 1.7)), lit, cover * 0.9);
    return out;
}
