//! A cel as a picture. Edges are smoothed by drawing it larger, which leaves no seam between fills.

use glam::{Affine2, IVec2, Vec2, Vec4};
use soccar_content::Pack;
use soccar_content::movie::{Character, Clip, Figure, Mix, Placed, Style};
use xxhash_rust::xxh3::Xxh3;

use super::canvas::{Canvas, premultiplied, straight};
use super::scanning::{flattened, scan, stroke};
use super::{Cel, Show, filters, lettering, painting};
use crate::atlas::Picture;
use crate::node::Slices;
use crate::{ColourTransform, Node, Rect};

/// A cel is drawn with up to four samples along each pixel, while they are no more than this in all.
const MOST_SAMPLES: f32 = 2.5e6;

struct Artist<'a> {
    show: &'a Show,
    pack: &'a Pack,
    /// Samples for each pixel of the screen, and of the stage.
    per_pixel: f32,
    per_stage_pixel: f32,
}

#[derive(Clone, Copy)]
struct Setting {
    /// The canvas from the parent.
    matrix: Affine2,
    colour: ColourTransform,
    /// The parent's scale-9 grid.
    slices: Option<Slices>,
    /// Only a layer can be erased from.
    is_in_layer: bool,
    /// Only its fills count, and as opaque.
    is_mask: bool,
}

/// The widest that a line can be drawn, mitres and all.
fn margin(style: Style) -> f32 {
    if let Style::Line { width, .. } = style { width * 1.5 } else { 0.0 }
}

impl Show {
    /// Of a character, in the space that `matrix` leads to. A hairline may pass it by a pixel.
    fn bounds(
        &self,
        character: usize,
        age: u32,
        matrix: Affine2,
        per_stage_pixel: f32,
    ) -> Option<Rect> {
        let rects: Vec<Rect> = match &self.movie.characters[character] {
            Character::Shape(figures) => {
                let own = |each: &Figure| {
                    Some((
                        Rect::around(each.edges.as_flattened().iter().copied())?,
                        margin(each.style),
                    ))
                };
                let scale = matrix
                    .matrix2
                    .x_axis
                    .length()
                    .max(matrix.matrix2.y_axis.length())
                    .max(per_stage_pixel);
                figures
                    .iter()
                    .filter_map(own)
                    .map(|(rect, margin)| rect.transformed(matrix).inset(-margin * scale))
                    .collect()
            }
            Character::Field(field) => {
                vec![Rect { min: field.bounds[0], max: field.bounds[1] }.transformed(matrix)]
            }
            Character::Clip(clip) => clip
                .showing(age)
                .filter_map(|(child, age)| {
                    self.extent(child, age, matrix * child.matrix, per_stage_pixel)
                })
                .collect(),
        };
        Rect::around(rects.iter().flat_map(|rect| [rect.min, rect.max]))
    }

    /// The same with its filters.
    fn extent(
        &self,
        placed: &Placed,
        age: u32,
        matrix: Affine2,
        per_stage_pixel: f32,
    ) -> Option<Rect> {
        Some(
            self.bounds(placed.character, age, matrix, per_stage_pixel)?
                .inset(-filters::reach(&placed.filters) * per_stage_pixel),
        )
    }

    fn digest(&self, placed: &Placed, age: u32, hasher: &mut Xxh3) {
        hasher.update(&placed.character.to_le_bytes());
        match &self.movie.characters[placed.character] {
            Character::Field(_) => {
                hasher.update(format!("{:?}", self.words.get(&placed.name)).as_bytes())
            }
            Character::Clip(clip) => clip.showing(age).for_each(|(child, age)| {
                hasher.update(bytemuck::bytes_of(&[child.depth.into(), child.frames.start]));
                self.digest(child, age, hasher);
            }),
            Character::Shape(_) => {}
        }
    }
}

impl Cel {
    fn per_stage_pixel(&self, matrix: Affine2) -> f32 {
        (matrix.matrix2.determinant().abs().sqrt() / self.scale).clamp(0.0, 16.0)
    }

    /// The pixels that it may touch, under `matrix`.
    pub(crate) fn pixels(&self, matrix: Affine2) -> Option<Rect> {
        let [min, max] = self.show.movie.stage;
        let own = self
            .show
            .extent(&self.placed, self.age, matrix, self.per_stage_pixel(matrix))
            .map(|rect| rect.inset(-1.0));
        if self.is_stage { Some(Rect { min, max }.transformed(matrix)) } else { own }
    }

    /// Equal for any two that would be drawn alike.
    pub(crate) fn key(&self, matrix: Affine2, pixels: Rect) -> u128 {
        let mut hasher = Xxh3::new();
        let Placed { filters, mix, .. } = &self.placed;
        let scale = if filters.is_empty() { 0.0 } else { self.scale };
        hasher.update(
            format!(
                "{:?}",
                (&self.show.id, filters, mix, matrix, pixels, scale, self.placed.matrix.matrix2)
            )
            .as_bytes(),
        );
        self.show.digest(&self.placed, self.age, &mut hasher);
        hasher.digest128()
    }

