// Land. Colours: gentle slopes, cliffs, and summits. Numbers: the height where summits begin, how strong
// the cliffs' strata are, and the size of its patches.

fn surface(at: Fragment) -> Surface {
    let patches = solid_noise(at.world, slots[7].w).r;
    let crags = noise(vec2f(at.world.x + at.world.y * 0.7, at.world.z * 0.35 + at.world.y * 0.3) / (slots[7].w * 0.3)).r;
    let strata = noise(vec2f(0.3, at.world.z / 9000.0 + patches * 0.03)).a - 0.5;
    let steep = smoothstep(0.9, 0.7, normalize(at.normal).z + (crags - 0.5) * 0.6);
    let cliff = slots[6].rgb * (0.4 + 1.2 * crags) * (1.0 + strata * slots[6].w);
    let land = mix(slots[5].rgb * (0.45 + 0.7 * patches + 0.4 * crags), cliff, steep);
    let summit = smoothstep(0.95, 1.05, at.world.z / slots[5].w + (crags - 0.5) * 1.7);
    var out = matte(mix(land, slots[7].rgb, summit) * at.colour);
    out.tilt = vec3f(crags - 0.5, patches - crags, 0.0) * 1.6 * steep;
    return weathered(at, out);
}
