//! Outlines as triangles, with smooth edges.

use glam::Vec2;
use lyon::math::point;
use lyon::path::{Path, Polygon};
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};

use crate::{Batch, Vertex};

/// Caps the spike that smoothing grows on a sharp corner.
const LONGEST_MITRE_PX: f32 = 2.0;

/// Fills the contours shrunk by half a pixel, then fades out over the next whole one. `paint` makes the
/// vertex for a position and a coverage.
pub(crate) fn fill(
    contours: impl Iterator<Item = Vec<Vec2>>,
    paint: impl Fn(Vec2, f32) -> Vertex,
    filler: &mut FillTessellator,
    batch: &mut Batch,
) {
    let contours: Vec<_> = contours.filter_map(|each| tidied(&each)).collect();
    let Some(outside) = contours.first() else { return };
    let winding = edges(outside).map(|(from, to)| from.perp_dot(to)).sum::<f32>().signum();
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
    if filler.tessellate_path(&core.build(), &FillOptions::non_zero(), &mut sink).is_ok() {
        let first = batch.vertices.len() as u32;
        batch.indices.extend(filled.indices.iter().map(|index| first + index));
        batch.vertices.extend(filled.vertices);
    }
}

fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// With no repeated points, if it still encloses anything.
fn tidied(contour: &[Vec2]) -> Option<Vec<Vec2>> {
    let apart = edges(contour).filter(|(from, to)| from.distance(*to) > 1e-3);
    let points: Vec<_> = apart.map(|(from, _)| from).collect();
    (points.len() >= 3 && points.iter().all(|point| point.is_finite())).then_some(points)
}
