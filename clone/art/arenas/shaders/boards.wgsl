// Advertising boards, 144 high, pale and dark by turns.

fn surface(at: Fragment) -> Surface {
    let along = at.uv.x / 620.0;
    // Mirrored copies would read backwards, so the word runs whichever way the screen does.
    let across = select(1.0 - fract(along), fract(along), dpdx(along) > 0.0);
    let down = 1.0 - at.uv.y / 144.0;
    let word = lettering(vec2f((across - 0.24) / 0.7, (down - 0.12) / 0.76));
    let badge = emblem(vec2f((across - 0.16) * 4.3, down - 0.5) / 0.8);
    let is_pale = fract(along / 2.0) < 0.5;
    var colour = mix(select(vec3f(0.012), vec3f(0.3), is_pale), select(vec3f(0.6), vec3f(0.01), is_pale), word);
    colour = mix(colour, vec3f(0.03, 0.2, 0.6), badge);
    colour *= 1.0 - stripes(along + 0.5, 0.03);
    var out = matte(colour * 0.3);
    out.emissive = colour * select(0.5, 0.12, at.world.z > 440.0);
    return out;
}
