// Rows of egg-shaped fans who bounce, many of them in the colour of their end.

fn surface(at: Fragment) -> Surface {
    var seat = at.uv / vec2f(62.0, 150.0);
    let pixel = length(fwidth(seat));
    seat.x += floor(seat.y) * 0.5;
    let chance = cell_noise(seat + floor(at.world.z / 900.0) * 37.0);
    let bounce = abs(sin(slots[2].x * (3.0 + 3.0 * chance.b) + chance.g * 40.0)) * 0.16;
    let within = (fract(seat) - vec2f(0.5, 0.42 + bounce)) * vec2f(1.9, 2.0);
    let fan = mix(saturate((1.0 - length(within)) / pixel * 0.5 + 0.5), 0.7, saturate(pixel - 0.5));

    let team = end_colour(at.world.y);
    let hue = 0.5 + 0.5 * cos(6.283 * (chance.g * 7.0 + vec3f(0.0, 0.33, 0.67)));
    let own = select(hue * chance.b * vec3f(0.36, 0.48, 0.45) + team * 0.2 + 0.13, team * (0.3 + chance.g * 0.6) + vec3f(0.06, 0.1, 0.1), chance.b < 0.5);
    let shirt = mix(own, team * 0.4 + vec3f(0.15, 0.2, 0.19), saturate(pixel - 0.7));
    // The middle of the stand lies deep under the roof, and only its top and its wings catch the sun.
    let shade = mix(0.5, 0.7, at.baked_light.a) * mix(0.28, 1.3, max(smoothstep(4200.0, 6400.0, abs(at.world.x)), smoothstep(2400.0, 4300.0, at.world.z)));
    var out = matte(mix(vec3f(0.012, 0.016, 0.024), shirt * (0.7 + 0.35 * within.y), fan) * shade);
    out.emissive = out.colour * 0.25;
    return out;
}
