//! A vertex shader and a pixel shader, joined into a program for our renderer by a mapping's bindings.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use soccar_content::Program;

use super::arithmetic::helpers;
use super::body::{As, Body};
use super::listing::{LANES, lanes_of};
use super::module::{FRONT_FACE, POSITION, PREAMBLE, fill};
use super::resources::Shape;
use super::{Element, Shader, Stage};
use crate::mapping::{Constant, MaterialEntry};
use crate::{Result, unknown};

/// The owner and the tint take two more.
const MOST_VARYINGS: usize = 13;
const ATTRIBUTES: [(&str, &str); 10] = [
    ("position", "vec4f(vertex.position, 1.0)"),
    ("normal", "vec4f(vertex.normal, vertex.tangent.w)"),
    ("tangent", "vertex.tangent"),
    ("packed-normal", "vec4f(vertex.normal, vertex.tangent.w) * 0.5 + 0.5"),
    ("packed-tangent", "vertex.tangent * 0.5 + 0.5"),
    ("uv", "vec4f(vertex.uvs.xy, 0.0, 1.0)"),
    ("lightmap-uv", "vec4f(vertex.uvs.zw, 0.0, 1.0)"),
    ("both-uvs", "vertex.uvs"),
    ("colour", "vec4f(vertex.colour, 1.0)"),
    ("baked-light", "vertex.baked_light"),
];
const VECTORS: [(&str, &str); 2] = [("eye", "vec4f(frame.eye, 1.0)"), ("tint", "tint")];
const VERTEX_VECTORS: [(&str, &str); 2] =
    [("light-direction", "vertex.key_direction"), ("light-colour", "vertex.key_colour")];
const MATRICES: [(&str, &str); 3] = [
    ("clip-from-world", "frame.clip_from_world"),
    ("world-from-local", "world_from_local"),
    ("clip-from-local", "frame.clip_from_world * world_from_local"),
];

/// The registers that a value of the renderer's fills.
fn provided(name: &str, stage: Stage) -> Option<Vec<String>> {
    let is_vertex = stage == Stage::Vertex;
    if let Some((_, vector)) = VECTORS
        .iter()
        .chain(VERTEX_VECTORS.iter().filter(|_| is_vertex))
        .find(|(own, _)| *own == name)
    {
        return Some(vec![vector.to_string()]);
    }
    let (name, order) = name.rsplit_once('-')?;
    let (_, matrix) =
        MATRICES[..if is_vertex { 3 } else { 1 }].iter().find(|(own, _)| *own == name)?;
    let turn = [("columns", ""), ("rows", "transpose")].iter().find(|(own, _)| *own == order)?.1;
    Some((0..4).map(|index| format!("{turn}({matrix})[{index}]")).collect())
}

/// Declares a stage's buffers and textures, and returns the lines that fill the buffers.
fn bind(body: &Body, stage: Stage, entry: &MaterialEntry, program: &mut Program) -> Result<String> {
    let (prefix, mut lines, mut filled) = (body.prefix, String::new(), BTreeSet::new());
    let (key, constants) = if stage == Stage::Vertex {
        ("vertex_constants", &entry.vertex_constants)
    } else {
        ("pixel_constants", &entry.pixel_constants)
    };
    for (place, constant) in constants {
        let numbers = || {
            place
                .strip_prefix("cb")?
                .strip_suffix(']')?
                .split_once('[')
                .and_then(|(slot, at)| slot.parse::<u32>().ok().zip(at.parse::<u32>().ok()))
        };
        let (slot, first) =
            numbers().ok_or_else(|| format!("{key}: `{place}` is not like `cb0[4]`"))?;
        let values = match constant {
            Constant::Named(name) => provided(name, stage).ok_or_else(|| {
                format!("{key}: this stage has no value `{name}`; docs/importing.md lists them")
            })?,
            Constant::Expression(expression) => {
                program.constants.push(expression.clone());
                vec![format!("slots[{}]", program.constants.len() - 1)]
            }
        };
        for (at, value) in (first..=u32::MAX).zip(values) {
            if body.buffers.get(&slot).is_some_and(|size| at < *size) {
                filled.insert((slot, at));
                let _ = writeln!(lines, "    {prefix}cb{slot}[{at}] = fb({value});");
            } else if at == first {
                return Err(format!("{key}: the shader has no `{place}`"));
            }
        }
    }
    let unbound: Vec<_> = body
        .constants_read
        .difference(&filled)
        .map(|(slot, at)| format!("cb{slot}[{at}]"))
        .collect();
    if !unbound.is_empty() && !entry.zero_the_rest {
        return Err(format!(
            "{key} must say what {} hold, or `zero_the_rest` be true",
            unbound.join(", ")
        ));
    }
    for (slot, size) in &body.buffers {
        let _ = writeln!(program.source, "var<private> {prefix}cb{slot}: array<vec4u, {size}>;");
    }
    let mut code = body.wgsl();
    // From the highest down, so that `t1` is not found within `t10`.
    for (slot, resource) in body.resources.iter().rev() {
        if resource.shape != Shape::Flat
            || resource.is_array
            || resource.is_compared
            || resource.texel != As::Float
        {
            return Err(format!(
                "`t{slot}` is not a plain 2D texture, which is all that we can bind"
            ));
        }
        let id = entry
            .textures
            .get(&format!("t{slot}"))
            .ok_or_else(|| format!("`textures` must say what `t{slot}` is"))?;
        code = code
            .replace(&format!("{prefix}t{slot}"), &format!("texture_{}", program.textures.len()));
        program.textures.push(id.clone());
    }
    for slot in body.samplers.keys().rev() {
        code = code.replace(&format!("{prefix}s{slot}"), "repeating");
    }
    program.source += &code;
    Ok(lines)
}

