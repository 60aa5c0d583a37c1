//! Bulk data, and the textures that are made of it.

use std::borrow::Cow;

use soccar_content::Texture;

use super::chunks::{self, Method};
use super::library::{Library, Object};
use super::{Package, WIDE_FROM};
use crate::Result;
use crate::bytes::Reader;
use crate::picture::{self, LONGEST_SIDE, Layout};

pub(crate) const CLASSES: &[&str] =
    &["Texture2D", "LightMapTexture2D", "ShadowMapTexture2D", "TextureFlipBook"];

const IN_ANOTHER_FILE: u32 = 0x1;
const UNUSED: u32 = 0x20;
const ELSEWHERE: u32 = 0x40;
/// From this licensee version on, only what is in another file has an offset.
const SPARSE_FROM: u16 = 20;

#[derive(Clone, Copy)]
pub(super) struct Bulk {
    flags: u32,
    size: usize,
    offset: usize,
}

impl Bulk {
    pub fn read(reader: &mut Reader, package: &Package) -> Result<Self> {
        let (flags, _count, size) = (reader.u32()?, reader.u32()?, reader.i32()?);
        let has_offset = package.licensee < SPARSE_FROM || flags & IN_ANOTHER_FILE != 0;
        let stated = match (has_offset, package.licensee >= WIDE_FROM) {
            (false, _) => 0,
            (true, true) => reader.u64()? as usize,
            (true, false) => reader.size()?,
        };
        let size = if flags & UNUSED == 0 { size.max(0) as usize } else { 0 };
        if flags & (IN_ANOTHER_FILE | ELSEWHERE) != 0 {
            return Ok(Self { flags, size, offset: stated });
        }
        let offset = reader.at;
        reader.skip(size).map(|()| Self { flags, size, offset })
    }

    /// From the file that it is in.
    pub fn data(self, file: &[u8]) -> Result<Cow<'_, [u8]>> {
        let stored = Reader::new(file).from(self.offset).take(self.size)?;
        let method = match self.flags & 0x92 {
            _ if stored.is_empty() => return Ok(stored.into()),
            0 => return Ok(stored.into()),
            0x2 => Method::Zlib,
            0x10 => Method::Lzo,
            _ => return Err("it is compressed with LZX, and we read zlib and LZO".into()),
        };
        let mut plain = Vec::new();
        chunks::unpack(Reader::new(stored), method, &mut plain).map(|()| plain.into())
    }
}

pub(crate) struct Mips {
    pub format: String,
    pub size: [u32; 2],
    cache: Option<String>,
    /// Largest first, each with its stated size.
    levels: Vec<(Bulk, [u32; 2])>,
}

impl Mips {
    pub fn of(object: &Object) -> Result<Self> {
        let (properties, mut reader) = object.own()?;
        Bulk::read(&mut reader, object.package())?;
        Ok(Self {
            format: properties.text("Format").unwrap_or("no format").into(),
            size: ["SizeX", "SizeY"].map(|side| properties.number(side).unwrap_or(0.0) as u32),
            cache: properties.text("TextureFileCacheName").map(|name| format!("{name}.tfc")),
            levels: reader
                .list(|mip| Ok((Bulk::read(mip, object.package())?, [mip.u32()?, mip.u32()?])))?,
        })
    }

    pub fn count(&self) -> usize {
        self.levels.len()
    }
}

impl Library<'_> {
    /// Its largest mip that can be had. The renderer makes the smaller ones again.
    pub fn texture(&self, object: &Object, notes: &mut Vec<String>) -> Result<Texture> {
        let mips = Mips::of(object)?;
        let layout = match mips.format.as_str() {
            "PF_DXT1" => Layout::Bc1,
            "PF_DXT3" => Layout::Bc2,
            "PF_DXT5" => Layout::Bc3,
            "PF_BC5" => Layout::Bc5,
            "PF_BC7" => Layout::Bc7,
            "PF_G8" => Layout::Grey,
            "PF_A8R8G8B8" => Layout::Bgra,
            "PF_V8U8" => Layout::SignedPair,
            other => {
                return Err(format!("`{}` is in {other}, which we do not read", object.path()));
            }
        };
        let cache = mips.cache.as_ref().and_then(|name| self.files.find(name, &object.home.path));
        let is_outside = |bulk: &Bulk| bulk.flags & IN_ANOTHER_FILE != 0;
        let mut stored = mips
            .levels
            .iter()
            .enumerate()
            .filter(|(_, (bulk, size))| bulk.size > 0 && size[0].max(size[1]) <= LONGEST_SIDE);
        let lacks = cache.is_none() && stored.clone().any(|(_, (bulk, _))| is_outside(bulk));
        let lack = format!(
            "`{}` keeps mips in {}, which was not found",
            object.path(),
            mips.cache.as_deref().unwrap_or("a .tfc")
        );
        let Some((level, (bulk, stated))) =
            stored.find(|(_, (bulk, _))| cache.is_some() || !is_outside(bulk))
        else {
            return Err(if lacks { lack } else { format!("`{}` has no texels", object.path()) });
        };
        // The smallest blocks state 4 x 4, whatever they hold.
        let [width, height] = [0, 1].map(|side| match stated[side] {
            4 => mips.size[side].checked_shr(level as u32).unwrap_or(0).clamp(1, 4),
            stated => stated,
        });
        notes.extend(lacks.then(|| format!("{lack}, so it is only {width} x {height}")));
        let outside = cache
            .filter(|_| is_outside(bulk))
            .map(|path| self.files.read_part(&path, bulk.offset, bulk.size))
            .transpose()?;
        let data = match &outside {
            Some(part) => Bulk { offset: 0, ..*bulk }.data(part)?,
            None => bulk.data(&object.package().bytes)?,
        };
        picture::unpack(layout, width, height, &data)
    }
}
