//! One shader as a whole WGSL module, whose entry point is `main` and whose locations are its registers.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::arithmetic::helpers;
use super::body::Body;
use super::code::kind;
use super::listing::{LANES, lanes_of};
use super::resources::Shape;
use super::{Element, Shader, Stage, validate};
use crate::Result;

/// Direct3D samples wherever it likes.
pub(super) const PREAMBLE: &str = "diagnostic(off, derivative_uniformity);\n";
pub(super) const POSITION: u32 = 1;
pub(super) const FRONT_FACE: u32 = 9;

/// Its number in group 0 is its place in [`Shader::bindings`].
pub struct Binding {
    pub name: String,
    pub kind: BindingKind,
    pub wgsl_type: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BindingKind {
    /// With this many registers.
    Constants(u32),
    Sampler,
    Texture,
    Buffer,
}

fn bindings(body: &Body) -> Vec<Binding> {
    let binding = |name: String, kind, wgsl_type: String| Binding { name, kind, wgsl_type };
    let buffers = body.buffers.iter().map(|(slot, size)| {
        binding(format!("cb{slot}"), BindingKind::Constants(*size), format!("array<vec4u, {size}>"))
    });
    let samplers = body.samplers.iter().map(|(slot, compares)| {
        binding(
            format!("s{slot}"),
            BindingKind::Sampler,
            if *compares { "sampler_comparison" } else { "sampler" }.into(),
        )
    });
    let textures = body.resources.iter().map(|(slot, each)| {
        let kind = if matches!(each.shape, Shape::Elements | Shape::Words(_)) {
            BindingKind::Buffer
        } else {
            BindingKind::Texture
        };
        binding(format!("t{slot}"), kind, each.wgsl_type(false))
    });
    let compared = body.resources.iter().filter(|(_, each)| each.is_compared);
    let compared = compared.map(|(slot, each)| {
        binding(format!("t{slot}_depth"), BindingKind::Texture, each.wgsl_type(true))
    });
    buffers.chain(samplers).chain(textures).chain(compared).collect()
}

/// Sets an element's lanes of `register` to the same lanes of `bits`.
pub(super) fn fill(register: &str, element: &Element, bits: &str) -> String {
    let lanes: String = lanes_of(element.mask).map(|lane| LANES[lane]).collect();
    match lanes.len() {
        0 => String::new(),
        1 => format!("    {register}.{lanes} = ({bits}).{lanes};\n"),
        4 => format!("    {register} = {bits};\n"),
        _ => format!("    {register} = select({register}, {bits}, {});\n", lanes.to_uppercase()),
    }
}

/// The type of each register, with the helpers that turn it into bits and back.
fn registers<'a>(elements: impl Iterator<Item = &'a Element>) -> BTreeMap<u32, [&'static str; 3]> {
    let mut registers = BTreeMap::new();
    for each in elements {
        let typed = match each.number {
            1 => ["vec4u", "", ""],
            2 => ["vec4i", "ib", "si"],
            _ => ["vec4f", "fb", "fl"],
        };
        registers
            .entry(each.register)
            .and_modify(|own| *own = if *own == typed { typed } else { ["vec4u", "", ""] })
            .or_insert(typed);
    }
    registers
}

impl Shader {
    pub fn bindings(&self) -> Result<Vec<Binding>> {
        Body::of(self, "").map(|body| bindings(&body))
    }

    /// It has been validated.
    pub fn wgsl(&self) -> Result<String> {
        let text = self.unvalidated()?;
        validate(&text).map_err(|cause| {
            format!(
                "its translation is not valid, so it is damaged or does what WGSL cannot: {cause}"
            )
        })?;
        Ok(text)
    }

    pub(crate) fn unvalidated(&self) -> Result<String> {
        let (body, mut text) = (Body::of(self, "")?, String::new());
        for (number, Binding { name, kind, wgsl_type }) in bindings(&body).into_iter().enumerate() {
            let space = match kind {
                BindingKind::Constants(_) => "<uniform>",
                BindingKind::Buffer => "<storage>",
                _ => "",
            };
            let _ = writeln!(text, "@group(0) @binding({number}) var{space} {name}: {wgsl_type};");
        }
        text += &body.wgsl();
        text += &self.entry_point(&body);
        let stage = if self.stage == Stage::Vertex { "vs" } else { "ps" };
        let about = "Registers hold bits: fl and si read them as floats and signed numbers, and fb and ib turn those back.";
        Ok(format!(
            "// {stage}_{}_{}. {about}\n{PREAMBLE}\n{text}\n{}",
            self.model[0],
            self.model[1],
            helpers(&text)
        ))
    }

