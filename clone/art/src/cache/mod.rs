//! The generated pack as bytes, for a host to keep or to send.

pub mod plain;

use std::sync::Arc;

use soccar_content::Pack;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A file name that changes whenever the generator does.
pub const NAME: &str = concat!("built-in-", env!("FINGERPRINT"), ".pack");

/// Seeded by the name, so that another build's bytes are refused as damaged ones are.
fn checksum(body: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(body, xxh3_64_with_seed(NAME.as_bytes(), 0)).to_le_bytes()
}

pub fn encode(pack: &Pack) -> Vec<u8> {
    let mut pack = pack.clone();
    rearrange(&mut pack, true);
    let mut bytes = postcard::to_allocvec(&pack).expect("a pack's lists all know their lengths");
    bytes.extend(checksum(&bytes));
    bytes
}

/// `None` unless the bytes are whole, and from this build.
pub fn decode(bytes: &[u8]) -> Option<Pack> {
    let (body, sum) = bytes.split_last_chunk()?;
    let mut pack = (checksum(body) == *sum).then(|| postcard::from_bytes(body).ok())??;
    rearrange(&mut pack, false);
    Some(pack)
}

/// Turns meshes and textures into a form that compresses far better, or back again with nothing lost.
fn rearrange(pack: &mut Pack, is_packing: bool) {
    for mesh in pack.meshes.values_mut().map(Arc::make_mut) {
        for list in [&mut mesh.positions, &mut mesh.normals, &mut mesh.colours] {
            planes(list, is_packing);
        }
        planes(&mut mesh.uvs, is_packing);
        planes(&mut mesh.lightmap_uvs, is_packing);
        planes(&mut mesh.baked_light, is_packing);
        let mut last = 0_u32;
        for index in
            mesh.sections.iter_mut().flat_map(|section| section.triangles.as_flattened_mut())
        {
            // Each becomes its step from the last, with the sign in its lowest bit.
            if is_packing {
                let step = index.wrapping_sub(std::mem::replace(&mut last, *index)) as i32;
                *index = (step << 1 ^ step >> 31) as u32;
            } else {
                last = last.wrapping_add(*index >> 1 ^ (*index & 1).wrapping_neg());
                *index = last;
            }
        }
    }
    pack.textures
        .values_mut()
        .for_each(|texture| planes(Arc::make_mut(texture).rgba.as_chunks_mut::<4>().0, is_packing));
}

/// Every item's first byte, then every item's second, and so on.
fn planes<T: bytemuck::Pod>(items: &mut [T], is_packing: bool) {
    let (count, bytes) = (items.len(), bytemuck::cast_slice_mut::<T, u8>(items));
    let given = bytes.to_vec();
    for (item, byte) in
        (0..count).flat_map(|item| (0..size_of::<T>()).map(move |byte| (item, byte)))
    {
        let (whole, planar) = (item * size_of::<T>() + byte, byte * count + item);
        if is_packing { bytes[planar] = given[whole] } else { bytes[whole] = given[planar] }
    }
}
