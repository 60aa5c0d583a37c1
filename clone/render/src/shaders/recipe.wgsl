// The stock program. Slots: colour and opacity; emission and tinting; roughness, metalness and clear coat.

fn surface(at: Fragment) -> Surface {
    let tint = mix(vec3f(1.0), at.tint, slots[1].a) * at.colour;
    var out = matte(slots[0].rgb * tint);
    out.opacity = slots[0].a;
    out.emissive = slots[1].rgb * tint;
    out.roughness = select(1.0, slots[2].x, GLOSSY);
    out.metallic = slots[2].y;
    if MAPPED {
        let diffuse = textureSample(texture_0, repeating, at.uv);
        out.colour *= decode(diffuse.rgb);
        out.opacity *= diffuse.a;
        out.emissive *= decode(textureSample(texture_1, repeating, at.uv).rgb);
    }
    if BUMPED {
        out.tilt = mapped_tilt(at, at.uv, textureSample(texture_2, repeating, at.uv).rgb);
    }
    if COATED {
        out.clear_coat = slots[2].z;
    }
    return out;
}
