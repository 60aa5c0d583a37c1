// Lights the `Surface` that a material's `surface` function returns.

@group(0) @binding(1) var shadow_sampler: sampler_comparison;
@group(0) @binding(2) var near_shadows: texture_depth_2d;
@group(0) @binding(3) var far_shadows: texture_depth_2d;
@group(1) @binding(0) var<uniform> slots: array<vec4f, 8>;
@group(1) @binding(1) var repeating: sampler;
@group(1) @binding(2) var texture_0: texture_2d<f32>;
@group(1) @binding(3) var texture_1: texture_2d<f32>;
@group(1) @binding(4) var texture_2: texture_2d<f32>;
@group(1) @binding(5) var texture_3: texture_2d<f32>;
@group(2) @binding(0) var clamped: sampler;
@group(2) @binding(1) var lightmap: texture_2d<f32>;

struct Surface {
    colour: vec3f,
    opacity: f32,
    emissive: vec3f,
    roughness: f32,
    metallic: f32,
}

fn matte(colour: vec3f) -> Surface {
    return Surface(colour, 1.0, vec3f(0.0), 1.0, 0.0);
}

// Across the map from 0 to 1, and depth. The push along the normal keeps a surface from shading itself.
fn in_shadow_map(map: u32, world: vec3f, normal: vec3f) -> vec3f {
    let at = frame.shadow_from_world[map] * vec4f(world + normal * frame.shadow_texel_uu[map] * 2.0, 1.0);
    return vec3f(at.xy * vec2f(0.5, -0.5) + 0.5, at.z);
}

fn sunlit(world: vec3f, normal: vec3f) -> f32 {
    let near = in_shadow_map(0u, world, normal);
    if all(abs(near.xy - 0.5) < vec2f(0.49)) {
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

// Lambert, and GGX with Kelemen's visibility term.
fn from_light(index: u32, diffuse: vec3f, mirror: vec3f, roughness: f32, normal: vec3f, to_eye: vec3f) -> vec3f {
    let to_light = frame.light_directions[index].xyz;
    let halfway = normalize(to_light + to_eye);
    let spread = max(roughness * roughness, 0.01);
    let facing = saturate(dot(normal, halfway));
    let lobe = spread / (facing * facing * (spread * spread - 1.0) + 1.0);
    let grazing = max(dot(to_light, halfway), 0.1);
    let highlight = mirror * lobe * lobe / (4.0 * grazing * grazing);
    return (diffuse + highlight) * frame.light_colours[index].rgb * saturate(dot(normal, to_light));
}

// The share of a point's light that reaches the eye through the height fog.
fn clarity(world: vec3f) -> f32 {
    let rise = (world.z - frame.eye.z) * frame.fog_shape.y;
    let mean = select((1.0 - exp(-rise)) / rise, 1.0, abs(rise) < 1e-3);
    return exp(-frame.fog_shape.x * exp(-frame.eye.z * frame.fog_shape.y) * mean * distance(world, frame.eye));
}

@fragment
fn shade(at: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let material = surface(at);
    let baked = decode(textureSample(lightmap, clamped, at.lightmap_uv).rgb);
    let normal = normalize(at.normal) * select(-1.0, 1.0, front);
    let to_eye = normalize(frame.eye - at.world);
    let diffuse = material.colour * (1.0 - material.metallic);
    let mirror = mix(vec3f(0.04), material.colour, material.metallic);

    let ambient = mix(frame.ground.rgb, mix(frame.horizon.rgb, frame.zenith.rgb, 0.5), normal.z * 0.5 + 0.5);
    let gloss = 1.0 - material.roughness;
    let fresnel = mix(mirror, vec3f(1.0), pow(1.0 - saturate(dot(normal, to_eye)), 5.0) * gloss * gloss);
    let reflected = mix(ambient * 0.25, sky(reflect(-to_eye, normal)), gloss);
    var light = (diffuse * ambient + fresnel * reflected) * baked + material.emissive * at.glow;
    light += from_light(0u, diffuse, mirror, material.roughness, normal, to_eye) * sunlit(at.world, normal);
    light += from_light(1u, diffuse, mirror, material.roughness, normal, to_eye);
    return vec4f(mix(frame.fog_colour.rgb, light, clarity(at.world)), material.opacity);
}

@fragment
fn show(at: Fragment) -> @location(0) vec4f {
    return vec4f(surface(at).emissive * at.glow, 1.0);
}

@fragment
fn glow(at: Fragment) -> @location(0) vec4f {
    let material = surface(at);
    return vec4f(material.emissive * at.glow * clarity(at.world), material.opacity);
}

@fragment
fn own(at: Fragment) -> @location(0) u32 {
    return at.owner;
}

// What can be seen through owns a pixel only where it hides most of what is behind.
@fragment
fn own_where_solid(at: Fragment) -> @location(0) u32 {
    if surface(at).opacity < 0.5 {
        discard;
    }
    return at.owner;
}
