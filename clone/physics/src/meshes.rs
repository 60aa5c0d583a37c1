//! An arena's collision meshes, prepared once and shared by every world that uses them.

use std::io;
use std::sync::Arc;

use glam::Vec3A;

use crate::bullet::collision::shapes::bvh_triangle_mesh_shape::BvhTriangleMeshShape;
use crate::{CollisionMeshFile, GameMode};

/// The curved parts of an arena. RocketSim adds the floor, ceiling and side walls as planes.
#[derive(Clone)]
pub struct ArenaMeshes {
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone)]
pub(crate) struct Piece {
    pub shape: Arc<BvhTriangleMeshShape>,
    pub translation: Vec3A,
}

impl ArenaMeshes {
    /// Prepares `.cmf` files, which the caller has validated: upstream's reader panics on bad ones.
    pub fn from_cmf<'a>(files: impl IntoIterator<Item = &'a [u8]>) -> io::Result<Self> {
        let mut files = files
            .into_iter()
            .map(CollisionMeshFile::read_from_bytes)
            .collect::<io::Result<Vec<_>>>()?;
        // Contacts are solved in mesh order, so the game's own meshes go in the game's order.
        files.sort_by_key(|file| GameMode::soccar_component_order(file.get_hash()));
        let prepare = |file: &CollisionMeshFile| Piece {
            shape: Arc::new(BvhTriangleMeshShape::new(file.make_bullet_mesh_local())),
            translation: file.component_translation(),
        };
        Ok(Self { pieces: files.iter().map(prepare).collect() })
    }
}
