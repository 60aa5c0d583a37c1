//! A shader's instructions as WGSL functions, a line for each. Registers are `vec4u`: bits, which each
//! instruction reads as it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::Shader;
use super::code::{Instruction, Operand, kind};
use super::listing::{LANES, is_ordinary_float, lanes_of};
use super::resources::Resource;
use crate::Result;

/// Direct3D's own limit, for a buffer's registers and for temporaries.
const MOST_REGISTERS: u32 = 4096;
const DEEPEST: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum As {
    Float,
    Signed,
    Bits,
}

enum Block {
    If,
    Loop,
    Switch { is_in_case: bool, has_default: bool },
}

/// Every global that it names begins with `prefix`.
#[derive(Default)]
pub(super) struct Body {
    pub prefix: &'static str,
    /// By slot, the registers in each.
    pub buffers: BTreeMap<u32, u32>,
    /// The registers of each buffer that are read by a fixed index.
    pub constants_read: BTreeSet<(u32, u32)>,
    pub resources: BTreeMap<u32, Resource>,
    /// By slot, whether each compares.
    pub samplers: BTreeMap<u32, bool>,
    /// By input register, as its declaration numbers it.
    pub interpolation: BTreeMap<u32, u32>,
    /// The kinds of operand that it uses.
    pub kinds: BTreeSet<u32>,
    /// Those of its own, by name, with their types.
    privates: BTreeMap<String, String>,
    indexable: BTreeMap<u32, u32>,
    table: Vec<u32>,
    blocks: Vec<Block>,
    /// Labels that wait for the first line of their case.
    cases: Vec<String>,
    code: String,
}

impl Body {
    pub fn of(shader: &Shader, prefix: &'static str) -> Result<Self> {
        let mut body = Self { prefix, code: format!("fn {prefix}body() {{\n"), ..Self::default() };
        for each in &shader.instructions {
            match each.name() {
                "fcall" | "dcl_interface" | "dcl_function_body" | "dcl_function_table" => {
                    return Err("it uses class interfaces, which we do not translate".into());
                }
                "?" => {
                    return Err(format!(
                        "it uses opcode {}, which we do not translate",
                        each.opcode()
                    ));
                }
                _ if each.is_declaration() => body.declare(each)?,
                _ => body.translate(each).map_err(|cause| format!("`{each}`: {cause}"))?,
            }
        }
        if body.blocks.is_empty() {
            Ok(body)
        } else {
            Err("it is damaged: a block is never ended".into())
        }
    }

    fn declare(&mut self, own: &Instruction) -> Result<()> {
        let [slot, size] =
            [0, 1].map(|which| own.operands.first().map_or(0, |operand| operand.index(which)));
        let word = |at: usize| own.words.get(at).copied().unwrap_or(0);
        match own.name() {
            "dcl_constantbuffer" => {
                _ = self.buffers.insert(slot, if size == 0 { MOST_REGISTERS } else { size })
            }
            "dcl_sampler" => _ = self.samplers.insert(slot, own.controls() & 0xf == 1),
            "dcl_indexableTemp" => _ = self.indexable.insert(word(0), word(1).max(1)),
            "data" if own.token >> 11 == 3 => {
                self.table = own.words.iter().skip(1).copied().collect()
            }
            name if name.starts_with("dcl_resource") => {
                _ = self.resources.insert(slot, Resource::declared(own)?)
            }
            name if name.starts_with("dcl_input_ps") => {
                _ = self.interpolation.entry(slot).or_insert(own.controls() & 0xf)
            }
            _ => {}
        }
        let sizes = self.buffers.values().chain(self.indexable.values()).copied().chain([self
            .table
            .len()
            as u32
            / 4]);
        match sizes.max() <= Some(MOST_REGISTERS)
            && self.buffers.len().max(self.indexable.len()) <= 256
        {
            true => Ok(()),
            false => {
                Err(format!("it is damaged: it declares more than {MOST_REGISTERS} registers"))
            }
        }
    }

