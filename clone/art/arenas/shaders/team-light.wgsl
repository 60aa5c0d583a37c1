// A strip light in the colour of the end.

fn surface(at: Fragment) -> Surface {
    var out = matte(vec3f(0.05));
    out.emissive = end_colour(at.world.y) * 2.2 + 0.02;
    return out;
}
