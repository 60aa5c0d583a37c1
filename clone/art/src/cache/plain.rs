//! The form that loads fastest, for a file on this machine: the pack without its long lists, and then those
//! lists as they lie in memory, to be read straight into place.

use std::io::Read;
use std::sync::Arc;

use soccar_content::Pack;
use xxhash_rust::xxh3::Xxh3;

use super::checksum;

/// Far more than a pack has besides its long lists.
const LONGEST_HEAD: u64 = 1 << 26;

trait List {
    fn bytes(&mut self) -> &mut [u8];
    fn set_byte_count(&mut self, count: usize);
}

impl<T: bytemuck::Pod> List for Vec<T> {
    fn bytes(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self)
    }

    fn set_byte_count(&mut self, count: usize) {
        *self = bytemuck::zeroed_vec(count / size_of::<T>());
    }
}

fn long_lists(pack: &mut Pack) -> Vec<&mut dyn List> {
    let mut lists = Vec::<&mut dyn List>::new();
    for mesh in pack.meshes.values_mut().map(Arc::make_mut) {
        lists.extend([
            &mut mesh.positions as &mut dyn List,
            &mut mesh.normals,
            &mut mesh.colours,
            &mut mesh.uvs,
            &mut mesh.lightmap_uvs,
            &mut mesh.baked_light,
        ]);
        lists.extend(mesh.sections.iter_mut().map(|each| &mut each.triangles as &mut dyn List));
    }
    lists.extend(
        pack.textures.values_mut().map(|each| &mut Arc::make_mut(each).rgba as &mut dyn List),
    );
    for layer in pack.sounds.values_mut().flat_map(|each| &mut Arc::make_mut(each).layers) {
        lists.extend(layer.variants.iter_mut().map(|samples| samples as &mut dyn List));
    }
    lists.extend(
        pack.fonts.values_mut().map(|each| Arc::make_mut(each).0.to_mut() as &mut dyn List),
    );
    lists
}

pub fn encode(pack: &Pack) -> Vec<u8> {
    let (mut pack, mut body, mut byte_counts) = (pack.clone(), Vec::new(), Vec::new());
    for list in long_lists(&mut pack) {
        body.extend_from_slice(list.bytes());
        byte_counts.push(list.bytes().len());
        list.set_byte_count(0);
    }
    let head = (pack, byte_counts, xxhash_rust::xxh3::xxh3_64(&body));
    let head = postcard::to_allocvec(&head).expect("a pack's lists all know their lengths");
    [&(head.len() as u64).to_le_bytes()[..], &checksum(&head), &head, &body].concat()
}

/// `None` unless the bytes are whole, and from this build.
pub fn read(mut source: impl Read) -> Option<Pack> {
    let mut words = [[0; 8]; 2];
    source.read_exact(words.as_flattened_mut()).ok()?;
    let length = Some(u64::from_le_bytes(words[0])).filter(|length| *length <= LONGEST_HEAD)?;
    let mut head = vec![0; length as usize];
    source.read_exact(&mut head).ok().filter(|()| checksum(&head) == words[1])?;
    let (mut pack, byte_counts, sum): (Pack, Vec<usize>, u64) = postcard::from_bytes(&head).ok()?;
    let mut hasher = Xxh3::new();
    for (list, count) in long_lists(&mut pack).into_iter().zip(byte_counts) {
        list.set_byte_count(count);
        source.read_exact(list.bytes()).ok()?;
        hasher.update(list.bytes());
    }
    (hasher.digest() == sum).then_some(pack)
}
