//! Shapes, whose records walk a pen with a fill on each hand, as figures.

use glam::{Affine2, FloatExt, Vec2};
use soccar_content::movie::{Cap, Character, Edge, Figure, Join, Paint, Spread, Style};
use swf::{FillStyle, LineStyle, ShapeRecord};

use super::{Defined, Loader, Source, colour, matrix, point};
use crate::Result;

/// A gradient is drawn in a square that reaches this far from its middle.
const GRADIENT_REACH: f32 = 16_384.0 / 20.0;

/// Each edge, with the records that came between it and the one before.
fn walk(records: &[ShapeRecord]) -> impl Iterator<Item = (&[ShapeRecord], Edge)> {
    let mut pen = glam::I64Vec2::ZERO;
    records.split_inclusive(|record| !matches!(record, ShapeRecord::StyleChange(_))).filter_map(
        move |run| {
            let mut edge = None;
            for record in run {
                let (from, step) = (pen, |delta: &swf::PointDelta<swf::Twips>| {
                    glam::I64Vec2::new(delta.dx.get().into(), delta.dy.get().into())
                });
                match record {
                    ShapeRecord::StyleChange(change) => {
                        pen = change.move_to.map_or(pen, |to| {
                            glam::I64Vec2::new(to.x.get().into(), to.y.get().into())
                        })
                    }
                    ShapeRecord::StraightEdge { delta } => {
                        (pen, edge) = (
                            from + step(delta),
                            Some([from, from + step(delta), from + step(delta)]),
                        )
                    }
                    ShapeRecord::CurvedEdge { control_delta, anchor_delta } => {
                        pen = from + step(control_delta) + step(anchor_delta);
                        edge = Some([from, from + step(control_delta), pen]);
                    }
                }
            }
            Some((run, edge?.map(|point| point.as_vec2() / 20.0)))
        },
    )
}

/// A glyph's.
pub(super) fn outline(records: &[ShapeRecord]) -> Vec<Edge> {
    walk(records).map(|(_, edge)| edge).collect()
}

fn reversed([from, control, to]: Edge) -> Edge {
    [to, if control == to { from } else { control }, from]
}

/// A bitmap that is placed by itself.
pub(super) fn framed(texture: &str, size: Vec2) -> Character {
    let corners = [Vec2::ZERO, size * Vec2::X, size, size * Vec2::Y];
    let paint = Paint::Bitmap {
        texture: texture.into(),
        matrix: Affine2::from_scale(size),
        repeats: false,
        is_smooth: false,
    };
    let edges =
        (0..4).map(|at| [corners[at], corners[(at + 1) % 4], corners[(at + 1) % 4]]).collect();
    Character::Shape(vec![Figure { paint, edges, style: Style::EvenOdd }])
}

fn paint(source: &Source, style: &FillStyle) -> Paint {
    let (gradient, focus) = match style {
        FillStyle::Color(own) => return Paint::Solid(colour(*own)),
        FillStyle::Bitmap { id, matrix: own, is_smoothed, is_repeating } => {
            let Some(Defined::Bitmap(texture, size)) = source.defined.get(id) else {
                return Paint::Solid([0; 4]);
            };
            let matrix = matrix(own) * Affine2::from_scale(size / 20.0);
            return Paint::Bitmap {
                texture: texture.clone(),
                matrix,
                repeats: *is_repeating,
                is_smooth: *is_smoothed,
            };
        }
        FillStyle::LinearGradient(gradient) => (gradient, None),
        FillStyle::RadialGradient(gradient) => (gradient, Some(0.0)),
        FillStyle::FocalGradient { gradient, focal_point } => {
            (gradient, Some(focal_point.to_f32().clamp(-0.98, 0.98)))
        }
    };
    Paint::Gradient {
        matrix: matrix(&gradient.matrix) * Affine2::from_scale(Vec2::splat(GRADIENT_REACH)),
        focus,
        spread: [Spread::Pad, Spread::Reflect, Spread::Repeat][gradient.spread as usize],
        is_linear_light: gradient.interpolation == swf::GradientInterpolation::LinearRgb,
        stops: gradient.records.iter().map(|stop| (stop.ratio, colour(stop.color))).collect(),
    }
}

fn line(own: &LineStyle) -> Style {
    Style::Line {
        width: point(own.width(), own.width()).x,
        scales: [own.allow_scale_x(), own.allow_scale_y()],
        cap: [Cap::Round, Cap::Flat, Cap::Square][own.start_cap() as usize],
        join: match own.join_style() {
            swf::LineJoinStyle::Round => Join::Round,
            swf::LineJoinStyle::Bevel => Join::Mitre(0.0),
            swf::LineJoinStyle::Miter(limit) => Join::Mitre(limit.to_f32()),
        },
    }
}

