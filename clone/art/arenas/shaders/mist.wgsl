// For a sheet: a bank of cloud in the part's tint, which thins out where it nears anything.

fn surface(at: Fragment) -> Surface {
    let billow = solid_noise(at.world + vec3f(slots[2].x * 40.0, 0.0, 0.0), 16000.0).r;
    let outline = 1.0 - length((at.uv - vec2f(0.5, 0.15)) * vec2f(2.0, 6.7));
    var out = matte(vec3f(0.0));
    out.emissive = at.colour * slots[5].rgb * (0.7 + 0.6 * billow);
    out.opacity = 0.49 * smoothstep(0.0, 0.6, outline * (billow * 3.0 - 0.5)) * step(0.0, outline) * saturate(gap_behind(at) / 2500.0);
    return out;
}
