// Stubble in drilled rows, flattened in crop circles, with limed lines and ruts.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let patches = noise(place / 3300.0).r;
    let from_ring = min(length(q), length(q - vec2f(2300.0, 2300.0)) * 1.7);
    let flattened = inside(from_ring - 1500.0) * stripes(from_ring / 500.0, 0.5);
    let rows = stripes(place.x / 150.0 + sin(place.y / 700.0) * 0.4, 0.3) * (1.0 - flattened);
    let straw = mix(slots[5].rgb, slots[6].rgb, saturate(patches * 3.0 - 1.1 + flattened * 0.5)) * turf(at);
    let bare = saturate(rows * 0.65 + skids(place) * 0.8 + smoothstep(0.56, 0.66, noise(place / 1900.0 + 0.4).r) * 0.8);
    var colour = mix(straw, slots[7].rgb * grit(place), bare);
    let holds = smoothstep(0.25, 0.6, noise(place / 420.0).a);
    let area = boxed(q - vec2f(0.0, 5120.0), vec2f(2000.0, 1500.0));
    let chevrons = stripes((q.y + q.x * 0.7) / 560.0, 0.22) * max(inside(area), inside(q.x - 330.0) * inside(1700.0 - q.y));
    colour = mix(colour, paint_of(place.y) * 0.32, chevrons * (0.4 + 0.4 * holds));
    return laid(at, matte(mix(colour, vec3f(0.5, 0.47, 0.4), markings(q, 34.0) * (0.3 + 0.5 * holds))));
}
