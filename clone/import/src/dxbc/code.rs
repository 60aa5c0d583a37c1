//! A shader's words, as instructions and operands.

use crate::Result;
use crate::bytes::Reader;

/// By opcode.
const NAMES: &str = "add and break breakc call callc case continue continuec cut default deriv_rtx deriv_rty discard div dp2 dp3 dp4 \
    else emit emit_then_cut endif endloop endswitch eq exp frc ftoi ftou ge iadd if ieq ige ilt imad imax imin imul ine ineg ishl ishr \
    itof label ld ldms log loop lt mad min max data mov movc mul ne nop not or resinfo ret retc round_ne round_ni round_pi round_z rsq \
    sample sample_c sample_c_lz sample_l sample_d sample_b sqrt switch sincos udiv ult uge umul umad umax umin ushr utof xor \
    dcl_resource dcl_constantbuffer dcl_sampler dcl_indexrange dcl_outputtopology dcl_inputprimitive dcl_maxout dcl_input dcl_input_sgv \
    dcl_input_siv dcl_input_ps dcl_input_ps_sgv dcl_input_ps_siv dcl_output dcl_output_sgv dcl_output_siv dcl_temps dcl_indexableTemp \
    dcl_globalFlags ? lod gather4 samplepos sampleinfo ? ? ? ? ? ? ? ? fcall bufinfo deriv_rtx_coarse deriv_rtx_fine deriv_rty_coarse \
    deriv_rty_fine gather4_c gather4_po gather4_po_c rcp f32tof16 f16tof32 uaddc usubb countbits firstbit_hi firstbit_lo firstbit_shi \
    ubfe ibfe bfi bfrev swapc dcl_stream dcl_function_body dcl_function_table dcl_interface";
const LATER_NAMES: [(u32, &str); 7] = [
    (161, "dcl_resource_raw"),
    (162, "dcl_resource_structured"),
    (165, "ld_raw"),
    (167, "ld_structured"),
    (205, "eval_centroid"),
    (207, "abort"),
    (208, "debug_break"),
];
const DATA: u32 = 53;
const MOST_INSTRUCTIONS: usize = 50_000;

/// The kinds of operand.
pub(super) mod kind {
    pub const TEMP: u32 = 0;
    pub const INPUT: u32 = 1;
    pub const OUTPUT: u32 = 2;
    pub const INDEXABLE: u32 = 3;
    pub const IMMEDIATE: u32 = 4;
    pub const SAMPLER: u32 = 6;
    pub const RESOURCE: u32 = 7;
    pub const CONSTANTS: u32 = 8;
    pub const TABLE: u32 = 9;
    pub const LABEL: u32 = 10;
    pub const PRIMITIVE: u32 = 11;
    pub const DEPTH: [u32; 3] = [12, 38, 39];
    pub const NULL: u32 = 13;
    pub const RASTERIZER: u32 = 14;
    pub const MASK_OUT: u32 = 15;
    pub const COVERAGE: u32 = 35;
}

#[derive(Clone)]
pub(super) struct Operand {
    pub kind: u32,
    /// The components that it writes, as a destination.
    pub mask: u8,
    /// Those that it reads, as a source, and how many of them the listing shows.
    pub swizzle: ([usize; 4], usize),
    /// Each a number, and perhaps a register to add to it.
    pub indices: Vec<(u32, Option<Operand>)>,
    pub values: Vec<u32>,
    pub is_negated: bool,
    pub is_absolute: bool,
}

pub(super) struct Instruction {
    /// The first word: the opcode and its controls.
    pub token: u32,
    pub offsets: Option<[i32; 3]>,
    pub operands: Vec<Operand>,
    /// What follows a declaration's operand.
    pub words: Vec<u32>,
}

impl Operand {
    pub fn index(&self, which: usize) -> u32 {
        self.indices.get(which).map_or(0, |(number, _)| *number)
    }

