// The team's colour over dark skirts, with a flash and panel lines. A decal's file follows, with the
// share of each point that takes the accent colour.

fn surface(at: Fragment) -> Surface {
    let side = vec3f(at.local.x, abs(at.local.y), at.local.z);
    let waist = side.z - 7.5 + side.x * 0.085;
    let flank = smoothstep(15.0, 17.0, side.y);
    let accent = coat_accent(at) * 0.766;
    let marked = saturate(decal(at, side));
    var colour = mix(at.tint * vec3f(0.68, 0.56, 0.6), vec3f(0.018), inside(waist) * flank);
    colour = mix(colour, accent, marked);
    colour = mix(colour, accent, stroke(waist - 1.6, 1.3) * flank);
    let door = max(abs(side.x - 10.0 - side.z * 0.1) - 16.5, 2.0 - side.z);
    let bonnet = max(abs(side.x - 51.0) - 17.0, side.y - 14.0 + (side.x - 34.0) * 0.12);
    colour *= 1.0 - 0.8 * max(stroke(door, 0.45) * step(19.0, side.y), stroke(bonnet, 0.45));
    var out = matte(colour);
    let finish = coat_finish(at);
    out.roughness = finish.x;
    out.metallic = finish.y;
    out.clear_coat = finish.z;
    out.emissive = accent * marked * LIT;
    return out;
}