fn attribute(element: &Element, entry: &MaterialEntry) -> Result<&'static str> {
    let usual = match (element.semantic.to_uppercase().trim_start_matches("SV_"), element.index) {
        ("POSITION", 0) => Some("position"),
        ("NORMAL", 0) => Some("normal"),
        ("TANGENT", 0) => Some("tangent"),
        ("TEXCOORD", 0) => Some("uv"),
        ("TEXCOORD", 1) => Some("lightmap-uv"),
        ("COLOR", 0) => Some("colour"),
        _ => None,
    };
    let name = entry.inputs.get(&format!("v{}", element.register)).map(String::as_str).or(usual);
    let name = name.ok_or_else(|| {
        format!(
            "`inputs` must say what `v{}` ({}{}) is",
            element.register, element.semantic, element.index
        )
    })?;
    let found = ATTRIBUTES.iter().find(|(own, _)| *own == name).map(|(_, value)| *value);
    found.ok_or_else(|| unknown("input", name, ATTRIBUTES.map(|(name, _)| name)))
}

pub(crate) fn join(vertex: &Shader, pixel: &Shader, entry: &MaterialEntry) -> Result<Program> {
    if (vertex.stage, pixel.stage) != (Stage::Vertex, Stage::Pixel) {
        return Err("`vertex` must be a vertex shader, and `pixel` a pixel shader".into());
    }
    vertex.wgsl().and_then(|_| pixel.wgsl())?;
    let (mut program, bodies) =
        (Program::default(), [Body::of(vertex, "vs_")?, Body::of(pixel, "ps_")?]);
    let mut placing = bind(&bodies[0], Stage::Vertex, entry, &mut program)?;
    let mut colouring = bind(&bodies[1], Stage::Pixel, entry, &mut program)?;
    for element in &vertex.inputs {
        let _ = writeln!(
            placing,
            "    vs_v[{}] = fb({});",
            element.register,
            attribute(element, entry)?
        );
    }
    let position = vertex
        .outputs
        .iter()
        .find(|each| each.system_value == POSITION)
        .ok_or("the vertex shader gives no position")?;
    let mut varyings = BTreeMap::<u32, [String; 4]>::new();
    for input in
        pixel.inputs.iter().filter(|each| bodies[1].interpolation.contains_key(&each.register))
    {
        let (register, name) = (input.register, format!("{}{}", input.semantic, input.index));
        let bits = match input.system_value {
            POSITION => "fb(vec4f(at.pixel.xyz, 1.0 / at.pixel.w))".into(),
            FRONT_FACE => "truth(vec4(front))".into(),
            _ => {
                let is_same = |output: &&Element| {
                    output.semantic.eq_ignore_ascii_case(&input.semantic)
                        && output.index == input.index
                };
                let output = vertex.outputs.iter().find(is_same).filter(|_| input.number == 3);
                let output = output.ok_or_else(|| {
                    format!(
                        "the pixel shader reads {name}, and the vertex shader gives no such floats"
                    )
                })?;
                let lanes = varyings.entry(register).or_insert(["0u"; 4].map(String::from));
                lanes_of(input.mask).zip(lanes_of(output.mask)).for_each(|(to, from)| {
                    lanes[to] = format!("vs_o[{}].{}", output.register, LANES[from])
                });
                format!("fb(at.v{register})")
            }
        };
        colouring += &fill(&format!("ps_v[{register}]"), input, &bits);
    }
    if varyings.len() > MOST_VARYINGS {
        return Err(format!("it passes more than {MOST_VARYINGS} registers between its stages"));
    }
    let fields: String = (2..)
        .zip(varyings.keys())
        .map(|(location, register)| format!("    @location({location}) v{register}: vec4f,\n"))
        .collect();
    let values: String =
        varyings.values().map(|lanes| format!(", fl(vec4u({}))", lanes.join(", "))).collect();
    let entry_points = include_str!("pair.wgsl")
        .replace("$FIELDS\n", &fields)
        .replace("$PLACING\n", &placing)
        .replace("$POSITION", &position.register.to_string())
        .replace("$VALUES", &values)
        .replace("$COLOURING\n", &colouring);
    let text = program.source + &entry_points;
    (program.source, program.has_stages) = (format!("{PREAMBLE}{text}{}", helpers(&text)), true);
    Ok(program)
}
