//! A display list in, one batch of triangles out.

use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2, Vec3, Vec4};
use lyon::math::point;
use lyon::path::{Path, Polygon};
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use soccar_content::{Font, Pack};

use crate::glyphs::{AtlasFull, Glyphs};
use crate::{Atlas, ColourTransform, Content, Fill, Node, Outline, Text};

/// Caps the spike that smoothing grows on a sharp corner.
const LONGEST_MITRE_PX: f32 = 2.0;

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub pixel: [f32; 2],
    /// In the [`Atlas`].
    pub texel: [f32; 2],
    /// The colours are mixed by `x`, or by the length of `xy` where `z` is 1.
    pub gradient: [f32; 3],
    pub colours: [[f32; 4]; 2],
    /// Falls to zero across the pixel that an edge passes through.
    pub coverage: f32,
    /// Indexes [`Batch::owners`].
    pub owner: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The path of each node that drew something.
    pub owners: Vec<String>,
}

/// Keeps rasterised glyphs between frames. What it draws does not depend on what it has kept.
pub struct Tessellator {
    fonts: Vec<(String, Arc<Font>)>,
    glyphs: Glyphs,
    filler: FillTessellator,
}

/// What a node takes from its ancestors.
#[derive(Clone, Copy, Default)]
struct Inherited<'a> {
    path: &'a str,
    matrix: Affine2,
    colour: ColourTransform,
}

impl Tessellator {
    pub fn new(pack: &Pack) -> Self {
        let fonts = pack.fonts.clone().into_iter().collect();
        Self { fonts, glyphs: Glyphs::new(1), filler: FillTessellator::new() }
    }

    pub fn atlas(&self) -> &Atlas {
        &self.glyphs.atlas
    }

    /// `root`'s parent space is the screen, in pixels. Text beyond what the atlas holds is left out.
    pub fn tessellate(&mut self, root: &Node) -> Batch {
        let mut batch = Batch::default();
        if self.node(root, Inherited::default(), &mut batch).is_err() {
            self.glyphs = Glyphs::new(self.glyphs.atlas.revision + 1);
            batch = Batch::default();
            let _still_full = self.node(root, Inherited::default(), &mut batch);
        }
        batch
    }

    fn node(&mut self, node: &Node, parent: Inherited, batch: &mut Batch) -> Result<(), AtlasFull> {
        let separator = if parent.path.is_empty() || node.name.is_empty() { "" } else { "/" };
        let path = format!("{}{separator}{}", parent.path, node.name);
        let own = Inherited {
            path: &path,
            matrix: parent.matrix * node.matrix,
            colour: parent.colour.after(node.colour),
        };
        if !matches!(node.content, Content::Nothing) && batch.owners.last() != Some(&path) {
            batch.owners.push(path.clone());
        }
        let mut result = Ok(());
        match &node.content {
            Content::Nothing => {}
            Content::Shape(outline, fill) => self.shape(outline, *fill, own, batch),
            Content::Text(text) => result = self.text(text, own, batch),
        }
        node.children.iter().fold(result, |result, child| result.and(self.node(child, own, batch)))
    }

    fn text(&mut self, text: &Text, own: Inherited, batch: &mut Batch) -> Result<(), AtlasFull> {
        let Some(index) = self.fonts.iter().position(|(id, _)| *id == text.font) else {
            return Ok(());
        };
        let paint = painter(Fill::Solid(text.colour), own, batch);
        for stamp in self.glyphs.lay_out(text, (index, &self.fonts[index].1), own.matrix)? {
            batch.quad([IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| Vertex {
                texel: (stamp.texel + corner * stamp.size).as_vec2().into(),
                ..paint((stamp.pixel + corner * stamp.size).as_vec2(), 1.0)
            }));
        }
        Ok(())
    }

