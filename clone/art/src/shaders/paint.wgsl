// Clear-coated paint in the team's colour, over dark skirts, with a pale flash and panel lines.

fn surface(at: Fragment) -> Surface {
    let side = vec3f(at.local.x, abs(at.local.y), at.local.z);
    let waist = side.z - 7.5 + side.x * 0.085;
    let flank = smoothstep(15.0, 17.0, side.y);
    var colour = mix(at.tint * vec3f(0.68, 0.56, 0.6), vec3f(0.018), inside(waist) * flank);
    colour = mix(colour, vec3f(0.6), stroke(waist - 1.6, 1.3) * flank);
    let door = max(abs(side.x - 10.0 - side.z * 0.1) - 16.5, 2.0 - side.z);
    let bonnet = max(abs(side.x - 51.0) - 17.0, side.y - 14.0 + (side.x - 34.0) * 0.12);
    colour *= 1.0 - 0.8 * max(stroke(door, 0.45) * step(19.0, side.y), stroke(bonnet, 0.45));
    var out = matte(colour);
    out.roughness = 0.42;
    out.metallic = 0.15;
    out.clear_coat = 1.0;
    return out;
}
