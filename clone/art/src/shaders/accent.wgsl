// A body's stripes and wings: in its paint if it is painted, and otherwise in the accent colour.

fn surface(at: Fragment) -> Surface {
    var out = matte(select(coat_accent(at), coat_trim(at), at.coat.w > 0u) * 0.612);
    out.roughness = 0.4;
    out.clear_coat = 1.0;
    return out;
}
