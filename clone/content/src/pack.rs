//! Content by id. One pack can be laid over another, replacing the entries whose ids it shares.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Effect, Level, Material, Mesh, Sound};

/// Why a pack cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
#[non_exhaustive]
pub struct PackError {
    /// Relative to the pack's folder.
    pub file: String,
    pub cause: String,
}

impl PackError {
    pub fn new(file: impl Into<String>, cause: impl ToString) -> Self {
        Self { file: file.into(), cause: cause.to_string() }
    }
}

/// Cloning shares the entries.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pack {
    pub meshes: BTreeMap<String, Arc<Mesh>>,
    pub materials: BTreeMap<String, Arc<Material>>,
    pub textures: BTreeMap<String, Arc<Texture>>,
    pub levels: BTreeMap<String, Arc<Level>>,
    pub effects: BTreeMap<String, Arc<Effect>>,
    pub sounds: BTreeMap<String, Arc<Sound>>,
    pub fonts: BTreeMap<String, Arc<Font>>,
    /// Each takes the place of the node of the interface whose path is its id.
    pub movies: BTreeMap<String, Arc<crate::movie::Movie>>,
    /// Arenas as they are designed, in TOML. Each becomes the level of the same id.
    pub arenas: BTreeMap<String, Arc<Source>>,
    /// The shapes, materials and defaults that every design starts from, in TOML.
    pub kit: BTreeMap<String, Arc<Source>>,
    /// The WGSL that designs' materials name.
    pub shaders: BTreeMap<String, Arc<Source>>,
}

/// A file of text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    /// Relative to the pack's folder.
    pub file: String,
    pub text: String,
}

/// Eight-bit RGBA as authored: neither premultiplied nor converted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// A TrueType or OpenType file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Font(pub Cow<'static, [u8]>);

impl Pack {
    /// This pack with `other`'s entries in place of its own.
    pub fn overlaid(mut self, other: Self) -> Result<Self, PackError> {
        self.extend(other);
        self.validate()?;
        Ok(self)
    }

    /// The same in place, and unchecked.
    pub fn extend(&mut self, other: Self) {
        self.meshes.extend(other.meshes);
        self.materials.extend(other.materials);
        self.textures.extend(other.textures);
        self.levels.extend(other.levels);
        self.effects.extend(other.effects);
        self.sounds.extend(other.sounds);
        self.fonts.extend(other.fonts);
        self.movies.extend(other.movies);
        self.arenas.extend(other.arenas);
        self.kit.extend(other.kit);
        self.shaders.extend(other.shaders);
    }

    /// Checks that every entry is well formed and that every id it names exists.
    pub fn validate(&self) -> Result<(), PackError> {
        let blame = |kind: &'static str, id: &str| {
            let id = id.to_owned();
            move |cause| PackError {
                file: crate::MANIFEST.into(),
                cause: format!("{kind} `{id}`: {cause}"),
            }
        };
        for (id, mesh) in &self.meshes {
            let materials = mesh.sections.iter().map(|section| section.material.as_str());
            mesh.validate()
                .and(require("material", &self.materials, materials))
                .map_err(blame("mesh", id))?;
        }
        for (id, material) in &self.materials {
            let textures =
                require("texture", &self.textures, material.textures().into_iter().flatten());
            material.validate().and(textures).map_err(blame("material", id))?;
        }
        for (id, effect) in &self.effects {
            let meshes = require(
                "mesh",
                &self.meshes,
                effect.emitters.iter().map(|emitter| emitter.mesh.as_str()),
            );
            effect.validate().and(meshes).map_err(blame("effect", id))?;
        }
        for (id, movie) in &self.movies {
            movie
                .validate()
                .and(require("texture", &self.textures, movie.textures()))
                .map_err(blame("movie", id))?;
        }
        for (id, level) in &self.levels {
            self.validate_level(level).map_err(blame("level", id))?;
        }
        Ok(())
    }

    fn validate_level(&self, level: &Level) -> Result<(), String> {
        require("mesh", &self.meshes, level.placements.iter().map(|each| each.mesh.as_str()))?;
        require("mesh", &self.meshes, level.movers.iter().map(|each| each.mesh.as_str()))?;
        require("sound", &self.sounds, level.ambience.iter().map(|each| each.sound.as_str()))?;
        level.movers.iter().try_for_each(crate::Mover::validate)?;
        if level.ambience.len() > Level::MAX_AMBIENCE {
            return Err(format!("its ambience has more than {} sounds", Level::MAX_AMBIENCE));
        }
        let gains = level.ambience.iter().map(|each| each.gain_db).chain([level.crowd.gain_db]);
        if gains.fold(0.0, f32::max) > 12.0 || !(0.5..=2.0).contains(&level.crowd.pitch) {
            return Err("a gain is at most 12 dB, and its crowd's pitch from 0.5 to 2".into());
        }
        let lightmaps = level.placements.iter().filter_map(|each| each.lightmap.as_deref());
        let table = level.post.colour_table.as_deref();
        let thumbnail = level.thumbnail.as_deref().filter(|_| !level.is_deferred);
        require("texture", &self.textures, lightmaps.chain(table).chain(thumbnail))?;
        if table.is_some_and(|id| (self.textures[id].width, self.textures[id].height) != (256, 16))
        {
            return Err("its colour table must be 256 x 16".into());
        }
        if level.lights.len() > Level::MAX_LIGHTS {
            return Err(format!("it has more than {} lights", Level::MAX_LIGHTS));
        }
        if level
            .lights
            .iter()
            .chain(&level.car_light)
            .any(|light| light.direction == glam::Vec3::ZERO)
        {
            return Err("a light's direction cannot be zero".into());
        }
        if level.post.bloom.min(level.post.exposure) < 0.0 {
            return Err("its bloom and exposure cannot be negative".into());
        }
        for each in &level.placements {
            if each.transform.matrix3.determinant() == 0.0 {
                return Err(format!("the transform of `{}` flattens it", each.name));
            }
            if each.lightmap.is_some() && self.meshes[&each.mesh].lightmap_uvs.is_empty() {
                return Err(format!(
                    "`{}` has a lightmap, so its mesh needs `lightmap_uvs`",
                    each.name
                ));
            }
        }
        level.probes.as_ref().map_or(Ok(()), crate::Probes::validate)
    }
}

fn require<'a, T>(
    kind: &str,
    entries: &BTreeMap<String, T>,
    mut ids: impl Iterator<Item = &'a str>,
) -> Result<(), String> {
    match ids.find(|id| !entries.contains_key(*id)) {
        Some(id) => Err(format!("there is no {kind} `{id}`")),
        None => Ok(()),
    }
}