    /// The whole register.
    fn register(&mut self, operand: &Operand) -> Result<String> {
        let (prefix, slot) = (self.prefix, operand.index(0));
        self.kinds.insert(operand.kind);
        let (name, which, size) = match operand.kind {
            kind::INPUT => ("v".into(), 0, Some(32)),
            kind::OUTPUT => ("o".into(), 0, Some(32)),
            kind::TABLE => ("icb".into(), 0, Some(self.table.len() as u32 / 4)),
            kind::INDEXABLE => (format!("x{slot}"), 1, self.indexable.get(&slot).copied()),
            kind::CONSTANTS => (format!("cb{slot}"), 1, self.buffers.get(&slot).copied()),
            other => {
                let name = match other {
                    kind::TEMP if slot < MOST_REGISTERS => format!("r{slot}"),
                    kind::PRIMITIVE => "primitive".into(),
                    kind::COVERAGE => "coverage".into(),
                    kind::MASK_OUT => "mask_out".into(),
                    _ if kind::DEPTH.contains(&other) => "depth".into(),
                    _ => return Err(format!("we do not translate an operand of kind {other}")),
                };
                self.privates.insert(name.clone(), "vec4u".into());
                return Ok(format!("{prefix}{name}"));
            }
        };
        let index = match (operand.indices.get(which), size.filter(|size| *size > 0)) {
            (Some((number, Some(added))), Some(_)) => {
                format!("{} + {number}u", self.scalar(added, As::Bits)?)
            }
            (Some((number, None)), Some(size)) if *number < size => {
                self.constants_read
                    .extend((operand.kind == kind::CONSTANTS).then_some((slot, *number)));
                number.to_string()
            }
            _ => return Err("it names a register that is not declared".into()),
        };
        Ok(format!("{prefix}{name}[{index}]"))
    }

    pub fn source(&mut self, operand: &Operand, read: As) -> Result<String> {
        let bits = if operand.kind == kind::IMMEDIATE {
            let values = [0, 1, 2, 3].map(|lane| operand.values[lane % operand.values.len()]);
            if read == As::Float
                && !operand.is_negated
                && !operand.is_absolute
                && values.iter().all(|bits| *bits == 0 || is_ordinary_float(*bits))
            {
                return Ok(format!(
                    "lf({})",
                    values.map(|bits| format!("{:?}", f32::from_bits(bits))).join(", ")
                ));
            }
            format!(
                "lu({})",
                values
                    .map(|bits| if bits < 1 << 16 {
                        format!("{bits}u")
                    } else {
                        format!("{bits:#x}u")
                    })
                    .join(", ")
            )
        } else {
            let (register, (lanes, _)) = (self.register(operand)?, operand.swizzle);
            if lanes == [0, 1, 2, 3] {
                register
            } else {
                format!("{register}.{}", String::from_iter(lanes.map(|lane| LANES[lane])))
            }
        };
        let is_modified = operand.is_negated || operand.is_absolute;
        let typed = match read {
            As::Float => format!("fl({bits})"),
            As::Bits if !is_modified => return Ok(bits),
            _ => format!("si({bits})"),
        };
        let sized = if operand.is_absolute { format!("abs({typed})") } else { typed };
        let signed = if operand.is_negated { format!("(-{sized})") } else { sized };
        Ok(if read == As::Bits { format!("ib({signed})") } else { signed })
    }

    pub fn scalar(&mut self, operand: &Operand, read: As) -> Result<String> {
        Ok(format!("{}.x", self.source(operand, read)?))
    }

    /// Writes `value`, which is of this type, through the destination's mask.
    pub fn store(
        &mut self,
        own: &Instruction,
        destination: &Operand,
        value: &str,
        made: As,
    ) -> Result<String> {
        if destination.kind == kind::NULL || destination.mask == 0 {
            return Ok(String::new());
        } else if matches!(destination.kind, kind::CONSTANTS | kind::TABLE) {
            return Err("it writes to a constant".into());
        }
        let bits = match made {
            As::Float if own.saturates() => format!("fb(saturate({value}))"),
            As::Bits if own.saturates() => format!("fb(saturate(fl({value})))"),
            As::Float => format!("fb({value})"),
            As::Signed => format!("ib({value})"),
            As::Bits => value.into(),
        };
        let (register, lanes) = (
            self.register(destination)?,
            lanes_of(destination.mask).map(|lane| LANES[lane]).collect::<String>(),
        );
        Ok(match lanes.len() {
            4 => format!("{register} = {bits};"),
            1 => format!("{register}.{lanes} = ({bits}).{lanes};"),
            _ => format!("{register} = select({register}, {bits}, {});", lanes.to_uppercase()),
        })
    }

    fn line(&mut self, text: &str, original: impl std::fmt::Display) {
        let open_cases = self
            .blocks
            .iter()
            .filter(|block| matches!(block, Block::Switch { is_in_case: true, .. }))
            .count();
        let line = format!("{}{text}", "    ".repeat(1 + self.blocks.len() + open_cases));
        let _ = writeln!(
            self.code,
            "{}",
            format!("{line:100} // {original}").trim_end_matches([' ', '/'])
        );
    }

