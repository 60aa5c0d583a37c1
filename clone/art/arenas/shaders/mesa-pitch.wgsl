// A dry lake: cracked clay under drifts of red dust, with woven bands in the teams' colours.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let q = abs(place);
    let patches = noise(place / 3600.0).r;
    let bent = place / 130.0 + (vec2f(noise(place / 620.0).r, noise(place.yx / 540.0).r) - 0.5) * 2.2;
    let dust = smoothstep(0.44, 0.58, patches + skids(place) * 0.2);
    let clay = slots[5].rgb * (0.85 + 0.3 * cell_noise(hexagon(bent).yz * vec2f(2.0, 1.1547) + 0.5).g) * (1.0 - 0.75 * hexagon_lines(bent, 0.035));
    var colour = mix(clay, slots[6].rgb, dust) * (0.3 + 0.7 * grit(place)) * (1.0 - 0.35 * skids(place));
    let holds = smoothstep(0.25, 0.55, noise(place / 500.0).r) * (0.85 - 0.3 * dust);
    let zigzag = abs(fract(q.x / 700.0) - 0.5) * 600.0;
    let woven = inside(abs(q.y - 3650.0 - zigzag) - 110.0) + inside(abs(q.y - 4050.0 - zigzag) - 45.0) + inside(abs(q.x + q.y - 700.0) - 120.0);
    colour = mix(colour, paint_of(place.y) * 0.3, saturate(woven) * holds);
    let lines = stroke(q.x + q.y - 1150.0, 44.0) + stroke(q.y - 15.0, 30.0) * step(1150.0, q.x) + stroke(q.y - 5120.0, 30.0) + stroke(q.x - 3600.0, 30.0) * stripes(q.y / 500.0, 0.6);
    return laid(at, matte(mix(colour, slots[7].rgb, saturate(lines) * holds)));
}
