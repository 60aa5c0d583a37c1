// For weather: a streak or a flake in the first colour. Numbers: its opacity, how far it twinkles, and how hollow it is.

fn surface(at: Fragment) -> Surface {
    let away = distance(at.world, frame.eye) / (at.colour.g * 10000.0);
    let reach = length(at.uv);
    let body = smoothstep(1.0, 0.45, reach) * (1.0 - slots[7].w * smoothstep(0.75, 0.45, reach));
    let face_on = abs(dot(at.normal, normalize(frame.eye - at.world)));
    let twinkle = 1.0 - slots[6].w * (0.5 + 0.5 * sin(slots[2].x * 2.5 + at.colour.r * 60.0));
    var out = matte(vec3f(0.0));
    out.emissive = slots[5].rgb;
    // Under half opaque, so that it owns no pixel.
    out.opacity = min(slots[5].w, 0.49) * body * twinkle * smoothstep(0.2, 0.6, face_on) * smoothstep(1.0, 0.7, away) * smoothstep(0.06, 0.16, away);
    return out;
}
