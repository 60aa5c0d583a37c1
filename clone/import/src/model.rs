//! glTF, from UModel or anywhere else, as one mesh in the game's axes and units.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use base64::Engine;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use soccar_content::{Blend, Material, Mesh, Recipe, Section, Shading};

use crate::bytes::Reader;
use crate::{Files, Imported, Result, guarded, picture};

const UU_PER_METRE: f32 = 100.0;
const MOST_VERTICES: usize = 2_000_000;

pub(crate) struct Model<'a> {
    files: &'a dyn Files,
    path: &'a Path,
    file: gltf::Gltf,
    buffers: Vec<Vec<u8>>,
}

/// Y and Z change places, which also turns the axes left-handed.
const SWAP: Mat3 = Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y);

fn label(name: Option<&str>, index: usize) -> String {
    name.map_or(index.to_string(), String::from)
}

impl<'a> Model<'a> {
    pub fn open(files: &'a dyn Files, path: &'a Path, bytes: &[u8]) -> Result<Self> {
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        let file = guarded(|| {
            gltf::Gltf::from_slice(bytes)
                .map_err(|error| format!("it is not glTF that we can read: {error}"))
        })?;
        let mut model = Self { files, path, file, buffers: Vec::new() };
        let buffer = |buffer: gltf::Buffer| match buffer.source() {
            gltf::buffer::Source::Bin => {
                model.file.blob.clone().ok_or("it is truncated: it has no binary part".into())
            }
            gltf::buffer::Source::Uri(uri) => model.fetch(uri),
        };
        model.buffers = model.file.buffers().map(buffer).collect::<Result<_>>()?;
        Ok(model)
    }

    /// Only what is embedded, at or below its own folder, or in one that is searched.
    fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            return base64::prelude::BASE64_STANDARD
                .decode(data)
                .map_err(|error| format!("its embedded data is damaged: {error}"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let stays_inside =
            !name.contains(':') && name.split('/').all(|part| !matches!(part, "" | ".."));
        match stays_inside {
            true => self
                .files
                .read(&self.path.with_file_name(&name))
                .map_err(|cause| format!("`{name}`: {cause}")),
            false => {
                let found = self.files.find(name.rsplit('/').next().unwrap_or_default(), self.path);
                self.files.read(&found.ok_or_else(|| {
                    format!("it names `{name}`, which is outside its folder and those of `search`")
                })?)
            }
        }
    }

    /// Every node of its scene, with its place, and its own name and its ancestors'.
    fn nodes(&self) -> Result<Vec<(gltf::Node<'_>, Mat4, Vec<String>)>> {
        let scene =
            self.file.default_scene().or(self.file.scenes().next()).ok_or("it has no scene")?;
        let mut pending: Vec<_> =
            scene.nodes().map(|node| (node, Mat4::IDENTITY, Vec::new())).collect();
        let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some((node, parent, mut names)) = pending.pop() {
            if !seen.insert(node.index()) || names.len() > 256 {
                return Err("it is damaged: a node lies within itself, or has two parents".into());
            }
            let place = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            names.push(label(node.name(), node.index()));
            pending.extend(node.children().map(|child| (child, place, names.clone())));
            all.push((node, place, names));
        }
        all.sort_by_key(|(node, ..)| node.index());
        Ok(all)
    }

    /// Each node's name and where it is, and whether it has a mesh. Bones and sockets have none.
    pub fn places(&self) -> Result<Vec<(String, Vec3, bool)>> {
        let place = |(node, place, _): (gltf::Node, Mat4, _)| {
            (
                label(node.name(), node.index()),
                SWAP * place.w_axis.truncate() * UU_PER_METRE,
                node.mesh().is_some(),
            )
        };
        Ok(self.nodes()?.into_iter().map(place).collect())
    }

    pub fn material_names(&self) -> Vec<String> {
        self.file.materials().enumerate().map(|(index, each)| label(each.name(), index)).collect()
    }

    /// The whole scene, or one node with all below it. `replaced` gives ids for materials by their names.
    pub fn mesh(
        &self,
        only: Option<&str>,
        replaced: &dyn Fn(&str) -> Option<String>,
        into: &mut Imported,
    ) -> Result<Mesh> {
        let (mut nodes, mut mesh, mut made) = (self.nodes()?, Mesh::default(), BTreeMap::new());
        let names: Vec<_> = nodes.iter().filter_map(|(.., names)| names.last().cloned()).collect();
        nodes.retain(|(.., names)| {
            only.is_none_or(|only| names.iter().any(|name| name.eq_ignore_ascii_case(only)))
        });
        if let Some(only) = only.filter(|_| nodes.is_empty()) {
            return Err(crate::unknown("node", only, names));
        }
        for (node, place, _) in nodes {
            // A skinned mesh is already in its bind pose.
            let place = Mat4::from_mat3(SWAP * UU_PER_METRE)
                * if node.skin().is_some() { Mat4::IDENTITY } else { place };
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let (source, index) = (primitive.material(), primitive.material().index());
                let material = match replaced(&label(source.name(), index.unwrap_or(0)))
                    .or(made.get(&index).cloned())
                {
                    Some(id) => id,
                    None => self.add_material(&source, into)?,
                };
                made.insert(index, material.clone());
                let triangles = guarded(|| self.append(&primitive, place, &mut mesh))?;
                mesh.sections.push(Section { material, triangles });
            }
        }
        into.notes
            .extend(self.file.extensions_used().map(|name| format!("its {name} is not applied")));
        Ok(mesh)
    }

