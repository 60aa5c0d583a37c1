//! The compiled shaders in a package. What each one's constants mean is not worked out.

use super::library::Object;
use crate::Result;

pub(crate) struct Cached<'a> {
    /// Such as `TBasePassPixelShaderFNoLightMapPolicyNoSkyLight`.
    pub kind: String,
    pub bytecode: &'a [u8],
}

pub(crate) fn shaders(cache: &Object) -> Result<Vec<Cached<'_>>> {
    let (_, mut reader) = cache.own()?;
    reader.skip(5)?;
    reader.run(12)?;
    let mut shaders = Vec::new();
    for _ in 0..reader.u32()? {
        let kind = cache.package().name(&mut reader)?;
        reader.skip(16 + 20)?;
        let end = reader.size()?;
        // A licensee's offset may have 64 bits, whose upper half would otherwise be read as an empty list.
        let bytecode = [0, 4].into_iter().find_map(|wider| {
            let mut own = reader.from(reader.at + wider);
            own.run(2)
                .and_then(|_| own.skip(2))
                .and_then(|()| own.run(1))
                .ok()
                .filter(|code| code.starts_with(b"DXBC"))
        });
        reader.skip(end.checked_sub(reader.at).ok_or("its shader cache is damaged")?)?;
        shaders.extend(bytecode.map(|bytecode| Cached { kind, bytecode }));
    }
    Ok(shaders)
}
