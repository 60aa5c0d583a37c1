//! An Unreal Engine 3 package: its summary and its tables of names, imports and exports.

mod chunks;
pub(crate) mod level;
pub(crate) mod library;
pub(crate) mod lighting;
pub(crate) mod material;
pub(crate) mod mesh;
pub(crate) mod properties;
pub(crate) mod shader_cache;
pub(crate) mod streaming;
pub(crate) mod texture;

pub use lighting::LEDGER;

use crate::Result;
use crate::bytes::Reader;

const MAGIC: u32 = 0x9e2a_83c1;
/// The versions whose summary has the fields that we read.
const VERSIONS: std::ops::RangeInclusive<u16> = 800..=999;
/// From this licensee version on, offsets have 64 bits.
const WIDE_FROM: u16 = 22;
const DEEPEST_PATH: usize = 32;

pub struct Package {
    pub version: u16,
    pub licensee: u16,
    pub is_cooked: bool,
    pub names: Vec<String>,
    pub imports: Vec<Import>,
    pub exports: Vec<Export>,
    /// Unpacked.
    bytes: Vec<u8>,
}

/// None at 0, an export from 1 up, and an import from -1 down.
pub type Reference = i32;

pub struct Import {
    class: String,
    outer: Reference,
    name: String,
}

pub struct Export {
    class: Reference,
    outer: Reference,
    name: String,
    archetype: Reference,
    flags: u64,
    size: usize,
    offset: usize,
}

fn string(reader: &mut Reader) -> Result<String> {
    let length = reader.i32()?;
    let text: String = if length >= 0 {
        reader.take(length as usize)?.iter().map(|byte| char::from(*byte)).collect()
    } else {
        let units = reader.take(length.unsigned_abs() as usize * 2)?.as_chunks().0;
        String::from_utf16_lossy(&units.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>())
    };
    Ok(text.trim_end_matches('\0').into())
}

fn name(reader: &mut Reader, names: &[String]) -> Result<String> {
    let (index, number) = (reader.size()?, reader.u32()?);
    let bare = names
        .get(index)
        .ok_or_else(|| format!("it is damaged: it names name {index}, of {}", names.len()))?;
    Ok(if number == 0 { bare.clone() } else { format!("{bare}_{}", number - 1) })
}

impl Package {
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let mut summary = Reader::new(&bytes);
        if summary.u32()? != MAGIC {
            return Err("it is not an Unreal package".into());
        }
        let (version, licensee) = (summary.u16()?, summary.u16()?);
        match version {
            ..=129 => {
                return Err(format!(
                    "it is an Unreal Engine {} package (version {version}), and we read Unreal Engine 3",
                    if version < 100 { 1 } else { 2 }
                ));
            }
            _ if !VERSIONS.contains(&version) => {
                return Err(format!(
                    "it is a package of version {version}, and we read Unreal Engine 3's from {}",
                    VERSIONS.start()
                ));
            }
            _ => {}
        }
        let header_size = summary.size()?;
        string(&mut summary)?;
        let is_cooked = summary.u32()? & 0x8 != 0;
        let tables = summary.items(3, |table| Ok((table.size()?, table.size()?)))?;
        // The other tables' offsets, and the package's guid.
        summary.skip(20 + 16)?;
        summary.run(12)?;
        summary.skip(8)?;
        let unpacked = chunks::unpack_package(summary, licensee >= WIDE_FROM)?;
        let bytes = unpacked.unwrap_or(bytes);
        if header_size > bytes.len() {
            return Err(format!(
                "it is truncated: its tables end at {header_size}, and the file at {}",
                bytes.len()
            ));
        }

        let (
            file,
            [(name_count, names_at), (export_count, exports_at), (import_count, imports_at)],
        ) = (Reader::new(&bytes), [tables[0], tables[1], tables[2]]);
        let names = file.from(names_at).items(name_count, |entry| {
            let name = string(entry)?;
            entry.skip(8)?;
            if name.len() > 1024 || name.contains(char::is_control) {
                Err(String::new())
            } else {
                Ok(name)
            }
        });
        let names = names.ok().filter(|names| !names.is_empty()).ok_or(
            "it is not a plain package: its table of names makes no sense, as when it is encrypted. We decrypt nothing",
        )?;
        let imports = file.from(imports_at).items(import_count, |entry| {
            name(entry, &names)?;
            Ok(Import {
                class: name(entry, &names)?,
                outer: entry.i32()?,
                name: name(entry, &names)?,
            })
        })?;
        let exports = file.from(exports_at).items(export_count, |entry| {
            let (class, _parent, outer) = (entry.i32()?, entry.i32()?, entry.i32()?);
            let (name, archetype, flags, size) =
                (name(entry, &names)?, entry.i32()?, entry.u64()?, entry.size()?);
            let offset =
                if licensee >= WIDE_FROM { entry.u64()? as usize } else { entry.size()? };
            entry.skip(4)?;
            entry.run(4)?;
            entry.skip(20)?;
            file.from(offset).skip(size)?;
            Ok(Export { class, outer, name, archetype, flags, size, offset })
        })?;
        let package = Self { version, licensee, is_cooked, names, imports, exports, bytes };
        let mut all = (-(package.imports.len() as i32)..=package.exports.len() as i32)
            .filter(|each| *each != 0);
        match all.find(|each| package.lineage(*each).count() > DEEPEST_PATH) {
            Some(each) => {
                Err(format!("it is damaged: `{}` lies within itself", package.name_of(each)))
            }
            None => Ok(package),
        }
    }

    fn export(&self, reference: Reference) -> Option<&Export> {
        self.exports.get(usize::try_from(reference).ok()?.checked_sub(1)?)
    }

    fn import(&self, reference: Reference) -> Option<&Import> {
        self.imports.get(usize::try_from(!reference).ok()?)
    }

    /// The object, and those that it lies in. A cycle is cut off just beyond the deepest that is allowed.
    fn lineage(&self, reference: Reference) -> impl Iterator<Item = Reference> {
        let outer = |inner: &Reference| {
            self.export(*inner)
                .map(|export| export.outer)
                .or(self.import(*inner).map(|import| import.outer))
        };
        std::iter::successors(Some(reference), outer)
            .take_while(|each| *each != 0)
            .take(DEEPEST_PATH + 1)
    }

    pub fn name_of(&self, reference: Reference) -> &str {
        let export = self.export(reference).map(|export| &export.name);
        export.or(self.import(reference).map(|import| &import.name)).map_or("None", |name| name)
    }

    /// An import's begins with its package.
    pub fn path_of(&self, reference: Reference) -> String {
        let mut names: Vec<_> = self.lineage(reference).map(|each| self.name_of(each)).collect();
        names.reverse();
        names.join(".")
    }

    pub fn class_of(&self, reference: Reference) -> &str {
        match self.export(reference) {
            Some(Export { class: 0, .. }) => "Class",
            Some(export) => self.name_of(export.class),
            None => self.import(reference).map_or("None", |import| &import.class),
        }
    }

    pub fn all_exports(&self) -> std::ops::RangeInclusive<Reference> {
        1..=self.exports.len() as i32
    }

    /// By its whole path, in any case.
    pub fn find(&self, path: &str) -> Option<Reference> {
        let name = path.rsplit('.').next()?;
        self.all_exports().find(|each| {
            self.name_of(*each).eq_ignore_ascii_case(name)
                && self.path_of(*each).eq_ignore_ascii_case(path)
        })
    }

    fn name(&self, reader: &mut Reader) -> Result<String> {
        name(reader, &self.names)
    }
}
