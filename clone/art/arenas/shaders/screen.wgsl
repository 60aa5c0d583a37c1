// A large screen that shows our name between bands of the end's colour.

fn surface(at: Fragment) -> Surface {
    let across = select(1.0 - at.uv.x, at.uv.x, dpdx(at.uv.x) > 0.0);
    let word = lettering(vec2f((across - 0.26) / 0.7, (0.34 - at.uv.y) / 0.18));
    let mark = emblem(vec2f(across - 0.16, at.uv.y - 0.25) / 0.2);
    var out = matte(vec3f(0.01));
    out.emissive = mix(vec3f(0.03, 0.04, 0.05) + max(word, mark) * 0.6, end_colour(at.world.y) * 0.6, inside(0.21 - abs(at.uv.y - 0.25)));
    return out;
}
