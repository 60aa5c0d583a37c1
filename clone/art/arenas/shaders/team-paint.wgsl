// Glossy paint in the colour of the end.

fn surface(at: Fragment) -> Surface {
    var out = matte(end_colour(at.world.y) * 0.45 + 0.01);
    out.roughness = 0.25;
    out.metallic = 0.4;
    out.emissive = out.colour * 0.25;
    return out;
}
