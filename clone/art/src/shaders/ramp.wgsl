// Plates, under a band in the colour of the end.

fn surface(at: Fragment) -> Surface {
    let along = select(at.world.x, at.world.y, abs(at.normal.x) > abs(at.normal.y) + 0.01);
    let seam = stroke(abs(fract(along / 256.0) - 0.5), 0.02);
    var out = matte(vec3f(0.16, 0.18, 0.21) * (1.0 - 0.6 * seam));
    out.roughness = 0.55;
    out.emissive = end_colour(at.world.y) * stroke(abs(at.normal.z) - 0.3, 0.16) * 0.8;
    return out;
}