/// Fills, and then lines, with no edges yet; and how many are fills.
fn blank(
    source: &Source,
    fills: &[FillStyle],
    lines: &[LineStyle],
    rule: Style,
) -> Result<(Vec<Figure>, usize)> {
    let fill = |each| Figure { paint: paint(source, each), edges: Vec::new(), style: rule };
    let line = |each: &LineStyle| Figure {
        paint: paint(source, each.fill_style()),
        edges: Vec::new(),
        style: line(each),
    };
    crate::guarded(|| {
        Ok((fills.iter().map(fill).chain(lines.iter().map(line)).collect(), fills.len()))
    })
}

/// Gives each edge to the figures on its two hands, and to its line.
fn share_out<'a>(
    source: &Source,
    (mut figures, mut fills): (Vec<Figure>, usize),
    edges: impl Iterator<Item = (&'a [ShapeRecord], Edge)>,
    rule: Style,
) -> Result<Vec<Figure>> {
    let (mut done, mut chosen) = (Vec::new(), [0; 3]);
    for (records, edge) in edges {
        for change in records.iter().filter_map(|record| {
            if let ShapeRecord::StyleChange(change) = record { Some(change) } else { None }
        }) {
            if let Some(styles) = &change.new_styles {
                done.append(&mut figures);
                ((figures, fills), chosen) =
                    (blank(source, &styles.fill_styles, &styles.line_styles, rule)?, [0; 3]);
            }
            let given = [change.fill_style_0, change.fill_style_1, change.line_style];
            chosen =
                [0, 1, 2].map(|which| given[which].map_or(chosen[which], |index| index as usize));
        }
        let (own_fills, lines) = figures.split_at_mut(fills);
        for (which, edge) in [reversed(edge), edge, edge].into_iter().enumerate() {
            let list = if which < 2 { &mut *own_fills } else { &mut *lines };
            list.get_mut(chosen[which].wrapping_sub(1))
                .into_iter()
                .for_each(|figure| figure.edges.push(edge));
        }
    }
    Ok(done.into_iter().chain(figures).filter(|figure| !figure.edges.is_empty()).collect())
}

fn between(from: &mut Figure, to: &Figure, share: f32) {
    let colour = |a: &mut [u8; 4], b: &[u8; 4]| {
        a.iter_mut().zip(b).for_each(|(a, b)| *a = f32::from(*a).lerp(f32::from(*b), share) as u8)
    };
    let place = |a: &mut Affine2, b: &Affine2| {
        *a = Affine2::from_cols_array(&std::array::from_fn(|at| {
            a.to_cols_array()[at].lerp(b.to_cols_array()[at], share)
        }))
    };
    match (&mut from.paint, &to.paint) {
        (Paint::Solid(a), Paint::Solid(b)) => colour(a, b),
        (Paint::Bitmap { matrix: a, .. }, Paint::Bitmap { matrix: b, .. }) => place(a, b),
        (
            Paint::Gradient { matrix: a, stops, .. },
            Paint::Gradient { matrix: b, stops: ends, .. },
        ) => {
            place(a, b);
            for (a, b) in stops.iter_mut().zip(ends) {
                a.0 = f32::from(a.0).lerp(f32::from(b.0), share) as u8;
                colour(&mut a.1, &b.1);
            }
        }
        _ => {}
    }
    if let (Style::Line { width, .. }, Style::Line { width: end, .. }) = (&mut from.style, to.style)
    {
        *width = width.lerp(end, share);
    }
}

impl Loader<'_> {
    pub(super) fn add_figures(&mut self, figures: Vec<Figure>) -> Result<usize> {
        self.spend(figures.iter().map(|figure| 32 + 6 * figure.edges.len()).sum())?;
        self.add(Character::Shape(figures))
    }

    pub(super) fn shape(&mut self, source: &Source, own: &swf::Shape) -> Result<usize> {
        let rule = if own.flags.contains(swf::ShapeFlag::NON_ZERO_WINDING_RULE) {
            Style::NonZero
        } else {
            Style::EvenOdd
        };
        let figures = blank(source, &own.styles.fill_styles, &own.styles.line_styles, rule)?;
        self.add_figures(share_out(source, figures, walk(&own.shape), rule)?)
    }

    /// As it is this far from its start to its end.
    pub(super) fn morph(
        &mut self,
        source: &Source,
        own: &swf::DefineMorphShape,
        share: f32,
    ) -> Result<usize> {
        self.spend(
            own.start.shape.len()
                + own.end.shape.len()
                + 32 * (own.start.fill_styles.len() + own.start.line_styles.len()),
        )?;
        let [start, end] = [&own.start, &own.end]
            .map(|each| blank(source, &each.fill_styles, &each.line_styles, Style::EvenOdd));
        let mut figures = start?;
        figures.0.iter_mut().zip(&end?.0).for_each(|(from, to)| between(from, to, share));
        let curved = |[from, control, to]: Edge| {
            [from, if control == to { from.midpoint(to) } else { control }, to]
        };
        let edges =
            walk(&own.start.shape).zip(walk(&own.end.shape)).map(|((records, from), (_, to))| {
                (records, [0, 1, 2].map(|at| curved(from)[at].lerp(curved(to)[at], share)))
            });
        self.add_figures(share_out(source, figures, edges, Style::EvenOdd)?)
    }
}
