//! Most frames are eight-bit RGB or RGBA PNGs with nothing else to them. This reads those by rows.
//! Anything else, damage included, is left to the general decoder.

use std::io::Cursor;

use image::ImageFormat;

use super::{MAX_SIDE, Picture, is_cut_short};

pub(super) struct Rows<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    pub size: [u32; 2],
    pub channels: usize,
    rows_left: u32,
}

impl<'a> Rows<'a> {
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let info = reader.info();
        let ((width, height), channels) = (info.size(), info.color_type.samples());
        let is_plain = channels >= 3
            && info.bit_depth == png::BitDepth::Eight
            && !(info.interlaced || info.is_animated())
            && info.trns.is_none()
            && info.exif_metadata.is_none();
        (is_plain && width.max(height) <= MAX_SIDE && !is_cut_short(bytes, ImageFormat::Png))
            .then_some(Self { reader, size: [width, height], channels, rows_left: height })
    }

    /// Puts the next `rows`, or as many as are left, in place of what `band` holds.
    pub fn read(&mut self, rows: u32, band: &mut Vec<u8>) -> Option<()> {
        let (rows, row_bytes) = (rows.min(self.rows_left), self.size[0] as usize * self.channels);
        self.rows_left -= rows;
        band.resize(rows as usize * row_bytes, 0);
        band.chunks_mut(row_bytes).try_for_each(|row| self.reader.read_row(row).ok()?.map(drop))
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
    let (mut rows, mut row) = (Rows::open(bytes)?, Vec::new());
    let mut picture = Picture::new(rows.size[0], rows.size[1]);
    for into in picture.chunks_mut(rows.size[0] as usize * 4) {
        rows.read(1, &mut row)?;
        widen(&row, rows.channels, into);
    }
    Some(picture)
}
