//! Tests of a captured frame. Most read its id buffer, which names the owner of each pixel.

use std::collections::BTreeMap;

use glam::DVec2;
use pitwall_compare::picture::Rect;
use pitwall_session::render::Frame;
use soccar_io::text::{self, counted};

use crate::results::{Evidence, Finding};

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

/// The corners of the box round an owner's pixels.
pub fn bounds(frame: &Frame, owner: &str) -> Option<[DVec2; 2]> {
    pixels_of(frame, owner)
        .map(|pixel| [pixel - 0.5, pixel + 0.5])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// Whether each pixel, in rows from the top, shows a part of the interface. A shade over the whole frame is not one.
pub fn interface_pixels(frame: &Frame) -> Vec<bool> {
    let mut counts = vec![0; frame.owners.names.len()];
    for id in &frame.owners.pixels {
        counts[*id as usize] += 1;
    }
    let is_a_part = |(name, count): (&String, usize)| {
        name.starts_with("hud")
            && !name.ends_with("/shade")
            && count < frame.owners.pixels.len() / 2
    };
    let parts: Vec<_> = frame.owners.names.iter().zip(counts).map(is_a_part).collect();
    frame.owners.pixels.iter().map(|id| parts[*id as usize]).collect()
}

/// Those of a real frame's panels that have too little of our interface on them. `size` is that frame's.
pub fn lacking_panels(frame: &Frame, panels: &[Rect], size: [u32; 2]) -> Vec<Rect> {
    let interface = interface_pixels(frame);
    let (width, height) = frame.picture.dimensions();
    let is_lacking = |panel: &Rect| {
        let places = (panel.y..panel.y + panel.height)
            .flat_map(|y| (panel.x..panel.x + panel.width).map(move |x| (x, y)));
        let index =
            |(x, y): (u32, u32)| (y * height / size[1] * width + x * width / size[0]) as usize;
        let covered = places.filter(|at| interface.get(index(*at)) == Some(&true)).count();
        covered < (panel.width * panel.height / 3) as usize
    };
    panels.iter().copied().filter(is_lacking).collect()
}

/// Such as "a panel at the upper right, 330 x 420 at (1500, 100)".
pub fn panel_in_words(panel: Rect, size: [u32; 2]) -> String {
    let third =
        |from: u32, length: u32, side: u32| ((from + length / 2) * 3 / side).min(2) as usize;
    let places = [
        ["upper left", "top", "upper right"],
        ["left", "middle", "right"],
        ["lower left", "bottom", "lower right"],
    ];
    let place = places[third(panel.y, panel.height, size[1])][third(panel.x, panel.width, size[0])];
    format!(
        "a panel at the {place}, {} x {} at ({}, {})",
        panel.width, panel.height, panel.x, panel.y
    )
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
    // An owner that is not drawn has no name in the frame, so a typo can only be found as a near miss.
    let letters =
        |name: &str| name.replace(|letter: char| letter.is_ascii_digit() || letter == '-', "");
    let edit_distance = |name: &&str| strsim::damerau_levenshtein(&letters(name), &letters(owner));
    let known =
        frame.owners.names.iter().flat_map(|name| {
            name.match_indices('/').map(|(at, _)| &name[..at]).chain([name.as_str()])
        });
    let typo = known
        .clone()
        .min_by_key(edit_distance)
        .filter(|near| (1..=2).contains(&edit_distance(near)));
    // Every pad has its name in the frame, seen or not.
    let pads = known.filter(|name| name.starts_with("pad(") && owner.starts_with("pad("));
    let pad = pads.min_by_key(|name| strsim::damerau_levenshtein(name, owner));
    if !wanted && let Some(near) = typo.or(pad.filter(|pad| !owner.starts_with(pad))) {
        return Finding::new(
            finding.what,
            Evidence::Baseline,
            false,
            format!("nothing has that name; did you mean `{near}`?"),
        );
    }
    finding.with_measurement(count as f64)
}

/// Compares each of the owner's pixels with the mean colour of the pitch, in a box twice the owner's size.
pub(super) fn stands_out(frame: &Frame, owner: &str, least: f64) -> Finding {
    let finding = |holds, summary| {
        Finding::new(format!("{owner} stands out"), Evidence::Baseline, holds, summary)
    };
    let Some([min, max]) = bounds(frame, owner) else {
        return finding(false, "it is not in the frame".to_owned());
    };
    let rgb = |at: DVec2| {
        let [red, green, blue, _] = frame.picture.get_pixel(at.x as u32, at.y as u32).0;
        [red, green, blue]
    };
    let is_near = |at: &DVec2| (at - min.midpoint(max)).abs().cmple(max - min).all();
    let pitch: Vec<_> = pixels_of(frame, "pitch").filter(is_near).map(rgb).collect();
    if pitch.is_empty() {
        return finding(false, "there is no pitch round it".into());
    }
    let mean = |channel: usize| {
        pitch.iter().map(|each| usize::from(each[channel])).sum::<usize>() / pitch.len()
    };
    let ground = [0, 1, 2].map(|channel| mean(channel) as u8);
    let distances: Vec<_> = pixels_of(frame, owner)
        .map(|at| f64::from(delta_e::DE2000::from_rgb(&rgb(at), &ground)))
        .collect();
    let by = distances.iter().sum::<f64>() / distances.len() as f64;
    finding(
        by >= least,
        format!("by {by:.1} CIEDE2000 from the pitch's {ground:?} (expected at least {least})"),
    )
    .with_measurement(by)
}

pub(super) fn white_below(frame: &Frame, limit_percent: f64) -> Finding {
    const WHITE_FROM: u8 = 250;
    let white = frame
        .picture
        .pixels()
        .filter(|pixel| pixel.0[..3].iter().all(|level| *level >= WHITE_FROM));
    let percent = 100.0 * white.count() as f64 / frame.picture.pixels().len() as f64;
    let summary = format!("it is {percent:.2}% of the frame (expected under {limit_percent}%)");
    Finding::new("white", Evidence::Baseline, percent < limit_percent, summary)
        .with_measurement(percent)
}

/// Names the owners of the `changed` pixels, the one with the most pixels first.
pub(crate) fn changed_owners(frame: &Frame, changed: &[u32]) -> Option<String> {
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
    if counts.len() > NAMED {
        parts.push(format!("and {} more", counts.len() - NAMED));
    }
    (!parts.is_empty()).then(|| format!("what changed: {}", parts.join(", ")))
}

pub(super) fn says(game: &soccar::Game, words: &str) -> Finding {
    use soccar::ui::{Content, Node};

    fn collect(node: &Node, lines: &mut Vec<String>) {
        if let Content::Text(text) = &node.content
            && node.name != "shadow"
        {
            lines.push(text.text.clone());
        }
        for child in &node.children {
            collect(child, lines);
        }
    }

    let mut lines = Vec::new();
    collect(&game.display_list(1.0, [1280, 720]), &mut lines);

    let all = lines.join(" ");
    Finding::new(
        format!("says `{words}`"),
        Evidence::Baseline,
        all.contains(words),
        format!("the interface reads: {all}"),
    )
}
