// The stock program. Slots: colour and opacity; emission and tinting; roughness and metalness.

fn surface(at: Fragment) -> Surface {
    let diffuse = textureSample(texture_0, repeating, at.uv);
    let emission = decode(textureSample(texture_1, repeating, at.uv).rgb);
    let tint = mix(vec3f(1.0), at.tint, slots[1].a) * at.colour;
    var out = matte(slots[0].rgb * decode(diffuse.rgb) * tint);
    out.opacity = slots[0].a * diffuse.a;
    out.emissive = slots[1].rgb * emission * tint;
    out.roughness = slots[2].x;
    out.metallic = slots[2].y;
    return out;
}
