// Dark polished stone in rings and rays, with a pool of warm light round the turntable.

fn surface(at: Fragment) -> Surface {
    let away = length(at.local.xy);
    let turn = atan2(at.local.y, at.local.x) / 6.2831853;
    let inlay = max(stroke(away - 230.0, 1.5) + stroke(away - 420.0, 2.0), stripes(turn * 16.0, 0.012) * step(230.0, away));
    let pool = exp(-max(away - 130.0, 0.0) / 70.0);
    var out = matte(mix(vec3f(0.022, 0.014, 0.022), vec3f(0.3, 0.19, 0.06), inlay));
    out.roughness = 0.35;
    out.emissive = vec3f(1.0, 0.6, 0.25) * (0.1 * pool + 0.05 * smoothstep(520.0, 700.0, away));
    return out;
}
