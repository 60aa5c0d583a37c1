// Plum panels, each with an arched alcove that is lit from its floor.

fn surface(at: Fragment) -> Surface {
    let across = (fract(atan2(at.world.y, at.world.x) / 6.2831853 * 16.0) - 0.5) * 275.0;
    let height = at.world.z;
    let arch = length(vec2f(across, max(height - 90.0, 0.0))) - 72.0;
    let inside = 1.0 - smoothstep(-1.0, 1.0, arch);
    let warm = vec3f(1.0, 0.56, 0.2);
    let panel = vec3f(0.022, 0.007, 0.026) * (1.0 - 0.4 * stripes(across / 12.0, 0.3)) + warm * 0.05 * exp(-max(arch, 0.0) / 24.0);
    let alcove = vec3f(0.05, 0.012, 0.05) + warm * 0.32 * exp(-max(height, 0.0) / 55.0);
    var out = matte(vec3f(0.0));
    out.emissive = mix(panel, alcove, inside) + warm * (stroke(arch, 2.0) * 1.3 + stroke(height - 196.0, 2.0) * 0.4);
    return out;
}
