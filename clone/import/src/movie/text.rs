//! Fonts, texts that were laid out in the editor, and text fields.

use std::rc::Rc;

use glam::Vec2;
use soccar_content::movie::{Character, Edge, Field, Figure, Paint, Style, Typeface};

use super::compacted::Compacted;
use super::shapes::outline;
use super::{Defined, Loader, Source, colour, corners, matrix, point};
use crate::Result;

#[derive(Clone)]
pub(super) struct Font {
    /// By their numbers, in ems.
    glyphs: Rc<[Vec<Edge>]>,
    /// Among the movie's, if it says which letters they are.
    typeface: Option<usize>,
}

fn in_ems(records: &[swf::ShapeRecord], em_twips: f32) -> Vec<Edge> {
    outline(records).into_iter().map(|edge| edge.map(|point| point * 20.0 / em_twips)).collect()
}

impl Font {
    pub fn bare(own: &swf::FontV1) -> Self {
        Self {
            glyphs: own.glyphs.iter().map(|glyph| in_ems(glyph, 1024.0)).collect(),
            typeface: None,
        }
    }
}

/// The value of the first attribute of this name.
fn attribute<'a>(html: &'a str, name: &str) -> Option<&'a str> {
    let at = html.to_ascii_lowercase().find(&format!(" {name}="))? + name.len() + 2;
    html[at..].split(['"', '\'']).nth(1)
}

fn without_markup(html: &str) -> String {
    let mut text = String::new();
    for (index, part) in html.split('<').enumerate() {
        let (tag, words) =
            if index == 0 { ("", part) } else { part.split_once('>').unwrap_or_default() };
        text.extend(
            matches!(
                tag.trim_end_matches(['/', ' ']).to_ascii_lowercase().as_str(),
                "br" | "/p" | "/li"
            )
            .then_some('\n'),
        );
        text += words;
    }
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    entities
        .iter()
        .fold(text.trim_end_matches('\n').into(), |text: String, (from, to)| text.replace(from, to))
}

impl Loader<'_> {
    pub(super) fn font(&mut self, own: &swf::Font) -> Font {
        let em = if own.version >= 3 { 20_480.0 } else { 1024.0 };
        let glyphs: Rc<[_]> =
            own.glyphs.iter().map(|glyph| in_ems(&glyph.shape_records, em)).collect();
        let typeface = own.layout.as_ref().map(|layout| {
            let letters = own.glyphs.iter().zip(glyphs.iter());
            let letters = letters.filter_map(|(glyph, edges)| {
                Some((
                    char::from_u32(glyph.code.into())?,
                    (f32::from(glyph.advance) / em, edges.clone()),
                ))
            });
            self.out.movie.fonts.push(Typeface {
                ascent: f32::from(layout.ascent) / em,
                descent: f32::from(layout.descent) / em,
                glyphs: letters.collect(),
            });
            self.out.movie.fonts.len() - 1
        });
        Font { glyphs, typeface }
    }

    pub(super) fn compacted_font(&mut self, bytes: &[u8]) -> Result<Font> {
        let Compacted { ascent, descent, glyphs } = Compacted::parse(bytes, &mut self.allowance)?;
        let letters = glyphs.iter().filter_map(|(code, advance, edges)| {
            Some((char::from_u32((*code).into())?, (*advance, edges.clone())))
        });
        self.out.movie.fonts.push(Typeface { ascent, descent, glyphs: letters.collect() });
        let typeface = Some(self.out.movie.fonts.len() - 1);
        Ok(Font { glyphs: glyphs.into_iter().map(|(.., edges)| edges).collect(), typeface })
    }

    pub(super) fn static_text(&mut self, source: &Source, own: &swf::Text) -> Result<usize> {
        let (mut figures, mut pen, mut font, mut size, mut ink) =
            (Vec::new(), Vec2::ZERO, None, 0.0, [0, 0, 0, 255]);
        let (place, pixels) = (matrix(&own.matrix), |twips: swf::Twips| point(twips, twips).x);
        for record in &own.records {
            (font, size, ink) = (
                record.font_id.or(font),
                record.height.map_or(size, pixels),
                record.color.map_or(ink, colour),
            );
            pen = Vec2::new(
                record.x_offset.map_or(pen.x, pixels),
                record.y_offset.map_or(pen.y, pixels),
            );
            let Some(Defined::Font(font)) = font.and_then(|id| source.defined.get(&id)) else {
                self.out
                    .notes
                    .insert("some of its fixed text is in a font that it does not have".into());
                continue;
            };
            let mut edges = Vec::new();
            for entry in &record.glyphs {
                let glyph = font.glyphs.get(entry.index as usize).map_or(&[][..], Vec::as_slice);
                self.spend(6 * glyph.len())?;
                edges.extend(
                    glyph
                        .iter()
                        .map(|edge| edge.map(|point| place.transform_point2(pen + point * size))),
                );
                pen.x += entry.advance as f32 / 20.0;
            }
            figures.push(Figure { paint: Paint::Solid(ink), edges, style: Style::EvenOdd });
        }
        self.add(Character::Shape(figures))
    }

    /// It has one style throughout: its own, or the first that its markup gives.
    pub(super) fn field(&mut self, source: &Source, own: &swf::EditText) -> Result<usize> {
        let text = own
            .initial_text()
            .map(|text| source.words(text).replace("\r\n", "\n").replace('\r', "\n"))
            .unwrap_or_default();
        let stated = |name: &str| attribute(&text, name).filter(|_| own.is_html());
        let (layout, mut bounds) =
            (own.layout().cloned().unwrap_or_default(), corners(own.bounds()));
        let margins = point(layout.left_margin, layout.right_margin);
        (bounds[0].x, bounds[1].x) = (bounds[0].x + margins.x, bounds[1].x - margins.y);
        let font = own.font_id().and_then(|id| source.defined.get(&id));
        let ink = stated("color")
            .and_then(|hex| u32::from_str_radix(hex.trim_start_matches('#'), 16).ok());
        let size = stated("size").and_then(|size| size.parse::<u8>().ok()).map(f32::from);
        self.add(Character::Field(Field {
            bounds,
            font: if let Some(Defined::Font(font)) = font { font.typeface } else { None },
            size: size.or(own.height().map(|height| point(height, height).x)).unwrap_or(12.0),
            leading: point(layout.leading, layout.leading).x,
            colour: ink
                .map(|rgb| (rgb << 8 | 0xff).to_be_bytes())
                .or(own.color().map(colour))
                .unwrap_or([0, 0, 0, 255]),
            align: match (stated("align"), layout.align) {
                (Some("right"), _) | (None, swf::TextAlign::Right) => 1.0,
                (Some("center"), _) | (None, swf::TextAlign::Center) => 0.5,
                _ => 0.0,
            },
            wraps: own.is_word_wrap(),
            has_border: own.has_border(),
            text: if own.is_html() { without_markup(&text) } else { text.clone() },
        }))
    }
}