    /// WGSL's cases do not fall through, so labels in a row become one.
    fn mind_cases(&mut self, own: &Instruction) -> Result<bool> {
        let is_label = matches!(own.name(), "case" | "default");
        let Some(Block::Switch { is_in_case, has_default }) = self.blocks.last_mut() else {
            return if is_label { Err("it is outside a switch".into()) } else { Ok(false) };
        };
        if (is_label || own.name() == "endswitch") && std::mem::take(is_in_case) {
            self.line("}", "");
            return self.mind_cases(own);
        }
        if is_label {
            *has_default |= own.name() == "default";
            let value = own.operands.first().and_then(|operand| operand.values.first());
            self.cases.push(value.map_or("default".into(), |value| format!("{value}u")));
            self.line("", own);
        } else if !self.cases.is_empty() || !(*is_in_case || own.name() == "endswitch") {
            let labels = std::mem::take(&mut self.cases).join(", ");
            self.line(&format!("case {labels}: {{"), "");
            if let Some(Block::Switch { is_in_case, .. }) = self.blocks.last_mut() {
                *is_in_case = true;
            }
            return self.mind_cases(own);
        }
        Ok(is_label)
    }

    fn translate(&mut self, own: &Instruction) -> Result<()> {
        if self.mind_cases(own)? {
            return Ok(());
        }
        let first = own.operands.first().ok_or("it lacks an operand");
        let mut test = || {
            Ok::<_, String>(format!(
                "{} {} 0u",
                self.scalar(first?, As::Bits)?,
                if own.tests_non_zero() { "!=" } else { "==" }
            ))
        };
        let label = own
            .operands
            .iter()
            .find(|each| each.kind == kind::LABEL)
            .map(|label| label.index(0))
            .ok_or("it lacks a label");
        let (text, opens) = match own.name() {
            "if" => (format!("if {} {{", test()?), Some(Block::If)),
            "loop" => ("loop {".into(), Some(Block::Loop)),
            "switch" => (
                format!("switch {} {{", self.scalar(first?, As::Bits)?),
                Some(Block::Switch { is_in_case: false, has_default: false }),
            ),
            name @ ("else" | "endif" | "endloop" | "endswitch") => {
                match (name, self.blocks.pop()) {
                    ("else", Some(Block::If)) => ("} else {".into(), Some(Block::If)),
                    ("endswitch", Some(Block::Switch { has_default: false, .. })) => {
                        ("default: {} }".into(), None)
                    }
                    ("endif", Some(Block::If))
                    | ("endloop", Some(Block::Loop))
                    | ("endswitch", Some(Block::Switch { .. })) => ("}".into(), None),
                    _ => return Err("it ends a block that was not begun".into()),
                }
            }
            "breakc" => (format!("if {} {{ break; }}", test()?), None),
            "continuec" => (format!("if {} {{ continue; }}", test()?), None),
            "retc" => (format!("if {} {{ return; }}", test()?), None),
            "discard" => (format!("if {} {{ discard; }}", test()?), None),
            "callc" => (format!("if {} {{ {}label{}(); }}", test()?, self.prefix, label?), None),
            "call" => (format!("{}label{}();", self.prefix, label?), None),
            "label" => (format!("}} fn {}label{}() {{", self.prefix, label?), None),
            name @ ("break" | "continue") => (format!("{name};"), None),
            "ret" | "abort" => ("return;".into(), None),
            "nop" | "debug_break" => (String::new(), None),
            _ if own
                .operands
                .iter()
                .any(|each| matches!(each.kind, kind::RESOURCE | kind::RASTERIZER)) =>
            {
                (self.fetch(own)?, None)
            }
            _ => (self.compute(own)?, None),
        };
        self.line(&text, own);
        self.blocks.extend(opens);
        if self.blocks.len() > DEEPEST {
            Err(format!("blocks lie at most {DEEPEST} deep"))
        } else {
            Ok(())
        }
    }

    /// Its registers and its functions. Buffers, textures and samplers are left to the caller.
    pub fn wgsl(&self) -> String {
        let arrays = [("v".into(), 32), ("o".into(), 32)]
            .into_iter()
            .chain(self.indexable.iter().map(|(slot, size)| (format!("x{slot}"), *size)));
        let mut text = String::new();
        for (name, kind) in arrays
            .map(|(name, size)| (name, format!("array<vec4u, {size}>")))
            .chain(self.privates.clone())
        {
            let _ = writeln!(text, "var<private> {}{name}: {kind};", self.prefix);
        }
        if self.table.len() >= 4 {
            let rows: Vec<_> = self
                .table
                .as_chunks()
                .0
                .iter()
                .map(|row: &[u32; 4]| {
                    format!("    vec4u({}),\n", row.map(|bits| format!("{bits:#x}u")).join(", "))
                })
                .collect();
            let _ = writeln!(text, "var<private> {}icb = array(\n{});", self.prefix, rows.concat());
        }
        format!("{text}\n{}}}\n", self.code)
    }
}
