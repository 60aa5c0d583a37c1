//! Compares two plain PNGs a row of tiles at a time. Filling two whole pictures costs about as much as
//! decoding them, so only the tiles that differ are kept.

use std::ops::Range;
use std::sync::mpsc;

use super::compare::{TILE, compare_bands};
use super::plain::{self, Rows};
use super::{Comparison, Picture, Rules, bands};

/// How many bands the second decoder may be ahead.
const LEAD: usize = 4;

/// The answer of [`super::Pair::compare`]. It is `None` for what only that can read or explain, and for
/// rules with regions, whose tiles straddle the bands. Of two equal files, one is decoded.
pub fn compare_files(reference: &[u8], actual: &[u8], rules: &Rules) -> Option<Comparison> {
    let mut ours = Rows::open(reference)?;
    let mut theirs = Rows::open(actual)?;
    if (theirs.size, theirs.channels) != (ours.size, ours.channels) || !rules.regions.is_empty() {
        return None;
    }
    let mut changes = Changes::new(&ours);
    let mut indices = Vec::from_iter(0..changes.differs.len());
    if reference == actual {
        if ours.channels == 3 && bands::read(&ours).is_some_and(|bands| bands.are_whole()) {
            indices.clear();
        }
        let mut band = Vec::new();
        for index in indices {
            ours.read(TILE, &mut band)?;
            changes.note(index, [&band; 2]);
        }
    } else if let Some((was, now)) = bands::read(&ours).zip(bands::read(&theirs)) {
        // With alpha, the equal bands are needed too, to tell whether anything shows.
        indices.retain(|index| ours.channels == 4 || was.bands[*index] != now.bands[*index]);
        let [mut of_was, mut of_now] = [Vec::new(), Vec::new()];
        changes.find(
            &indices,
            |at, band| was.bands[at].decode(band).map(|checksum| of_was.push(checksum)),
            |at, band| now.bands[at].decode(band).map(|checksum| of_now.push(checksum)),
        )?;
        if was.checksum_of_the_rest(&indices, &of_was)
            != now.checksum_of_the_rest(&indices, &of_now)
        {
            return None;
        }
    } else {
        changes.find(
            &indices,
            |_, band| ours.read(TILE, band),
            |_, band| theirs.read(TILE, band),
        )?;
    }
    if !changes.shows_anything {
        return None;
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
    shows_anything: bool,
}

impl Changes {
    fn new(&Rows { size: [width, height], channels, .. }: &Rows) -> Self {
        let pictures = [0; 2].map(|_| Picture::new(width, height));
        let differs = vec![false; height.div_ceil(TILE) as usize];
        Self { pictures, differs, channels, shows_anything: channels == 3 }
    }

    /// Keeps, of one band, only the columns of tiles that differ. Elsewhere both pictures stay blank.
    fn note(&mut self, index: usize, bands: [&[u8]; 2]) {
        self.shows_anything = self.shows_anything
            || bands.iter().any(|band| band.iter().skip(3).step_by(4).any(|alpha| *alpha > 0));
        self.differs[index] = bands[0] != bands[1];
        if !self.differs[index] {
            return;
        }
        let width = self.pictures[0].width() as usize;
        let tile = TILE as usize;
        let channels = self.channels;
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
            let (send, decoded) = mpsc::channel();
            let (give_back, spare) = mpsc::channel();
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
