//! Instructions as the compiler lists them, for the comment on each translated line.

use std::fmt::{self, Display};

use super::code::{Instruction, Operand, kind};

pub(super) const LANES: [char; 4] = ['x', 'y', 'z', 'w'];

pub(super) fn lanes_of(mask: u8) -> impl Iterator<Item = usize> {
    (0..4).filter(move |lane| mask >> lane & 1 == 1)
}

/// Whether these bits are more likely a float than a whole number.
pub(super) fn is_ordinary_float(bits: u32) -> bool {
    (1e-30..1e30).contains(&f32::from_bits(bits).abs())
}

impl Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bar = if self.is_absolute { "|" } else { "" };
        let name = match self.kind {
            kind::IMMEDIATE => {
                let value = |bits: &u32| {
                    if is_ordinary_float(*bits) {
                        format!("{:?}", f32::from_bits(*bits))
                    } else {
                        (*bits as i32).to_string()
                    }
                };
                return write!(
                    f,
                    "l({})",
                    self.values.iter().map(value).collect::<Vec<_>>().join(", ")
                );
            }
            own @ 0..16 => [
                "r",
                "v",
                "o",
                "x",
                "",
                "d",
                "s",
                "t",
                "cb",
                "icb",
                "l",
                "vPrim",
                "oDepth",
                "null",
                "rasterizer",
                "oMask",
            ][own as usize],
            kind::COVERAGE => "vCoverage",
            own if kind::DEPTH.contains(&own) => "oDepth",
            _ => "?",
        };
        write!(f, "{}{bar}{name}", if self.is_negated { "-" } else { "" })?;
        for (which, (number, added)) in self.indices.iter().enumerate() {
            match added {
                Some(added) => write!(f, "[{added} + {number}]")?,
                None if which == 0 && self.kind != kind::TABLE => write!(f, "{number}")?,
                None => write!(f, "[{number}]")?,
            }
        }
        let lanes: String = match self.swizzle {
            _ if self.indices.is_empty() => String::new(),
            ([0, 1, 2, 3], 0) => lanes_of(self.mask).map(|lane| LANES[lane]).collect(),
            (lanes, shown) => lanes[..shown].iter().map(|lane| LANES[*lane]).collect(),
        };
        write!(f, "{}{lanes}{bar}", if lanes.is_empty() { "" } else { "." })
    }
}

impl Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let suffix = match self.name() {
            "if" | "breakc" | "continuec" | "retc" | "callc" | "discard" => {
                ["_z", "_nz"][usize::from(self.tests_non_zero())]
            }
            _ if self.saturates() => "_sat",
            _ => "",
        };
        let offsets =
            self.offsets.map(|[u, v, w]| format!("_aoffimmi({u},{v},{w})")).unwrap_or_default();
        let operands: Vec<_> = self.operands.iter().map(Operand::to_string).collect();
        f.write_str(format!("{}{suffix}{offsets} {}", self.name(), operands.join(", ")).trim_end())
    }
}
