//! What a file holds, as JSON and as a list of things to pick from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use serde::Serialize;
use serde_json::{Map, Value, json};
use soccar_content::movie::{Character, Movie, Placed};

use crate::dxbc::{self, Shader};
use crate::model::Model;
use crate::package::library::{Library, Object, Opened};
use crate::package::mesh::StaticMesh;
use crate::package::texture::{self, Mips};
use crate::package::{material, shader_cache, streaming};
use crate::sound::{Bank, Recording};
use crate::{Files, Format, Imported, Result, movie, picture};

/// What a mapping can make of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Mesh,
    Texture,
    Material,
    Level,
    Shader,
    Movie,
    Sound,
    Other,
}

#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub struct Item {
    /// What follows the `#`. It is empty for the file as a whole.
    pub name: String,
    pub kind: Kind,
    pub about: String,
}

fn item(name: impl ToString, kind: Kind, about: impl ToString) -> Item {
    Item { name: name.to_string(), kind, about: about.to_string() }
}

/// What its clips place under a name.
pub(crate) fn instances(movie: &Movie) -> impl Iterator<Item = &Placed> {
    let placed = movie
        .characters
        .iter()
        .flat_map(|each| if let Character::Clip(clip) = each { &clip.placed[..] } else { &[] });
    placed.filter(|each| !each.name.is_empty())
}

/// An object with `format`, `evidence`, `items`, and what else is known of that format.
pub fn inspect(files: &dyn Files, path: &Path) -> Result<Value> {
    let bytes = files.read(path)?;
    let format = Format::of(path, &bytes)?;
    let (mut facts, mut items) = match format {
        Format::Package => {
            let library = Library::new(files);
            package(&library, &library.open(path)?)?
        }
        Format::Gltf => {
            let model = Model::open(files, path, &bytes)?;
            let (places, mesh) = (
                model.places()?,
                model.mesh(None, &|name| Some(name.into()), &mut Imported::default())?,
            );
            let nodes = places.iter().map(|(name, at, has_mesh)| {
                item(
                    name,
                    if *has_mesh { Kind::Mesh } else { Kind::Other },
                    format!("a node at {at:.1}"),
                )
            });
            let triangles: usize =
                mesh.sections.iter().map(|section| section.triangles.len()).sum();
            let whole = item("", Kind::Mesh, format!("{triangles} triangles"));
            (
                json!({ "vertices": mesh.positions.len(), "triangles": triangles, "reach_uu": mesh.positions.iter().fold(glam::Vec3::ZERO, |most, each| most.max(each.abs())), "materials": model.material_names() }),
                [whole].into_iter().chain(nodes).collect(),
            )
        }
        Format::Picture => {
            let texture = picture::decode(&bytes)?;
            (
                json!({ "size": [texture.width, texture.height] }),
                vec![item("", Kind::Texture, format!("{} x {}", texture.width, texture.height))],
            )
        }
        Format::Shader => {
            let shader = Shader::parse(&bytes)?;
            let bindings = shader
                .bindings()
                .unwrap_or_default()
                .into_iter()
                .map(|each| (each.name, each.wgsl_type.into()))
                .collect::<Map<_, _>>();
            let facts = json!({
                "stage": shader.stage, "model": shader.model, "key": dxbc::key(&bytes), "instructions": shader.mnemonics().count(),
                "inputs": shader.inputs, "outputs": shader.outputs, "bindings": bindings,
            });
            (
                facts,
                vec![item(
                    "",
                    Kind::Shader,
                    shader.wgsl().map_or_else(|cause| cause, |_| "it can be translated".into()),
                )],
            )
        }
        Format::Movie => {
            let loaded = movie::load(files, path, &bytes, "")?;
            let (size, labels) = (
                loaded.movie.stage[1] - loaded.movie.stage[0],
                loaded.labels.get(&(loaded.movie.characters.len() - 1)),
            );
            let facts = json!({
                "version": loaded.version, "size": size, "rate_hz": loaded.movie.rate_hz, "frames": loaded.frames, "bitmaps": loaded.textures.len(),
                "fonts": loaded.movie.fonts.len(), "symbols": loaded.symbols.keys().collect::<Vec<_>>(), "labels": labels,
                "instances": instances(&loaded.movie).map(|each| &each.name).collect::<BTreeSet<_>>(), "notes": loaded.notes, "missing": loaded.missing,
            });
            (facts, vec![item("", Kind::Movie, format!("{} x {}", size.x, size.y))])
        }
        Format::Bank => {
            let bank = Bank::parse(&bytes)?;
            let events: BTreeMap<_, _> =
                bank.events().map(|event| (event, bank.played_by(event).ok())).collect();
            let played =
                events.iter().map(|(id, media)| match media.as_ref().map_or(0, BTreeSet::len) {
                    0 => item(id, Kind::Other, "an event with no recording that we can find"),
                    count => item(
                        id,
                        Kind::Sound,
                        format!("an event, of {count} sound{}", if count == 1 { "" } else { "s" }),
                    ),
                });
            let media = bank.media.iter().map(|(id, bytes)| {
                item(
                    id,
                    if bytes.starts_with(b"RIFF") { Kind::Sound } else { Kind::Other },
                    format!("{} bytes of media", bytes.len()),
                )
            });
            let items = played.chain(media).collect();
            (json!({ "version": bank.version, "media": bank.media.len(), "events": events }), items)
        }
        Format::Sound => {
            let Recording { codec, rate_hz, channels, samples } = Recording::decode(&bytes)?;
            let facts = json!({ "codec": codec, "rate_hz": rate_hz, "channels": channels, "frames": samples.len() / channels });
            (
                facts,
                vec![item(
                    "",
                    Kind::Sound,
                    format!(
                        "{:.2} s of {codec}",
                        (samples.len() / channels) as f32 / rate_hz as f32
                    ),
                )],
            )
        }
    };
    items.sort_by_key(|item| item.kind == Kind::Other);
    (facts["format"], facts["evidence"], facts["items"]) =
        (json!(format), json!(format.evidence()), json!(items));
    Ok(facts)
}

