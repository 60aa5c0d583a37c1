// A concourse of worn slabs, with sunken rails, hatched bays and a mosaic compass.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let team = paint_of(place.y);
    let slab = courses(place.yx / vec2f(640.0, 512.0), vec2f(0.008, 0.01));
    let stain = noise(place / 3100.0).r * 0.7 + noise(place / 600.0).r * 0.3;
    var colour = mix(slots[6].rgb, slots[5].rgb, saturate(stain * 2.6 - 0.8 + (slab.y - 0.5) * 0.4)) * (1.0 - 0.6 * slab.x);
    let track = abs(q.x - 2250.0);
    let sleepers = mix(slots[6].rgb * 0.7, slots[6].rgb * 0.35, stripes(place.y / 110.0, 0.45));
    colour = mix(mix(colour, sleepers, inside(track - 190.0)), vec3f(0.3), stroke(track - 120.0, 20.0));
    colour = mix(colour, vec3f(0.45, 0.33, 0.05), stroke(track - 250.0, 34.0) * 0.8);
    let bay = boxed(q - vec2f(0.0, 5120.0), vec2f(1700.0, 1300.0));
    let paint = smoothstep(0.3, 0.5, stain) * 0.7;
    colour = mix(colour, team * 0.3 + 0.02, stripes((q.x + q.y) / 380.0, 0.2) * inside(bay) * (0.2 + paint));
    let lines = stroke(bay, 26.0) + stroke(q.y - 5120.0, 24.0) + stroke(q.y - 10.0, 22.0) + stroke(q.x - 900.0, 16.0) * stripes(q.y / 260.0, 0.5) * inside(-bay);
    colour = mix(colour, vec3f(0.5, 0.47, 0.4), saturate(lines) * (0.2 + paint));
    let turned = vec2f(q.x + q.y, abs(q.x - q.y)) * 0.707;
    let points = min(max(q.x, q.y) + min(q.x, q.y) * 4.0 - 880.0, turned.x + turned.y * 4.0 - 620.0);
    let compass = mix(slots[7].rgb, vec3f(0.4, 0.33, 0.2), saturate(inside(points) + stroke(length(q) - 920.0, 50.0)));
    colour = mix(colour, compass, inside(length(q) - 1000.0));
    var out = matte(colour * grit(place) * (1.0 - 0.55 * skids(place)));
    out.roughness = 0.75;
    return laid(at, out);
}