    /// `pixels` are whole.
    pub(crate) fn draw(&self, pack: &Pack, matrix: Affine2, pixels: Rect) -> Picture {
        let finest = if self.show.movie.is_rough { 1.0 } else { 4.0 };
        let per_pixel =
            (MOST_SAMPLES / pixels.size().element_product()).sqrt().floor().clamp(1.0, finest);
        let matrix = Affine2::from_scale(Vec2::splat(per_pixel)) * matrix;
        let mut canvas =
            Canvas::over(Rect { min: pixels.min * per_pixel, max: pixels.max * per_pixel });
        let behind = self.show.movie.background.filter(|_| self.is_stage);
        canvas
            .samples
            .fill(behind.map_or(Vec4::ZERO, |colour| premultiplied(painting::unit(colour))));
        let artist = Artist {
            show: &self.show,
            pack,
            per_pixel,
            per_stage_pixel: self.per_stage_pixel(matrix),
        };
        // Its node has its colours, and its matrix is already in the whole.
        let placed = Placed { colour: None, ..self.placed.clone() };
        let setting = Setting {
            matrix,
            colour: ColourTransform::default(),
            slices: None,
            is_in_layer: false,
            is_mask: false,
        };
        artist.finish(&mut canvas, &placed, self.age, setting);

        let (side, picture) = (per_pixel as i32, Canvas::over(pixels));
        let texel = |at: IVec2| {
            let sum: Vec4 = (0..side * side)
                .map(|index| canvas.at(at * side + IVec2::new(index % side, index / side)))
                .sum();
            (sum / (per_pixel * per_pixel)).to_array().map(|share| (share * 255.0 + 0.5) as u8)
        };
        Picture {
            corner: picture.corner,
            size: picture.size,
            texels: picture.places().map(texel).collect(),
        }
    }
}

