//! The mapping file, which says what replaces which id. `docs/importing.md` has the language.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::Vec3;
use serde::de::{self, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer};
use soccar_content::{Blend, Expression};

/// The newest version of the language.
pub const FORMAT: u32 = 1;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mapping {
    pub format: u32,
    pub about: String,
    /// Where to look for the packages, caches, movies and pictures that a file names.
    pub search: Vec<String>,
    meshes: BTreeMap<String, Short<MeshEntry>>,
    textures: BTreeMap<String, Short<PlainEntry>>,
    materials: BTreeMap<String, Short<MaterialEntry>>,
    levels: BTreeMap<String, Short<PlainEntry>>,
    movies: BTreeMap<String, Short<MovieEntry>>,
    sounds: BTreeMap<String, Short<SoundEntry>>,
}

#[derive(Clone, Debug)]
pub enum Entry {
    Mesh(MeshEntry),
    Texture(PlainEntry),
    Material(Box<MaterialEntry>),
    Level(PlainEntry),
    Movie(MovieEntry),
    Sound(SoundEntry),
}

/// A file, and after a `#` something within it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Origin {
    pub file: PathBuf,
    pub object: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlainEntry {
    pub from: Origin,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MeshEntry {
    pub from: Origin,
    /// A node of a glTF that becomes the origin.
    pub origin: Option<String>,
    /// It is scaled until it reaches this far from its origin along its longest axis.
    pub radius: Option<f32>,
    pub scale: Option<f32>,
    pub turn: Vec3,
    pub at: Vec3,
    /// Ids to use in place of its own materials, by their names. `*` is all the rest.
    pub materials: BTreeMap<String, String>,
    /// For `topper` and `antenna`, the node of a glTF that each stands on.
    pub sockets: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MaterialEntry {
    /// A material in a package, or a picture to use as a recipe's colour.
    pub from: Origin,
    pub vertex: Option<Origin>,
    pub pixel: Option<Origin>,
    pub inputs: BTreeMap<String, String>,
    pub vertex_constants: BTreeMap<String, Constant>,
    pub pixel_constants: BTreeMap<String, Constant>,
    pub zero_the_rest: bool,
    pub textures: BTreeMap<String, String>,
    pub blend: Option<Blend>,
    pub two_sided: Option<bool>,
    /// How far the team's colour multiplies a recipe.
    pub tinted: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "an expression such as { vector = [1, 0, 0, 1] }, or a name such as \"clip-from-local-rows\""
)]
pub enum Constant {
    Expression(Expression),
    Named(String),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MovieEntry {
    pub from: Origin,
    pub symbol: Option<String>,
    /// A label, or a number from 1.
    pub frame: Option<toml::Value>,
    /// x, y, width and height.
    pub rect: Option<[f32; 4]>,
    pub background: bool,
    pub rough: bool,
    pub keep: Vec<String>,
    pub fields: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundEntry {
    pub from: Origin,
    /// Which of an event's sounds, from 1.
    pub pick: Option<usize>,
    pub gain_db: f32,
}

impl From<String> for Origin {
    fn from(text: String) -> Self {
        // A folder's name may have a # too, and so may a file's.
        const ENDINGS: [&str; 15] = [
            ".upk", ".udk", ".gltf", ".glb", ".png", ".jpg", ".jpeg", ".dds", ".tga", ".dxbc",
            ".swf", ".gfx", ".bnk", ".wem", ".wav",
        ];
        let (file, object) = text
            .rsplit_once('#')
            .filter(|(file, object)| {
                let is_file = ENDINGS.iter().any(|ending| object.to_lowercase().ends_with(ending));
                file.contains('.') && !object.contains(['/', '\\']) && !is_file
            })
            .unzip();
        Self {
            file: file.unwrap_or(&text).trim().replace('\\', "/").into(),
            object: object.map(|object| object.trim().into()),
        }
    }
}

/// A table, or a string that stands for its `from` alone.
#[derive(Debug)]
struct Short<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Short<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(std::marker::PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Either<T> {
            type Value = T;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("\"FILE\", \"FILE#OBJECT\", or a table")
            }

            fn visit_str<E: de::Error>(self, from: &str) -> Result<T, E> {
                T::deserialize(de::value::MapDeserializer::new([("from", from)].into_iter()))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(Either(std::marker::PhantomData)).map(Self)
    }
}

impl Entry {
    /// Its table, in a mapping and in a pack.
    pub fn table(&self) -> &'static str {
        match self {
            Self::Mesh(_) => "meshes",
            Self::Texture(_) => "textures",
            Self::Material(_) => "materials",
            Self::Level(_) => "levels",
            Self::Movie(_) => "movies",
            Self::Sound(_) => "sounds",
        }
    }
}

impl Mapping {
    /// Each with its id. A later one may replace what an earlier one brought with it.
    pub fn entries(self) -> Vec<(String, Entry)> {
        fn all<T>(
            entries: BTreeMap<String, Short<T>>,
            entry: fn(T) -> Entry,
        ) -> Vec<(String, Entry)> {
            entries.into_iter().map(|(id, Short(each))| (id, entry(each))).collect()
        }
        [
            all(self.levels, Entry::Level),
            all(self.meshes, Entry::Mesh),
            all(self.materials, |each| Entry::Material(each.into())),
            all(self.textures, Entry::Texture),
            all(self.movies, Entry::Movie),
            all(self.sounds, Entry::Sound),
        ]
        .concat()
    }
}
