// Clumps of leaves in the part's tint, which fray at the outline. The first number is a clump's size.

fn surface(at: Fragment) -> Surface {
    let normal = normalize(at.normal);
    let across = noise(at.world.xz / (slots[5].w * 96.0)).a;
    let along = noise(at.world.yz / (slots[5].w * 96.0) + 0.3).a;
    let clump = mix(across, along, smoothstep(0.35, 0.65, abs(normal.x) / (abs(normal.x) + abs(normal.y) + 1e-3)));
    let bough = solid_noise(at.world, slots[5].w * 22.0).r;
    var out = matte(at.colour * (0.35 + 1.3 * clump) * (0.2 + 1.6 * bough));
    out.tilt = vec3f(0.0, 0.0, 0.35 + (clump - 0.5) * 1.4);
    // Light comes through from behind.
    out.emissive = out.colour * at.key_colour.rgb * at.baked_light.a * 0.14;
    out = weathered(at, out);
    if clump * 0.7 + bough * 0.3 < 0.66 - abs(dot(normal, normalize(frame.eye - at.world))) * 0.62 {
        discard;
    }
    return out;
}
