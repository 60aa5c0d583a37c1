// Stripes of the part's tint and of the first colour. The first number is their period.

fn surface(at: Fragment) -> Surface {
    var out = matte(mix(at.colour, slots[5].rgb, stripes(at.uv.x / slots[5].w, 0.5)));
    out.emissive = out.colour * at.key_colour.rgb * at.baked_light.a * 0.15;
    return weathered(at, out);
}