/// One of a package's objects: its class, its properties with those that it inherits, and a cache's shader as WGSL.
pub fn inspect_object(files: &dyn Files, path: &Path, name: &str) -> Result<Value> {
    if Format::of(path, &files.read(path)?)? != Format::Package {
        return Err("only a package has objects to show".into());
    }
    let library = Library::new(files);
    let opened = library.open(path)?;
    for cache in opened.objects().filter(|each| each.class() == "ShaderCache") {
        if let Some(found) = shader_cache::shaders(&cache)?
            .iter()
            .find(|each| dxbc::key(each.bytecode).eq_ignore_ascii_case(name))
        {
            return Ok(
                json!({ "path": name, "class": found.kind, "wgsl": Shader::parse(found.bytecode)?.wgsl()? }),
            );
        }
    }
    let object = opened.pick(Some(name), &[])?;
    Ok(
        json!({ "path": object.path(), "class": object.class(), "properties": library.inherited(&object)?.shown() }),
    )
}

fn package(library: &Library, opened: &Rc<Opened>) -> Result<(Value, Vec<Item>)> {
    let (mut classes, mut items) = (BTreeMap::<String, usize>::new(), Vec::new());
    let (mut textures, mut meshes) = (Map::new(), Map::new());
    for object in opened.objects() {
        *classes.entry(object.class().into()).or_default() += 1;
        let described = match object.class() {
            _ if object.name().starts_with("Default__") => Ok((Kind::Other, String::new())),
            class if texture::CLASSES.contains(&class) => Mips::of(&object).map(|mips| {
                textures.insert(object.path(), json!({ "format": mips.format, "size": mips.size, "mips": mips.count() }));
                (Kind::Texture, format!(", {} x {}, {}", mips.size[0], mips.size[1], mips.format))
            }),
            "StaticMesh" => StaticMesh::of(&object).map(|StaticMesh { mesh, half_extent, .. }| {
                let triangles: usize = mesh.sections.iter().map(|section| section.triangles.len()).sum();
                meshes.insert(object.path(), json!({ "vertices": mesh.positions.len(), "triangles": triangles, "sections": mesh.sections.len(), "half_extent": half_extent }));
                (Kind::Mesh, format!(", {triangles} triangles"))
            }),
            "ShaderCache" => shader_cache::shaders(&object).map(|shaders| {
                items.extend(shaders.iter().map(|each| item(dxbc::key(each.bytecode), Kind::Shader, &each.kind)));
                (Kind::Other, format!(", with {} shaders of model 4 or 5", shaders.len()))
            }),
            class if material::CLASSES.contains(&class) => Ok((Kind::Material, String::new())),
            "SwfMovie" | "GFxMovieInfo" => Ok((Kind::Movie, String::new())),
            "Level" => Ok((Kind::Level, String::new())),
            _ => Ok((Kind::Other, String::new())),
        };
        let (kind, about) =
            described.unwrap_or_else(|cause| (Kind::Other, format!(", unreadable: {cause}")));
        items.push(item(object.path(), kind, format!("{}{about}", object.class())));
    }
    let package = &opened.package;
    let facts = json!({
        "version": package.version, "licensee": package.licensee, "cooked": package.is_cooked, "names": package.names.len(),
        "imports": package.imports.len(), "exports": package.exports.len(), "classes": classes, "textures": textures, "meshes": meshes,
        "placements": if classes.contains_key("Level") { placements(library, opened)? } else { Map::new() },
        "sub_levels": streaming::sub_levels(opened)?,
        "unreadable": opened.objects().filter(|each: &Object| !is_script(each.class()) && each.own().is_err()).map(|each| each.path()).collect::<Vec<_>>(),
    });
    Ok((facts, items))
}

/// The parts of a class, which are code and not objects to read.
fn is_script(class: &str) -> bool {
    class.ends_with("Property")
        || ["Class", "Function", "State", "Enum", "Const", "ScriptStruct"].contains(&class)
}

fn placements(library: &Library, level: &Rc<Opened>) -> Result<Map<String, Value>> {
    let placed = library.components(level)?.into_iter().filter_map(|each| {
        let (home, own) = each.properties.holder("StaticMesh")?;
        let mesh = home.package.path_of(own.reference("StaticMesh")?);
        Some((each.actor, json!({ "mesh": mesh, "position": each.place.translation, "forward": each.place.matrix3.x_axis })))
    });
    Ok(placed.collect())
}
