//! A display list in, one batch of triangles out.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, UVec2, Vec2, Vec3, Vec4};
use lyon::tessellation::FillTessellator;
use soccar_content::Pack;
use swash::scale::ScaleContext;
use swash::shape::ShapeContext;
use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

use crate::atlas::{AtlasFull, Picture, Stamp};
use crate::layer::Layer;
use crate::node::Slices;
use crate::typeset::typeset;
use crate::{
    Atlas, Batch, ColourTransform, Content, Fill, Filter, Mask, Node, Portrait, Rect, Text, Tile,
    Vertex, fill, glyphs,
};

/// A wider blur is made smaller and stretched, which looks the same.
const WIDEST_SIGMA_PX: f32 = 2.5;

/// Keeps what it has rasterised between frames. What it draws does not depend on what it has kept.
pub struct Tessellator {
    /// Only its fonts and textures.
    pack: Pack,
    atlas: Atlas,
    /// Each portrait's place in the sheet, by its key and its side.
    tiles: BTreeMap<(String, u32), UVec2>,
    filler: FillTessellator,
    scaler: ScaleContext,
    shaper: ShapeContext,
}

/// What a node takes from its ancestors.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    path: &'a str,
    matrix: Affine2,
    colour: ColourTransform,
    clip: Rect,
    mask: Vec3,
}

impl Inherited<'_> {
    fn root(matrix: Affine2) -> Self {
        Self {
            path: "",
            matrix,
            colour: ColourTransform::default(),
            clip: Rect::EVERYWHERE,
            mask: Vec3::ZERO,
        }
    }

    /// What all of a node's vertices share. It is owned by the batch's newest node.
    fn vertex(&self, batch: &Batch) -> Vertex {
        let (Rect { min, max }, owner) = (self.clip, (batch.owners.len() as u32).wrapping_sub(1));
        Vertex {
            texel: [0.5; 2],
            coverage: 1.0,
            owner,
            clip: [min.x, min.y, max.x, max.y],
            mask: self.mask.into(),
            ..Vertex::default()
        }
    }

    /// For a picture of this `kind`, tinted.
    fn pictured(&self, kind: f32, tint: Vec4, batch: &Batch) -> Vertex {
        let colours = [self.colour.multiply * tint, self.colour.add].map(Into::into);
        Vertex { gradient: [0.0, 0.0, kind], colours, ..self.vertex(batch) }
    }

    /// Makes the vertex for a pixel position and a coverage.
    fn painter(&self, fill: Fill, batch: &Batch) -> impl Fn(Vec2, f32) -> Vertex + use<> {
        let (node_from_screen, colour, common) =
            (self.matrix.inverse(), self.colour, self.vertex(batch));
        move |pixel, coverage| {
            let at = node_from_screen.transform_point2(pixel);
            let (gradient, colours): (Vec3, [Vec4; 2]) = match fill {
                Fill::Solid(colour) => (Vec3::ZERO, [colour; 2]),
                Fill::Linear { from, to, colours } => {
                    (Vec3::X * (at - from).dot(to - from) / from.distance_squared(to), colours)
                }
                Fill::Radial { centre, radius, colours } => {
                    (((at - centre) / radius).extend(Vertex::RADIAL), colours)
                }
            };
            let colours = colours.map(|each| colour.apply(each).into());
            Vertex { pixel: pixel.into(), gradient: gradient.into(), colours, coverage, ..common }
        }
    }
}

impl Tessellator {
    pub fn new(pack: &Pack) -> Self {
        let mut own = Pack::default();
        (own.fonts, own.textures) = (pack.fonts.clone(), pack.textures.clone());
        Self {
            pack: own,
            atlas: Atlas::new(),
            tiles: BTreeMap::new(),
            filler: FillTessellator::new(),
            scaler: ScaleContext::new(),
            shaper: ShapeContext::new(),
        }
    }

    pub fn atlas(&mut self) -> &mut Atlas {
        &mut self.atlas
    }

    /// `root`'s parent space is the screen, in pixels. What the atlas or the sheet cannot hold is left out.
    pub fn tessellate(&mut self, root: &Node) -> Batch {
        let (mut batch, screen) = (Batch::default(), Inherited::root(Affine2::IDENTITY));
        if self.node(root, screen, &mut batch).is_err() {
            (self.atlas, self.tiles, batch) = (Atlas::new(), BTreeMap::new(), Batch::default());
            let _still_full = self.node(root, screen, &mut batch);
        }
        batch
    }

