//! A mapping file goes in, and a pack's folder comes out. `docs/importing.md` is the manual.

mod disk;
mod folder;
mod ids;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use disk::Disk;
use folder::{Folder, ImportedEntry};
use serde::Serialize;
use soccar::content::MANIFEST;
use soccar_import::mapping::{Entry, FORMAT, Mapping};
pub use soccar_import::{Format, Item, Kind};
use soccar_io::document::Document;
use soccar_io::{Error, Result, files, hash, paths};

use crate::{cache, content};

const MOST_MISSING_SHOWN: usize = 40;
const QUOTING: &str = "put a path with backslashes in single quotes";
/// The file, in a pack's folder, that holds the path of the mapping that it was made from.
const MADE_FROM: &str = ".mapping";

pub struct Import {
    pub mapping: PathBuf,
    about: String,
    entries: Vec<(String, Entry)>,
    disk: Disk,
    /// Identifies this build of the importer, since another build may convert the same entry differently.
    importer_build: String,
}

#[derive(Serialize)]
pub struct Outcome {
    pub pack: PathBuf,
    pub entries: Vec<EntryOutcome>,
    /// For each file format that was read, how well our reader of it has been verified.
    pub formats: BTreeMap<Format, &'static str>,
    pub files_removed: usize,
}

#[derive(Serialize)]
pub struct EntryOutcome {
    pub table: &'static str,
    pub id: String,
    /// The last import's result was still valid, so it was not converted again.
    pub unchanged: bool,
    /// Whether there is built-in content of this id.
    pub replaces: bool,
    pub notes: Vec<String>,
    pub missing: BTreeSet<String>,
}

/// Describes what a file holds, or with `object` one object in it.
pub fn inspect(path: &Path, object: Option<&str>) -> Result<serde_json::Value> {
    let disk = Disk::new(Path::new("."), &[]);
    match object {
        Some(name) => soccar_import::inspect_object(&disk, path, name),
        None => soccar_import::inspect(&disk, path),
    }
    .map_err(|cause| Error::in_file(path, cause))
}

pub fn items(inspected: &serde_json::Value) -> Vec<Item> {
    serde_json::from_value(inspected["items"].clone()).unwrap_or_default()
}

pub fn wgsl(path: &Path) -> Result<String> {
    let shader = soccar_import::dxbc::Shader::parse(&files::read(path)?);
    shader.and_then(|shader| shader.wgsl()).map_err(|cause| Error::in_file(path, cause))
}

