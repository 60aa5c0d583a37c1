//! What kind of file some bytes are, and how far our reading of each kind has been checked.

use crate::Result;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Package,
    Gltf,
    Picture,
    Shader,
    Movie,
    Bank,
    Sound,
}

impl Format {
    /// By its first bytes. TGA has no mark, so it goes by `name`.
    pub fn of(name: &std::path::Path, bytes: &[u8]) -> Result<Self> {
        let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
        Ok(match bytes {
            [] => return Err("it is empty".into()),
            [0xc1, 0x83, 0x2a, 0x9e, ..] => Self::Package,
            [0x9e, 0x2a, 0x83, 0xc1, ..] | [b'R', b'I', b'F', b'X', ..] => {
                return Err("it is a console's big-endian file, which we do not read".into());
            }
            [b'g', b'l', b'T', b'F', ..] => Self::Gltf,
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..] | [b'D', b'D', b'S', b' ', ..] => {
                Self::Picture
            }
            [b'D', b'X', b'B', b'C', ..] => Self::Shader,
            [b'F' | b'C' | b'Z', b'W', b'S', ..] | [b'G' | b'C', b'F', b'X', ..] => Self::Movie,
            [b'B', b'K', b'H', b'D', ..] => Self::Bank,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Self::Sound,
            _ if text.starts_with(b"{") && text.windows(7).any(|word| word == b"\"asset\"") => {
                Self::Gltf
            }
            _ if name.extension().is_some_and(|end| end.eq_ignore_ascii_case("tga")) => {
                Self::Picture
            }
            _ => {
                return Err("its format is unknown. We read plain Unreal Engine 3 packages, glTF, PNG, JPEG, DDS, TGA, DXBC, SWF, GFX, Wwise banks, .wem and WAV".into());
            }
        })
    }

    /// No file of the game has been seen.
    pub fn evidence(self) -> &'static str {
        match self {
            Self::Package => {
                "tables, properties, textures, static meshes, actors and sub-levels were checked on real uncooked UDK files; the licensee layout, compression, .tfc, materials, per-vertex lightmaps and shader caches are only written from a description"
            }
            Self::Gltf => {
                "read by the gltf crate; UModel's axes and scale are only written from a description"
            }
            Self::Picture => "checked on real PNG, DDS and TGA files",
            Self::Shader => {
                "checked on real shaders, beside their compiler's listings and vkd3d's translations"
            }
            Self::Movie => {
                "checked on real SWF and GFX files, beside Ruffle's pictures; scale-9 and GFX sub-images are only written from a description"
            }
            Self::Bank => "checked on real banks of versions 135 and 140, beside Wwise's listings",
            Self::Sound => {
                "PCM was checked against its originals; three real Vorbis sounds decode, with no original to compare"
            }
        }
    }
}