    fn node(&mut self, node: &Node, parent: Inherited, batch: &mut Batch) -> Result<(), AtlasFull> {
        let path = node.path_below(parent.path);
        let mut own = Inherited {
            path: &path,
            matrix: parent.matrix * node.matrix,
            colour: parent.colour.after(node.colour),
            ..parent
        };
        match &node.mask {
            Some(Mask::Rect(rect)) => own.clip = own.clip.shared(rect.transformed(own.matrix)),
            Some(Mask::Shape(shape)) => {
                let mut drawn = Batch::default();
                self.node(
                    shape,
                    Inherited { colour: ColourTransform::default(), ..own },
                    &mut drawn,
                )?;
                let Some(Stamp { texel, pixel, size }) = self.layer(&drawn, 0.0, Some(1.0))? else {
                    return Ok(());
                };
                own.clip =
                    own.clip.shared(Rect { min: pixel.as_vec2(), max: (pixel + size).as_vec2() });
                own.mask = (texel - pixel).as_vec2().extend(1.0);
            }
            None => {}
        }
        let mut result = Ok(());
        for filter in &node.filters {
            result = result.and(self.filter(node, *filter, own, batch));
        }
        match node.filters.iter().any(|filter| matches!(filter, Filter::Blur { .. })) {
            true => result,
            false => result.and(self.unfiltered(node, own, batch)),
        }
    }

    fn unfiltered(
        &mut self,
        node: &Node,
        own: Inherited,
        batch: &mut Batch,
    ) -> Result<(), AtlasFull> {
        if !matches!(node.content, Content::Nothing)
            && batch.owners.last().is_none_or(|last| last != own.path)
        {
            batch.owners.push(own.path.into());
        }
        let result = match &node.content {
            Content::Nothing => Ok(()),
            Content::Shape(outline, colours) => {
                let slices = Slices::new(
                    node,
                    Rect::around(outline.0.iter().flatten().copied()).unwrap_or_default(),
                );
                let contours = outline.0.iter().map(|contour| {
                    contour.iter().map(|at| own.matrix.transform_point2(slices.warp(*at))).collect()
                });
                fill::fill(contours, own.painter(*colours, batch), &mut self.filler, batch);
                Ok(())
            }
            Content::Text(text) => self.text(text, own, batch),
            Content::Cel(cel) => self.cel(cel, own, batch),
            Content::Bitmap(id, rect) => self.bitmap(id, Slices::new(node, *rect), own, batch),
            Content::Portrait(portrait, rect) => self.portrait(portrait, *rect, own, batch),
        };
        node.children.iter().fold(result, |result, child| result.and(self.node(child, own, batch)))
    }

    fn text(&mut self, text: &Text, own: Inherited, batch: &mut Batch) -> Result<(), AtlasFull> {
        let (line, paint) = (
            typeset(text, &self.pack, &mut self.shaper),
            own.painter(Fill::Solid(text.colour), batch),
        );
        batch.missing.extend(&line.missing);
        for stamp in glyphs::stamps(&line, own.matrix, &mut self.scaler, &mut self.atlas)? {
            batch.quad([IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| Vertex {
                texel: (stamp.texel + corner * stamp.size).as_vec2().into(),
                ..paint(stamp.pixel.as_vec2() + (corner * stamp.size).as_vec2(), 1.0)
            }));
        }
        Ok(())
    }

    fn bitmap(
        &mut self,
        id: &str,
        slices: Slices,
        own: Inherited,
        batch: &mut Batch,
    ) -> Result<(), AtlasFull> {
        let fits = |side: u32| side < Atlas::SIDE - 2;
        let Some(texture) =
            self.pack.textures.get(id).filter(|each| fits(each.width.max(each.height)))
        else {
            batch.missing_textures.push(id.into());
            return Ok(());
        };
        let premultiplied = |texel: &[u8; 4]| {
            let [red, green, blue, _] =
                texel.map(|channel| (u16::from(channel) * u16::from(texel[3]) / 255) as u8);
            [red, green, blue, texel[3]]
        };
        let stamp = self.atlas.stamp(xxh3_128(id.as_bytes()), |_| {
            let size = UVec2::new(texture.width, texture.height).as_ivec2();
            Some(Picture {
                corner: IVec2::ZERO,
                size,
                texels: texture.rgba.as_chunks().0.iter().map(premultiplied).collect(),
            })
        })?;
        let (common, bounds) = (own.pictured(Vertex::BITMAP, Vec4::ONE, batch), slices.bounds);
        // The cells share their corners exactly, so no seam can open between them.
        for (stamp, cell) in
            stamp.into_iter().flat_map(|stamp| slices.cells().map(move |cell| (stamp, cell)))
        {
            batch.quad(cell.corners().map(|at| {
                Vertex {
                    pixel: own.matrix.transform_point2(slices.warp(at)).into(),
                    texel: (stamp.texel.as_vec2()
                        + 0.5
                        + (at - bounds.min) / bounds.size() * (stamp.size - 1).as_vec2())
                    .into(),
                    ..common
                }
            }));
        }
        Ok(())
    }

