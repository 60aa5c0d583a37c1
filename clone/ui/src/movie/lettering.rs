//! A text field's words, as figures.

use glam::Vec2;
use soccar_content::Pack;
use soccar_content::movie::{Cap, Edge, Field, Figure, Join, Paint, Style, Typeface};
use swash::scale::ScaleContext;
use swash::zeno::{Command, PathData};

/// Flash leaves this between a field's edge and its words.
const GUTTER: f32 = 2.0;
const MOST_LETTERS: usize = 4000;

/// A letter of the game's own fonts, in ems.
fn borrowed(letter: char, pack: &Pack) -> Option<(f32, Vec<Edge>)> {
    let fonts = pack.fonts.get("interface").into_iter().chain(pack.fonts.values());
    let font = fonts
        .filter_map(|font| swash::FontRef::from_index(&font.0, 0))
        .find(|font| font.charmap().map(letter) != 0)?;
    let (glyph, em) = (font.charmap().map(letter), f32::from(font.metrics(&[]).units_per_em));
    let outline = ScaleContext::new().builder(font).build().scale_outline(glyph)?;
    let (mut edges, mut first, mut pen) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
    let point = |at: swash::zeno::Vector| Vec2::new(at.x, -at.y) / em;
    for command in outline.path().commands() {
        let [control, to] = match command {
            Command::MoveTo(to) => {
                (first, pen) = (point(to), point(to));
                continue;
            }
            Command::LineTo(to) => [point(to); 2],
            Command::QuadTo(control, to) => [point(control), point(to)],
            Command::CurveTo(a, b, to) => {
                [(3.0 * (point(a) + point(b)) - pen - point(to)) / 4.0, point(to)]
            }
            Command::Close => [first; 2],
        };
        edges.push([std::mem::replace(&mut pen, to), control, to]);
    }
    Some((font.glyph_metrics(&[]).advance_width(glyph) / em, edges))
}

pub(super) fn figures(
    field: &Field,
    words: &str,
    font: Option<&Typeface>,
    pack: &Pack,
) -> Vec<Figure> {
    let ([min, max], size) = (field.bounds, field.size);
    let [ascent, descent] = font
        .filter(|font| font.ascent > 0.0)
        .map_or([0.9, 0.25], |font| [font.ascent, font.descent]);
    let in_twips = |advance: f32| (advance * size * 20.0).floor() / 20.0;
    let room = max.x - min.x - 2.0 * GUTTER;
    let width = |row: &[(char, f32, Vec<Edge>)]| {
        row.iter().map(|(_, advance, _)| in_twips(*advance)).sum::<f32>()
    };
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    for letter in words.chars().take(MOST_LETTERS) {
        if letter == '\n' {
            rows.push(std::mem::take(&mut row));
            continue;
        }
        let glyph = font
            .and_then(|font| font.glyphs.get(&letter).cloned())
            .or_else(|| borrowed(letter, pack));
        row.extend(glyph.map(|(advance, edges)| (letter, advance, edges)));
        if field.wraps && letter != ' ' && row.len() > 1 && width(&row) > room {
            let rest = row.split_off(
                row.iter()
                    .rposition(|(letter, ..)| *letter == ' ')
                    .map_or(row.len() - 1, |space| space + 1),
            );
            rows.push(std::mem::replace(&mut row, rest));
        }
    }
    let mut edges = Vec::new();
    for (index, row) in rows.into_iter().chain([row]).enumerate() {
        let mut pen = min
            + GUTTER
            + Vec2::new(
                (room - width(&row)).max(0.0) * field.align,
                ascent * size + index as f32 * ((ascent + descent) * size + field.leading),
            );
        for (_, advance, outline) in row {
            edges.extend(outline.iter().map(|edge| edge.map(|point| pen + point * size)));
            pen.x += in_twips(advance);
        }
    }
    let corners = crate::Rect { min, max }.corners();
    let frame: Vec<_> =
        (0..4).map(|at| [corners[at], corners[(at + 1) % 4], corners[(at + 1) % 4]]).collect();
    let hairline =
        Style::Line { width: 0.0, scales: [false; 2], cap: Cap::Flat, join: Join::Mitre(2.0) };
    let border = [([255; 4], Style::NonZero), ([0, 0, 0, 255], hairline)]
        .map(|(colour, style)| Figure { paint: Paint::Solid(colour), edges: frame.clone(), style });
    border
        .into_iter()
        .filter(|_| field.has_border)
        .chain([Figure { paint: Paint::Solid(field.colour), edges, style: Style::NonZero }])
        .collect()
}
