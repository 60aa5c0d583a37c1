//! Compares tile by tile. Equal tiles are skipped, and the gate is on the worst of the rest, because
//! one score for a whole frame barely moves for a small change.

use image::{Rgb, RgbImage, Rgba};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Limits, Picture, Rect, Rules};
use crate::{Refusal, Verdict};

pub(super) const TILE: u32 = 32;
const TILES_WORTH_THREADS: usize = 16;
/// The differences above which pixels are counted for the report.
pub const THRESHOLDS: [u8; 6] = [0, 2, 8, 16, 32, 64];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub verdict: Verdict,
    /// Each limit that was exceeded, in words.
    pub exceeded: Vec<String>,
    /// Pixels that differ by more than each of [`THRESHOLDS`].
    pub counts: [u32; 6],
    /// Holds every changed pixel.
    pub bounds: Option<Rect>,
    pub worst_tile: Option<Rect>,
    /// How the files were read, where that bears on the verdict.
    #[serde(default)]
    pub notes: Vec<String>,
    /// The index of each changed pixel, in rows from the top.
    #[serde(skip)]
    pub changed: Vec<u32>,
}

struct Tile {
    rect: Rect,
    counts: [u32; 6],
    changed: Vec<u32>,
    sum: u64,
    score: f64,
}

/// The whole picture or a region, less what is carved out of it.
struct Area<'a> {
    label: String,
    rect: Rect,
    holes: &'a [Rect],
    limits: Limits,
}

pub fn compare(
    reference: &Picture,
    actual: &Picture,
    rules: &Rules,
) -> Result<Comparison, Refusal> {
    compare_bands(reference, actual, rules, None)
}

/// `differs` says of each row of tiles whether it does, where that is known. The others are not looked at.
pub(super) fn compare_bands(
    reference: &Picture,
    actual: &Picture,
    rules: &Rules,
    differs: Option<&[bool]>,
) -> Result<Comparison, Refusal> {
    let (width, height) = reference.dimensions();
    let (other_width, other_height) = actual.dimensions();
    if (width, height) != (other_width, other_height) {
        let exceeded = vec![format!(
            "the size changed from {width} x {height} to {other_width} x {other_height}"
        )];
        let verdict = Verdict::Different;
        return Ok(Comparison {
            verdict,
            exceeded,
            counts: [0; 6],
            bounds: None,
            worst_tile: None,
            notes: Vec::new(),
            changed: Vec::new(),
        });
    }
    rules.validate(width, height)?;
    let (whole, carved): (_, Vec<_>) =
        (Rect { x: 0, y: 0, width, height }, rules.rects().collect());
    let rest = Area { label: String::new(), rect: whole, holes: &carved, limits: rules.limits };
    let regions = rules.regions.iter().map(|(name, region)| Area {
        label: format!("region `{name}`: "),
        rect: region.rect,
        holes: &rules.masks,
        limits: region.limits.or(rules.limits),
    });
    let mut tiles = Vec::new();
    let mut exceeded = Vec::new();
    for area in [rest].into_iter().chain(regions) {
        let mut unequal = area.tiles();
        unequal.retain(|rect| {
            differs.is_none_or(|differs| differs[(rect.y / TILE) as usize])
                && !is_equal_in(reference, actual, *rect)
        });
        let measure = |rect: &Rect| area.measure(reference, actual, *rect);
        let measured: Vec<_> = if unequal.len() < TILES_WORTH_THREADS {
            unequal.iter().filter_map(measure).collect()
        } else {
            unequal.par_iter().filter_map(measure).collect()
        };
        exceeded.extend(
            area.judge(&measured).into_iter().map(|excess| format!("{}{excess}", area.label)),
        );
        tiles.extend(measured);
    }

    let changed: Vec<_> = tiles.iter().flat_map(|tile| tile.changed.iter().copied()).collect();
    let dot = |index: &u32| Rect { x: index % width, y: index / width, width: 1, height: 1 };
    let is_identical = tiles.is_empty()
        && differs.map_or_else(
            || reference.as_raw() == actual.as_raw(),
            |differs| !differs.contains(&true),
        );
    Ok(Comparison {
        verdict: Verdict::of(is_identical, &exceeded),
        exceeded,
        counts: std::array::from_fn(|step| tiles.iter().map(|tile| tile.counts[step]).sum()),
        bounds: changed.iter().map(dot).reduce(Rect::union),
        worst_tile: tiles
            .iter()
            .max_by_key(|tile| (!tile.changed.is_empty(), tile.sum))
            .map(|tile| tile.rect),
        notes: Vec::new(),
        changed,
    })
}

pub(super) fn pixels(rect: Rect) -> impl Iterator<Item = (u32, u32)> {
    (rect.y..rect.y + rect.height)
        .flat_map(move |y| (rect.x..rect.x + rect.width).map(move |x| (x, y)))
}

fn is_equal_in(reference: &Picture, actual: &Picture, rect: Rect) -> bool {
    (rect.y..rect.y + rect.height).all(|y| {
        let start = (y * reference.width() + rect.x) as usize * 4;
        let row = start..start + rect.width as usize * 4;
        reference.as_raw()[row.clone()] == actual.as_raw()[row]
    })
}

/// Colour counts only as far as it shows, so that what lies under full transparency is ignored.
fn shown(pixel: &Rgba<u8>) -> [u8; 4] {
    let [red, green, blue, alpha] = pixel.0;
    let scale = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}

