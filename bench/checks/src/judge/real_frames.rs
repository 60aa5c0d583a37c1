//! Compares our frame with a real one. The art differs, so it compares where things are, and how each region looks.

use glam::DVec2;
use pitwall_compare::picture::{self, Rect};
use pitwall_references::figures::{Landmark, OwnerBox, RealFrame};
use pitwall_references::landmarks;
use pitwall_session::language::Aspect;
use pitwall_session::render::Frame;
use pitwall_vision::{Region, look};
use soccar::Game;
use soccar_io::text::{self, counted, figure};

use super::frames;
use crate::results::{Evidence, Finding, MarkPair};

/// How far off one mark is, as a number and in words.
type Measured = Result<(f64, String), String>;

/// One figure for the whole comparison.
struct Overall {
    value: f64,
    unit: &'static str,
    /// What follows the figure in the summary.
    words: String,
    details: Vec<String>,
}

pub(super) fn judge(
    frame: &Frame,
    game: &Game,
    aspect: Aspect,
    name: &str,
    real: &RealFrame,
    within: f64,
) -> Finding {
    let scale = DVec2::from(real.size.map(f64::from))
        / DVec2::new(frame.picture.width().into(), frame.picture.height().into());
    let pair = Pair { frame, game, real, scale };
    let what = match aspect {
        Aspect::Looks(Some(region)) => format!("look of the {region} in `{name}`"),
        Aspect::Looks(None) => format!("look of `{name}`"),
        _ => format!("{} of `{name}`", format!("{aspect:?}").to_lowercase()),
    };
    let overall = match aspect {
        _ if (scale.x / scale.y - 1.0).abs() > 0.005 => {
            let [width, height] = real.size;
            Err(format!("our frame must have the real one's shape, {width} x {height}"))
        }
        Aspect::Landmarks => of_marks(pair.landmarks(), "px", "RMS", "landmark"),
        Aspect::Boxes => of_marks(pair.boxes(), "%", "of the height at worst", "rectangle"),
        Aspect::Colours => of_marks(pair.colours(), "CIEDE2000", "at worst", "colour"),
        Aspect::Looks(region) => pair.looks(region),
        Aspect::Panels => pair.panels(),
    };
    let finding = match overall {
        Err(cause) => Finding::new(what, Evidence::Game, false, cause),
        Ok(Overall { value, unit, words, details }) => {
            let summary = format!("{value:.2} {unit} {words} (limit {})", figure(within));
            let mut finding = Finding::new(what, Evidence::Game, value <= within, summary);
            finding.details.extend(details);
            finding.with_measurement(value).with_distance(value, within, unit)
        }
    };
    Finding {
        source: Some(real.source.clone()),
        source_at_s: real.at_s,
        subjects: real.subjects.clone(),
        marks: pair.marks(aspect),
        ..finding
    }
}

/// The marks' root mean square if `how` is "RMS", and otherwise their worst.
fn of_marks(
    marks: impl Iterator<Item = Measured>,
    unit: &'static str,
    how: &str,
    noun: &str,
) -> Result<Overall, String> {
    let (errors, details): (Vec<f64>, Vec<String>) = marks.collect::<Result<_, _>>()?;
    if errors.is_empty() {
        return Err("the reference has none".into());
    }
    let value = if how == "RMS" {
        (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt()
    } else {
        errors.iter().copied().fold(0.0, f64::max)
    };
    Ok(Overall {
        value,
        unit,
        words: format!("{how}, over {}", counted(errors.len(), noun)),
        details,
    })
}

struct Pair<'a> {
    frame: &'a Frame,
    game: &'a Game,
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

    /// Where we have a landmark, in the real frame's pixels.
    fn place_of(&self, mark: &Landmark) -> Result<DVec2, String> {
        if !mark.is_a_point {
            let [min, max] = self.bounds(&mark.owner)?;
            return Ok(min + (max - min) * DVec2::from(mark.anchor.unwrap_or([0.5; 2])));
        }
        let points = landmarks::points(landmarks::court_of(&self.game.config().arena));
        let point = points.iter().find(|point| point.name == mark.owner).ok_or_else(|| {
            text::unknown(
                "point",
                &mark.owner,
                &points.iter().map(|point| &point.name).collect::<Vec<_>>(),
            )
        })?;
        let size = glam::UVec2::from(self.real.size).as_vec2();
        let pixel = self.game.view().on_screen(point.world.as_vec3(), size);
        pixel
            .map(|pixel| pixel.as_dvec2())
            .ok_or_else(|| format!("`{}` is behind our camera", mark.owner))
    }

    fn marks(&self, aspect: Aspect) -> Vec<MarkPair> {
        let size = DVec2::from(self.real.size.map(f64::from));
        let pair = |both: [[DVec2; 2]; 2]| {
            let [game, ours] = both.map(|[min, max]| {
                let [min, max] = [min, max].map(|corner| (corner / size).as_vec2());
                [min.x, min.y, max.x, max.y]
            });
            MarkPair { game, ours }
        };
        match aspect {
            Aspect::Landmarks => {
                let both = |mark: &Landmark| {
                    Some([[mark.pixel.into(); 2], [self.place_of(mark).ok()?; 2]])
                };
                self.real.own_landmarks().filter_map(both).map(pair).collect()
            }
            Aspect::Boxes => {
                let both =
                    |mark: &OwnerBox| Some([corners(mark.rect), self.bounds(&mark.owner).ok()?]);
                self.real.boxes.iter().filter_map(both).map(pair).collect()
            }
            _ => Vec::new(),
        }
    }

    fn looks(&self, region: Option<Region>) -> Result<Overall, String> {
        let game = &self.real.looks;
        let picture = look::no_sharper_than(&self.frame.picture, self.real.size[1]);
        let Some(region) = region else {
            let ours = look::measure(&picture, &self.real.regions);
            let value = look::distance(game, &ours).ok_or("the reference has none")?;
            let details = look::differences(game, &ours).iter().map(ToString::to_string).collect();
            return Ok(Overall {
                value,
                unit: look::UNIT,
                words: format!("over {}", counted(game.len(), "region")),
                details,
            });
        };
        let both = game.get(&region).zip(look::measure_one(&picture, &self.real.regions, region));
        let (game, ours) = both.ok_or_else(|| format!("the reference has no {region}"))?;
        let found = game.difference(region, &ours);
        Ok(Overall {
            value: found.distance,
            unit: look::UNIT,
            words: "apart".into(),
            details: found.words,
        })
    }

    fn panels(&self) -> Result<Overall, String> {
        let RealFrame { panels, size, .. } = self.real;
        if panels.is_empty() {
            return Err("the reference has none".into());
        }
        let lacking = frames::lacking_panels(self.frame, panels, *size);
        let area: f64 = lacking.iter().map(|panel| f64::from(panel.width * panel.height)).sum();
        Ok(Overall {
            value: 100.0 * area / f64::from(size[0] * size[1]) + 0.0,
            unit: "%",
            words: format!(
                "of the frame has a panel that we lack: {} of {}",
                lacking.len(),
                counted(panels.len(), "panel")
            ),
            details: lacking
                .iter()
                .map(|panel| format!("we lack {}", frames::panel_in_words(*panel, *size)))
                .collect(),
        })
    }

    fn landmarks(&self) -> impl Iterator<Item = Measured> {
        self.real.own_landmarks().map(|mark| {
            let [x, y] = mark.pixel;
            let ours = self.place_of(mark)?;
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