    /// It is drawn about a whole pixel, so that one which has moved by whole pixels is not drawn again.
    fn cel(
        &mut self,
        cel: &crate::Cel,
        own: Inherited,
        batch: &mut Batch,
    ) -> Result<(), AtlasFull> {
        const LONGEST_PX: f32 = 1920.0;
        let Some(seen) = cel
            .pixels(own.matrix)
            .map(|rect| rect.shared(own.clip))
            .filter(|rect| rect.size().min_element() > 0.0)
        else {
            return Ok(());
        };
        let (origin, shrunk) =
            (seen.min.floor(), (LONGEST_PX / seen.size().max_element()).min(1.0));
        let matrix = Affine2::from_scale(Vec2::splat(shrunk))
            * Affine2::from_translation(-origin)
            * own.matrix;
        let pixels = Rect { min: Vec2::ZERO, max: ((seen.max - origin) * shrunk).ceil() };
        let stamp = self
            .atlas
            .stamp(cel.key(matrix, pixels), |_| Some(cel.draw(&self.pack, matrix, pixels)))?;
        let (common, texel) = (
            own.pictured(Vertex::BITMAP, Vec4::ONE, batch),
            stamp.map_or(IVec2::ZERO, |stamp| stamp.texel),
        );
        batch.quad(pixels.corners().map(|at| Vertex {
            pixel: (origin + at / shrunk).into(),
            texel: (texel.as_vec2() + at).into(),
            ..common
        }));
        Ok(())
    }

    /// A rectangle that is not square shows the middle of the square that covers it.
    fn portrait(
        &mut self,
        portrait: &Portrait,
        rect: Rect,
        own: Inherited,
        batch: &mut Batch,
    ) -> Result<(), AtlasFull> {
        let ([.., largest], shown_px) =
            (Tile::SIDES, rect.transformed(own.matrix).size().max_element());
        let side =
            Tile::SIDES.into_iter().find(|side| *side as f32 >= shown_px * 1.2).unwrap_or(largest);
        let (key, across) = ((portrait.key.clone(), side), Tile::SHEET_SIDE / largest);
        let corner = match (self.tiles.get(&key), self.tiles.len() as u32) {
            (Some(corner), _) => *corner,
            (None, taken) if taken == across * across => return Err(AtlasFull),
            (None, taken) => {
                let corner = *self
                    .tiles
                    .entry(key)
                    .or_insert(UVec2::new(taken % across, taken / across) * largest);
                batch.tiles.push(Tile { corner, side, portrait: portrait.clone() });
                corner
            }
        };
        let common = own.pictured(Vertex::PORTRAIT, Vec4::ONE, batch);
        batch.quad(rect.corners().map(|at| {
            Vertex {
                pixel: own.matrix.transform_point2(at).into(),
                texel: (corner.as_vec2()
                    + 0.5
                    + ((at - rect.centre()) / rect.size().max_element() + 0.5) * (side - 1) as f32)
                    .into(),
                ..common
            }
        }));
        Ok(())
    }

    /// With a `strength`, its silhouette.
    fn layer(
        &mut self,
        drawn: &Batch,
        sigma_px: f32,
        strength: Option<f32>,
    ) -> Result<Option<Stamp>, AtlasFull> {
        let seed =
            u64::from(sigma_px.to_bits()) << 32 | u64::from(strength.map_or(0, f32::to_bits));
        self.atlas.stamp(xxh3_128_with_seed(bytemuck::cast_slice(&drawn.vertices), seed), |atlas| {
            let layer = Layer::of(drawn, atlas, sigma_px * 3.0 + 1.0)?.blurred(sigma_px);
            Some(
                if let Some(strength) = strength { layer.silhouette(strength) } else { layer }
                    .picture(),
            )
        })
    }

    /// The layer is drawn about the node's origin and in its own colours, so moving and fading reuse it.
    fn filter(
        &mut self,
        node: &Node,
        filter: Filter,
        own: Inherited,
        batch: &mut Batch,
    ) -> Result<(), AtlasFull> {
        let (sigma, tint, offset, strength) = match filter {
            Filter::Blur { sigma } => (sigma, Vec4::ONE, Vec2::ZERO, None),
            Filter::Glow { sigma, colour, strength } => (sigma, colour, Vec2::ZERO, Some(strength)),
            Filter::Shadow { sigma, colour, offset } => (sigma, colour, offset, Some(1.0)),
        };
        let sigma_px = sigma.max(0.0) * own.matrix.matrix2.determinant().abs().sqrt();
        let (shrunk, mut drawn) = ((WIDEST_SIGMA_PX / sigma_px).min(1.0), Batch::default());
        self.unfiltered(
            node,
            Inherited::root(Affine2::from_mat2(own.matrix.matrix2 * shrunk)),
            &mut drawn,
        )?;
        batch.tiles.append(&mut drawn.tiles);
        batch.missing.append(&mut drawn.missing);
        batch.missing_textures.append(&mut drawn.missing_textures);
        let Some(stamp) = self.layer(&drawn, sigma_px * shrunk, strength)? else { return Ok(()) };
        batch.owners.extend(strength.is_none().then(|| own.path.into()));
        let mut common = own.pictured(Vertex::BITMAP, tint, batch);
        common.owner = strength.map_or(common.owner, |_| Vertex::NOBODY);
        batch.quad(Rect { min: Vec2::ZERO, max: stamp.size.as_vec2() }.inset(0.5).corners().map(
            |at| {
                Vertex {
                    pixel: (own.matrix.transform_point2(offset)
                        + (stamp.pixel.as_vec2() + at) / shrunk)
                        .into(),
                    texel: (stamp.texel.as_vec2() + at).into(),
                    ..common
                }
            },
        ));
        Ok(())
    }
}