    fn append(
        &self,
        primitive: &gltf::Primitive,
        place: Mat4,
        mesh: &mut Mesh,
    ) -> Result<Vec<[u32; 3]>> {
        let counts = primitive
            .attributes()
            .map(|(_, each)| each.count() * 6)
            .chain(primitive.indices().map(|each| each.count()));
        if mesh.positions.len() + counts.max().unwrap_or(0) / 6 > MOST_VERTICES {
            return Err(format!("it has more than {MOST_VERTICES} vertices"));
        }
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let positions = reader
            .read_positions()
            .ok_or("it is truncated or damaged: a mesh's positions are not there")?;
        let positions: Vec<_> =
            positions.map(|point| place.transform_point3(point.into())).collect();
        let (first, count) = (mesh.positions.len() as u32, positions.len());
        let indices: Vec<_> = match (primitive.indices(), reader.read_indices()) {
            (None, _) => (0..count as u32).collect(),
            (_, Some(indices)) => indices.into_u32().collect(),
            _ => return Err("it is truncated or damaged: a mesh's indices are not there".into()),
        };
        let mut triangles: Vec<[u32; 3]> = match primitive.mode() {
            _ if indices.iter().any(|index| *index as usize >= count) => {
                return Err("it is damaged: a triangle names a vertex that it lacks".into());
            }
            gltf::mesh::Mode::Triangles => indices.as_chunks().0.to_vec(),
            gltf::mesh::Mode::TriangleStrip => indices
                .windows(3)
                .enumerate()
                .map(|(at, run)| [run[at % 2], run[1 - at % 2], run[2]])
                .collect(),
            gltf::mesh::Mode::TriangleFan => {
                indices.windows(2).skip(1).map(|run| [indices[0], run[0], run[1]]).collect()
            }
            _ => return Err("it has points or lines, which we cannot draw".into()),
        };
        let (axes, handedness) = (Mat3::from_mat4(place), place.determinant().signum());
        if handedness < 0.0 {
            for triangle in &mut triangles {
                triangle.swap(1, 2);
            }
        }
        let mut normals = vec![Vec3::ZERO; count];
        match reader.read_normals() {
            Some(given) => normals
                .iter_mut()
                .zip(given)
                .for_each(|(own, given)| *own = axes.inverse().transpose() * Vec3::from(given)),
            None => triangles.iter().for_each(|triangle| {
                let [a, b, c] = triangle.map(|at| positions[at as usize]);
                for at in triangle {
                    normals[*at as usize] += (b - a).cross(c - a);
                }
            }),
        }
        let uvs = |set: u32| {
            reader.read_tex_coords(set).into_iter().flat_map(|uvs| uvs.into_f32()).map(Vec2::from)
        };
        let tangents = reader.read_tangents().into_iter().flatten().map(Vec4::from);
        mesh.normals.extend(normals.into_iter().map(|normal| normal.normalize_or(Vec3::Z)));
        mesh.tangents.extend(tangents.map(|each| {
            (axes * each.truncate()).normalize_or(Vec3::X).extend(each.w * handedness)
        }));
        mesh.uvs.extend(uvs(0));
        mesh.lightmap_uvs.extend(uvs(1));
        mesh.colours.extend(
            reader
                .read_colors(0)
                .into_iter()
                .flat_map(|colours| colours.into_rgb_f32())
                .map(Vec3::from),
        );
        mesh.positions.extend(positions);
        let total = mesh.positions.len();
        mesh.tangents.resize(total, Vec4::X + Vec4::W);
        mesh.uvs.resize(total, Vec2::ZERO);
        mesh.lightmap_uvs.resize(total, Vec2::ZERO);
        mesh.colours.resize(total, Vec3::ONE);
        Ok(triangles.into_iter().map(|triangle| triangle.map(|at| first + at)).collect())
    }

