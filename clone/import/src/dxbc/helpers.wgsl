// What translated instructions call. Each is one line, and comes after any that calls it.

fn signed_high(a: vec4u, b: vec4u) -> vec4u { return high(a, b) - (ib(si(a) >> vec4u(31u)) & b) - (ib(si(b) >> vec4u(31u)) & a); }
fn high(a: vec4u, b: vec4u) -> vec4u { let s = vec4u(16u); let m = vec4u(0xffffu); let p = (a >> s) * (b & m) + (((a & m) * (b & m)) >> s); let q = (a & m) * (b >> s) + (p & m); return (a >> s) * (b >> s) + (p >> s) + (q >> s); }
fn signed_field(width: vec4u, offset: vec4u, a: vec4u) -> vec4u { let kept = min(five(width), 32u - five(offset)); return ib(si(a << five(32u - kept - five(offset))) >> five(32u - kept)) & truth(kept != vec4u()); }
fn with_field(mask: vec4u, field: vec4u, a: vec4u) -> vec4u { return (field & mask) | (a & ~mask); }
fn ones(count: vec4u) -> vec4u { return (vec4u(1u) << five(count)) - 1u; }
fn five(a: vec4u) -> vec4u { return a & vec4u(31u); }
fn from_top(bit: vec4u) -> vec4u { return (31u - bit) | truth(bit == vec4u(0xffffffffu)); }
fn to_half(a: vec4f) -> vec4u { return vec4u(pack2x16float(a.xx), pack2x16float(a.yy), pack2x16float(a.zz), pack2x16float(a.ww)) & vec4u(0xffffu); }
fn from_half(a: vec4u) -> vec4f { return vec4f(unpack2x16float(a.x).x, unpack2x16float(a.y).x, unpack2x16float(a.z).x, unpack2x16float(a.w).x); }
fn detail_of(texels: vec3f, levels: u32) -> vec4f { let level = log2(max(length(dpdx(texels)), length(dpdy(texels)))); return vec4f(clamp(level, 0.0, f32(levels) - 1.0), level, 0.0, 0.0); }
fn sample_place(count: u32, index: u32) -> vec4f { var places = array(0x88u, 0xccu, 0x44u, 0x62u, 0xe6u, 0x2au, 0xaeu, 0x95u, 0x7bu, 0xd9u, 0x53u, 0x3du, 0x17u, 0xbfu, 0xf1u, 0x99u, 0x75u, 0x5au, 0xc7u, 0x36u, 0xadu, 0xdbu, 0xb3u, 0x6eu, 0x81u, 0x42u, 0x2cu, 0x08u, 0xf4u, 0xefu, 0x10u); let place = select(0x88u, places[min(count - 1u + index, 30u)], count > index); return vec4f(vec2f(vec2u(place >> 4u, place & 15u)) / 16.0 - 0.5, 0.0, 0.0); }
fn truth(holds: vec4<bool>) -> vec4u { return select(vec4u(), vec4u(0xffffffffu), holds); }
fn fl(bits: vec4u) -> vec4f { return bitcast<vec4f>(bits); }
fn si(bits: vec4u) -> vec4i { return bitcast<vec4i>(bits); }
fn fb(a: vec4f) -> vec4u { return bitcast<vec4u>(a); }
fn ib(a: vec4i) -> vec4u { return bitcast<vec4u>(a); }
// Literals pass through calls, so that WGSL does not refuse at compile time what Direct3D defines.
fn lf(x: f32, y: f32, z: f32, w: f32) -> vec4f { return vec4f(x, y, z, w); }
fn lu(x: u32, y: u32, z: u32, w: u32) -> vec4u { return vec4u(x, y, z, w); }
const XY = vec4(true, true, false, false);
const XZ = vec4(true, false, true, false);
const XW = vec4(true, false, false, true);
const YZ = vec4(false, true, true, false);
const YW = vec4(false, true, false, true);
const ZW = vec4(false, false, true, true);
const XYZ = vec4(true, true, true, false);
const XYW = vec4(true, true, false, true);
const XZW = vec4(true, false, true, true);
const YZW = vec4(false, true, true, true);
