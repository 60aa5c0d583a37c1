//! One entry of a mapping, as part of a pack; and that as the files of one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use soccar_content::movie::Character;
use soccar_content::{Material, Mesh, Pack, Recipe, Shading};

use crate::dxbc::{self, Shader};
use crate::mapping::{Entry, MaterialEntry, MeshEntry, MovieEntry, Origin, SoundEntry};
use crate::model::Model;
use crate::package::library::Library;
use crate::package::mesh::StaticMesh;
use crate::package::{material, shader_cache, texture};
use crate::sound::{self, Bank, Recording};
use crate::{Files, Format, Result, movie, picture, unknown};

/// As the built-in sounds have it, so that the game's gains alone set the mix.
const LOUDNESS_DB: f32 = -12.0;
/// The id of a mesh, and of its material.
const BALL_GLOW: &str = "ball/glow";

#[derive(Default)]
pub struct Imported {
    pub pack: Pack,
    pub formats: BTreeSet<Format>,
    pub notes: Vec<String>,
    /// What it needs, and is not there or cannot be drawn.
    pub missing: BTreeSet<String>,
}

struct Converter<'a> {
    files: &'a dyn Files,
    library: Library<'a>,
    out: Imported,
}

pub fn convert(files: &dyn Files, id: &str, entry: &Entry) -> Result<Imported> {
    let mut own = Converter { files, library: Library::new(files), out: Imported::default() };
    let (id, mut pack) = (id.to_owned(), Pack::default());
    match entry {
        Entry::Mesh(entry) => {
            let mesh = own.mesh(entry)?;
            pack.meshes
                .extend((id == "ball").then(|| (BALL_GLOW.into(), glow_round(&mesh).into())));
            pack.meshes.insert(id, mesh.into());
        }
        Entry::Texture(entry) => _ = pack.textures.insert(id, own.texture(&entry.from)?.into()),
        Entry::Material(entry) => {
            _ = pack.materials.insert(id.clone(), own.material(&id, entry)?.into())
        }
        Entry::Movie(entry) => _ = pack.movies.insert(id.clone(), own.movie(&id, entry)?.into()),
        Entry::Sound(entry) => _ = pack.sounds.insert(id, own.sound(entry)?.into()),
        Entry::Level(entry) => {
            let level = own.with(&entry.from, &[Format::Package], |own, _, _| {
                let top = own.library.open(&entry.from.file)?;
                top.pick(entry.from.object.as_deref(), &["Level"])?;
                own.library.level(&top, &mut own.out)
            })?;
            own.out.notes.extend(
                level
                    .placements
                    .is_empty()
                    .then(|| "no mesh could be placed, so there is nothing to see in it".into()),
            );
            pack.levels.insert(id, level.into());
        }
    }
    own.out.pack.extend(pack);
    own.out.notes.sort();
    own.out.notes.dedup();
    Ok(own.out)
}

/// What shows the ball through a car. It must enclose the ball, or it would show through that too.
fn glow_round(ball: &Mesh) -> Mesh {
    let mut glow = ball.clone();
    glow.positions.iter_mut().for_each(|point| *point *= 1.02);
    glow.sections.iter_mut().for_each(|section| section.material = BALL_GLOW.into());
    glow
}

