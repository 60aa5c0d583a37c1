// Places instanced meshes, for the camera and for the two shadow maps.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) colour: vec3f,
    @location(4) baked_light: vec4f,
    @location(5) own_owner: u32,
    @location(6) row_x: vec4f,
    @location(7) row_y: vec4f,
    @location(8) row_z: vec4f,
    @location(9) tint_and_glow: vec4f,
    @location(10) key_direction: vec4f,
    @location(11) key_colour: vec4f,
    @location(12) upper_sky: vec4f,
    @location(13) owner: u32,
    @location(14) coat: vec4u,
    @location(15) tangent: vec4f,
}

// What a material's `surface` function is given.
struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) world: vec3f,
    @location(1) local: vec3f,
    @location(2) normal: vec3f,
    @location(3) uv: vec2f,
    @location(4) lightmap_uv: vec2f,
    @location(5) colour: vec3f,
    @location(6) @interpolate(flat, either) tint: vec3f,
    @location(7) @interpolate(flat, either) glow: f32,
    @location(8) @interpolate(flat, either) owner: u32,
    @location(9) baked_light: vec4f,
    // The lower sky's colour is in the fourth places of these three.
    @location(10) @interpolate(flat, either) key_direction: vec4f,
    @location(11) @interpolate(flat, either) key_colour: vec4f,
    @location(12) @interpolate(flat, either) upper_sky: vec4f,
    // Read it with the three functions below. The fourth place is 1 if the object is painted.
    @location(13) @interpolate(flat, either) coat: vec4u,
}

fn unpacked(bits: u32) -> vec3f {
    let roots = vec3f((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
    return roots * roots;
}

fn coat_accent(at: Fragment) -> vec3f {
    return unpacked(at.coat.x);
}

fn coat_trim(at: Fragment) -> vec3f {
    return unpacked(at.coat.y);
}

// Roughness, metal and clear coat.
fn coat_finish(at: Fragment) -> vec3f {
    return unpacked(at.coat.z);
}

// Whether it is a car or the ball, and not scenery.
fn is_in_play(at: Fragment) -> bool {
    return (at.coat.z >> 30u) > 0u;
}

fn world_position(vertex: Vertex) -> vec4f {
    return vec4f(vec4f(vertex.position, 1.0) * mat3x4f(vertex.row_x, vertex.row_y, vertex.row_z), 1.0);
}

@vertex
fn place(vertex: Vertex) -> Fragment {
    let world = world_position(vertex);
    let x = vertex.row_x.xyz;
    let y = vertex.row_y.xyz;
    let z = vertex.row_z.xyz;
    // Cofactors keep a normal true under an uneven scale.
    let normal = normalize(vertex.normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y))) * sign(dot(x, cross(y, z)));
    return Fragment(
        frame.clip_from_world * world, world.xyz, vertex.position, normal, vertex.uvs.xy, vertex.uvs.zw,
        vertex.colour, vertex.tint_and_glow.rgb, vertex.tint_and_glow.a, vertex.owner + vertex.own_owner,
        vertex.baked_light, vertex.key_direction, vertex.key_colour, vertex.upper_sky, vertex.coat,
    );
}

@vertex
fn cast_near(vertex: Vertex) -> @builtin(position) vec4f {
    return frame.shadow_from_world[0] * world_position(vertex);
}

@vertex
fn cast_far(vertex: Vertex) -> @builtin(position) vec4f {
    return frame.shadow_from_world[1] * world_position(vertex);
}
