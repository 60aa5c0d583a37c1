//! Turns lists of parts into meshes, within the limits of one arena.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use soccar_content::{Mesh, Pack, Section};

use super::design::Design;
use super::parts::Part;
use super::{shapes, unknown};
use soccar_content::random;

const MOST_TRIANGLES: usize = 400_000;
const MOST_MATERIALS: usize = 40;
const DEEPEST: u8 = 8;
const FURTHEST_UU: f32 = 200_000.0;

pub(super) struct Assembly<'a> {
    pack: &'a Pack,
    design: &'a Design,
    id: &'a str,
    /// Each part's own shape, by the part's address.
    made: BTreeMap<*const Part, Arc<Mesh>>,
    /// The shapes that are made in code, by family and name.
    coded: BTreeMap<String, BTreeMap<String, Arc<Mesh>>>,
    materials: BTreeSet<&'a String>,
    /// A copy of a list counts as one too, so that empty lists cannot be multiplied for ever.
    triangles: usize,
    mesh: Mesh,
}

/// What a part hands down to those within it.
#[derive(Clone, Copy)]
struct Setting<'a> {
    place: Affine3A,
    material: Option<&'a str>,
    tint: Vec3,
    seed: u32,
    depth: u8,
}

impl<'a> Assembly<'a> {
    pub fn new(pack: &'a Pack, design: &'a Design, id: &'a str) -> Self {
        let (made, coded, materials, triangles, mesh) = Default::default();
        Self { pack, design, id, made, coded, materials, triangles, mesh }
    }

