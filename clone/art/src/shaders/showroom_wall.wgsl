// Dim panels, washed from below in the first team's colour, under a band that bears our name.

fn surface(at: Fragment) -> Surface {
    let round = atan2(at.world.y, at.world.x) / 6.2831853 * 12.0;
    let height = at.world.z;
    let light = slots[0].rgb + 0.04;
    let lattice = hexagon_lines(vec2f(round * 9.0, height / 52.0), 0.04);
    let wash = exp(-max(height, 0.0) / 90.0);
    let name = lettering(vec2f((fract(round + 0.5) - 0.5) * 2.4 + 0.5, (128.0 - height) / 44.0));
    var out = matte(vec3f(0.0));
    out.emissive = vec3f(0.006, 0.01, 0.02) + light * (wash * (0.1 + 0.2 * lattice) + 0.012 * lattice + stroke(height - 12.0, 4.0) * 1.6);
    out.emissive += light * (stroke(height - 78.0, 2.0) + stroke(height - 134.0, 2.0)) * 0.2 + name * vec3f(0.015, 0.035, 0.07);
    return out;
}
