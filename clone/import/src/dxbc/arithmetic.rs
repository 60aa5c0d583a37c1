//! The instructions that compute, and the helpers that their WGSL calls.

use super::body::As::{Bits, Float, Signed};
use super::body::{As, Body};
use super::code::Instruction;
use crate::Result;

/// How its sources are read, and for each destination the type and the expression. `$0` is the first source.
type Rule = (As, &'static [(As, &'static str)]);

#[rustfmt::skip]
fn rule(name: &str) -> Option<Rule> {
    Some(match name {
        "add" => (Float, &[(Float, "$0 + $1")]),
        "mul" => (Float, &[(Float, "$0 * $1")]),
        "div" => (Float, &[(Float, "$0 / $1")]),
        "mad" => (Float, &[(Float, "$0 * $1 + $2")]),
        "min" => (Float, &[(Float, "min($0, $1)")]),
        "max" => (Float, &[(Float, "max($0, $1)")]),
        "dp2" => (Float, &[(Float, "vec4f(dot($0.xy, $1.xy))")]),
        "dp3" => (Float, &[(Float, "vec4f(dot($0.xyz, $1.xyz))")]),
        "dp4" => (Float, &[(Float, "vec4f(dot($0, $1))")]),
        "exp" => (Float, &[(Float, "exp2($0)")]),
        "log" => (Float, &[(Float, "log2($0)")]),
        "frc" => (Float, &[(Float, "fract($0)")]),
        "rcp" => (Float, &[(Float, "1.0 / $0")]),
        "rsq" => (Float, &[(Float, "inverseSqrt($0)")]),
        "sqrt" => (Float, &[(Float, "sqrt($0)")]),
        "round_ne" => (Float, &[(Float, "round($0)")]),
        "round_ni" => (Float, &[(Float, "floor($0)")]),
        "round_pi" => (Float, &[(Float, "ceil($0)")]),
        "round_z" => (Float, &[(Float, "trunc($0)")]),
        "sincos" => (Float, &[(Float, "sin($0)"), (Float, "cos($0)")]),
        "deriv_rtx" => (Float, &[(Float, "dpdx($0)")]),
        "deriv_rty" => (Float, &[(Float, "dpdy($0)")]),
        "deriv_rtx_coarse" => (Float, &[(Float, "dpdxCoarse($0)")]),
        "deriv_rty_coarse" => (Float, &[(Float, "dpdyCoarse($0)")]),
        "deriv_rtx_fine" => (Float, &[(Float, "dpdxFine($0)")]),
        "deriv_rty_fine" => (Float, &[(Float, "dpdyFine($0)")]),
        "eq" => (Float, &[(Bits, "truth($0 == $1)")]),
        "ne" => (Float, &[(Bits, "~truth($0 == $1)")]),
        "lt" => (Float, &[(Bits, "truth($1 > $0)")]),
        "ge" => (Float, &[(Bits, "truth($0 >= $1)")]),
        "ftoi" => (Float, &[(Signed, "vec4i($0)")]),
        "ftou" => (Float, &[(Bits, "vec4u($0)")]),
        "f32tof16" => (Float, &[(Bits, "to_half($0)")]),
        "itof" => (Signed, &[(Float, "vec4f($0)")]),
        "ineg" => (Signed, &[(Signed, "-$0")]),
        "imin" => (Signed, &[(Signed, "min($0, $1)")]),
        "imax" => (Signed, &[(Signed, "max($0, $1)")]),
        "ilt" => (Signed, &[(Bits, "truth($1 > $0)")]),
        "ige" => (Signed, &[(Bits, "truth($0 >= $1)")]),
        "utof" => (Bits, &[(Float, "vec4f($0)")]),
        "f16tof32" => (Bits, &[(Float, "from_half($0)")]),
        "mov" | "eval_centroid" => (Bits, &[(Bits, "$0")]),
        "movc" => (Bits, &[(Bits, "select($2, $1, $0 != vec4u())")]),
        "swapc" => (Bits, &[(Bits, "select($1, $2, $0 != vec4u())"), (Bits, "select($2, $1, $0 != vec4u())")]),
        "and" => (Bits, &[(Bits, "$0 & $1")]),
        "or" => (Bits, &[(Bits, "$0 | $1")]),
        "xor" => (Bits, &[(Bits, "$0 ^ $1")]),
        "not" => (Bits, &[(Bits, "~$0")]),
        "iadd" => (Bits, &[(Bits, "$0 + $1")]),
        "imad" | "umad" => (Bits, &[(Bits, "$0 * $1 + $2")]),
        "imul" => (Bits, &[(Bits, "signed_high($0, $1)"), (Bits, "$0 * $1")]),
        "umul" => (Bits, &[(Bits, "high($0, $1)"), (Bits, "$0 * $1")]),
        "udiv" => (Bits, &[(Bits, "($0 / $1) | truth($1 == vec4u())"), (Bits, "($0 % $1) | truth($1 == vec4u())")]),
        "uaddc" => (Bits, &[(Bits, "$0 + $1"), (Bits, "vec4u($0 > $0 + $1)")]),
        "usubb" => (Bits, &[(Bits, "$0 - $1"), (Bits, "vec4u($1 > $0)")]),
        "umin" => (Bits, &[(Bits, "min($0, $1)")]),
        "umax" => (Bits, &[(Bits, "max($0, $1)")]),
        "ieq" => (Bits, &[(Bits, "truth($0 == $1)")]),
        "ine" => (Bits, &[(Bits, "truth($0 != $1)")]),
        "ult" => (Bits, &[(Bits, "truth($1 > $0)")]),
        "uge" => (Bits, &[(Bits, "truth($0 >= $1)")]),
        "ishl" => (Bits, &[(Bits, "$0 << five($1)")]),
        "ushr" => (Bits, &[(Bits, "$0 >> five($1)")]),
        "ishr" => (Bits, &[(Signed, "si($0) >> five($1)")]),
        "countbits" => (Bits, &[(Bits, "countOneBits($0)")]),
        "bfrev" => (Bits, &[(Bits, "reverseBits($0)")]),
        "firstbit_lo" => (Bits, &[(Bits, "firstTrailingBit($0)")]),
        "firstbit_hi" => (Bits, &[(Bits, "from_top(firstLeadingBit($0))")]),
        "firstbit_shi" => (Bits, &[(Bits, "from_top(ib(firstLeadingBit(si($0))))")]),
        "ubfe" => (Bits, &[(Bits, "($2 >> five($1)) & ones($0)")]),
        "ibfe" => (Bits, &[(Bits, "signed_field($0, $1, $2)")]),
        "bfi" => (Bits, &[(Bits, "with_field(ones($0) << five($1), $2 << five($1), $3)")]),
        _ => return None,
    })
}