    /// By its content, since other files of the same name may be in the pack.
    fn id(&self, kind: &str, content: &[u8]) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        format!("import/{stem}.{kind}-{:016x}", xxhash_rust::xxh3::xxh3_64(content))
    }

    fn add_texture(&self, texture: gltf::Texture, into: &mut Imported) -> Result<String> {
        let bytes = match texture.source().source() {
            gltf::image::Source::Uri { uri, .. } => self.fetch(uri)?,
            gltf::image::Source::View { view, .. } => {
                Reader::new(&self.buffers[view.buffer().index()])
                    .from(view.offset())
                    .take(view.length())?
                    .into()
            }
        };
        let id = self.id("picture", &bytes);
        into.pack.textures.insert(id.clone(), picture::decode(&bytes)?.into());
        Ok(id)
    }

    fn add_material(&self, source: &gltf::Material, into: &mut Imported) -> Result<String> {
        if source.index().is_none() {
            return Ok(into.plain_material());
        }
        let (surface, mut recipe, mut material) =
            (source.pbr_metallic_roughness(), Recipe::default(), Material::default());
        let colour = Vec4::from(surface.base_color_factor());
        (recipe.colour, recipe.opacity, recipe.emissive) =
            (colour.truncate(), colour.w, source.emissive_factor().into());
        // With a texture, the factors are only its upper bounds.
        if surface.metallic_roughness_texture().is_none() {
            (recipe.metallic, recipe.roughness) =
                (surface.metallic_factor(), surface.roughness_factor());
        }
        let mut map = |texture: Option<gltf::Texture>| {
            let texture = texture?;
            let name = label(texture.source().name(), texture.source().index());
            let added = guarded(|| self.add_texture(texture, into));
            added.map_err(|cause| into.missing.insert(format!("picture {name}: {cause}"))).ok()
        };
        recipe.diffuse_map = map(surface.base_color_texture().map(|each| each.texture()));
        recipe.emissive_map = map(source.emissive_texture().map(|each| each.texture()));
        recipe.normal_map = map(source.normal_texture().map(|each| each.texture()));
        material.blend = if source.alpha_mode() == AlphaMode::Opaque {
            Blend::Opaque
        } else {
            Blend::Translucent
        };
        (material.two_sided, material.shading) = (source.double_sided(), Shading::Recipe(recipe));
        let id = self.id("material", format!("{material:?}").as_bytes());
        into.pack.materials.insert(id.clone(), material.into());
        Ok(id)
    }
}
