// Lights the `Surface` that a material's `surface` function returns.

@group(0) @binding(1) var shadow_sampler: sampler_comparison;
@group(0) @binding(2) var near_shadows: texture_depth_2d;
@group(0) @binding(3) var far_shadows: texture_depth_2d;
@group(0) @binding(4) var reflections: texture_cube<f32>;
@group(1) @binding(0) var<uniform> slots: array<vec4f, 64>;
@group(1) @binding(1) var repeating: sampler;
@group(1) @binding(2) var texture_0: texture_2d<f32>;
@group(1) @binding(3) var texture_1: texture_2d<f32>;
@group(1) @binding(4) var texture_2: texture_2d<f32>;
@group(1) @binding(5) var texture_3: texture_2d<f32>;
@group(1) @binding(6) var texture_4: texture_2d<f32>;
@group(1) @binding(7) var texture_5: texture_2d<f32>;
@group(1) @binding(8) var texture_6: texture_2d<f32>;
@group(1) @binding(9) var texture_7: texture_2d<f32>;
@group(2) @binding(0) var clamped: sampler;
@group(2) @binding(1) var lightmap: texture_2d<f32>;

struct Surface {
    colour: vec3f,
    opacity: f32,
    emissive: vec3f,
    roughness: f32,
    metallic: f32,
    // How much of a smooth varnish lies over it, from 0 to 1.
    clear_coat: f32,
    // Added to the normal, in the world's axes.
    tilt: vec3f,
}

fn matte(colour: vec3f) -> Surface {
    return Surface(colour, 1.0, vec3f(0.0), 1.0, 0.0, 0.0, vec3f(0.0));
}

// The tilt that a normal map's texel stands for: red runs along `uv.x` and green along `uv.y`.
// The tangents come from how `uv` changes across the screen, so a mesh needs none.
fn mapped_tilt(at: Fragment, uv: vec2f, texel: vec3f) -> vec3f {
    let normal = normalize(at.normal);
    let across = cross(dpdy(at.world), normal);
    let down = cross(normal, dpdx(at.world));
    let tangent = across * dpdx(uv.x) + down * dpdy(uv.x);
    let bitangent = across * dpdx(uv.y) + down * dpdy(uv.y);
    let scale = inverseSqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    let mapped = texel * 2.0 - 1.0;
    return (tangent * mapped.x + bitangent * mapped.y) * scale * sign(dot(dpdx(at.world), across)) / max(mapped.z, 0.1);
}

// Across the map from 0 to 1, and depth. The push along the normal keeps a surface from shading itself.
fn in_shadow_map(map: u32, world: vec3f, normal: vec3f) -> vec3f {
    let at = frame.shadow_from_world[map] * vec4f(world + normal * frame.shadow_texel_uu[map] * 2.0, 1.0);
    return vec3f(at.xy * vec2f(0.5, -0.5) + 0.5, at.z);
}

fn sunlit(world: vec3f, normal: vec3f) -> f32 {
    if !SHADOWED {
        return 1.0;
    }
    let near = in_shadow_map(0u, world, normal);
    if all(abs(near.xy - 0.5) < vec2f(0.49)) {
        if DETAIL == 0 {
            return textureSampleCompareLevel(near_shadows, shadow_sampler, near.xy, near.z);
        }
        // Four taps on a turned square soften the edge.
        let step = vec2f(1.2, 0.5) / vec2f(textureDimensions(near_shadows));
        var lit = textureSampleCompareLevel(near_shadows, shadow_sampler, near.xy + step, near.z);
        lit += textureSampleCompareLevel(near_shadows, shadow_sampler, near.xy - step, near.z);
        lit += textureSampleCompareLevel(near_shadows, shadow_sampler, near.xy + vec2f(-step.y, step.x), near.z);
        lit += textureSampleCompareLevel(near_shadows, shadow_sampler, near.xy + vec2f(step.y, -step.x), near.z);
        return lit / 4.0;
    }
    let far = in_shadow_map(1u, world, normal);
    if all(abs(far.xy - 0.5) < vec2f(0.5)) {
        return textureSampleCompareLevel(far_shadows, shadow_sampler, far.xy, far.z);
    }
    return 1.0;
}

// GGX with Kelemen's visibility term.
fn highlight(to_light: vec3f, to_eye: vec3f, normal: vec3f, roughness: f32) -> f32 {
    let halfway = normalize(to_light + to_eye);
    let spread = max(roughness * roughness, 0.01);
    let facing = saturate(dot(normal, halfway));
    let lobe = spread / (facing * facing * (spread * spread - 1.0) + 1.0);
    let grazing = max(dot(to_light, halfway), 0.1);
    return lobe * lobe / (4.0 * grazing * grazing);
}

