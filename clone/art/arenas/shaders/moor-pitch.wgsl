// A groundsman's lawn: mown in squares, chalked, with the goal areas and the centre hatched.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let mown = stripes(place.y / 1024.0 + 0.25, 0.5) * 0.5 + stripes(place.x / 1480.0, 0.5) * 0.25 + noise(place / 2600.0).r * 0.5;
    var colour = mix(slots[5].rgb, slots[6].rgb, mown * mown) * (1.0 - 0.3 * skids(place));
    let areas = max(inside(boxed(q - vec2f(0.0, 5120.0), vec2f(1950.0, 1450.0))), inside(length(q) - 940.0));
    let hatch = max(stripes((place.x + place.y) / 520.0, 0.3) * areas, inside(length(q) - 430.0));
    let guides = stripes(q.x / 740.0 + 0.5, 0.02) * inside(abs(q.y - 2300.0) - 1100.0) * inside(q.x - 3300.0);
    colour = mix(colour, paint_of(place.y) * 0.28 + 0.004, max(hatch, guides) * 0.75);
    return laid(at, matte(mix(colour, vec3f(0.42), markings(q, 26.0) * 0.85) * turf(at)));
}