impl Body {
    pub fn compute(&mut self, own: &Instruction) -> Result<String> {
        let (read, results) = rule(own.name()).ok_or("we do not translate it")?;
        let (destinations, sources) =
            own.operands.split_at_checked(results.len()).ok_or("it lacks an operand")?;
        let mut values: Vec<_> = results.iter().map(|(_, text)| text.to_string()).collect();
        for (index, source) in sources.iter().enumerate().take(4) {
            // A move has no type, until a modifier makes it a float's.
            let is_float = matches!(own.name(), "mov" | "movc" | "swapc")
                && (source.is_negated || source.is_absolute);
            let text = if is_float {
                format!("fb({})", self.source(source, Float)?)
            } else {
                self.source(source, read)?
            };
            for value in &mut values {
                *value = value.replace(&format!("${index}"), &text);
            }
        }
        match (&values[..], destinations) {
            _ if values.iter().any(|value| value.contains('$')) => {
                Err("it lacks an operand".into())
            }
            ([value], [destination]) => self.store(own, destination, value, results[0].0),
            // Every source is read before either destination is written.
            _ => Ok(format!(
                "{{ let a = {}; let b = {}; {} {} }}",
                values[0],
                values[1],
                self.store(own, &destinations[0], "a", results[0].0)?,
                self.store(own, &destinations[1], "b", results[1].0)?
            )),
        }
    }
}

/// Those of `helpers.wgsl` that `code` needs. Each is a line there, after any that calls it.
pub(super) fn helpers(code: &str) -> String {
    let mut needed = String::new();
    for line in include_str!("helpers.wgsl").lines().filter(|line| !line.starts_with("//")) {
        let name = line.split([' ', '(']).nth(1).unwrap_or_default();
        let use_of = if line.starts_with("fn") { format!("{name}(") } else { format!(" {name})") };
        if !line.is_empty() && (code.contains(&use_of) || needed.contains(&use_of)) {
            needed += &format!("{line}\n");
        }
    }
    needed
}
