// For a lathe: a shaft of light in the part's tint, which fades along its length and where it meets anything.
// Numbers: its length, and its strength at all times and when the lamps are lit.

fn surface(at: Fragment) -> Surface {
    let face_on = abs(dot(normalize(at.normal), normalize(frame.eye - at.world)));
    let along = saturate(at.uv.y / slots[5].w);
    let streaks = 0.6 + 0.8 * noise(vec2f(at.uv.x / 9000.0 + slots[2].x * 0.01, 0.4)).r;
    var out = matte(vec3f(0.0));
    out.emissive = at.colour * (slots[6].w + slots[7].w * lamps()) * streaks;
    out.opacity = 0.45 * face_on * face_on * face_on * (1.0 - along) * (1.0 - along) * smoothstep(0.0, 0.03, along) * saturate(gap_behind(at) / 900.0);
    return out;
}
