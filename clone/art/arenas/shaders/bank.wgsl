// The ramps, in courses, with a line of the end's colour. Colours: the courses, and the goal's floor.
// Numbers: a block's length, how many courses there are, and how brightly the line glows.

fn surface(at: Fragment) -> Surface {
    let along = select(at.world.x, at.world.y, abs(at.normal.x) > abs(at.normal.y) + 0.01);
    let slope = acos(saturate(at.normal.z)) / 1.5708;
    let team = end_colour(at.world.y);
    let in_goal = abs(at.world.y) > 5126.0;
    let place = select(vec2f(along / slots[5].w, slope * slots[6].w), at.world.xy / vec2f(slots[5].w, 110.0), in_goal);
    let block = courses(place, vec2f(5.0 / slots[5].w, 0.07));
    let colour = select(slots[5].rgb, slots[6].rgb, in_goal) * (0.8 + 0.4 * block.y) * (1.0 - 0.65 * block.x) * (0.6 + 0.8 * solid_noise(at.world, 900.0).r);
    let line = select(stroke(slope - 0.14, 0.09) + stroke(slope - 0.8, 0.04), stroke(abs(at.world.y) - 5165.0, 30.0), in_goal);
    var out = matte(mix(colour, team * 0.4 + 0.01, line));
    out.emissive = team * line * slots[7].w + out.colour * 0.15 + ball_ring(at.world.xy);
    return weathered(at, out);
}