    /// Fills the outline shrunk by half a pixel, then fades out over the next whole one.
    fn shape(&mut self, outline: &Outline, fill: Fill, own: Inherited, batch: &mut Batch) {
        let contours: Vec<_> =
            outline.0.iter().filter_map(|each| on_screen(each, own.matrix)).collect();
        let Some(outside) = contours.first() else { return };
        let winding = edges(outside).map(|(from, to)| from.perp_dot(to)).sum::<f32>().signum();
        let paint = painter(fill, own, batch);
        let mut core = Path::builder();
        for contour in &contours {
            let normals: Vec<_> =
                edges(contour).map(|(from, to)| (from - to).normalize().perp() * winding).collect();
            let rim: Vec<_> = (0..contour.len())
                .map(|index| {
                    let (before, after) =
                        (normals[(index + normals.len() - 1) % normals.len()], normals[index]);
                    let mitre = (before + after) / (1.0 + before.dot(after)).max(1e-3);
                    let half = mitre.clamp_length_max(LONGEST_MITRE_PX) / 2.0;
                    (contour[index] - half, contour[index] + half)
                })
                .collect();
            for (from, to) in edges(&rim) {
                batch.quad([
                    paint(from.0, 1.0),
                    paint(from.1, 0.0),
                    paint(to.1, 0.0),
                    paint(to.0, 1.0),
                ]);
            }
            let points: Vec<_> = rim.iter().map(|(inner, _)| point(inner.x, inner.y)).collect();
            core.add_polygon(Polygon { points: &points, closed: true });
        }

        let mut filled: VertexBuffers<Vertex, u32> = VertexBuffers::new();
        let vertex = |at: FillVertex| paint(at.position().to_array().into(), 1.0);
        let mut sink = BuffersBuilder::new(&mut filled, vertex);
        if self.filler.tessellate_path(&core.build(), &FillOptions::non_zero(), &mut sink).is_ok() {
            let first = batch.vertices.len() as u32;
            batch.indices.extend(filled.indices.iter().map(|index| first + index));
            batch.vertices.extend(filled.vertices);
        }
    }
}

impl Batch {
    fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        self.vertices.extend(corners);
    }
}

fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// A contour in pixels with no repeated points, if it still encloses anything.
fn on_screen(contour: &[Vec2], matrix: Affine2) -> Option<Vec<Vec2>> {
    let points: Vec<_> = contour.iter().map(|point| matrix.transform_point2(*point)).collect();
    let apart = edges(&points).filter(|(from, to)| from.distance(*to) > 1e-3);
    let points: Vec<_> = apart.map(|(from, _)| from).collect();
    (points.len() >= 3 && points.iter().all(|point| point.is_finite())).then_some(points)
}

/// Makes the vertex for a pixel position and a coverage, owned by the batch's newest node.
fn painter(fill: Fill, own: Inherited, batch: &Batch) -> impl Fn(Vec2, f32) -> Vertex + use<> {
    let node_from_screen = own.matrix.inverse();
    let (colour, owner) = (own.colour, batch.owners.len() as u32 - 1);
    move |pixel, coverage| {
        let at = node_from_screen.transform_point2(pixel);
        let (gradient, colours): (Vec3, [Vec4; 2]) = match fill {
            Fill::Solid(colour) => (Vec3::ZERO, [colour; 2]),
            Fill::Linear { from, to, colours } => {
                (Vec3::X * (at - from).dot(to - from) / from.distance_squared(to), colours)
            }
            Fill::Radial { centre, radius, colours } => {
                (((at - centre) / radius).extend(1.0), colours)
            }
        };
        Vertex {
            pixel: pixel.into(),
            texel: [0.5; 2],
            gradient: gradient.into(),
            colours: colours.map(|each| colour.apply(each).into()),
            coverage,
            owner,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ink(batch: &Batch) -> f32 {
        let weighted_area = |triangle: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| batch.vertices[triangle[corner] as usize]);
            let side = |to: Vertex| Vec2::from(to.pixel) - Vec2::from(a.pixel);
            side(b).perp_dot(side(c)).abs() / 2.0 * (a.coverage + b.coverage + c.coverage) / 3.0
        };
        batch.indices.chunks(3).map(weighted_area).sum()
    }

    #[test]
    fn smoothing_keeps_a_shapes_area_whichever_way_it_winds() {
        let square = Outline::rounded(Vec2::ZERO, Vec2::splat(10.0), [0.0; 4]);
        for scale in [Vec2::new(2.0, 2.0), Vec2::new(-2.0, 2.0)] {
            let node = Node::shape("tile", square.clone(), Fill::Solid(Vec4::ONE));
            let root = Node::group("hud", [node]).transformed(Affine2::from_scale(scale));
            let batch = Tessellator::new(&Pack::default()).tessellate(&root);
            assert!((ink(&batch) - 400.0).abs() < 0.5, "{}", ink(&batch));
            assert_eq!(batch.owners, ["hud/tile"]);
        }
    }

    #[test]
    fn alpha_multiplies_down_the_tree() {
        let node = Node::shape("", Outline::circle(5.0), Fill::Solid(Vec4::ONE)).faded(0.5);
        let batch =
            Tessellator::new(&Pack::default()).tessellate(&Node::group("", [node]).faded(0.5));
        assert_eq!(batch.vertices[0].colours[0], [1.0, 1.0, 1.0, 0.25]);
    }
}
