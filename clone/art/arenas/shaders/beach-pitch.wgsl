// Rippled sand with shells and tyre tracks, marked out in tape.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let patches = noise(place / 3000.0).r;
    let phase = (place.x * 0.8 + place.y * 0.6) / 13.0 + noise(place / 1100.0).r * 22.0;
    let ripple = sin(phase) * saturate(1.3 - fwidth(phase) * 0.6) * smoothstep(0.3, 0.55, patches);
    let tracks = skids(place);
    var colour = mix(slots[5].rgb, slots[6].rgb, saturate(smoothstep(0.4, 0.8, 1.0 - patches) + tracks * 0.8)) * (0.5 + 0.5 * grit(place)) * (1.0 + 0.07 * ripple);
    let shell = cell_noise(place / 70.0);
    colour = mix(colour, vec3f(0.55, 0.5, 0.45), step(0.93, shell.g) * inside(length(fract(place / 70.0) - 0.3 - 0.4 * shell.bb) - 0.05));
    let team = paint_of(place.y);
    let mouth = length(q - vec2f(0.0, 5120.0));
    let sun = inside(length(q) - 520.0 - 330.0 * abs(fract(atan2(q.y, q.x + 1e-3) * 2.546) - 0.5) * 2.0) * inside(300.0 - length(q));
    colour = mix(colour, team * 0.45, 0.85 * max(inside(mouth - 1600.0) * stripes(mouth / 330.0 + 0.12 * sin(q.x / 110.0), 0.22), sun));
    let tape = stroke(mouth - 1650.0, 40.0) + stroke(q.x - 3500.0, 40.0) + stroke(q.y - 20.0, 40.0) * step(860.0, q.x) + stroke(q.y - 5120.0, 40.0);
    var out = matte(mix(colour, team * 0.45 + 0.01, saturate(tape)));
    out.tilt = vec3f(0.8, 0.6, 0.0) * ripple * 0.16 * (1.0 - tracks);
    return laid(at, out);
}
