// The part's tint, mottled. Numbers: how much, and over how many uu. The first colour multiplies it.

fn surface(at: Fragment) -> Surface {
    let mottle = solid_noise(at.world, slots[6].w).r * 0.6 + solid_noise(at.world, slots[6].w * 0.17).r * 0.4 - 0.5;
    return weathered(at, matte(at.colour * slots[5].rgb * (1.0 + 4.0 * mottle * slots[5].w)));
}
