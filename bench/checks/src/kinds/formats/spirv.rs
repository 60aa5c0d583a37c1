//! One change to a vertex shader's SPIR-V: its position becomes an ordinary output, and it is placed by a new input.

/// The location of the new input.
pub(super) const PLACE: u32 = 15;
/// The location of what was its position.
pub(super) const POSITION: u32 = 14;

const ENTRY_POINT: u32 = 15;
const TYPE_POINTER: u32 = 32;
const FUNCTION: u32 = 54;
const VARIABLE: u32 = 59;
const LOAD: u32 = 61;
const STORE: u32 = 62;
const DECORATE: u32 = 71;
const RETURN: u32 = 253;

const BUILT_IN: u32 = 11;
const LOCATION: u32 = 30;
const INPUT: u32 = 1;
const OUTPUT: u32 = 3;

pub(super) fn with_position_exposed(words: &[u32]) -> Option<Vec<u32>> {
    let (header, mut rest) = words.split_first_chunk::<5>()?;
    let mut instructions = Vec::new();
    while let Some(first) = rest.first() {
        let (whole, after) = rest.split_at_checked((*first as usize >> 16).max(1))?;
        instructions.push([&[first & 0xffff], &whole[1..]].concat());
        rest = after;
    }
    let find =
        |pick: &dyn Fn(&[u32]) -> Option<u32>| instructions.iter().find_map(|each| pick(each));
    let position = find(&|each| matches!(each, [DECORATE, _, BUILT_IN, 0]).then(|| each[1]))?;
    let pointer =
        find(&|each| matches!(each, [VARIABLE, _, id, ..] if *id == position).then(|| each[1]))?;
    let vector =
        find(&|each| matches!(each, [TYPE_POINTER, id, _, _] if *id == pointer).then(|| each[3]))?;
    let [input_pointer, input, output] = [0, 1, 2].map(|index| header[3] + index);
    let mut out = header.to_vec();
    let mut next = header[3] + 3;
    let mut is_declared = false;
    let mut emit = |each: &[u32]| {
        out.push(each[0] | (each.len() as u32) << 16);
        out.extend(&each[1..]);
    };
    for mut each in instructions {
        match each[..] {
            [ENTRY_POINT, ..] => each.extend([input, output]),
            [DECORATE, _, BUILT_IN, 0] => {
                emit(&[DECORATE, input, LOCATION, PLACE]);
                emit(&[DECORATE, output, BUILT_IN, 0]);
                each = vec![DECORATE, position, LOCATION, POSITION];
            }
            [FUNCTION, ..] if !std::mem::replace(&mut is_declared, true) => {
                emit(&[TYPE_POINTER, input_pointer, INPUT, vector]);
                emit(&[VARIABLE, input_pointer, input, INPUT]);
                emit(&[VARIABLE, pointer, output, OUTPUT]);
            }
            [RETURN] => {
                emit(&[LOAD, vector, next, input]);
                emit(&[STORE, output, next]);
                next += 1;
            }
            _ => {}
        }
        emit(&each);
    }
    out[3] = next;
    Some(out)
}
