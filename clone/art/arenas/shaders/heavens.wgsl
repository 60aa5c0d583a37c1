// The sky. Colours: overhead, at the horizon, and of lit cloud. Numbers: cloud cover, stars, and the
// brightness of the sun or moon, which stands where the first light comes from.

fn surface(at: Fragment) -> Surface {
    let direction = normalize(at.world - frame.eye);
    let up = max(direction.z, 0.0);
    let from_sun = distance(direction, at.key_direction.xyz);
    let sun = normalize(at.key_colour.rgb + 1e-4) * slots[7].w;
    var colour = mix(slots[6].rgb, slots[5].rgb, smoothstep(0.0, 0.8, pow(up, 0.7)));
    colour += sun * (0.5 * exp(-from_sun * 3.5) + 1.2 * exp(-from_sun * 16.0) + 5.0 * inside(from_sun - 0.028));

    let field = direction.xy / (1.0 + up) * 150.0;
    let chance = cell_noise(field);
    let spread = max(length(fwidth(field)) * 0.7, 0.13);
    let star = saturate(1.0 - length(fract(field) - 0.25 - 0.5 * chance.gb) / spread) * 0.13 / spread;
    colour += star * pow(fract(chance.g * 17.0 + chance.b * 5.0), 50.0) * slots[6].w * 2.2 * smoothstep(0.1, 0.5, up);

    let layer = direction.xy / (up + 0.3) * 0.2 + slots[2].x * 0.0008;
    let body = noise(layer).r * 0.75 + noise(layer * 4.3).r * 0.25;
    let depth = body - 0.72 + slots[5].w * 0.45;
    let facing = saturate(0.62 + (noise(layer).r - noise(layer + at.key_direction.xy * 0.022 - direction.xy * 0.012).r) * 6.0 - depth * 1.7);
    let cloud = mix(mix(slots[5].rgb, slots[6].rgb, 0.4) * 0.55 + slots[7].rgb * 0.16, slots[7].rgb + sun * exp(-from_sun * 4.0), facing);
    colour = mix(colour, cloud, smoothstep(0.0, 0.09, depth) * smoothstep(0.0, 0.12, up) * 0.95);
    var out = matte(vec3f(0.0));
    out.emissive = mix(frame.fog_colour.rgb, colour, smoothstep(-0.01, 0.09, direction.z));
    return out;
}
