//! The instructions that read textures and buffers.

use super::body::{As, Body};
use super::code::{Instruction, Operand, kind};
use super::listing::LANES;
use crate::Result;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A typed buffer, bound as an array of `vec4`.
    Elements,
    /// A raw or a structured one, bound as an array of words, with this many in a structure.
    Words(u32),
    /// Bound as a picture that is one texel high.
    Line,
    Flat,
    Multisampled,
    Solid,
    Cube,
}

#[derive(Clone, Copy)]
pub(super) struct Resource {
    pub shape: Shape,
    pub is_array: bool,
    pub texel: As,
    /// WGSL compares only through a depth texture, so one that is compared has a second binding.
    pub is_compared: bool,
}

impl Resource {
    pub fn declared(own: &Instruction) -> Result<Self> {
        let word = own.words.first().copied().unwrap_or(0);
        let (shape, is_array) = match (own.name(), own.controls() & 0x1f) {
            ("dcl_resource_raw", _) => (Shape::Words(1), false),
            ("dcl_resource_structured", _) => (Shape::Words((word / 4).max(1)), false),
            (_, 1) => (Shape::Elements, false),
            (_, kind @ (2 | 7)) => (Shape::Line, kind == 7),
            (_, kind @ (3 | 8)) => (Shape::Flat, kind == 8),
            (_, 4) => (Shape::Multisampled, false),
            (_, 5) => (Shape::Solid, false),
            (_, kind @ (6 | 10)) => (Shape::Cube, kind == 10),
            _ => {
                return Err(
                    "it reads an array of multisampled textures, which WGSL does not have".into()
                );
            }
        };
        let texel = match word & 0xf {
            _ if matches!(shape, Shape::Words(_)) => As::Bits,
            3 => As::Signed,
            4 => As::Bits,
            _ => As::Float,
        };
        Ok(Self { shape, is_array, texel, is_compared: false })
    }

    pub fn wgsl_type(self, as_depth: bool) -> String {
        let (number, array) =
            (["f32", "i32", "u32"][self.texel as usize], if self.is_array { "_array" } else { "" });
        let shape = match self.shape {
            Shape::Elements => return format!("array<vec4<{number}>>"),
            Shape::Words(_) => return "array<u32>".into(),
            Shape::Line | Shape::Flat => "2d",
            Shape::Multisampled => "multisampled_2d",
            Shape::Solid => "3d",
            Shape::Cube => "cube",
        };
        if as_depth {
            format!("texture_depth_{shape}{array}")
        } else {
            format!("texture_{shape}{array}<{number}>")
        }
    }

    /// The lanes of `all` that are a place in it. A line's second is `across`.
    fn place(self, all: &str, across: &str) -> String {
        match self.shape {
            Shape::Line => format!("vec2({all}.x, {across})"),
            Shape::Solid | Shape::Cube => format!("{all}.xyz"),
            _ => format!("{all}.xy"),
        }
    }

    /// The lane after those, if it is an array.
    fn layer(self, all: &str) -> Option<String> {
        self.is_array.then(|| {
            format!(
                "{all}.{}",
                match self.shape {
                    Shape::Line => 'y',
                    Shape::Cube => 'w',
                    _ => 'z',
                }
            )
        })
    }

    fn offset(self, [u, v, w]: [i32; 3]) -> String {
        if self.shape == Shape::Solid {
            format!("vec3i({u}, {v}, {w})")
        } else {
            format!("vec2i({u}, {v})")
        }
    }
}

