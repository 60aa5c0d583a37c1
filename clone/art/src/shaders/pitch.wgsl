// Mown grass and its markings.

fn surface(at: Fragment) -> Surface {
    let place = at.world.xy;
    let quarter = abs(place);
    let mown = stroke(abs(fract(place.y / 1024.0 + 0.25) - 0.5), 0.5);
    var colour = mix(vec3f(0.042, 0.092, 0.026), vec3f(0.058, 0.118, 0.034), mown);

    let area = max(quarter.x - 1700.0, 3900.0 - quarter.y);
    colour = mix(colour, end_colour(place.y) * 0.45, max(stroke(area, 40.0), stroke(quarter.y - 2560.0, 24.0)));
    let chalk = max(stroke(place.y, 32.0), max(stroke(length(place) - 900.0, 32.0), stroke(quarter.y - 5120.0, 24.0)));
    return matte(mix(colour, vec3f(0.55), chalk));
}
