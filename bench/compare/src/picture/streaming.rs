//! Compares two plain PNGs a row of tiles at a time. Filling two whole pictures costs about as much as
//! decoding them, so only the tiles that differ are kept.

use std::ops::Range;
use std::sync::mpsc;

use super::compare::{TILE, compare_bands};
use super::plain::{self, Rows};
use super::{Comparison, Picture, Rules, bands};

/// How many bands the second decoder may be ahead.
const LEAD: usize = 4;

/// The answer of [`super::compare`]. It is `None` for what only [`super::decode`] can read or explain, and
/// for rules with regions, whose tiles straddle the bands. Of two equal files, only the header is read.
pub fn compare_files(reference: &[u8], actual: &[u8], rules: &Rules) -> Option<Comparison> {
    let (mut ours, mut theirs) = (Rows::open(reference)?, Rows::open(actual)?);
    if (theirs.size, theirs.channels) != (ours.size, ours.channels) || !rules.regions.is_empty() {
        return None;
    }
    let mut changes = Changes::new(&ours);
    if reference != actual {
        let mut indices = Vec::from_iter(0..changes.differs.len());
        match bands::read(reference, &ours).zip(bands::read(actual, &theirs)) {
            Some((was, now)) => {
                indices.retain(|index| was[*index] != now[*index]);
                changes.find(
                    &indices,
                    |at, band| was[at].decode(band),
                    |at, band| now[at].decode(band),
                )
            }
            None => changes.find(
                &indices,
                |_, band| ours.read(TILE, band),
                |_, band| theirs.read(TILE, band),
            ),
        }?;
    }
    let Changes { pictures: [was, now], differs, .. } = changes;
    compare_bands(&was, &now, rules, Some(&differs)).ok()
}

struct Changes {
    /// The system gives these their memory only where they are written.
    pictures: [Picture; 2],
    /// For each row of tiles.
    differs: Vec<bool>,
    channels: usize,
}

impl Changes {
    fn new(&Rows { size: [width, height], channels, .. }: &Rows) -> Self {
        let pictures = [0; 2].map(|_| Picture::new(width, height));
        Self { pictures, differs: vec![false; height.div_ceil(TILE) as usize], channels }
    }

    /// Keeps, of one band, only the columns of tiles that differ. Elsewhere both pictures stay blank.
    fn note(&mut self, index: usize, bands: [&[u8]; 2]) {
        self.differs[index] = bands[0] != bands[1];
        if !self.differs[index] {
            return;
        }
        let (width, tile, channels) =
            (self.pictures[0].width() as usize, TILE as usize, self.channels);
        for left in (0..width).step_by(tile) {
            let pixels = (0..bands[0].len() / (width * channels))
                .map(|row| row * width + left..row * width + width.min(left + tile));
            let samples = |pixels: &Range<usize>| pixels.start * channels..pixels.end * channels;
            if pixels.clone().all(|row| bands[0][samples(&row)] == bands[1][samples(&row)]) {
                continue;
            }
            for (picture, band) in self.pictures.iter_mut().zip(bands) {
                for row in pixels.clone() {
                    let into = &mut (**picture)[4 * (index * tile * width + row.start)..];
                    plain::widen(&band[samples(&row)], channels, into);
                }
            }
        }
    }

    /// Each decoder is asked for the bands of `indices` in turn, the second on a thread of its own.
    fn find(
        &mut self,
        indices: &[usize],
        mut ours: impl FnMut(usize, &mut Vec<u8>) -> Option<()>,
        mut theirs: impl FnMut(usize, &mut Vec<u8>) -> Option<()> + Send,
    ) -> Option<()> {
        std::thread::scope(|scope| {
            let ((send, decoded), (give_back, spare)) = (mpsc::channel(), mpsc::channel());
            (0..LEAD).try_for_each(|_| give_back.send(Vec::new()).ok())?;
            scope.spawn(move || {
                indices.iter().zip(spare).try_for_each(|(index, mut band)| {
                    theirs(*index, &mut band)?;
                    send.send(band).ok()
                })
            });
            let mut was = Vec::new();
            for index in indices {
                ours(*index, &mut was)?;
                let now = decoded.recv().ok()?;
                self.note(*index, [&was, &now]);
                let _has_finished = give_back.send(now);
            }
            Some(())
        })
    }
}
