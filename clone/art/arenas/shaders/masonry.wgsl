// Bricks, planks or tiles in the part's tint. Numbers: a block's length and height, and how dark its joints are.

fn surface(at: Fragment) -> Surface {
    let size = vec2f(slots[5].w, slots[6].w);
    let block = courses(at.uv / size, min(size.x, size.y) * 0.11 / size);
    let stain = 0.6 + 0.8 * solid_noise(at.world, 3100.0).r;
    return weathered(at, matte(at.colour * slots[5].rgb * (0.78 + 0.44 * block.y) * (1.0 - slots[7].w * block.x) * stain));
}
