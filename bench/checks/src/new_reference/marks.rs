//! Reads the file in which a user marks a real frame, and makes figures and a checker from it.

use std::fmt::Write;
use std::path::Path;

use glam::Vec3;
use pitwall_compare::picture::{self, Picture, Rect};
use pitwall_references::figures::{FORMAT, Landmark, OwnerBox, RealFrame, Swatch};
use pitwall_session::environment::Environment;
use pitwall_session::language::SIDES;
use serde::Deserialize;
use soccar::content::Scene;
use soccar::{Game, Setup, Subject};
use soccar_io::document::Document;
use soccar_io::text::{self, figure};
use soccar_io::{Error, Result};
use toml::Spanned;

use super::Request;
use super::solve::{self, Solution};

const FEWEST_LANDMARKS: usize = 8;
/// The limit at 1080p. If the solved camera misses the held-out landmarks by more, a mark is wrong.
const HELD_OUT_LIMIT_PX: f64 = 8.0;
/// The limits that a new checker starts with.
const LANDMARKS_WITHIN_PX: f64 = 4.0;
const BOXES_WITHIN_PERCENT: f64 = 0.5;
const COLOURS_WITHIN: f64 = 8.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Marks {
    labels: String,
    #[serde(default)]
    subjects: Vec<Subject>,
    #[serde(default)]
    landmarks: Vec<Spanned<Mark>>,
    #[serde(default)]
    boxes: Vec<Spanned<OwnerBox>>,
    #[serde(default)]
    colours: Vec<Spanned<Region>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mark {
    owner: String,
    pixel: [f64; 2],
    world: Option<[f64; 3]>,
    anchor: Option<[f64; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Region {
    name: String,
    rect: Rect,
}

pub(super) struct MarkedFrame {
    pub figures: RealFrame,
    pub camera: Option<Solution>,
}

impl MarkedFrame {
    pub fn read(
        path: &Path,
        environment: &Environment,
        frame: &Picture,
        source: &str,
        request: &Request,
    ) -> Result<Self> {
        let document = Document::read(path)?;
        let Marks { labels, subjects, landmarks: marks, boxes, colours } = document.parse()?;
        let size = [frame.width(), frame.height()];
        if !size.iter().all(|side| SIDES.contains(side)) {
            return Err(Error::in_file(
                &request.file,
                format!("a frame must be {} to {} pixels a side", SIDES.start(), SIDES.end()),
            ));
        }
        let outside = |span| {
            document
                .error(span, &format!("this is not inside the {} x {} picture", size[0], size[1]))
        };
        if let Some(stray) =
            boxes.iter().find(|each| !each.get_ref().rect.fits_in(size[0], size[1]))
        {
            return Err(outside(stray.span()));
        }
        let swatch = |region: &Spanned<Region>| {
            let Region { name, rect } = region.get_ref();
            Ok(Swatch {
                name: name.clone(),
                rect: *rect,
                rgb: picture::mean_colour(frame, *rect).ok_or_else(|| outside(region.span()))?,
            })
        };
        let colours = colours.iter().map(swatch).collect::<Result<Vec<_>>>()?;

        let scene = Game::new(environment.assets(), Setup::default())
            .map_err(|error| Error::Input(error.to_string()))?
            .scene(1.0);
        let landmark = |(index, spanned): (usize, &Spanned<Mark>)| {
            let Mark { owner, pixel, world, anchor } = spanned.get_ref();
            if !pixel.iter().zip(size).all(|(at, side)| (0.0..=f64::from(side)).contains(at)) {
                return Err(outside(spanned.span()));
            }
            let world = world
                .map_or_else(|| middle_of(owner, &scene, environment), Ok)
                .map_err(|cause| document.error(spanned.span(), &cause))?;
            // They are chosen by their place in the list, so that the choice cannot depend on the fit.
            let held_out = [marks.len() / 3, 2 * marks.len() / 3].contains(&index);
            Ok(Landmark { owner: owner.clone(), world, pixel: *pixel, anchor: *anchor, held_out })
        };
        let landmarks = marks.iter().enumerate().map(landmark).collect::<Result<Vec<_>>>()?;
        let camera = match landmarks.len() {
            0 if boxes.is_empty() && colours.is_empty() => {
                return Err(Error::in_file(path, "it has no landmarks, boxes or colours"));
            }
            0 => None,
            count @ ..FEWEST_LANDMARKS => {
                return Err(Error::in_file(
                    path,
                    format!(
                        "solving the camera takes {FEWEST_LANDMARKS} landmarks, and it has {count}"
                    ),
                ));
            }
            _ => Some(solved(&landmarks, size).map_err(|cause| Error::in_file(path, cause))?),
        };

        let about = format!("A frame of the real game: {}", request.origin);
        let command = format!("pitwall refs add --name {}", request.name);
        let boxes = boxes.into_iter().map(Spanned::into_inner).collect();
        let figures = RealFrame {
            format: FORMAT,
            about,
            source: source.into(),
            command,
            labels,
            subjects,
            size,
            landmarks,
            boxes,
            colours,
        };
        Ok(Self { figures, camera })
    }

    pub fn checker(&self, name: &str, is_fitted: bool) -> String {
        let real = &self.figures;
        let [width, height] = self.figures.size;
        let mut text = format!(
            "about = \"Our frame against the real `{name}`\"\nsize = [{width}, {height}]\n"
        );
        text += &super::fitted_line(is_fitted);
        if real.boxes.is_empty() && self.camera.is_some() {
            text += "hud = false\n";
        }
        text += "\n[[step]]\n";
        if let Some(Solution { position, rotation, fov, .. }) = &self.camera {
            let [position, rotation] =
                [position, rotation].map(|numbers| numbers.map(figure).join(", "));
            let _ = writeln!(
                text,
                "camera = {{ position = [{position}], rotation = [{rotation}], fov = {} }}",
                figure(*fov)
            );
        }
        text += "frame = \"ours\"\nbaseline = false\nexpect = [\n";
        let aspects = [
            ("landmarks", real.landmarks.len(), LANDMARKS_WITHIN_PX * f64::from(height) / 1080.0),
            ("boxes", real.boxes.len(), BOXES_WITHIN_PERCENT),
            ("colours", real.colours.len(), COLOURS_WITHIN),
        ];
        for (aspect, _, within) in aspects.into_iter().filter(|(_, count, _)| *count > 0) {
            // The camera was solved from those very landmarks.
            let is_solved = aspect == "landmarks" && self.camera.is_some();
            let fitted = if is_solved { ", fitted = true" } else { "" };
            let within = figure(within);
            let _ = writeln!(text, "    {{ {aspect} = \"{name}\", within = {within}{fitted} }},");
        }
        text + "]\n"
    }
}

/// The middle of an object's bounding box at a kickoff.
fn middle_of(
    owner: &str,
    scene: &Scene,
    environment: &Environment,
) -> std::result::Result<[f64; 3], String> {
    let Some(object) = scene.objects.iter().find(|object| object.name == owner) else {
        let names: Vec<_> = scene.objects.iter().map(|object| &object.name).collect();
        return Err(format!(
            "{} A point of the scenery needs its `world` position",
            text::unknown("object", owner, &names)
        ));
    };
    let points = environment.assets().pack().meshes[&*object.mesh].positions.iter().copied();
    let middle =
        points.clone().fold(Vec3::MAX, Vec3::min).midpoint(points.fold(Vec3::MIN, Vec3::max));
    Ok(object
        .transform
        .transform_point3(middle)
        .to_array()
        .map(|uu| (f64::from(uu) * 100.0).round() / 100.0))
}

fn solved(landmarks: &[Landmark], size: [u32; 2]) -> std::result::Result<Solution, String> {
    let solution = solve::camera(landmarks, size);
    let limit = HELD_OUT_LIMIT_PX * f64::from(size[1]) / 1080.0;
    if solution.held_out_px <= limit && solution.fitted_px <= limit {
        return Ok(solution);
    }
    let misses = landmarks.iter().map(|mark| {
        format!(
            "\n  {}: {:.1} px{}",
            mark.owner,
            solution.miss_px(mark, size),
            if mark.held_out { " (held out)" } else { "" }
        )
    });
    Err(format!(
        "no camera fits these landmarks within {} px RMS, so one is probably wrong:{}",
        figure(limit),
        misses.collect::<String>()
    ))
}