impl Artist<'_> {
    fn place(&self, canvas: &mut Canvas, placed: &Placed, age: u32, parent: Setting) {
        let own = placed.colour.map_or(ColourTransform::default(), |[multiply, add]| {
            ColourTransform { multiply, add }
        });
        let colour = parent.colour.after(own);
        match (&self.show.movie.characters[placed.character], parent.slices) {
            // A grid bends only the shapes that lie directly in its clip.
            (Character::Shape(figures), Some(_)) => figures.iter().for_each(|each| {
                self.figure(canvas, each, placed.matrix, Setting { colour, ..parent })
            }),
            _ => self.finish(
                canvas,
                placed,
                age,
                Setting { matrix: parent.matrix * placed.matrix, colour, slices: None, ..parent },
            ),
        }
    }

    /// With its filters and its blend. `own` is its own, and no longer its parent's.
    fn finish(&self, canvas: &mut Canvas, placed: &Placed, age: u32, own: Setting) {
        if own.is_mask || (placed.mix == Mix::Normal && placed.filters.is_empty()) {
            return self.character(canvas, placed, age, own);
        } else if matches!(placed.mix, Mix::Alpha | Mix::Erase) && !own.is_in_layer {
            return;
        }
        let Some(extent) = self.show.extent(placed, age, own.matrix, self.per_stage_pixel) else {
            return;
        };
        let needed = canvas
            .rect()
            .inset(-(filters::reach(&placed.filters) * self.per_stage_pixel).min(512.0));
        let mut layer = Canvas::over(
            extent.inset(-self.per_pixel).shared(needed).shared(Rect::new(-2e4, -2e4, 4e4, 4e4)),
        );
        if placed.filters.is_empty() {
            self.character(&mut layer, placed, age, Setting { is_in_layer: true, ..own });
        } else {
            self.character(
                &mut layer,
                placed,
                age,
                Setting { is_in_layer: true, colour: ColourTransform::default(), ..own },
            );
            placed.filters.iter().for_each(|filter| layer.filter(filter, self.per_stage_pixel));
            layer.change(|_, sample| {
                if sample.w > 0.0 {
                    premultiplied(own.colour.apply(straight(sample)))
                } else {
                    sample
                }
            });
        }
        canvas.lay(&layer, placed.mix);
    }

    fn character(&self, canvas: &mut Canvas, placed: &Placed, age: u32, own: Setting) {
        let movie = &self.show.movie;
        match &movie.characters[placed.character] {
            Character::Shape(figures) => {
                for each in figures {
                    self.figure(canvas, each, Affine2::IDENTITY, own);
                }
            }
            Character::Field(field) => {
                let words = self.show.words.get(&placed.name).unwrap_or(&field.text);
                let within = Rect { min: field.bounds[0], max: field.bounds[1] }
                    .transformed(own.matrix)
                    .inset(-self.per_pixel);
                let mut layer = Canvas::over(within.shared(canvas.rect()));
                for figure in lettering::figures(
                    field,
                    words,
                    field.font.map(|font| &movie.fonts[font]),
                    self.pack,
                ) {
                    self.figure(&mut layer, &figure, Affine2::IDENTITY, own);
                }
                canvas.lay(&layer, Mix::Normal);
            }
            Character::Clip(clip) => {
                let slices = self.slices(clip, placed, age);
                self.children(
                    canvas,
                    &clip.showing(age).collect::<Vec<_>>(),
                    Setting { slices, ..own },
                    0,
                );
            }
        }
    }

    fn slices(&self, clip: &Clip, placed: &Placed, age: u32) -> Option<Slices> {
        let [min, max] = clip.scale_9?;
        let node =
            Node { matrix: placed.matrix, scale_9: Some(Rect { min, max }), ..Node::default() };
        let figures = clip.showing(age).filter_map(|(child, _)| {
            match &self.show.movie.characters[child.character] {
                Character::Shape(figures) => Some(
                    figures
                        .iter()
                        .flat_map(|each| each.edges.as_flattened())
                        .map(|point| child.matrix.transform_point2(*point)),
                ),
                _ => None,
            }
        });
        Some(Slices::new(&node, Rect::around(figures.flatten())?))
    }

    fn children(
        &self,
        canvas: &mut Canvas,
        mut children: &[(&Placed, u32)],
        own: Setting,
        masks: u8,
    ) {
        const MOST_MASKS: u8 = 16;
        while let [(child, age), rest @ ..] = children {
            let Some(last) = child.masks_to else {
                self.place(canvas, child, *age, own);
                children = rest;
                continue;
            };
            // Flash takes no notice of a mask within a mask.
            if own.is_mask {
                children = rest;
                continue;
            }
            let masked;
            (masked, children) =
                rest.split_at(rest.iter().take_while(|(each, _)| each.depth <= last).count());
            let extent = self.show.bounds(child.character, *age, own.matrix * child.matrix, 0.0);
            let Some(extent) = extent.filter(|_| masks < MOST_MASKS) else { continue };
            let mut mask = Canvas::over(extent.shared(canvas.rect()));
            self.place(&mut mask, child, *age, Setting { is_mask: true, ..own });
            // What is masked still blends with what is behind it, so it is drawn on a copy of that.
            let mut copy = mask.clone();
            copy.change(|at, _| canvas.at(at));
            self.children(&mut copy, masked, own, masks + 1);
            for (at, sample) in
                copy.places().zip(&copy.samples).filter(|(at, _)| mask.at(*at).w > 0.0)
            {
                canvas.at_mut(at).into_iter().for_each(|under| *under = *sample);
            }
        }
    }

    /// `inner` is applied before any grid.
    fn figure(&self, canvas: &mut Canvas, figure: &Figure, inner: Affine2, own: Setting) {
        let placed = |point: Vec2| {
            let point = inner.transform_point2(point);
            own.matrix.transform_point2(own.slices.map_or(point, |slices| slices.warp(point)))
        };
        let mut sides = Vec::new();
        for run in figure.edges.chunk_by(|a, b| a[2] == b[0]) {
            let mut points: Vec<_> = [placed(run[0][0])]
                .into_iter()
                .chain(run.iter().flat_map(|edge| flattened(edge.map(placed))))
                .collect();
            match figure.style {
                Style::Line { .. } if own.is_mask => return,
                Style::Line { width, scales, cap, join } => {
                    let axes = (own.matrix * inner).matrix2;
                    let scale = match scales {
                        _ if own.slices.is_some() => self.per_stage_pixel,
                        [true, true] => {
                            (axes.x_axis.length_squared() + axes.y_axis.length_squared()).sqrt()
                                * std::f32::consts::FRAC_1_SQRT_2
                        }
                        [true, false] => axes.x_axis.length(),
                        [false, true] => axes.y_axis.length(),
                        [false, false] => self.per_pixel,
                    };
                    if points.len() > 2 {
                        points.dedup();
                    }
                    stroke(
                        &points,
                        (width * scale).max(self.per_pixel) / 2.0,
                        cap,
                        join,
                        &mut sides,
                    );
                }
                _ => sides.extend(points.windows(2).map(|pair| [pair[0], pair[1]])),
            }
        }
        let (paint, [outer, inner], unbent) = (
            painting::painter(&figure.paint, self.pack),
            [own.matrix, inner].map(|each| each.inverse()),
            own.slices.map(Slices::inverse),
        );
        scan(&sides, canvas.rect(), figure.style == Style::EvenOdd, |row, columns| {
            for at in columns.map(|column| IVec2::new(column, row)) {
                let point = outer.transform_point2(at.as_vec2() + 0.5);
                let point =
                    inner.transform_point2(unbent.map_or(point, |slices| slices.warp(point)));
                let colour = if own.is_mask {
                    Vec4::ONE
                } else {
                    premultiplied(own.colour.apply(paint(point)))
                };
                canvas
                    .at_mut(at)
                    .into_iter()
                    .for_each(|under| *under = colour + *under * (1.0 - colour.w));
            }
        });
    }
}
