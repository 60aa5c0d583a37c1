//! Scaleform's compacted font: outlines of packed edges, which glyphs may share.

use glam::Vec2;
use soccar_content::movie::Edge;

use crate::Result;
use crate::bytes::Reader;

/// In ems.
pub(super) struct Compacted {
    pub ascent: f32,
    pub descent: f32,
    /// Each one's code, advance and outline.
    pub glyphs: Vec<(u16, f32, Vec<Edge>)>,
}

/// One byte, or two if its lowest bit is set.
fn signed(reader: &mut Reader) -> Result<f32> {
    Ok(match reader.from(reader.at).u8()? & 1 {
        0 => (reader.u8()? as i8 >> 1).into(),
        _ => (reader.u16()? as i16 >> 1).into(),
    })
}

/// Its lowest `marks` bits say how many more bytes it has.
fn unsigned(reader: &mut Reader, marks: u8) -> Result<usize> {
    let more = reader.from(reader.at).u8()? & ((1 << marks) - 1);
    let bytes = reader.take(1 + usize::from(more))?;
    Ok(bytes.iter().rfold(0, |sum, byte| sum << 8 | usize::from(*byte)) >> marks)
}

/// The steps to its control and on to its end.
fn edge(reader: &mut Reader) -> Result<[Vec2; 2]> {
    let kind = u32::from(reader.from(reader.at).u8()? & 0xf);
    let (count, bits) = match kind {
        ..4 => (1, 12 + 8 * (kind % 2)),
        4..8 => (2, 4 * kind - 10),
        _ => (4, 2 * kind - 11),
    };
    let bytes = reader.take((4 + count * bits) as usize / 8)?;
    let packed = bytes.iter().rfold(0, |sum, byte| sum << 8 | i128::from(*byte)) >> 4;
    let [a, b, c, d] =
        [0, 1, 2, 3].map(|at| (packed >> (at * bits) << (128 - bits) >> (128 - bits)) as f32);
    Ok(match kind {
        ..2 => [Vec2::X * a, Vec2::ZERO],
        2..4 => [Vec2::Y * a, Vec2::ZERO],
        4..8 => [Vec2::new(a, b), Vec2::ZERO],
        _ => [Vec2::new(a, b), Vec2::new(c, d)],
    })
}

fn outline(mut glyph: Reader, allowance: &mut usize) -> Result<Vec<Edge>> {
    glyph.items(4, signed)?;
    let mut edges = Vec::new();
    for _ in 0..unsigned(&mut glyph, 1)? {
        let first = Vec2::new(signed(&mut glyph)?, signed(&mut glyph)?);
        let steps = match unsigned(&mut glyph, 2)? {
            own if own & 1 == 0 => glyph.items(own >> 1, edge)?,
            elsewhere => {
                let mut shared = glyph.from(elsewhere >> 1);
                let count = unsigned(&mut shared, 2)? >> 1;
                shared.items(count, edge)?
            }
        };
        *allowance =
            allowance.checked_sub(8 * (steps.len() + 1)).ok_or("its fonts have too many edges")?;
        let mut pen = first;
        for [control, end] in steps {
            edges.push([pen, pen + control, pen + control + end]);
            pen += control + end;
        }
        edges.extend((pen != first).then_some([pen, first, first]));
    }
    Ok(edges)
}

impl Compacted {
    /// `bytes` begin at its name, from which its offsets count.
    pub fn parse(bytes: &[u8], allowance: &mut usize) -> Result<Self> {
        let mut font = Reader::new(bytes);
        while font.u8()? != 0 {}
        font.skip(2)?;
        let em = f32::from(font.u16()?.max(1));
        let [ascent, descent, _leading] =
            [font.u16()?, font.u16()?, font.u16()?].map(|size| f32::from(size as i16) / em);
        let count = font.size()?;
        font.run(1)?;
        let glyphs = font.items(count, |entry| {
            let (code, advance) = (entry.u16()?, f32::from(entry.u16()? as i16) / em);
            let edges = outline(Reader::new(bytes).from(entry.size()?), allowance)?;
            Ok((
                code,
                advance,
                edges.into_iter().map(|edge| edge.map(|point| point / em)).collect(),
            ))
        })?;
        Ok(Self { ascent, descent, glyphs })
    }
}