    fn read(words: &mut Reader, depth: u8) -> Result<Self> {
        let token = words.u32()?;
        let (mut extension, mut modifier) = (token, 0);
        while extension >> 31 == 1 {
            extension = words.u32()?;
            modifier |= extension >> 6 & 3;
        }
        let lanes = [0, 2, 4, 6].map(|shift| (token >> (4 + shift) & 3) as usize);
        let (mask, swizzle) = match (token & 3, token >> 2 & 3) {
            (2, 0) => ((token >> 4 & 0xf) as u8, ([0, 1, 2, 3], 0)),
            (2, 1) => (0xf, (lanes, 4)),
            (2, _) => (1 << lanes[0], ([lanes[0]; 4], 1)),
            _ => (1, ([0; 4], 0)),
        };
        let kind = token >> 12 & 0xff;
        let values = words.items(
            if kind != kind::IMMEDIATE {
                0
            } else if token & 3 == 2 {
                4
            } else {
                1
            },
            |each| each.u32(),
        )?;
        let index = |which: u32| match token >> (22 + 3 * which) & 7 {
            0 => Ok((words.u32()?, None)),
            2 if depth < 3 => Ok((0, Some(Self::read(words, depth + 1)?))),
            3 if depth < 3 => Ok((words.u32()?, Some(Self::read(words, depth + 1)?))),
            _ => Err("it is damaged: an operand has an index of no known form".to_owned()),
        };
        let indices = (0..token >> 20 & 3).map(index).collect::<Result<_>>()?;
        Ok(Self {
            kind,
            mask,
            swizzle,
            indices,
            values,
            is_negated: modifier & 1 != 0,
            is_absolute: modifier & 2 != 0,
        })
    }
}

impl Instruction {
    pub fn opcode(&self) -> u32 {
        self.token & 0x7ff
    }

    /// `?` for one that we do not know.
    pub fn name(&self) -> &'static str {
        static BY_OPCODE: std::sync::LazyLock<Vec<&str>> =
            std::sync::LazyLock::new(|| NAMES.split_whitespace().collect());
        let later =
            LATER_NAMES.iter().find(|(opcode, _)| *opcode == self.opcode()).map(|(_, name)| name);
        BY_OPCODE.get(self.opcode() as usize).or(later).unwrap_or(&"?")
    }

    pub fn is_declaration(&self) -> bool {
        self.name().starts_with("dcl_") || self.opcode() == DATA
    }

    /// The bits that say more about its opcode.
    pub fn controls(&self) -> u32 {
        self.token >> 11 & 0x1fff
    }

    pub fn saturates(&self) -> bool {
        self.token >> 13 & 1 == 1
    }

    pub fn tests_non_zero(&self) -> bool {
        self.token >> 18 & 1 == 1
    }
}

pub(super) fn decode(code: &[u8]) -> Result<Vec<Instruction>> {
    let mut all = Reader::new(code);
    let mut code = Reader::new(all.take(all.from(4).size()?.saturating_mul(4))?).from(8);
    let mut instructions = Vec::new();
    while !code.rest().is_empty() {
        let token = code.from(code.at).u32()?;
        let length = if token & 0x7ff == DATA {
            code.from(code.at + 4).size()?
        } else {
            token as usize >> 24 & 0x7f
        };
        if length == 0 || instructions.len() == MOST_INSTRUCTIONS {
            return Err(format!(
                "it is damaged, or has more than {MOST_INSTRUCTIONS} instructions"
            ));
        }
        let mut words = Reader::new(code.take(length.saturating_mul(4))?).from(4);
        let mut own = Instruction { token, offsets: None, operands: Vec::new(), words: Vec::new() };
        let mut extension = token;
        while extension >> 31 == 1 && own.opcode() != DATA {
            extension = words.u32()?;
            if extension & 0x3f == 1 {
                own.offsets =
                    Some([9, 13, 17].map(|shift| (extension << (28 - shift)) as i32 >> 28));
            }
        }
        let most_operands = match own.name() {
            "?" | "data" | "fcall" | "dcl_temps" | "dcl_indexableTemp" | "dcl_globalFlags"
            | "dcl_interface" => 0,
            name if name.starts_with("dcl_function") => 0,
            _ if own.is_declaration() => 1,
            _ => usize::MAX,
        };
        while !words.rest().is_empty() && own.operands.len() < most_operands {
            own.operands.push(Operand::read(&mut words, 0)?);
        }
        own.words = words.items(words.rest().len() / 4, |word| word.u32())?;
        instructions.push(own);
    }
    Ok(instructions)
}