impl Import {
    /// Reads the mapping at `path`. Its relative paths start at `root`, or else at the mapping's own folder.
    pub fn open(path: &Path, root: Option<&Path>) -> Result<Self> {
        if !paths::has_extension(path, "toml") && Format::of(path, &files::read(path)?).is_ok() {
            return Err(Error::in_file(
                path,
                "this takes a mapping, in TOML; `pitwall import inspect` looks inside such a file",
            ));
        }
        let document = Document::read(path)?;
        let format = document
            .text
            .parse::<toml::Table>()
            .ok()
            .and_then(|table| table.get("format")?.as_integer());
        if let Some(format) = format.filter(|format| *format > FORMAT.into()) {
            return Err(Error::in_file(
                path,
                format!("it is of format {format}, and this pitwall reads up to {FORMAT}"),
            ));
        }
        let mapping: Mapping = document.parse().map_err(|error| match error.to_string() {
            cause if cause.contains("escape") || cause.contains("unicode") => {
                Error::Input(format!("{cause}\n{QUOTING}"))
            }
            _ => error,
        })?;
        let disk = Disk::new(root.or(path.parent()).unwrap_or(path), &mapping.search);
        if let Some(folder) = disk.absent_folder() {
            return Err(Error::in_file(
                path,
                format!("`search` names {}, which is not a folder", paths::display(folder)),
            ));
        }
        let importer_build =
            format!("{:?}", std::env::current_exe().map(|program| disk::stamp(&program)));
        let about = mapping.about.clone();
        let entries = mapping.entries();
        if entries.is_empty() {
            return Err(Error::in_file(path, "it maps nothing: add a table such as [textures]"));
        }
        Ok(Self { mapping: path.into(), about, entries, disk, importer_build })
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    fn canonical_mapping_path(&self) -> String {
        self.mapping.canonicalize().unwrap_or_default().display().to_string()
    }

    /// The default folder for the pack. It is in the user's data folder, and is numbered if another mapping has the
    /// same name.
    pub fn default_folder(&self) -> PathBuf {
        let packs = dirs::data_dir().unwrap_or_else(cache::folder).join("soccar/packs");
        let stem = self.mapping.file_stem().unwrap_or_default().display().to_string();
        let names =
            [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let is_free = |folder: &PathBuf| {
            files::read_text(&folder.join(MADE_FROM))
                .ok()
                .is_none_or(|other| other == self.canonical_mapping_path())
        };
        names.map(|name| packs.join(name)).find(is_free).expect("the numbers do not end")
    }

    /// Writes the pack to `out`. An earlier pack there stays usable until the new one is known to load. `on_entry` is
    /// called as each entry starts.
    pub fn run(&self, out: &Path, is_partial: bool, on_entry: impl Fn(&str)) -> Result<Outcome> {
        let mut folder = Folder::open(out)?;
        let mut entries = Vec::new();
        let mut keys = Vec::new();
        for (id, entry) in &self.entries {
            let key = format!("{}.{}", entry.table(), toml::Value::from(id.as_str()));
            on_entry(&key);
            let fingerprint = hash::sha256(format!("{entry:?}{}", self.importer_build).as_bytes());
            let unchanged = folder.made.get(&key).is_some_and(|made| {
                made.fingerprint == fingerprint
                    && self.disk.still_has(&made.inputs)
                    && made.files.iter().all(|(name, size)| folder.has(name, *size))
            });
            if !unchanged {
                let made = self.make(&folder, &key, id, entry, fingerprint)?;
                folder.made.insert(key.clone(), made);
                folder.save_record()?;
            }
            let ImportedEntry { mut notes, missing, .. } = folder.made[&key].clone();
            let table = entry.table();
            let (replaces, near) = ids::compare_with_built_in(table, id);
            notes.extend(near.map(|near| format!("it replaces nothing; did you mean `{near}`?")));
            entries.push(EntryOutcome {
                table,
                id: id.clone(),
                unchanged,
                replaces,
                notes,
                missing,
            });
            keys.push(key);
        }
        if !is_partial {
            self.require_whole(&entries)?;
        }
        folder.made.retain(|key, _| keys.contains(key));
        let manifest = self.manifest(keys.iter().map(|key| &folder.made[key]));
        let read = |name: &str| match name {
            MANIFEST => Ok(manifest.clone().into()),
            _ => files::read_up_to(&out.join(name), files::MAX_BYTES),
        };
        content::with_pack(cache::assets(), read)
            .map_err(|error| Error::in_file(&self.mapping, error.cause))?;
        files::write(&out.join(MANIFEST), &manifest)?;
        files::write(&out.join(MADE_FROM), self.canonical_mapping_path())?;
        folder.save_record()?;
        let formats = folder.made.values().flat_map(|made| &made.formats);
        let formats = formats.map(|format| (*format, format.evidence())).collect();
        Ok(Outcome { pack: out.into(), entries, formats, files_removed: folder.clean()? })
    }

    fn make(
        &self,
        folder: &Folder,
        key: &str,
        id: &str,
        entry: &Entry,
        fingerprint: String,
    ) -> Result<ImportedEntry> {
        let blame = |cause| Error::in_file(&self.mapping, format!("{key}: {cause}"));
        let imported = soccar_import::convert(&self.disk, id, entry).map_err(blame)?;
        let (manifest, contents) = imported.files().map_err(blame)?;
        for (name, bytes) in &contents {
            if !folder.has(name, bytes.len() as u64) {
                files::write(&folder.path.join(name), bytes)?;
            }
        }
        Ok(ImportedEntry {
            fingerprint,
            inputs: self.disk.take_inputs(),
            manifest: manifest.to_string(),
            files: contents.into_iter().map(|(name, bytes)| (name, bytes.len() as u64)).collect(),
            formats: imported.formats,
            notes: imported.notes,
            missing: imported.missing,
        })
    }

    fn require_whole(&self, entries: &[EntryOutcome]) -> Result<()> {
        let lacks = entries.iter().flat_map(|done| {
            done.missing.iter().map(move |what| format!("\n  {}.{}: {what}", done.table, done.id))
        });
        let mut lacks = Vec::from_iter(lacks);
        if lacks.is_empty() {
            return Ok(());
        }
        let more = lacks.len().saturating_sub(MOST_MISSING_SHOWN);
        lacks.truncate(MOST_MISSING_SHOWN);
        if more > 0 {
            lacks.push(format!("\n  and {more} more"));
        }
        let advice =
            "Add the folders that have them to `search`, or import the rest with --partial.";
        Err(Error::in_file(
            &self.mapping,
            format!("these are missing, or cannot be drawn:{}\n{advice}", lacks.concat()),
        ))
    }

    fn manifest<'a>(&self, parts: impl Iterator<Item = &'a ImportedEntry>) -> String {
        let mut tables = BTreeMap::<String, toml::Table>::new();
        for (name, entries) in
            parts.flat_map(|made| made.manifest.parse::<toml::Table>().unwrap_or_default())
        {
            if let toml::Value::Table(entries) = entries {
                tables.entry(name).or_default().extend(entries);
            }
        }
        let mut whole = toml::Table::new();
        whole.insert("format".into(), i64::from(soccar::content::FORMAT).into());
        whole.insert("about".into(), self.about.as_str().into());
        whole.extend(
            tables
                .into_iter()
                .filter(|(_, entries)| !entries.is_empty())
                .map(|(name, entries)| (name, entries.into())),
        );
        format!("# Written by `pitwall import`, which replaces it each time.\n{whole}")
    }
}