impl Converter<'_> {
    /// Opens a file that must be of one of these formats, and names it in any refusal.
    fn with<T>(
        &mut self,
        from: &Origin,
        formats: &[Format],
        read: impl FnOnce(&mut Self, Format, &[u8]) -> Result<T>,
    ) -> Result<T> {
        if from.file.as_os_str().is_empty() {
            return Err("it needs `from`".into());
        }
        let attempt = || {
            let bytes = self.files.read(&from.file)?;
            let format = Format::of(&from.file, &bytes)?;
            if !formats.contains(&format) {
                return Err(format!("it is a {format:?} file, and this needs one of {formats:?}")
                    .to_lowercase());
            } else if from.object.is_some()
                && matches!(
                    format,
                    Format::Picture | Format::Shader | Format::Sound | Format::Movie
                )
            {
                return Err("it holds only one thing, so it takes no #".into());
            }
            self.out.formats.insert(format);
            read(self, format, &bytes)
        };
        attempt().map_err(|cause| format!("{}: {cause}", from.file.display()))
    }

    fn texture(&mut self, from: &Origin) -> Result<soccar_content::Texture> {
        self.with(from, &[Format::Package, Format::Picture], |own, format, bytes| match format {
            Format::Picture => picture::decode(bytes),
            _ => own.library.texture(
                &own.library.open(&from.file)?.pick(from.object.as_deref(), texture::CLASSES)?,
                &mut own.out.notes,
            ),
        })
    }

    fn mesh(&mut self, entry: &MeshEntry) -> Result<Mesh> {
        let replaced = |name: &str| {
            entry
                .materials
                .iter()
                .find(|(own, _)| own.eq_ignore_ascii_case(name))
                .map(|(_, id)| id)
                .or(entry.materials.get("*"))
                .cloned()
        };
        let (mut mesh, places, materials) =
            self.with(&entry.from, &[Format::Package, Format::Gltf], |own, format, bytes| {
                if format == Format::Gltf {
                    let model = Model::open(own.files, &entry.from.file, bytes)?;
                    return Ok((
                        model.mesh(entry.from.object.as_deref(), &replaced, &mut own.out)?,
                        model.places()?,
                        model.material_names(),
                    ));
                }
                let object = own
                    .library
                    .open(&entry.from.file)?
                    .pick(entry.from.object.as_deref(), &["StaticMesh"])?;
                let StaticMesh { mut mesh, materials, .. } = StaticMesh::of(&object)?;
                let names: Vec<_> = materials
                    .iter()
                    .map(|each| object.package().name_of(*each).to_owned())
                    .collect();
                for ((section, material), name) in
                    mesh.sections.iter_mut().zip(materials).zip(&names)
                {
                    section.material = replaced(name).unwrap_or_else(|| {
                        own.library
                            .add_material(own.library.follow(&object.home, material), &mut own.out)
                    });
                }
                Ok((mesh, Vec::new(), names))
            })?;
        if let Some(name) = entry.materials.keys().find(|name| {
            *name != "*" && !materials.iter().any(|own| own.eq_ignore_ascii_case(name))
        }) {
            return Err(unknown("material", name, materials));
        }
        if mesh.sections.iter().all(|section| section.triangles.is_empty()) {
            return Err("it has no triangles".into());
        }
        let node = |name: &String| {
            let found = places.iter().find(|(own, ..)| own.eq_ignore_ascii_case(name));
            found
                .map(|(_, place, _)| *place)
                .ok_or_else(|| unknown("node", name, places.iter().map(|(name, ..)| name)))
        };
        let origin = entry.origin.as_ref().map_or(Ok(Vec3::ZERO), node)?;
        let reach = mesh
            .positions
            .iter()
            .map(|point| (point - origin).abs().max_element())
            .fold(0.0, f32::max);
        let scale = entry.radius.map_or(1.0, |radius| radius / reach) * entry.scale.unwrap_or(1.0);
        let [x, y, z] = entry.turn.to_array().map(f32::to_radians);
        let turn = Quat::from_euler(EulerRot::ZYX, z, y, x);
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, entry.at)
            * Affine3A::from_translation(-origin);
        if scale <= 0.0 || !place.is_finite() {
            return Err("its `scale` and `radius` must be above 0, and it must have a size".into());
        }
        mesh.positions.iter_mut().for_each(|point| *point = place.transform_point3(*point));
        mesh.normals.iter_mut().for_each(|normal| *normal = turn * *normal);
        mesh.tangents
            .iter_mut()
            .for_each(|tangent| *tangent = (turn * tangent.truncate()).extend(tangent.w));
        for (socket, name) in &entry.sockets {
            if !Mesh::SOCKETS.contains(&socket.as_str()) {
                return Err(unknown("socket", socket, Mesh::SOCKETS));
            }
            mesh.sockets.insert(socket.clone(), place.transform_point3(node(name)?));
        }
        Ok(mesh)
    }

    fn shader(&mut self, from: &Origin) -> Result<Shader> {
        self.out.formats.insert(Format::Shader);
        self.with(from, &[Format::Shader, Format::Package], |own, format, bytes| {
            if format == Format::Shader {
                return Shader::parse(bytes);
            }
            let (cache, key) = (
                own.library.open(&from.file)?.pick(None, &["ShaderCache"])?,
                from.object.as_deref().unwrap_or_default(),
            );
            let shaders = shader_cache::shaders(&cache)?;
            let found =
                shaders.iter().find(|each| dxbc::key(each.bytecode).eq_ignore_ascii_case(key));
            Shader::parse(
                found
                    .ok_or_else(|| {
                        unknown("shader", key, shaders.iter().map(|each| dxbc::key(each.bytecode)))
                    })?
                    .bytecode,
            )
        })
    }

    fn material(&mut self, id: &str, entry: &MaterialEntry) -> Result<Material> {
        let mut material = Material::default();
        match (&entry.vertex, &entry.pixel, entry.from.file.as_os_str().is_empty()) {
            (Some(vertex), Some(pixel), true) => {
                material.shading = Shading::Program(dxbc::pair::join(
                    &self.shader(vertex)?,
                    &self.shader(pixel)?,
                    entry,
                )?)
            }
            (None, None, false) => self.with(
                &entry.from,
                &[Format::Package, Format::Picture],
                |own, format, bytes| {
                    if format == Format::Package {
                        let object = own
                            .library
                            .open(&entry.from.file)?
                            .pick(entry.from.object.as_deref(), material::CLASSES)?;
                        return own
                            .library
                            .material(&object, &mut own.out)
                            .map(|made| material = made);
                    }
                    let mut recipe = Recipe::default();
                    own.out.pack.textures.insert(
                        recipe.diffuse_map.insert(format!("import/{id}")).clone(),
                        picture::decode(bytes)?.into(),
                    );
                    material.shading = Shading::Recipe(recipe);
                    Ok(())
                },
            )?,
            _ => return Err("it needs either `from`, or both `vertex` and `pixel`".into()),
        }
        if let Shading::Recipe(recipe) = &mut material.shading {
            recipe.tinted = entry.tinted;
        }
        (material.blend, material.two_sided) =
            (entry.blend.unwrap_or(material.blend), entry.two_sided.unwrap_or(material.two_sided));
        Ok(material)
    }

    fn movie(&mut self, id: &str, entry: &MovieEntry) -> Result<soccar_content::movie::Movie> {
        let (prefix, from) = (format!("import/{id}"), &entry.from);
        let mut loaded =
            self.with(from, &[Format::Movie, Format::Package], |own, format, bytes| {
                if format == Format::Movie {
                    return movie::load(own.files, &from.file, bytes, &prefix);
                }
                let object = own
                    .library
                    .open(&from.file)?
                    .pick(from.object.as_deref(), &["SwfMovie", "GFxMovieInfo"])?;
                let bytes = object
                    .package()
                    .byte_array(&object.own()?.0, "RawData")
                    .ok_or("that movie has no data")?;
                own.out.formats.insert(Format::Movie);
                movie::load(own.files, &from.file, &bytes, &prefix)
            })?;
        let frame = entry
            .frame
            .as_ref()
            .map(|frame| frame.as_str().map_or(frame.to_string(), String::from));
        loaded.narrow(entry.symbol.as_deref(), frame.as_deref())?;
        self.out.notes.extend(loaded.notes);
        self.out.missing.extend(loaded.missing);
        self.out
            .pack
            .textures
            .extend(loaded.textures.into_iter().map(|(id, texture)| (id, texture.into())));
        let mut movie = loaded.movie;
        if entry.rect.is_some_and(|rect| {
            !(rect.iter().all(|each| each.abs() < 1e6) && rect[2].min(rect[3]) > 0.0)
        }) {
            return Err("`rect` is x, y, and a width and a height above 0".into());
        }
        let fields = crate::inspect::instances(&movie)
            .filter(|each| matches!(movie.characters[each.character], Character::Field(_)));
        let names: BTreeSet<_> = fields.map(|each| each.name.as_str()).collect();
        if let Some(name) = entry.fields.keys().find(|name| !names.contains(name.as_str())) {
            return Err(unknown("text field", name, names));
        }
        movie.background = entry.background.then(|| movie.background.unwrap_or([255; 4]));
        movie.place = entry
            .rect
            .map(|[x, y, width, height]| [Vec2::new(x, y), Vec2::new(x + width, y + height)]);
        (movie.is_rough, movie.keeps, movie.fields) =
            (entry.rough, entry.keep.clone(), entry.fields.clone());
        Ok(movie)
    }

    fn sound(&mut self, entry: &SoundEntry) -> Result<soccar_content::Sound> {
        self.out.formats.insert(Format::Sound);
        let recording = self.with(&entry.from, &[Format::Sound, Format::Bank], |own, format, bytes| {
            if format == Format::Sound {
                return Recording::decode(bytes);
            }
            let (bank, name) = (Bank::parse(bytes)?, entry.from.object.as_deref().ok_or("name an event or a sound after a #")?);
            let id = name.parse().unwrap_or(sound::name_id(name));
            let choices: Vec<_> = if bank.media.contains_key(&id) { vec![id] } else { bank.played_by(id)?.into_iter().collect() };
            let media = *choices.get(entry.pick.unwrap_or(1).wrapping_sub(1)).ok_or_else(|| match choices.len() {
                0 => format!("it has no sound `{name}`, nor an event of that name that plays a recording"),
                count => format!("`{name}` plays {count} sounds, so `pick` is from 1 to {count}"),
            })?;
            own.out.notes.extend((choices.len() > 1 && entry.pick.is_none()).then(|| format!("`{name}` plays any of {} sounds: this is the first, and `pick` chooses", choices.len())));
            // A streamed sound has at most its beginning in the bank.
            match (own.files.find(&format!("{media}.wem"), &entry.from.file), bank.media.get(&media)) {
                (Some(path), _) => Recording::decode(&own.files.read(&path)?),
                (None, Some(bytes)) => Recording::decode(bytes),
                (None, None) => Err(format!("sound {media} is streamed from {media}.wem, which was not found")),
            }
        })?;
        match (-60.0..=12.0).contains(&entry.gain_db) {
            true => recording.sound(Some(LOUDNESS_DB + entry.gain_db)),
            false => Err("`gain_db` is from -60 to 12".into()),
        }
    }
}

