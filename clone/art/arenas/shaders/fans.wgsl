// Rows of egg-shaped fans who bounce. The first colour is the seats'. Numbers: how full it is, the share
// who wear their end's colour, and the share who hold up a light.

fn surface(at: Fragment) -> Surface {
    var seat = at.uv / vec2f(62.0, 130.0);
    let pixel = length(fwidth(seat));
    let steps = stripes(seat.y + 0.45, 0.16);
    let aisle = stripes(seat.x / 26.0, 0.05);
    seat.x += floor(seat.y) * 0.5;
    let chance = cell_noise(seat + floor(at.world.z / 900.0) * 37.0);
    let bounce = abs(sin(slots[2].x * (3.0 + 3.0 * chance.b) + chance.g * 40.0)) * 0.16;
    let within = (fract(seat) - vec2f(0.5, 0.42 + bounce)) * vec2f(1.9, 2.0);
    let is_taken = step(fract(chance.g * 13.0), slots[5].w);
    let egg = mix(saturate((1.0 - length(within)) / pixel * 0.5 + 0.5), 0.7, saturate(pixel - 0.5));
    let far = saturate(pixel * 0.6 - 0.7);

    let team = end_colour(at.world.y);
    let hue = 0.5 + 0.5 * cos(6.283 * (chance.g * 7.0 + vec3f(0.0, 0.33, 0.67)));
    let own = select(hue * chance.b * 0.35 + 0.3 * chance.g * chance.g + 0.02, team * (0.2 + chance.g * 0.5) + 0.03, chance.b < slots[6].w);
    let shirt = mix(own, mix(vec3f(0.2), team * 0.45, slots[6].w), far) * (0.7 + 0.35 * within.y);
    let seats = slots[5].rgb * (1.0 - 0.6 * steps);
    var out = matte(mix(mix(seats, shirt, egg * mix(is_taken, slots[5].w, far)), seats * 1.5 + 0.03, aisle) * at.colour);
    let spark = step(fract(chance.b * 29.0), slots[7].w) * step(0.3, sin(slots[2].x * 1.3 + chance.g * 60.0)) * egg * (1.0 - far);
    out.emissive = out.colour * 0.16 + (team + 0.6) * spark * lamps();
    return out;
}
