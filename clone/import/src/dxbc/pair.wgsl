
struct Passed {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) owner: u32,
    @location(1) @interpolate(flat, either) tint: vec4f,
$FIELDS
}

@vertex
fn vertex_stage(vertex: Vertex) -> Passed {
    let world_from_local = transpose(mat4x4f(vertex.row_x, vertex.row_y, vertex.row_z, vec4f(0.0, 0.0, 0.0, 1.0)));
    let tint = vertex.tint_and_glow;
$PLACING
    vs_body();
    return Passed(fl(vs_o[$POSITION]), vertex.owner + vertex.own_owner, tint$VALUES);
}

fn coloured(at: Passed, front: bool) -> vec4f {
    let tint = at.tint;
$COLOURING
    ps_body();
    return fl(ps_o[0]);
}

@fragment
fn pixel_stage(at: Passed, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return coloured(at, front);
}

@fragment
fn owner_stage(at: Passed, @builtin(front_facing) front: bool) -> @location(0) u32 {
    if coloured(at, front).a < 0.5 && !IS_OPAQUE {
        discard;
    }
    return at.owner;
}
