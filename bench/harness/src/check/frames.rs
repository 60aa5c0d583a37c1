//! Questions put to a frame's id buffer.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{Evidence, Finding};
use crate::figures::Landmarks;
use crate::studio::Frame;
use crate::text::{self, counted, figure};

/// The centres of the pixels that `owner`, or anything named below it, shows.
fn pixels_of(frame: &Frame, owner: &str) -> impl Iterator<Item = DVec2> {
    let is_own = |name: &String| {
        name.strip_prefix(owner).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let own: Vec<_> = frame.owners.names.iter().map(is_own).collect();
    let width = frame.picture.width();
    let owned = (0_u32..)
        .zip(&frame.owners.pixels)
        .filter(move |(_, id)| own.get(**id as usize) == Some(&true));
    owned.map(move |(index, _)| DVec2::new((index % width).into(), (index / width).into()) + 0.5)
}

/// The middle of the box round an owner's pixels.
fn find(frame: &Frame, owner: &str) -> Option<DVec2> {
    let (min, max) = pixels_of(frame, owner)
        .map(|pixel| (pixel, pixel))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(min.midpoint(max))
}

pub(super) fn visible(frame: &Frame, owner: &str, wanted: bool) -> Finding {
    let count = pixels_of(frame, owner).count();
    let what = format!("{} {owner}", if wanted { "shows" } else { "hides" });
    let mut finding = Finding::new(
        what,
        Evidence::Baseline,
        (count > 0) == wanted,
        format!("it has {}", counted(count, "pixel")),
    );
    if wanted && count == 0 {
        let near = text::nearest(owner, frame.owners.names.iter().map(String::as_str))
            .filter(|near| *near != owner);
        finding
            .details
            .extend(near.map(|near| format!("the nearest name in this frame is `{near}`")));
    }
    finding.measuring(count as f64)
}

pub(super) fn landmarks(frame: &Frame, name: &str, real: &Landmarks, within: f64) -> Finding {
    let what = format!("landmarks of `{name}`");
    let scale = DVec2::from(real.size.map(f64::from))
        / DVec2::new(frame.picture.width().into(), frame.picture.height().into());
    if real.landmarks.is_empty() || (scale.x / scale.y - 1.0).abs() > 0.005 {
        let gist = format!(
            "it needs landmarks, and a frame of the real one's shape, {} x {}",
            real.size[0], real.size[1]
        );
        return Finding::new(what, Evidence::Game, false, gist);
    }
    let (mut squares, mut lines) = (0.0, Vec::new());
    for landmark in &real.landmarks {
        let Some(ours) = find(frame, &landmark.owner).map(|at| at * scale) else {
            return Finding::new(
                what,
                Evidence::Game,
                false,
                format!("`{}` is not in our frame", landmark.owner),
            );
        };
        let [x, y] = landmark.pixel;
        let off = ours.distance(DVec2::new(x, y));
        squares += off * off;
        lines.push(format!(
            "{}: ours ({:.1}, {:.1}), the game's ({x}, {y}), {off:.1} px apart",
            landmark.owner, ours.x, ours.y
        ));
    }
    let rms = (squares / lines.len() as f64).sqrt();
    let gist = format!(
        "{rms:.2} px RMS over {} (limit {})",
        counted(lines.len(), "landmark"),
        figure(within)
    );
    let mut finding = Finding::new(what, Evidence::Game, rms <= within, gist).measuring(rms);
    finding.details.extend(lines);
    finding
}

/// Who owns the `changed` pixels now, most first.
pub(super) fn blame(frame: &Frame, changed: &[u32]) -> Option<String> {
    const NAMED: usize = 5;
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for index in changed {
        *counts
            .entry(frame.owners.names.get(*frame.owners.pixels.get(*index as usize)? as usize)?)
            .or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut parts: Vec<_> =
        counts.iter().take(NAMED).map(|(name, count)| format!("{name} ({count} px)")).collect();
    parts.extend((counts.len() > NAMED).then(|| format!("and {} more", counts.len() - NAMED)));
    (!parts.is_empty()).then(|| format!("what changed: {}", parts.join(", ")))
}