    /// The builtin that an input is, and its value as bits.
    fn builtin(&self, element: &Element) -> Option<(&'static str, &'static str, &'static str)> {
        Some(match (self.stage, element.system_value) {
            (Stage::Vertex, 6) => ("vertex_index", "u32", "vec4u(vertex_index)"),
            (Stage::Vertex, 8) => ("instance_index", "u32", "vec4u(instance_index)"),
            (Stage::Pixel, POSITION) => {
                ("position", "vec4f", "fb(vec4f(position.xyz, 1.0 / position.w))")
            }
            (Stage::Pixel, FRONT_FACE) => ("front_facing", "bool", "truth(vec4(front_facing))"),
            (Stage::Pixel, 10) => ("sample_index", "u32", "vec4u(sample_index)"),
            _ => return None,
        })
    }

    fn entry_point(&self, body: &Body) -> String {
        let (is_pixel, mut parameters, mut fields, mut before, mut after) =
            (self.stage == Stage::Pixel, Vec::new(), Vec::new(), String::new(), Vec::new());
        for (register, [kind, to_bits, _]) in
            registers(self.inputs.iter().filter(|each| self.builtin(each).is_none()))
        {
            let interpolation = match body.interpolation.get(&register).copied().unwrap_or(2) {
                _ if !is_pixel => "",
                mode if mode < 2 || kind != "vec4f" => " @interpolate(flat)",
                3 => " @interpolate(perspective, centroid)",
                4 => " @interpolate(linear)",
                5 => " @interpolate(linear, centroid)",
                6 => " @interpolate(perspective, sample)",
                7 => " @interpolate(linear, sample)",
                _ => "",
            };
            parameters.push(format!("@location({register}){interpolation} v{register}: {kind}"));
            let _ = writeln!(before, "    v[{register}] = {to_bits}(v{register});");
        }
        for (element, (name, kind, bits)) in
            self.inputs.iter().filter_map(|each| Some((each, self.builtin(each)?)))
        {
            parameters.push(format!("@builtin({name}) {name}: {kind}"));
            before += &fill(&format!("v[{}]", element.register), element, bits);
        }
        if body.kinds.contains(&kind::COVERAGE) {
            parameters.push("@builtin(sample_mask) sample_mask: u32".into());
            before += "    coverage = vec4u(sample_mask);\n";
        }
        let position = self.outputs.iter().find(|each| !is_pixel && each.system_value == POSITION);
        if !is_pixel {
            fields.push("@builtin(position) position: vec4f".into());
            after.push(
                position.map_or("vec4f()".into(), |each| format!("fl(o[{}])", each.register)),
            );
        }
        for (register, [kind, _, from_bits]) in registers(
            self.outputs
                .iter()
                .filter(|each| position.is_none_or(|own| own.register != each.register)),
        ) {
            fields.push(format!(
                "@location({register}){} o{register}: {kind}",
                if is_pixel || kind == "vec4f" { "" } else { " @interpolate(flat)" }
            ));
            after.push(format!("{from_bits}(o[{register}])"));
        }
        if kind::DEPTH.iter().any(|depth| body.kinds.contains(depth)) {
            fields.push("@builtin(frag_depth) depth: f32".into());
            after.push("fl(depth).x".into());
        }
        if body.kinds.contains(&kind::MASK_OUT) {
            fields.push("@builtin(sample_mask) mask: u32".into());
            after.push("mask_out.x".into());
        }
        let lines = |items: &[String]| {
            items.iter().map(|item| format!("    {item},\n")).collect::<String>()
        };
        let head = format!(
            "@{}\nfn main(\n{})",
            if is_pixel { "fragment" } else { "vertex" },
            lines(&parameters)
        );
        match fields.is_empty() {
            true => format!("\n{head} {{\n{before}    body();\n}}\n"),
            false => format!(
                "\nstruct Out {{\n{}}}\n\n{head} -> Out {{\n{before}    body();\n    return Out({});\n}}\n",
                lines(&fields),
                after.join(", ")
            ),
        }
    }
}
