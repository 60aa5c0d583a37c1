//! Compressed chunks: a whole package's, and those of bulk data.

use super::MAGIC;
use crate::bytes::{Reader, inflate};
use crate::{MOST_BYTES, Result};

/// zlib's best is 1032 to 1, so nothing honest unpacks to more than this for each of its bytes.
const MOST_RATIO: usize = 1100;
const LARGEST_BLOCK: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Zlib,
    Lzo,
}

/// Appends what the chunk at the reader holds.
pub(super) fn unpack(mut chunk: Reader, method: Method, plain: &mut Vec<u8>) -> Result<()> {
    if chunk.u32()? != MAGIC {
        return Err("it is not a plain package: a compressed chunk lacks its mark, as when it is encrypted. We decrypt nothing".into());
    }
    let (block, _packed, total) = (chunk.size()?, chunk.size()?, chunk.size()?);
    if plain.len().saturating_add(total)
        > MOST_BYTES.min(chunk.all.len().saturating_mul(MOST_RATIO))
    {
        return Err("it would unpack to more than 1 GiB, or to more than its size allows".into());
    }
    let (end, blocks) = (
        plain.len() + total,
        total.div_ceil(if block == MAGIC as usize { 1 << 17 } else { block.max(1) }),
    );
    for (packed, size) in chunk.items(blocks, |sizes| Ok((sizes.size()?, sizes.size()?)))? {
        let (packed, first) = (chunk.take(packed)?, plain.len());
        if size > LARGEST_BLOCK.min(end - first) {
            return Err(
                "it is damaged: a compressed block is larger than its chunk, or than 1 MiB".into(),
            );
        }
        match method {
            Method::Zlib => plain.extend(inflate(packed, size)?),
            Method::Lzo => {
                plain.resize(first + size, 0);
                let made = lzokay::decompress::decompress(packed, &mut plain[first..]);
                plain.truncate(
                    first + made.map_err(|error| format!("its LZO data is damaged: {error:?}"))?,
                );
            }
        }
    }
    if plain.len() == end {
        Ok(())
    } else {
        Err("it is damaged: a chunk unpacks to less than it states".into())
    }
}

/// The plain image of the package, if it is compressed. The reader is at the summary's method.
pub(super) fn unpack_package(mut summary: Reader, is_wide: bool) -> Result<Option<Vec<u8>>> {
    let (file, method) = (summary.from(0), summary.u32()?);
    let chunks = summary.list(|entry| {
        if !is_wide {
            let [plain, _, packed, _] =
                [entry.size()?, entry.size()?, entry.size()?, entry.size()?];
            return Ok((plain, packed));
        }
        // The sources disagree on whether the plain size comes before the packed offset or after it.
        let (plain, rest) = (entry.u64()? as usize, Reader::new(entry.take(16)?));
        let readings = [rest.from(4).u64()? as usize, rest.from(0).u64()? as usize];
        Ok((
            plain,
            readings
                .into_iter()
                .find(|at| file.from(*at).u32() == Ok(MAGIC))
                .unwrap_or(readings[0]),
        ))
    })?;
    let Some((first, _)) = chunks.first() else { return Ok(None) };
    let method = match method & 0xf {
        1 => Method::Zlib,
        2 => Method::Lzo,
        other => {
            return Err(format!("its compression is of kind {other}, and we read zlib and LZO"));
        }
    };
    let mut plain = file.from(0).take(*first)?.to_vec();
    for (at, packed) in chunks {
        if at != plain.len() {
            return Err("it is damaged: its compressed chunks do not follow each other".into());
        }
        unpack(file.from(packed), method, &mut plain)?;
    }
    Ok(Some(plain))
}
