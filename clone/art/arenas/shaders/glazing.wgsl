// Panes between bars. Colours: the glass, and the bars. Numbers: a pane's width and height, and its opacity.

fn surface(at: Fragment) -> Surface {
    let pane = at.uv / vec2f(slots[5].w, slots[6].w);
    let bars = max(stripes(pane.x + 0.5, 0.07), stripes(pane.y + 0.5, 0.06));
    var out = matte(vec3f(0.0));
    out.emissive = mix(slots[5].rgb * (0.75 + 0.5 * cell_noise(pane).g), slots[6].rgb, bars) * at.colour;
    out.opacity = mix(slots[7].w, 1.0, bars);
    return out;
}
