// An item's parts, each with its colour and with its kind in `uv.x`: matte, metal, paint, glow or alloy.

fn surface(at: Fragment) -> Surface {
    let kind = u32(at.uv.x + 0.5);
    let colour = select(at.colour, coat_trim(at), kind >= 2u && at.coat.w > 0u);
    var out = matte(colour * select(1.0, 0.1, kind == 3u));
    out.roughness = select(0.25, 0.6, kind == 0u);
    out.metallic = select(0.0, 0.65, kind == 1u || kind == 4u);
    out.emissive = colour * select(0.0, 1.7, kind == 3u);
    return out;
}
