//! A level's placements, merged into one mesh whose triangles are in order of material.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Affine3A, Vec3};
use soccar_content::{Blend, Level, Pack, Placement, Shading};

use crate::Gpu;
use crate::assets::{Geometry, Vertex};
use crate::bounds::{Bounds, Frustum};

/// What merged triangles must share to be drawn together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finish {
    pub material: String,
    pub lightmap: Option<String>,
    pub casts_shadow: bool,
}

type Piece = (Range<u32>, Bounds);

pub(crate) struct Scenery {
    pub merged: Geometry,
    /// For each finish, each placement's share of the indices.
    pieces: Vec<(Finish, Vec<Piece>)>,
    /// The placements that are instanced instead.
    pub loose: Vec<usize>,
}

impl Scenery {
    /// A merged vertex's owner is its placement's index, counting from 1.
    pub fn new(gpu: &Gpu, pack: &Pack, level: &Level) -> Self {
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        level.placements.iter().for_each(|each| *uses.entry(&each.mesh).or_default() += 1);
        let (mut vertices, mut loose) = (Vec::new(), Vec::new());
        let mut runs: BTreeMap<Finish, Vec<Vec<u32>>> = BTreeMap::new();
        for (index, placement) in level.placements.iter().enumerate() {
            if uses[&*placement.mesh] > 1
                || placement.transform.matrix3.determinant() < 0.0
                || !can_merge(pack, placement)
            {
                loose.push(index);
                continue;
            }
            let (mesh, first) = (&pack.meshes[&placement.mesh], vertices.len() as u32);
            vertices.extend(Vertex::all(mesh, placement.transform, index as u32 + 1));
            for section in &mesh.sections {
                let (lightmap, casts_shadow) = (placement.lightmap.clone(), placement.casts_shadow);
                let finish = Finish { material: section.material.clone(), lightmap, casts_shadow };
                let corners = section.triangles.as_flattened().iter().map(|corner| first + corner);
                runs.entry(finish).or_default().push(corners.collect());
            }
        }
        let mut indices = Vec::new();
        let mut append = |run: Vec<u32>| {
            let bounds =
                Bounds::round(run.iter().map(|at| Vec3::from(vertices[*at as usize].position)));
            let first = indices.len() as u32;
            indices.extend(run);
            (first..indices.len() as u32, bounds)
        };
        let mut runs: Vec<_> = runs.into_iter().collect();
        runs.sort_by_key(|(_, runs)| runs[0].first().copied());
        let pieces = runs
            .into_iter()
            .map(|(finish, runs)| (finish, runs.into_iter().map(&mut append).collect()))
            .collect();
        Self { merged: Geometry::new(gpu, "scenery", &vertices, &indices), pieces, loose }
    }

    /// The indices in view, with neighbours joined. They come in the order of the level's placements, so
    /// a level that lists its foreground first lets depth reject more of the rest.
    pub fn seen(&self, frustum: &Frustum) -> Vec<(&Finish, Range<u32>)> {
        let mut seen: Vec<(&Finish, Range<u32>)> = Vec::new();
        for (finish, pieces) in &self.pieces {
            for (range, _) in pieces.iter().filter(|(_, bounds)| frustum.may_see(*bounds)) {
                match seen.last_mut() {
                    Some((same, so_far)) if *same == finish && so_far.end == range.start => {
                        so_far.end = range.end
                    }
                    _ => seen.push((finish, range.clone())),
                }
            }
        }
        seen
    }
}

/// What is translucent must be sorted, and a program may read positions within its mesh.
fn can_merge(pack: &Pack, placement: &Placement) -> bool {
    pack.meshes.get(&placement.mesh).is_some_and(|mesh| {
        mesh.sections.iter().map(|section| &pack.materials[&section.material]).all(|material| {
            material.blend == Blend::Opaque
                && (matches!(material.shading, Shading::Recipe(_))
                    || placement.transform == Affine3A::IDENTITY)
        })
    })
}
