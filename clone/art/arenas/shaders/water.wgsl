// Water, clear where it is shallow and foaming at the shore. Colours: shallow and deep. The first number is
// the depth at which the bed is lost.

fn surface(at: Fragment) -> Surface {
    let to_eye = normalize(frame.eye - at.world);
    let along_view = (frame.clip_from_world * vec4f(at.world, 1.0)).w;
    let depth = gap_behind(at) / along_view * abs(frame.eye.z - at.world.z);
    let drift = slots[2].x * 0.012;
    let swell = noise(at.world.xy / 5200.0 + drift).r - 0.5;
    let chop = noise(at.world.yx / 1500.0 - drift * 1.7).r - 0.5;
    let breakers = smoothstep(0.5, 0.95, sin(depth * 0.11 + slots[2].x * 1.1 + swell * 9.0) + chop * 2.0) * smoothstep(130.0, 20.0, depth);
    let foam = saturate(breakers + smoothstep(16.0, 4.0, depth + chop * 30.0));
    let deep = 1.0 - exp(-depth / slots[5].w * 2.0);
    var out = matte(mix(mix(slots[5].rgb, slots[6].rgb, deep) * (1.0 + swell + chop), vec3f(0.7), foam));
    out.roughness = mix(0.22, 1.0, foam);
    out.tilt = vec3f(swell + chop, chop - swell, 0.0) * 0.5 + vec3f(to_eye.xy, 0.0) * 0.25;
    out.opacity = max(mix(0.35, 1.0, deep), foam) * saturate(depth / 3.0);
    return out;
}
