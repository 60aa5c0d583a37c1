//! Compares our frame with a real one. The art differs, so it compares where things are, as found in our id buffer, and
//! the mean colours of regions.

use glam::DVec2;
use pitwall_compare::picture::{self, Rect};
use pitwall_references::figures::RealFrame;
use pitwall_session::language::Aspect;
use pitwall_session::render::Frame;
use soccar_io::text::{counted, figure};

use super::frames;
use crate::results::{Evidence, Finding};

/// How far off one mark is, as a number and in words.
type Measured = Result<(f64, String), String>;

pub(super) fn judge(
    frame: &Frame,
    aspect: Aspect,
    name: &str,
    real: &RealFrame,
    within: f64,
) -> Finding {
    let scale = DVec2::from(real.size.map(f64::from))
        / DVec2::new(frame.picture.width().into(), frame.picture.height().into());
    let pair = Pair { frame, real, scale };
    let (noun, unit, marks): (_, _, Result<Vec<_>, _>) = match aspect {
        Aspect::Landmarks => ("landmark", "px RMS", pair.landmarks().collect()),
        Aspect::Boxes => ("rectangle", "% of the height at worst", pair.boxes().collect()),
        Aspect::Colours => ("colour", "CIEDE2000 at worst", pair.colours().collect()),
    };
    let what = format!("{} of `{name}`", format!("{aspect:?}").to_lowercase());
    if (scale.x / scale.y - 1.0).abs() > 0.005 {
        let [width, height] = real.size;
        let summary = format!("our frame must have the real one's shape, {width} x {height}");
        let finding = Finding::new(what, Evidence::Game, false, summary);
        return Finding { source: Some(real.source.clone()), ..finding };
    }
    let finding = match marks {
        Err(cause) => Finding::new(what, Evidence::Game, false, cause),
        Ok(marks) if marks.is_empty() => {
            Finding::new(what, Evidence::Game, false, "the reference has none")
        }
        Ok(marks) => {
            let errors = marks.iter().map(|(error, _)| *error);
            let overall = match aspect {
                Aspect::Landmarks => {
                    (errors.map(|error| error * error).sum::<f64>() / marks.len() as f64).sqrt()
                }
                _ => errors.fold(0.0, f64::max),
            };
            let summary = format!(
                "{overall:.2} {unit}, over {} (limit {})",
                counted(marks.len(), noun),
                figure(within)
            );
            let mut finding = Finding::new(what, Evidence::Game, overall <= within, summary)
                .with_measurement(overall);
            finding.details.extend(marks.into_iter().map(|(_, words)| words));
            finding
        }
    };
    Finding { source: Some(real.source.clone()), ..finding }
}

struct Pair<'a> {
    frame: &'a Frame,
    real: &'a RealFrame,
    /// The real frame's pixels for each of ours.
    scale: DVec2,
}

impl Pair<'_> {
    fn bounds(&self, owner: &str) -> Result<[DVec2; 2], String> {
        let found = frames::bounds(self.frame, owner)
            .ok_or_else(|| format!("`{owner}` is not in our frame"))?;
        Ok(found.map(|corner| corner * self.scale))
    }

    fn landmarks(&self) -> impl Iterator<Item = Measured> {
        self.real.landmarks.iter().map(|mark| {
            let [min, max] = self.bounds(&mark.owner)?;
            let [x, y] = mark.pixel;
            let ours = min + (max - min) * DVec2::from(mark.anchor.unwrap_or([0.5; 2]));
            let off = ours.distance(DVec2::new(x, y));
            let note = if mark.held_out { ", held out of the solve" } else { "" };
            Ok((
                off,
                format!(
                    "{}: ours ({:.1}, {:.1}), the game's ({x}, {y}), {off:.1} px apart{note}",
                    mark.owner, ours.x, ours.y
                ),
            ))
        })
    }

    fn boxes(&self) -> impl Iterator<Item = Measured> {
        self.real.boxes.iter().map(|mark| {
            let [min, max] = self.bounds(&mark.owner)?;
            let [real_min, real_max] = corners(mark.rect);
            let off = (min - real_min).abs().max((max - real_max).abs()).max_element()
                / f64::from(self.real.size[1])
                * 100.0;
            Ok((
                off,
                format!(
                    "{}: ours {}, the game's {}, {off:.2}% apart",
                    mark.owner,
                    rect([min, max]),
                    mark.rect
                ),
            ))
        })
    }

    fn colours(&self) -> impl Iterator<Item = Measured> {
        self.real.colours.iter().map(|swatch| {
            let ours = picture::mean_colour(
                &self.frame.picture,
                rect(corners(swatch.rect).map(|corner| corner / self.scale)),
            );
            let ours = ours.ok_or_else(|| {
                format!("`{}` is outside our frame, or under a pixel of it", swatch.name)
            })?;
            let off = f64::from(delta_e::DE2000::from_rgb(&ours, &swatch.rgb));
            Ok((
                off,
                format!(
                    "{}: ours {ours:?}, the game's {:?}, {off:.1} apart",
                    swatch.name, swatch.rgb
                ),
            ))
        })
    }
}

fn corners(rect: Rect) -> [DVec2; 2] {
    let min = DVec2::new(rect.x.into(), rect.y.into());
    [min, min + DVec2::new(rect.width.into(), rect.height.into())]
}

fn rect(corners: [DVec2; 2]) -> Rect {
    let [min, max] = corners.map(|corner| corner.round().as_uvec2());
    Rect { x: min.x, y: min.y, width: max.x - min.x, height: max.y - min.y }
}
