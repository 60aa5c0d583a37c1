// A shock wave: sharp outside, trailing off within.

fn surface(at: Fragment) -> Surface {
    let reach = length(at.local.xy);
    var out = matte(vec3f(0.0));
    out.emissive = at.tint * pow(saturate(reach), 8.0) * smoothstep(1.0, 0.93, reach) * 2.5;
    out.opacity = 0.4;
    return out;
}
