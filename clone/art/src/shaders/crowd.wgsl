// Rows of egg-shaped fans who bounce, most of them in the colour of their end.

fn surface(at: Fragment) -> Surface {
    var seat = at.uv / vec2f(74.0, 120.0);
    let pixel = length(fwidth(seat));
    seat.x += floor(seat.y) * 0.5;
    let chance = cell_noise(seat);
    let bounce = abs(sin(slots[2].x * (3.0 + 3.0 * chance.b) + chance.g * 40.0)) * 0.16;
    let within = (fract(seat) - vec2f(0.5, 0.42 + bounce)) * vec2f(2.1, 2.3);
    let fan = mix(saturate((1.0 - length(within)) / pixel * 0.5 + 0.5), 0.62, saturate(pixel - 0.5));

    let hue = 0.5 + 0.5 * cos(6.283 * (chance.g * 7.0 + vec3f(0.0, 0.33, 0.67)));
    let shirt = select(hue * hue * 0.7 + 0.06, end_colour(at.world.y) * (0.4 + chance.g) + 0.05, chance.b < 0.55);
    let aisle = stripes(at.uv.x / 2300.0, 0.05);
    // The tier above shades the back rows.
    let shade = mix(0.62, 0.14, smoothstep(300.0, 1300.0, at.uv.y));
    return matte(mix(vec3f(0.012, 0.016, 0.024), shirt * (0.62 + 0.3 * within.y), fan * (1.0 - aisle)) * shade);
}
