// Twelve panels, each with a light in its middle.

fn surface(at: Fragment) -> Surface {
    // The panels' centres are an icosahedron's corners, which this fold brings down to three.
    let folded = abs(normalize(at.local));
    let corner = vec3f(0.0, 0.5257311, 0.8506508);
    let near = vec3f(dot(folded, corner), dot(folded, corner.yzx), dot(folded, corner.zxy));
    let nearest = max(near.x, max(near.y, near.z));
    let second = near.x + near.y + near.z - nearest - min(near.x, min(near.y, near.z));
    let across_fold = max(dot(folded, corner * vec3f(1.0, -1.0, 1.0)), max(dot(folded, corner.yzx * vec3f(-1.0, 1.0, 1.0)), dot(folded, corner.zxy * vec3f(1.0, 1.0, -1.0))));
    let seam = stroke(nearest - max(second, across_fold), 0.06);
    let from_centre = sqrt(saturate(1.0 - nearest * nearest));

    var out = matte(mix(vec3f(0.42, 0.43, 0.42), vec3f(0.03), max(seam, stroke(from_centre, 0.42))));
    out.roughness = 0.4;
    out.metallic = 0.3;
    out.emissive = vec3f(0.5, 0.9, 1.2) * stroke(from_centre - 0.1, 0.04);
    return out;
}
