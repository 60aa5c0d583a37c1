//! A movie's bitmaps: those within it, and those that Scaleform keeps beside it.

use glam::Vec2;
use soccar_content::Texture;
use swf::BitmapFormat;

use super::{Defined, Loader, Source};
use crate::bytes::{Reader, inflate};
use crate::{Result, picture};

/// Flash stores its colours multiplied by their alpha.
fn straight([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let [red, green, blue] = [red, green, blue].map(|channel| {
        (u16::from(channel.min(alpha)) * 255).checked_div(alpha.into()).unwrap_or(0) as u8
    });
    [red, green, blue, alpha]
}

/// It may also be a PNG.
pub(super) fn jpeg(data: &[u8], alpha: &[u8]) -> Result<Texture> {
    // Tables and picture are two files end to end, and early editors began with that seam.
    let seam = data
        .windows(4)
        .position(|marks| marks == b"\xff\xd9\xff\xd8")
        .filter(|_| data.starts_with(b"\xff"));
    let mut texture =
        picture::decode(&seam.map_or(data.to_vec(), |at| [&data[..at], &data[at + 4..]].concat()))?;
    if !alpha.is_empty() {
        let texels = texture.rgba.as_chunks_mut().0;
        let alpha = inflate(alpha, texels.len())?;
        texels.iter_mut().zip(alpha).for_each(|(texel @ &mut [red, green, blue, _], alpha)| {
            *texel = straight([red, green, blue, alpha])
        });
    }
    Ok(texture)
}

pub(super) fn lossless(own: &swf::DefineBitsLossless) -> Result<Texture> {
    let (width, height, has_alpha) =
        (usize::from(own.width), usize::from(own.height), own.version == 2);
    picture::check_size(own.width.into(), own.height.into())?;
    let (each, entries) = match own.format {
        BitmapFormat::ColorMap8 { num_colors } => (1, usize::from(num_colors) + 1),
        BitmapFormat::Rgb15 => (2, 0),
        BitmapFormat::Rgb32 => (4, 0),
    };
    let (entry, row) = (3 + usize::from(has_alpha), (width * each).next_multiple_of(4));
    let plain = inflate(&own.data, entries * entry + row * height + 1024)?;
    let mut reader = Reader::new(&plain);
    let (palette, rows) = (reader.take(entries * entry)?, reader.take(row * height)?);
    let texel = |bytes: &[u8]| match *bytes {
        [index] => palette
            .chunks(entry)
            .nth(index.into())
            .map_or([0; 4], |own| [own[0], own[1], own[2], own.get(3).copied().unwrap_or(255)]),
        [high, low] => [10, 5, 0, 16].map(|shift| {
            (((u32::from_be_bytes([0, 31, high, low]) >> shift & 31) * 255 + 15) / 31) as u8
        }),
        _ => [bytes[1], bytes[2], bytes[3], if has_alpha { bytes[0] } else { 255 }],
    };
    let rgba = rows
        .chunks(row)
        .flat_map(|row| row.chunks(each).take(width))
        .flat_map(|bytes| straight(texel(bytes)))
        .collect();
    Ok(Texture { width: own.width.into(), height: own.height.into(), rgba })
}

fn short_string(reader: &mut Reader) -> Result<String> {
    let length = reader.u8()?;
    reader.take(length.into()).map(|bytes| String::from_utf8_lossy(bytes).into())
}

impl Loader<'_> {
    pub(super) fn bitmap(&mut self, texture: Texture) -> Result<Defined> {
        self.spend(texture.rgba.len() / 4)?;
        let (id, size) = (
            format!("{}/{}", self.prefix, self.out.textures.len()),
            Vec2::new(texture.width as f32, texture.height as f32),
        );
        self.out.textures.insert(id.clone(), texture);
        Ok(Defined::Bitmap(id, size))
    }

    /// Gradients and fonts that are kept as pictures are still in the movie as they were, so those tags are passed over.
    pub(super) fn scaleform(
        &mut self,
        source: &mut Source,
        code: u16,
        mut tag: Reader,
    ) -> Result<()> {
        match code {
            1001 | 1009 => {
                let id = tag.u16()?;
                tag.skip(if code == 1009 { 4 } else { 2 })?;
                let (size, _, name) = (
                    Vec2::new(tag.u16()?.into(), tag.u16()?.into()),
                    short_string(&mut tag)?,
                    short_string(&mut tag)?,
                );
                // UModel exports each as a PNG or a TGA, whatever the movie calls it.
                let stem = name
                    .rsplit(['/', '\\'])
                    .next()
                    .and_then(|name| name.rsplit_once('.'))
                    .map_or(&*name, |(stem, _)| stem);
                match ["dds", "tga", "png"]
                    .iter()
                    .find_map(|end| self.files.find(&format!("{stem}.{end}"), &source.path))
                {
                    Some(path) => {
                        let texture = self
                            .files
                            .read(&path)
                            .and_then(|bytes| picture::decode(&bytes))
                            .map_err(|cause| format!("{name}: {cause}"))?;
                        if let Defined::Bitmap(texture, _) = self.bitmap(texture)? {
                            source.defined.insert(id, Defined::Bitmap(texture, size));
                        }
                    }
                    None => _ = self.out.missing.insert(format!("the picture {name}")),
                }
            }
            1008 => {
                let (id, Some(Defined::Bitmap(whole, _))) =
                    (tag.u16()?, source.defined.get(&tag.u16()?))
                else {
                    return Ok(());
                };
                let ([left, top, right, bottom], whole) = (
                    [tag.u16()?, tag.u16()?, tag.u16()?, tag.u16()?].map(usize::from),
                    &self.out.textures[whole],
                );
                if left >= right
                    || top >= bottom
                    || right > whole.width as usize
                    || bottom > whole.height as usize
                {
                    return Err("it is damaged: part of a picture lies outside it".into());
                }
                let rows = whole.rgba.chunks(whole.width as usize * 4).take(bottom).skip(top);
                let rgba = rows.flat_map(|row| &row[left * 4..right * 4]).copied().collect();
                source.defined.insert(
                    id,
                    self.bitmap(Texture {
                        width: (right - left) as u32,
                        height: (bottom - top) as u32,
                        rgba,
                    })?,
                );
            }
            1005 => {
                let id = tag.u16()?;
                source.defined.insert(id, Defined::Font(self.compacted_font(tag.rest())?));
            }
            _ => {}
        }
        Ok(())
    }
}
