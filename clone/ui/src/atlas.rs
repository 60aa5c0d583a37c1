//! The one picture that holds every glyph, bitmap, mask and filtered layer in use.

use std::collections::BTreeMap;
use std::ops::Range;

use etagere::{BucketedAtlasAllocator, size2};
use glam::{IVec2, Vec2, Vec4};

pub struct Atlas {
    /// With premultiplied alpha. The texel at the origin is solid white.
    texels: Vec<[u8; 4]>,
    changed_rows: Option<Range<usize>>,
    space: BucketedAtlasAllocator,
    /// By a hash of what each was made from. `None` is one with nothing in it.
    stamps: BTreeMap<u128, Option<Stamp>>,
}

/// A picture's place in the atlas, and that of its top left corner from its own origin.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub texel: IVec2,
    pub pixel: IVec2,
    pub size: IVec2,
}

pub(crate) struct Picture {
    pub corner: IVec2,
    pub size: IVec2,
    pub texels: Vec<[u8; 4]>,
}

#[derive(Debug)]
pub(crate) struct AtlasFull;

const SIDE: usize = Atlas::SIDE as usize;

impl Atlas {
    pub const SIDE: u32 = 2048;

    pub(crate) fn new() -> Self {
        let mut texels = vec![[0; 4]; SIDE * SIDE];
        texels[0] = [u8::MAX; 4];
        // The first row is kept for the solid texel.
        let space = BucketedAtlasAllocator::new(size2(SIDE as i32, SIDE as i32 - 1));
        Self { texels, changed_rows: Some(0..1), space, stamps: BTreeMap::new() }
    }

    /// The first row that has changed since this was last called, and the RGBA bytes from there to the last.
    pub fn take_changes(&mut self) -> Option<(u32, &[u8])> {
        let rows = self.changed_rows.take()?;
        Some((rows.start as u32, self.texels[rows.start * SIDE..rows.end * SIDE].as_flattened()))
    }

    /// What `key` stands for, which `draw` makes if it is not here yet.
    pub(crate) fn stamp(
        &mut self,
        key: u128,
        draw: impl FnOnce(&Self) -> Option<Picture>,
    ) -> Result<Option<Stamp>, AtlasFull> {
        if let Some(stamp) = self.stamps.get(&key) {
            return Ok(*stamp);
        }
        let picture = draw(self).filter(|picture| !picture.texels.is_empty());
        let stamp = picture.map(|picture| self.store(&picture)).transpose()?;
        Ok(*self.stamps.entry(key).or_insert(stamp))
    }

    fn store(&mut self, Picture { corner, size, texels }: &Picture) -> Result<Stamp, AtlasFull> {
        let room = self.space.allocate(size2(size.x + 1, size.y + 1)).ok_or(AtlasFull)?;
        let texel = IVec2::new(room.rectangle.min.x, room.rectangle.min.y + 1);
        let rows = texel.y as usize..(texel.y + size.y) as usize;
        for (row, line) in rows.clone().zip(texels.chunks(size.x as usize)) {
            self.texels[row * SIDE + texel.x as usize..][..line.len()].copy_from_slice(line);
        }
        let earlier = self.changed_rows.take().unwrap_or(rows.clone());
        self.changed_rows = Some(earlier.start.min(rows.start)..earlier.end.max(rows.end));
        Ok(Stamp { texel, pixel: *corner, size: *size })
    }

    /// The texel that `at` falls in.
    pub(crate) fn texel(&self, at: Vec2) -> Vec4 {
        let [x, y] = at.to_array().map(|place| (place as usize).min(SIDE - 1));
        Vec4::from(self.texels[y * SIDE + x].map(f32::from)) / 255.0
    }
}
