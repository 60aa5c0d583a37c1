// For materials that read the scene's depth.

@group(3) @binding(1) var distances: texture_2d<f32>;

// How much further along the view the solid thing behind this point is, in uu.
fn gap_behind(at: Fragment) -> f32 {
    let texel = min(vec2u(at.pixel.xy), textureDimensions(distances) - 1u);
    let own = (frame.clip_from_world * vec4f(at.world, 1.0)).w;
    return max(textureLoad(distances, texel, 0).r * FURTHEST_UU - min(own, FURTHEST_UU / 2.0), 0.0);
}
