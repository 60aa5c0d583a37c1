// Dark hexagonal tiles, and within 110 uu the turntable: a ribbed disc with a ring of the first team's light.

fn surface(at: Fragment) -> Surface {
    let away = length(at.local.xy);
    let turn = atan2(at.local.y, at.local.x) / 6.2831853;
    let tiles = vec3f(0.016, 0.02, 0.028) * (1.0 - 0.7 * hexagon_lines(at.local.xy / 64.0, 0.03));
        // The car always stands here, and no light gets under it.
    let shade = mix(0.1, 1.0, smoothstep(0.6, 1.3, length((at.local.xy - vec2f(10.0, 0.0)) / vec2f(68.0, 42.0))));
let disc = vec3f(0.06, 0.066, 0.078) * (1.0 - 0.3 * stripes(away / 7.0, 0.2))  * shade;
    let is_disc = step(-2.0, at.local.z);
    let dashes = stroke(away - 96.0, 3.0) * smoothstep(0.2, 0.3, abs(fract(turn * 36.0) - 0.5));
    let spill = exp(-max(away - 122.0, 0.0) / 30.0) * 0.12 + stroke(away - 250.0, 2.0) * 0.6;
    var out = matte(mix(tiles, disc, is_disc));
    out.roughness = 0.45;
    out.emissive = (slots[0].rgb + 0.08) * mix(spill, stroke(away - 106.0, 2.5) * 3.0 + dashes * 0.7, is_disc);
    return out;
}