fn distance(a: &Rgba<u8>, b: &Rgba<u8>) -> u8 {
    shown(a).into_iter().zip(shown(b)).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

impl Area<'_> {
    fn tiles(&self) -> Vec<Rect> {
        let Rect { x, y, width, height } = self.rect;
        let spans = |start: u32, length: u32| {
            (0..length).step_by(TILE as usize).map(move |at| (start + at, TILE.min(length - at)))
        };
        spans(y, height)
            .flat_map(|(y, height)| {
                spans(x, width).map(move |(x, width)| Rect { x, y, width, height })
            })
            .collect()
    }

    fn measure(&self, reference: &Picture, actual: &Picture, rect: Rect) -> Option<Tile> {
        let tolerance = self.limits.tolerance.unwrap_or(Limits::TOLERANCE);
        let mut tile = Tile { rect, counts: [0; 6], changed: Vec::new(), sum: 0, score: 1.0 };
        let mut crops = [0; 2].map(|_| RgbImage::new(rect.width, rect.height));
        for (x, y) in pixels(rect) {
            let was = reference.get_pixel(x, y);
            let now = if self.holes.iter().any(|hole| hole.contains(x, y)) {
                was
            } else {
                actual.get_pixel(x, y)
            };
            let distance = distance(was, now);
            tile.sum += u64::from(distance);
            for (count, above) in tile.counts.iter_mut().zip(THRESHOLDS) {
                *count += u32::from(distance > above);
            }
            if distance > tolerance {
                tile.changed.push(y * reference.width() + x);
            }
            for (crop, [red, green, blue, _]) in crops.iter_mut().zip([was, now].map(shown)) {
                crop.put_pixel(x - rect.x, y - rect.y, Rgb([red, green, blue]));
            }
        }
        // The score marks down even rounding noise on a flat colour, so such tiles are not scored.
        if tile.counts[1] > 0 {
            tile.score = image_compare::rgb_hybrid_compare(&crops[0], &crops[1])
                .map_or(0.0, |alike| alike.score);
        }
        (tile.sum > 0).then_some(tile)
    }

    fn judge(&self, tiles: &[Tile]) -> Vec<String> {
        let Limits { tolerance, pixels, tile_pixels, tile_score, mean } = self.limits;
        let tolerance = tolerance.unwrap_or(Limits::TOLERANCE);
        let mut exceeded = Vec::new();
        let changed: usize = tiles.iter().map(|tile| tile.changed.len()).sum();
        if let Some(limit) =
            pixels.or(tile_pixels.is_none().then_some(0)).filter(|limit| changed > *limit as usize)
        {
            exceeded.push(format!(
                "{changed} pixels changed by more than {tolerance}/255 (limit {limit})"
            ));
        }
        if let Some((tile, limit)) =
            tiles.iter().max_by_key(|tile| tile.changed.len()).zip(tile_pixels)
            && tile.changed.len() > limit as usize
        {
            let count = tile.changed.len();
            exceeded.push(format!("{count} pixels changed by more than {tolerance}/255 in the tile {} (limit {limit})", tile.rect));
        }
        let least = tile_score.unwrap_or(Limits::TILE_SCORE);
        if let Some(tile) = tiles
            .iter()
            .min_by(|a, b| a.score.total_cmp(&b.score))
            .filter(|tile| tile.score < least)
        {
            exceeded
                .push(format!("the tile {} scores {:.3} (limit {least})", tile.rect, tile.score));
        }
        let sum = tiles.iter().map(|tile| tile.sum).sum::<u64>();
        let limit = mean.unwrap_or(Limits::MEAN);
        let mean = sum as f64 / f64::from(self.rect.width * self.rect.height);
        if mean > limit {
            exceeded.push(format!("the mean difference is {mean:.2}/255 (limit {limit})"));
        }
        exceeded
    }
}

impl Comparison {
    /// What differed, by how much and where, a line each.
    pub fn explain(&self) -> Vec<String> {
        let mut lines = self.exceeded.clone();
        if self.counts[0] > 0 {
            let counts: Vec<_> = THRESHOLDS
                .iter()
                .zip(self.counts)
                .map(|(above, count)| format!(">{above}: {count}"))
                .collect();
            lines.push(format!("pixels by difference: {}", counts.join(", ")));
        }
        lines.extend(self.bounds.map(|bounds| format!("the changes lie within {bounds}")));
        lines.extend(self.notes.iter().cloned());
        lines
    }
}

/// The reference in dim grey, with differences from blue (slight) through red to yellow (total).
pub fn heat_map(reference: &Picture, actual: &Picture) -> Picture {
    let width = reference.width().max(actual.width());
    let height = reference.height().max(actual.height());
    Picture::from_fn(width, height, |x, y| {
        let pair = reference.get_pixel_checked(x, y).zip(actual.get_pixel_checked(x, y));
        let grey = pair.map_or(0, |(was, _)| {
            (was.0[..3].iter().map(|channel| u32::from(*channel)).sum::<u32>() / 10) as u8
        });
        Rgba(match pair.map_or(u8::MAX, |(was, now)| distance(was, now)) {
            0 => [grey, grey, grey, u8::MAX],
            1..=Limits::TOLERANCE => [grey / 2, grey / 2, 150, u8::MAX],
            large => [u8::MAX, large.saturating_sub(16).saturating_mul(2), 0, u8::MAX],
        })
    })
}
