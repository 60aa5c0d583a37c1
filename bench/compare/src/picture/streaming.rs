//! Compares two plain PNGs as they are decoded, a row of tiles at a time. Filling two whole pictures
//! costs about as much as decoding them, so only the rows of tiles that differ are kept.

use std::sync::mpsc;

use super::compare::{TILE, compare_bands};
use super::{Comparison, Picture, Rules, plain};

/// How many bands the second decoder may be ahead.
const LEAD: usize = 8;

/// The answer of [`super::compare`]. It is `None` for what only [`super::decode`] can read or explain, and
/// for rules with regions, whose tiles straddle the bands. Of two equal files, only the header is read.
pub fn compare_files(reference: &[u8], actual: &[u8], rules: &Rules) -> Option<Comparison> {
    let (mut ours, mut theirs) = (plain::Rows::open(reference)?, plain::Rows::open(actual)?);
    let ([width, height], channels) = (ours.size, ours.channels);
    if (theirs.size, theirs.channels) != (ours.size, channels) || !rules.regions.is_empty() {
        return None;
    }
    // The system gives these their memory only where they are written.
    let mut pictures = [0; 2].map(|_| Picture::new(width, height));
    let mut differs = vec![false; height.div_ceil(TILE) as usize];
    let band_bytes = (width * TILE) as usize * 4;
    if reference != actual {
        std::thread::scope(|scope| {
            let ((send, decoded), (give_back, spare)) = (mpsc::channel(), mpsc::channel());
            (0..LEAD).try_for_each(|_| give_back.send(Vec::new()).ok())?;
            scope.spawn(move || {
                spare.iter().try_for_each(|mut band: Vec<u8>| {
                    theirs.read(TILE, &mut band).filter(|()| !band.is_empty())?;
                    send.send(band).ok()
                })
            });
            let mut was = Vec::new();
            for (index, differs) in differs.iter_mut().enumerate() {
                ours.read(TILE, &mut was)?;
                let now = decoded.recv().ok()?;
                *differs = was != now;
                for (picture, band) in pictures.iter_mut().zip([&was, &now]).filter(|_| *differs) {
                    plain::widen(band, channels, &mut (**picture)[index * band_bytes..]);
                }
                let _has_finished = give_back.send(now);
            }
            Some(())
        })?;
    }
    compare_bands(&pictures[0], &pictures[1], rules, Some(&differs)).ok()
}