impl Body {
    pub fn fetch(&mut self, own: &Instruction) -> Result<String> {
        let operand = |at: usize| own.operands.get(at).ok_or("it lacks an operand");
        let source = own
            .operands
            .iter()
            .find(|each| matches!(each.kind, kind::RESOURCE | kind::RASTERIZER))
            .ok_or("it lacks a texture")?;
        let (value, made) = match self.resources.get(&source.index(0)).copied() {
            // Our targets have one sample, in the middle of the pixel.
            _ if source.kind == kind::RASTERIZER && own.name() == "samplepos" => {
                ("lf(0.0, 0.0, 0.0, 0.0)".into(), As::Float)
            }
            _ if source.kind == kind::RASTERIZER => {
                counted("lu(1u, 0u, 0u, 0u)", own.controls() & 1 == 1)
            }
            None => return Err("it names a texture that is not declared".into()),
            Some(resource) if own.operands.iter().any(|each| each.kind == kind::SAMPLER) => {
                self.sample(own, source, resource)?
            }
            Some(resource) => self.load(own, source, resource)?,
        };
        let lanes = String::from_iter(source.swizzle.0.map(|lane| LANES[lane]));
        self.store(
            own,
            operand(0)?,
            &if lanes == "xyzw" { value } else { format!("({value}).{lanes}") },
            made,
        )
    }

    fn load(
        &mut self,
        own: &Instruction,
        source: &Operand,
        resource: Resource,
    ) -> Result<(String, As)> {
        let name = format!("{}t{}", self.prefix, source.index(0));
        let mut read = |at: usize, read: As| {
            self.source(own.operands.get(at).ok_or("it lacks an operand")?, read)
        };
        let words = |first: String| {
            (
                format!(
                    "vec4u({})",
                    [0, 1, 2, 3].map(|lane| format!("{name}[{first} + {lane}u]")).join(", ")
                ),
                As::Bits,
            )
        };
        Ok(match (own.name(), resource.shape) {
            ("ld", Shape::Elements) => {
                (format!("{name}[{}.x]", read(1, As::Bits)?), resource.texel)
            }
            ("ld_raw", Shape::Words(_)) => words(format!("{}.x / 4u", read(1, As::Bits)?)),
            ("ld_structured", Shape::Words(each)) => {
                words(format!("{}.x * {each}u + {}.x / 4u", read(1, As::Bits)?, read(2, As::Bits)?))
            }
            ("bufinfo", Shape::Words(each)) if each > 1 => {
                (format!("vec4u(arrayLength(&{name}) / {each}u)"), As::Bits)
            }
            ("bufinfo", Shape::Words(_)) => (format!("vec4u(arrayLength(&{name}) * 4u)"), As::Bits),
            ("bufinfo", Shape::Elements) => (format!("vec4u(arrayLength(&{name}))"), As::Bits),
            ("ld" | "ldms", _) => {
                let all = read(1, As::Signed)?;
                let place = resource.place(&all, "0")
                    + &own
                        .offsets
                        .map(|by| format!(" + {}", resource.offset(by)))
                        .unwrap_or_default();
                let last = if own.name() == "ld" {
                    format!("{all}.w")
                } else {
                    read(3, As::Signed)? + ".x"
                };
                let arguments: Vec<_> =
                    [name, place].into_iter().chain(resource.layer(&all)).chain([last]).collect();
                (format!("textureLoad({})", arguments.join(", ")), resource.texel)
            }
            ("resinfo", shape) => {
                let (size, levels) = match shape {
                    Shape::Multisampled => (format!("textureDimensions({name})"), "1u".into()),
                    _ => (
                        format!("textureDimensions({name}, {}.x)", read(1, As::Bits)?),
                        format!("textureNumLevels({name})"),
                    ),
                };
                let layers = if resource.is_array {
                    format!("textureNumLayers({name})")
                } else {
                    "0u".into()
                };
                let (all, sides) = match shape {
                    Shape::Line => (
                        format!("vec4u({size}.x, {layers}, 0u, {levels})"),
                        "vec4(true, false, false, false)",
                    ),
                    Shape::Solid => (format!("vec4u({size}, {levels})"), "XYZ"),
                    _ => (format!("vec4u({size}, {layers}, {levels})"), "XY"),
                };
                match own.controls() & 3 {
                    1 => (format!("select(vec4f({all}), 1.0 / vec4f({all}), {sides})"), As::Float),
                    kind => counted(&all, kind == 2),
                }
            }
            ("sampleinfo", _) => counted(
                &format!("vec4u(textureNumSamples({name}), 0u, 0u, 0u)"),
                own.controls() & 1 == 1,
            ),
            ("samplepos", _) => (
                format!("sample_place(textureNumSamples({name}), {}.x)", read(2, As::Bits)?),
                As::Float,
            ),
            _ => return Err("we do not translate it for this kind of resource".into()),
        })
    }

