//! From a line of text to placed glyphs: direction, fallback, shaping and fitting.

use std::cell::OnceCell;

use glam::Vec2;
use soccar_content::Pack;
use swash::FontRef;
use swash::shape::{Direction, ShapeContext};
use swash::text::{Category, Codepoint, Script};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Align, Rect, Text};

/// A line is set no smaller than this share of its size.
const SMALLEST: f32 = 0.7;

/// A font, with its place among the pack's.
pub(crate) type Face<'a> = (usize, FontRef<'a>);

/// The font that a line asks for, and the pack's others.
pub(crate) struct Faces<'a> {
    pack: &'a Pack,
    own: Face<'a>,
    others: OnceCell<Vec<Face<'a>>>,
}

impl<'a> Faces<'a> {
    pub fn of(pack: &'a Pack, id: &str) -> Option<Self> {
        let (index, (_, font)) = pack.fonts.iter().enumerate().find(|(_, each)| each.0 == id)?;
        Some(Self { pack, own: (index, FontRef::from_index(&font.0, 0)?), others: OnceCell::new() })
    }

    fn having(&self, letter: char) -> Option<Face<'a>> {
        let has = |(_, font): &Face| font.charmap().map(letter) != 0;
        Some(self.own).filter(has).or_else(|| {
            let fonts = self.pack.fonts.values().enumerate();
            let parsed =
                fonts.filter_map(|(index, font)| Some((index, FontRef::from_index(&font.0, 0)?)));
            self.others.get_or_init(|| parsed.collect()).iter().copied().find(has)
        })
    }

    pub fn advance(&self, letter: char, size: f32) -> f32 {
        let (_, font) = self.having(letter).unwrap_or(self.own);
        let advance = font.glyph_metrics(&[]).scale(size).advance_width(font.charmap().map(letter));
        if is_invisible(letter) { 0.0 } else { advance }
    }
}

fn is_invisible(letter: char) -> bool {
    matches!(letter.category(), Category::Format | Category::Control)
}

/// A line, ready to draw.
#[derive(Default)]
pub(crate) struct Setting<'a> {
    /// From the node's origin.
    pub glyphs: Vec<(Face<'a>, u16, Vec2)>,
    pub size: f32,
    /// From the top of its capitals to its baseline.
    pub bounds: Rect,
    pub is_cut: bool,
    /// The characters that no font has.
    pub missing: Vec<char>,
}

pub(crate) fn typeset<'a>(text: &Text, pack: &'a Pack, shaper: &mut ShapeContext) -> Setting<'a> {
    let Some(faces) = Faces::of(pack, &text.font) else { return Setting::default() };
    let mut set = |words: &str, scale: f32| shape(words, text, scale, &faces, shaper);
    let mut line = set(&text.text, 1.0);
    if line.bounds.max.x > text.widest {
        let scale =
            if text.keeps_its_end { 1.0 } else { (text.widest / line.bounds.max.x).max(SMALLEST) };
        line = set(&text.text, scale);
        let (parts, missing): (Vec<_>, _) =
            (text.text.graphemes(true).collect(), line.missing.clone());
        let cut = |kept: usize| match text.keeps_its_end {
            true => format!("…{}", parts[parts.len() - kept..].concat()),
            false => format!("{}…", parts[..kept].concat().trim_end()),
        };
        if line.bounds.max.x > text.widest + 0.5 {
            let counts: Vec<_> = (1..parts.len()).collect();
            let kept =
                counts.partition_point(|kept| set(&cut(*kept), scale).bounds.max.x <= text.widest);
            line = Setting { is_cut: true, missing, ..set(&cut(kept), scale) };
        }
    }
    let start = match text.align {
        Align::Left => 0.0,
        Align::Centre => -line.bounds.max.x / 2.0,
        Align::Right => -line.bounds.max.x,
    };
    line.glyphs.iter_mut().for_each(|(.., pen)| pen.x += start);
    Setting { bounds: line.bounds.moved(start, 0.0), ..line }
}

/// A stretch in one font and one direction.
struct Run<'a> {
    face: Face<'a>,
    is_leftward: bool,
    text: String,
}

/// From left to right. The line itself runs rightwards, so that a name cannot turn a sentence round.
fn runs<'a>(words: &str, faces: &Faces<'a>, missing: &mut Vec<char>) -> Vec<Run<'a>> {
    if words.is_ascii() || words.is_empty() {
        let text = words.replace(is_invisible, "");
        return vec![Run { face: faces.own, is_leftward: false, text }];
    }
    let bidi = ParagraphBidiInfo::new(words, Some(Level::ltr()));
    let (levels, ranges) = bidi.visual_runs(0..words.len());
    let mut line = Vec::new();
    for range in ranges {
        let (is_leftward, mut runs) = (levels[range.start].is_rtl(), Vec::<Run>::new());
        for part in words[range].graphemes(true) {
            let Some(base) = part.chars().next().filter(|base| !is_invisible(*base)) else {
                continue;
            };
            let face = faces.having(base).unwrap_or_else(|| {
                missing.push(base);
                faces.own
            });
            // A joiner or a selector that the font lacks would be drawn as a box.
            let kept =
                part.chars().filter(|each| *each == base || face.1.charmap().map(*each) != 0);
            let kept = kept.map(|each| each.mirror().filter(|_| is_leftward).unwrap_or(each));
            match runs.last_mut() {
                Some(run) if run.face.0 == face.0 => run.text.extend(kept),
                _ => runs.push(Run { face, is_leftward, text: kept.collect() }),
            }
        }
        if is_leftward {
            runs.reverse();
        }
        line.extend(runs);
    }
    line
}

fn shape<'a>(
    words: &str,
    style: &Text,
    scale: f32,
    faces: &Faces<'a>,
    shaper: &mut ShapeContext,
) -> Setting<'a> {
    let mut line = Setting { size: style.size * scale, ..Setting::default() };
    let baseline = faces.own.1.metrics(&[]).scale(line.size).cap_height / 2.0;
    let (mut width, tracking) = (0.0, style.tracking * scale);
    for Run { face, is_leftward, text } in runs(words, faces, &mut line.missing) {
        let script = text
            .chars()
            .map(|letter| letter.script())
            .find(|script| ![Script::Common, Script::Inherited].contains(script));
        let mut shaper = shaper
            .builder_with_id(face.1, [face.0 as u64, 0])
            .script(script.unwrap_or(Script::Latin))
            .direction(if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight })
            .size(line.size)
            // Figures of equal width keep a running clock from jittering.
            .features([("tnum", 1)])
            .build();
        shaper.add_str(&text);
        let mut clusters = Vec::new();
        shaper.shape_with(|cluster| clusters.push(cluster.glyphs.to_vec()));
        if is_leftward {
            clusters.reverse();
        }
        for cluster in clusters {
            for glyph in cluster {
                line.glyphs.push((face, glyph.id, Vec2::new(width + glyph.x, baseline - glyph.y)));
                width += glyph.advance;
            }
            width += tracking;
        }
    }
    line.bounds = Rect::new(0.0, -baseline, (width - tracking).max(0.0), 2.0 * baseline);
    line
}