// The share of a directional light that a surface sends to the eye.
fn from_light(to_light: vec3f, material: Surface, normal: vec3f, to_eye: vec3f) -> vec3f {
    let mirror = mix(vec3f(0.04), material.colour, material.metallic);
    var share = material.colour * (1.0 - material.metallic) + mirror * highlight(to_light, to_eye, normal, material.roughness);
    if material.clear_coat > 0.0 {
        share += material.clear_coat * 0.04 * highlight(to_light, to_eye, normal, 0.14);
    }
    return share * saturate(dot(normal, to_light));
}

fn reflected(direction: vec3f, roughness: f32) -> vec3f {
    let blurriest = log2(f32(textureDimensions(reflections).x) / 4.0);
    return textureSampleLevel(reflections, repeating, direction, saturate(roughness * 1.5) * blurriest).rgb;
}

// The share of a point's light that reaches the eye through the height fog.
fn clarity(world: vec3f) -> f32 {
    let rise = (world.z - frame.eye.z) * frame.fog_shape.y;
    let mean = select((1.0 - exp(-rise)) / rise, 1.0, abs(rise) < 1e-3);
    return exp(-frame.fog_shape.x * exp(-frame.eye.z * frame.fog_shape.y) * mean * distance(world, frame.eye));
}

// The edge of the cleared space is dithered.
fn give_way(at: Fragment) {
    let dither = fract(dot(floor(at.pixel.xy), vec2f(0.7548777, 0.5698403)));
    if GIVES_WAY && distance(at.world, frame.eye) < frame.clear_within_uu * (0.9 + 0.1 * dither) {
        discard;
    }
}

// The same surface, but what is branched on seems to vary by pixel, unless it is a constant that rules the branch out.
// Mesa 22's software driver compiles a shader that branches on uniforms alone anew for every draw, and never frees it.
fn surface_by_pixel(at: Fragment) -> Surface {
    var out = surface(at);
    let always = at.pixel.x >= 0.0;
    out.opacity = select(1.0, out.opacity, always);
    out.roughness = select(1.0, out.roughness, always);
    out.clear_coat = select(0.0, out.clear_coat, always);
    return out;
}

@fragment
fn shade(at: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    give_way(at);
    let material = surface_by_pixel(at);
    let mapped = textureSample(lightmap, clamped, at.lightmap_uv);
    let baked = vec4f(decode(mapped.rgb), mapped.a) * at.baked_light;
    let normal = normalize(normalize(at.normal) * select(-1.0, 1.0, front) + material.tilt);
    let to_eye = normalize(frame.eye - at.world);
    let unshadowed = sunlit(at.world, normal);

    // Whatever hides the sun hides some of the sky, which keeps a car's shadow in a baked one.
    let lower = vec3f(at.key_direction.w, at.key_colour.w, at.upper_sky.w);
    let ambient = mix(lower, at.upper_sky.rgb, normal.z * 0.5 + 0.5) * baked.rgb * (0.7 + 0.3 * unshadowed);
    var light = material.colour * (1.0 - material.metallic) * ambient + material.emissive * at.glow;
    light += from_light(at.key_direction.xyz, material, normal, to_eye) * at.key_colour.rgb * unshadowed * baked.a;
    let second = select(frame.second_light_colour.rgb, frame.car_light_colour.rgb, is_in_play(at));
    if any(second > vec3f(0.0)) {
        let to_second = select(frame.second_light_direction.xyz, frame.car_light_direction.xyz, is_in_play(at));
        light += from_light(to_second, material, normal, to_eye) * second;
    }
    let gloss = 1.0 - material.roughness;
    let grazing = pow(1.0 - saturate(dot(normal, to_eye)), 5.0);
    if gloss > 0.0 {
        let fresnel = mix(mix(vec3f(0.04 * gloss), material.colour, material.metallic), vec3f(1.0), grazing * gloss * gloss);
        light += fresnel * reflected(reflect(-to_eye, normal), material.roughness) * baked.rgb;
    }
    if material.clear_coat > 0.0 {
        light = mix(light, reflected(reflect(-to_eye, normal), 0.05), material.clear_coat * mix(0.07, 0.7, grazing));
    }
    return vec4f(mix(frame.fog_colour.rgb, light, clarity(at.world)), material.opacity);
}

@fragment
fn show(at: Fragment) -> @location(0) vec4f {
    give_way(at);
    let material = surface(at);
    return vec4f(material.emissive, material.opacity);
}

@fragment
fn glow(at: Fragment) -> @location(0) vec4f {
    let material = surface(at);
    return vec4f(material.emissive * at.glow * clarity(at.world), material.opacity);
}

@fragment
fn own(at: Fragment) -> @location(0) u32 {
    give_way(at);
    return at.owner;
}

// What can be seen through owns a pixel only where it hides most of what is behind.
@fragment
fn own_where_solid(at: Fragment) -> @location(0) u32 {
    if surface_by_pixel(at).opacity < 0.5 {
        discard;
    }
    return at.owner;
}