    fn sample(
        &mut self,
        own: &Instruction,
        source: &Operand,
        resource: Resource,
    ) -> Result<(String, As)> {
        let (at, sampler) = own
            .operands
            .iter()
            .enumerate()
            .find(|(_, each)| each.kind == kind::SAMPLER)
            .ok_or("it lacks a sampler")?;
        let compares = own.name().contains("_c");
        self.resources.insert(
            source.index(0),
            Resource { is_compared: resource.is_compared || compares, ..resource },
        );
        let name =
            format!("{}t{}{}", self.prefix, source.index(0), if compares { "_depth" } else { "" });
        let sampler_name = format!("{}s{}", self.prefix, sampler.index(0));
        let mut read = |at: usize, read: As| {
            self.source(own.operands.get(at).ok_or("it lacks an operand")?, read)
        };
        let all = read(1, As::Float)?;
        let mut place = resource.place(&all, "0.5");
        if own.name().starts_with("gather4_po") {
            place += &format!(
                " + vec2f({}.xy) / vec2f(textureDimensions({name}))",
                read(2, As::Signed)?
            );
        }
        let (function, extras) = match own.name() {
            "lod" => {
                let texels = match resource.shape {
                    Shape::Solid => format!("{place} * vec3f(textureDimensions({name}))"),
                    Shape::Cube => {
                        format!("normalize({place}) * f32(textureDimensions({name}).x) / 2.0")
                    }
                    _ => format!("vec3f({place} * vec2f(textureDimensions({name})), 0.0)"),
                };
                return Ok((format!("detail_of({texels}, textureNumLevels({name}))"), As::Float));
            }
            "sample" => ("textureSample(", vec![]),
            "sample_l" => ("textureSampleLevel(", vec![read(at + 1, As::Float)? + ".x"]),
            "sample_b" => ("textureSampleBias(", vec![read(at + 1, As::Float)? + ".x"]),
            "sample_c" => ("textureSampleCompare(", vec![read(at + 1, As::Float)? + ".x"]),
            "sample_c_lz" => ("textureSampleCompareLevel(", vec![read(at + 1, As::Float)? + ".x"]),
            "sample_d" => (
                "textureSampleGrad(",
                vec![
                    resource.place(&read(at + 1, As::Float)?, "0.0"),
                    resource.place(&read(at + 2, As::Float)?, "0.0"),
                ],
            ),
            "gather4_c" | "gather4_po_c" => {
                ("textureGatherCompare(", vec![read(at + 1, As::Float)? + ".x"])
            }
            "gather4" | "gather4_po" => (
                [
                    "textureGather(0, ",
                    "textureGather(1, ",
                    "textureGather(2, ",
                    "textureGather(3, ",
                ][sampler.swizzle.0[0]],
                vec![],
            ),
            _ => return Err("we do not translate it".into()),
        };
        let layer = resource.layer(&all).map(|layer| format!("i32(round({layer}))"));
        let offset =
            own.offsets.filter(|_| resource.shape != Shape::Cube).map(|by| resource.offset(by));
        let arguments: Vec<_> = [name, sampler_name, place]
            .into_iter()
            .chain(layer)
            .chain(extras)
            .chain(offset)
            .collect();
        let call = format!("{function}{})", arguments.join(", "));
        Ok(if compares { (format!("vec4f({call})"), As::Float) } else { (call, resource.texel) })
    }
}

/// Whole numbers, as they are or as floats.
fn counted(numbers: &str, is_whole: bool) -> (String, As) {
    if is_whole { (numbers.into(), As::Bits) } else { (format!("vec4f({numbers})"), As::Float) }
}
