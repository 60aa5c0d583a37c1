// Glows in the part's tint. Numbers: how brightly at all times, and how much more when the lamps are lit.

fn surface(at: Fragment) -> Surface {
    var out = matte(at.colour * 0.25);
    out.emissive = at.colour * (slots[5].w + slots[6].w * lamps());
    return out;
}
