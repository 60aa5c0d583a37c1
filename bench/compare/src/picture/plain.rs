//! Most frames are eight-bit RGB or RGBA PNGs with nothing else to them. This reads those by rows.
//! Anything else, damage included, is left to the general decoder.

use std::io::Cursor;

use super::chunks::{self, Chunk};
use super::{MAX_SIDE, Picture, colour};

/// Where the height is, in the header's chunk.
const HEIGHT_AT: usize = 20;

pub(super) struct Rows<'a> {
    bytes: &'a [u8],
    pub chunks: Vec<Chunk<'a>>,
    pub size: [u32; 2],
    pub channels: usize,
    /// Made when the first row is read.
    reader: Option<png::Reader<Cursor<Vec<u8>>>>,
    rows_left: u32,
}

impl<'a> Rows<'a> {
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let chunks = chunks::split(bytes).ok()?;
        let header = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let info = header.info();
        let (width, height) = info.size();
        let channels = info.color_type.samples();
        let is_plain = channels >= 3
            && info.bit_depth == png::BitDepth::Eight
            && !(info.interlaced || info.is_animated())
            && info.trns.is_none()
            && info.exif_metadata.is_none()
            && !colour::is_narrow(info)
            && colour::of_png(info, &chunks).is_ok_and(|space| space.is_none());
        (is_plain && width.max(height) <= MAX_SIDE).then_some(Self {
            bytes,
            chunks,
            size: [width, height],
            channels,
            reader: None,
            rows_left: height,
        })
    }

    /// The decoder stops at the last row, short of zlib's checksum. Told of one row more, it must go on to it.
    fn reader(&mut self) -> Option<&mut png::Reader<Cursor<Vec<u8>>>> {
        if self.reader.is_none() {
            let mut taller = self.bytes.to_vec();
            taller[HEIGHT_AT..][..4].copy_from_slice(&(self.size[1] + 1).to_be_bytes());
            let mut options = png::DecodeOptions::default();
            options.set_ignore_crc(true);
            options.set_ignore_adler32(false);
            self.reader =
                png::Decoder::new_with_options(Cursor::new(taller), options).read_info().ok();
        }
        self.reader.as_mut()
    }

    /// Puts the next `rows`, or as many as are left, in place of what `band` holds.
    pub fn read(&mut self, rows: u32, band: &mut Vec<u8>) -> Option<()> {
        let rows = rows.min(self.rows_left);
        let row_bytes = self.size[0] as usize * self.channels;
        self.rows_left -= rows;
        band.resize(rows as usize * row_bytes, 0);
        let is_last = self.rows_left == 0;
        let reader = self.reader()?;
        band.chunks_mut(row_bytes).try_for_each(|row| reader.read_row(row).ok()?.map(drop))?;
        let ends_whole = |error: png::DecodingError| error.to_string().contains("enough data");
        (!is_last || reader.next_row().is_err_and(ends_whole)).then_some(())
    }
}

/// Writes `band` as RGBA at the start of `into`.
pub(super) fn widen(band: &[u8], channels: usize, into: &mut [u8]) {
    if channels == 4 {
        return into[..band.len()].copy_from_slice(band);
    }
    for (pixel, &[red, green, blue]) in into.as_chunks_mut().0.iter_mut().zip(band.as_chunks().0) {
        *pixel = [red, green, blue, u8::MAX];
    }
}

pub(super) fn decode(bytes: &[u8]) -> Option<Picture> {
    let mut rows = Rows::open(bytes)?;
    let mut row = Vec::new();
    let mut picture = Picture::new(rows.size[0], rows.size[1]);
    for into in picture.chunks_mut(rows.size[0] as usize * 4) {
        rows.read(1, &mut row)?;
        widen(&row, rows.channels, into);
    }
    Some(picture)
}
