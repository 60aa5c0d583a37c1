// Lit in the colour of the end.

fn surface(at: Fragment) -> Surface {
    var out = matte(vec3f(0.2));
    out.roughness = 0.35;
    out.emissive = end_colour(at.world.y) * 1.2;
    return out;
}
