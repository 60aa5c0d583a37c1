//! Little-endian reading that cannot pass the end, and unpacking that cannot pass a limit.

use std::io::Read;

use glam::Vec3;

use crate::Result;

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub all: &'a [u8],
    pub at: usize,
}

macro_rules! numbers {
    ($($type:ident),+) => {$(
        pub fn $type(&mut self) -> Result<$type> {
            self.array().map($type::from_le_bytes)
        }
    )+};
}

impl<'a> Reader<'a> {
    pub fn new(all: &'a [u8]) -> Self {
        Self { all, at: 0 }
    }

    pub fn from(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.all.get(self.at..).unwrap_or_default()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or_else(|| {
            format!(
                "it is truncated or damaged: {count} bytes are wanted at {}, and it ends at {}",
                self.at,
                self.all.len()
            )
        })?;
        self.at += count;
        Ok(taken)
    }

    pub fn skip(&mut self, count: usize) -> Result<()> {
        self.take(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    numbers!(u8, u16, u32, u64, i32, f32);

    /// A 32-bit size or offset.
    pub fn size(&mut self) -> Result<usize> {
        self.u32().map(|size| size as usize)
    }

    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N]> {
        self.take(4 * N).map(|bytes| {
            std::array::from_fn(|index| f32::from_le_bytes(bytes.as_chunks().0[index]))
        })
    }

    pub fn vector(&mut self) -> Result<Vec3> {
        self.floats().map(Vec3::from)
    }

    /// `count` items, each of which takes at least a byte.
    pub fn items<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.clone().skip(count)?;
        (0..count).map(|_| item(self)).collect()
    }

    /// A count, and then that many.
    pub fn list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.size()?;
        self.items(count, item)
    }

    /// A count, and then that many of this many bytes.
    pub fn run(&mut self, each: usize) -> Result<&'a [u8]> {
        let count = self.size()?;
        self.take(count.saturating_mul(each))
    }

    /// Four letters, a size, and that many bytes.
    pub fn chunk(&mut self) -> Result<([u8; 4], &'a [u8])> {
        Ok((self.array()?, self.run(1)?))
    }
}

/// A zlib stream that holds at most `most` bytes.
pub(crate) fn inflate(packed: &[u8], most: usize) -> Result<Vec<u8>> {
    let mut plain = Vec::new();
    let read = flate2::read::ZlibDecoder::new(packed).take(most as u64 + 1).read_to_end(&mut plain);
    read.map_err(|error| format!("its compressed data is truncated or damaged: {error}"))?;
    match plain.len() <= most {
        true => Ok(plain),
        false => Err(format!("it unpacks to more than the {most} bytes that it states")),
    }
}