impl Imported {
    /// The id of one that stands in where there is no material.
    pub(crate) fn plain_material(&mut self) -> String {
        const ID: &str = "import/plain";
        let (mut material, mut recipe) = (Material::default(), Recipe::default());
        recipe.colour = Vec3::splat(0.5);
        material.shading = Shading::Recipe(recipe);
        self.pack.materials.insert(ID.into(), material.into());
        ID.into()
    }

    /// Its part of a pack's manifest, and the files that this names. Each is named by its content.
    pub fn files(&self) -> Result<(toml::Table, BTreeMap<String, Vec<u8>>)> {
        let (mut manifest, mut files, pack) = (toml::Table::new(), BTreeMap::new(), &self.pack);
        let mut add = |table: &str, extension: &str, entries: Vec<(&String, Vec<u8>)>| {
            let name = |(id, bytes): (&String, Vec<u8>)| {
                let name = format!("{:032x}.{extension}", xxhash_rust::xxh3::xxh3_128(&bytes));
                files.insert(name.clone(), bytes);
                (id.clone(), name.into())
            };
            manifest
                .insert(table.into(), toml::Table::from_iter(entries.into_iter().map(name)).into());
        };
        fn each<T>(
            entries: &BTreeMap<String, Arc<T>>,
            encode: impl Fn(&T) -> Vec<u8>,
        ) -> Vec<(&String, Vec<u8>)> {
            entries.iter().map(|(id, entry)| (id, encode(entry))).collect()
        }
        fn json(value: &impl serde::Serialize) -> Vec<u8> {
            serde_json::to_vec(value).expect("its keys are text")
        }
        add("meshes", "json", each(&pack.meshes, json));
        add("movies", "json", each(&pack.movies, json));
        add("textures", "png", each(&pack.textures, picture::png));
        add("sounds", "wav", each(&pack.sounds, sound::wav));
        for (table, entries) in [
            ("materials", toml::Value::try_from(&pack.materials)),
            ("levels", toml::Value::try_from(&pack.levels)),
        ] {
            manifest.insert(table.into(), entries.map_err(|error| error.to_string())?);
        }
        Ok((manifest, files))
    }
}
