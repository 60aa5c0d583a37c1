//! Direct3D's compiled vertex and pixel shaders, models 4 and 5, as WGSL.

mod arithmetic;
mod body;
mod code;
mod listing;
mod module;
pub(crate) mod pair;
mod resources;

use code::Instruction;

use crate::Result;
use crate::bytes::Reader;

pub use module::{Binding, BindingKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Vertex,
    Pixel,
}

/// Part of an input or an output register, and what it means.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Element {
    pub semantic: String,
    pub index: u32,
    pub register: u32,
    pub mask: u8,
    /// 0 for none, and 1 for the position.
    pub system_value: u32,
    /// 1 for unsigned, 2 for signed, and 3 for float.
    pub number: u32,
}

pub struct Shader {
    pub stage: Stage,
    pub model: [u32; 2],
    pub inputs: Vec<Element>,
    pub outputs: Vec<Element>,
    instructions: Vec<Instruction>,
}

/// What a shader is known by, since the game's own ids change with each update.
pub fn key(bytecode: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytecode))
}

/// The later kinds of signature have a stream before each element, and the latest a precision after it.
fn signature(chunk: &[u8], [before, after]: [usize; 2]) -> Result<Vec<Element>> {
    let chunk = Reader::new(chunk);
    let element = |each: &mut Reader| {
        each.skip(before)?;
        let name = chunk
            .from(each.size()?)
            .rest()
            .iter()
            .take(64)
            .take_while(|letter| letter.is_ascii_alphanumeric() || **letter == b'_');
        let semantic = name.map(|letter| char::from(*letter)).collect();
        let (index, system_value, number, register, mask) =
            (each.u32()?, each.u32()?, each.u32()?, each.u32()?, each.u8()? & 0xf);
        each.skip(3 + after).map(|()| Element {
            semantic,
            index,
            register,
            mask,
            system_value,
            number,
        })
    };
    let mut elements = chunk.from(8).items(chunk.from(0).size()?, element)?;
    // Depth and coverage have no register.
    elements.retain(|each| each.register < 32);
    Ok(elements)
}

impl Shader {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = Reader::new(bytes);
        if !bytes.starts_with(b"DXBC") {
            return Err("it is not DXBC".into());
        }
        let chunks = file.from(28).list(|offset| file.from(offset.size()?).chunk())?;
        let find = |names: &[&[u8; 4]]| chunks.iter().find(|(name, _)| names.contains(&name));
        let (_, code) = find(&[b"SHDR", b"SHEX"]).ok_or("it has no code of shader model 4 or 5")?;
        let version = Reader::new(code).u32()?;
        let stage = match version >> 16 {
            0 => Stage::Pixel,
            1 => Stage::Vertex,
            other => {
                let kind = ["a geometry", "a hull", "a domain", "a compute"]
                    .get(other as usize - 2)
                    .unwrap_or(&"an unknown kind of");
                return Err(format!(
                    "it is {kind} shader, and we translate vertex and pixel shaders"
                ));
            }
        };
        let model = [version >> 4 & 0xf, version & 0xf];
        if !matches!(model, [4, _] | [5, 0]) {
            return Err(format!(
                "it is of shader model {}.{}, and we translate 4 and 5.0",
                model[0], model[1]
            ));
        }
        let elements = |names: &[&[u8; 4]]| {
            find(names).map_or(Ok(Vec::new()), |(name, chunk)| {
                signature(
                    chunk,
                    match name[3] {
                        b'1' => [4, 4],
                        b'5' => [4, 0],
                        _ => [0, 0],
                    },
                )
            })
        };
        let (inputs, outputs) =
            (elements(&[b"ISGN", b"ISG1"])?, elements(&[b"OSGN", b"OSG5", b"OSG1"])?);
        Ok(Self { stage, model, inputs, outputs, instructions: code::decode(code)? })
    }

    /// Of every instruction but the declarations, as the compiler's listing spells them.
    pub fn mnemonics(&self) -> impl Iterator<Item = &'static str> {
        self.instructions.iter().filter(|each| !each.is_declaration()).map(Instruction::name)
    }
}

/// Parses and validates it with naga.
pub fn validate(wgsl: &str) -> Result<()> {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map(drop)
        .map_err(|error| error.emit_to_string(wgsl))
}