    /// The names of those that have been used.
    pub fn materials(self) -> BTreeSet<&'a String> {
        self.materials
    }

    /// The id that one of the design's materials has in the pack.
    pub fn material(&mut self, name: &str) -> Result<String, String> {
        let known = &self.design.materials;
        let (name, _) =
            known.get_key_value(name).ok_or_else(|| unknown("material", name, known.keys()))?;
        self.materials.insert(name);
        match self.materials.len() <= MOST_MATERIALS {
            true => Ok(format!("{}/{name}", self.id)),
            false => Err(format!("an arena uses at most {MOST_MATERIALS} materials")),
        }
    }

    /// Its chances follow from `name`, so that an edit to one group leaves the others as they were.
    pub fn mesh(&mut self, parts: &'a [Part], place: Affine3A, name: &str) -> Result<Mesh, String> {
        let seed = xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32;
        self.add_all(parts, Setting { place, material: None, tint: Vec3::ONE, seed, depth: 0 })?;
        let mut mesh = std::mem::take(&mut self.mesh);
        if mesh.colours.iter().all(|colour| *colour == Vec3::ONE) {
            mesh.colours.clear();
        }
        if !mesh.uvs.iter().all(|uv| uv.is_finite()) {
            return Err("one of its shapes is too large or too small to measure".into());
        }
        match mesh.positions.iter().all(|point| point.abs().cmple(Vec3::splat(FURTHEST_UU)).all()) {
            _ if mesh.positions.is_empty() => Err("it has no parts".into()),
            true => Ok(mesh),
            false => Err(format!("it reaches further than {FURTHEST_UU} uu")),
        }
    }

    fn spend(&mut self, triangles: usize) -> Result<(), String> {
        self.triangles += triangles;
        match self.triangles <= MOST_TRIANGLES {
            true => Ok(()),
            false => Err(format!("an arena has at most {MOST_TRIANGLES} triangles")),
        }
    }

    fn add_all(&mut self, parts: &'a [Part], outer: Setting<'a>) -> Result<(), String> {
        if outer.depth > DEEPEST {
            return Err(format!("shapes lie at most {DEEPEST} deep, and none may use itself"));
        }
        self.spend(1)?;
        for (number, part) in (1_u32..).zip(parts) {
            let seed = outer.seed.wrapping_mul(31).wrapping_add(number);
            self.add(part, Setting { seed, ..outer })
                .map_err(|cause| format!("part {number}: {cause}"))?;
        }
        Ok(())
    }

    fn add(&mut self, part: &'a Part, outer: Setting<'a>) -> Result<(), String> {
        part.validate()?;
        for (place, seed) in part.copies(outer.seed)? {
            let tint = part.tint.0.get((random(seed, 9) * part.tint.0.len() as f32) as usize);
            let own = Setting {
                place: outer.place * place,
                material: part.material.as_deref().or(outer.material),
                tint: tint.map_or(outer.tint, |tint| tint.0),
                seed,
                depth: outer.depth + 1,
            };
            if let Some(parts) = &part.parts {
                self.add_all(parts, own)?;
            } else if let Some(name) = &part.shape {
                self.add_named(name, own)?;
            } else if let Some(id) = &part.mesh {
                let meshes = &self.pack.meshes;
                let mesh = meshes.get(id).ok_or_else(|| unknown("mesh", id, meshes.keys()))?;
                self.append(mesh, own, |_, id| Ok(id.into()))?;
            } else {
                self.add_shape(part, own)?;
            }
        }
        Ok(())
    }

    fn add_named(&mut self, name: &str, own: Setting<'a>) -> Result<(), String> {
        if let Some(parts) = self.design.shapes.get(name) {
            return self.add_all(parts, own).map_err(|cause| format!("shape `{name}`: {cause}"));
        }
        let family = name.split('/').next().unwrap_or_default();
        let coded = self.coded.entry(family.into()).or_insert_with(|| {
            let shapes = crate::stadium::shapes(family).into_iter();
            shapes.map(|(name, model)| (format!("{family}/{name}"), model.mesh().into())).collect()
        });
        let missing = || unknown("shape", name, self.design.shapes.keys().chain(coded.keys()));
        let mesh = coded.get(name).cloned().ok_or_else(missing)?;
        self.append(&mesh, own, |this, id| this.material(id.rsplit('/').next().unwrap_or(id)))
    }

    fn add_shape(&mut self, part: &'a Part, own: Setting<'a>) -> Result<(), String> {
        let name =
            own.material.ok_or("it needs a `material`, of its own or from a part round it")?;
        let shape = match self.made.get(&std::ptr::from_ref(part)) {
            Some(shape) => shape.clone(),
            None => shapes::make(part)?.into(),
        };
        self.made.insert(part, shape.clone());
        let (first, stretch) =
            (self.mesh.positions.len(), own.place.matrix3.determinant().abs().cbrt());
        self.append(&shape, own, |this, _| this.material(name))?;
        let Mesh { positions, normals, uvs, .. } = &mut self.mesh;
        for ((point, normal), uv) in positions.iter_mut().zip(normals.iter()).zip(uvs).skip(first) {
            if part.block.or(part.arch).is_some() {
                *uv = laid_flat(*point, *normal);
            } else if part.sheet.is_none() {
                *uv *= stretch;
            }
            (*point, *uv) = (point.map(blunted), uv.map(blunted));
        }
        Ok(())
    }

    fn append(
        &mut self,
        shape: &Mesh,
        Setting { place, tint, .. }: Setting,
        material: impl Fn(&mut Self, &str) -> Result<String, String>,
    ) -> Result<(), String> {
        let (first, is_mirrored) =
            (self.mesh.positions.len() as u32, place.matrix3.determinant() < 0.0);
        for section in &shape.sections {
            self.spend(section.triangles.len())?;
            let material = material(self, &section.material)?;
            let sections = &mut self.mesh.sections;
            let index = sections
                .binary_search_by(|each| each.material.cmp(&material))
                .unwrap_or_else(|index| {
                    sections.insert(index, Section { material, triangles: Vec::new() });
                    index
                });
            let moved = |&[a, b, c]: &[u32; 3]| {
                if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|at| first + at)
            };
            sections[index].triangles.extend(section.triangles.iter().map(moved));
        }
        let turn = place.matrix3.inverse().transpose();
        for (index, (point, normal)) in shape.positions.iter().zip(&shape.normals).enumerate() {
            self.mesh.positions.push(place.transform_point3(*point));
            self.mesh.normals.push((turn * *normal).normalize_or(Vec3::Z));
            self.mesh.uvs.push(shape.uvs.get(index).copied().unwrap_or_default());
            self.mesh.colours.push(shape.colours.get(index).copied().unwrap_or(Vec3::ONE) * tint);
        }
        Ok(())
    }
}

/// Along a wall and up it, or across a floor. It follows the world, so that no two buildings are alike.
fn laid_flat(point: Vec3, normal: Vec3) -> Vec2 {
    match normal.z.abs() < 0.97 {
        true => Vec2::new(point.truncate().dot(normal.truncate().perp().normalize()), point.z),
        false => point.truncate(),
    }
}

/// Without its last byte, which no eye could see and no compressor can shrink.
fn blunted(number: f32) -> f32 {
    f32::from_bits(number.to_bits().wrapping_add(0x80) & !0xff)
}
