// Twelve panels of hexagonal mesh between pale ribs, each with a light in its middle.

fn surface(at: Fragment) -> Surface {
    // The panels' centres are an icosahedron's corners, which this fold brings down to three.
    let folded = abs(normalize(at.local));
    let corner = vec3f(0.0, 0.5257311, 0.8506508);
    let near = vec3f(dot(folded, corner), dot(folded, corner.yzx), dot(folded, corner.zxy));
    let nearest = max(near.x, max(near.y, near.z));
    let second = near.x + near.y + near.z - nearest - min(near.x, min(near.y, near.z));
    let flipped = corner * vec3f(1.0, -1.0, 1.0);
    let across_fold = max(dot(folded, flipped), max(dot(folded, flipped.yzx), dot(folded, flipped.zxy)));
    let from_seam = nearest - max(second, across_fold);
    let from_centre = sqrt(saturate(1.0 - nearest * nearest));
    let pixel = length(fwidth(at.local)) / 93.0;

    let flat = select(select(folded.xz, folded.xy, near.x == nearest), folded.yz, near.z == nearest);
    let mesh = dimples(at, flat * 13.0);
    let rib = max(stroke_at(from_seam, 0.17, pixel), inside(from_centre - 0.25));
    var colour = mix(mix(vec3f(0.36, 0.37, 0.34), vec3f(0.62, 0.63, 0.6), mesh.a), vec3f(0.16, 0.165, 0.15), rib);
    colour = mix(colour, vec3f(0.02), max(stroke_at(from_seam, 0.025, pixel), inside(from_centre - 0.19)));
    // What has crossed the goal line is dark.
    let daylight = mix(1.0, 0.1, smoothstep(5100.0, 5160.0, abs(at.world.y)));
    var out = matte(colour * daylight);
    out.roughness = 0.38;
    out.metallic = 0.45;
    out.tilt = mesh.xyz * (rib - 1.0) * 0.6;
    out.emissive = vec3f(0.7, 1.3, 1.8) * stroke(from_centre - 0.09, 0.04) * daylight;
    // Far away it is lit from within, so that the eye finds it against the stands.
    out.emissive += colour * colour * 2.2 * daylight * smoothstep(600.0, 4500.0, distance(at.world, frame.eye));
    out.emissive += dissolve(at);
    return out;
}
