//! Triangles, in sections that each take one material.

use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// Each list of attributes has an entry for every position, or is empty.
/// A triangle faces along (b - a) x (c - a).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    #[serde(default)]
    pub uvs: Vec<Vec2>,
    /// Where each vertex lies in its placement's lightmap.
    #[serde(default)]
    pub lightmap_uvs: Vec<Vec2>,
    /// Multiplies the material's colour.
    #[serde(default)]
    pub colours: Vec<Vec3>,
    /// The share of the sky's red, green and blue that reaches each vertex, and of the first light.
    #[serde(default)]
    pub baked_light: Vec<Vec4>,
    /// Along the texture's u, and whether v is to its left (1) or its right (-1). Only translated shaders read them.
    #[serde(default)]
    pub tangents: Vec<Vec4>,
    /// For a car's body, where each of [`Mesh::SOCKETS`] stands, if not in the usual place.
    #[serde(default)]
    pub sockets: std::collections::BTreeMap<String, Vec3>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub material: String,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub const SOCKETS: [&str; 2] = ["topper", "antenna"];
    pub(crate) fn validate(&self) -> Result<(), String> {
        let count = self.positions.len();
        let lists = [
            ("normals", self.normals.len(), false),
            ("uvs", self.uvs.len(), true),
            ("lightmap_uvs", self.lightmap_uvs.len(), true),
            ("tangents", self.tangents.len(), true),
            ("colours", self.colours.len(), true),
            ("baked_light", self.baked_light.len(), true),
        ];
        for (name, length, optional) in lists {
            if length != count && !(optional && length == 0) {
                return Err(format!("it has {count} positions but {length} {name}"));
            }
        }
        let mut corners = self.sections.iter().flat_map(|s| s.triangles.as_flattened()).peekable();
        if corners.peek().is_none() {
            return Err("it has no triangles".into());
        }
        match corners.find(|index| **index as usize >= count) {
            Some(index) => Err(format!("a triangle names vertex {index}, of {count}")),
            None => Ok(()),
        }
    }
}
