//! Reads and writes `references/game/`: figures that were measured from the real game's captures, each with its source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec3;
use pitwall_compare::picture::Rect;
use pitwall_vision::look::Looks;
use pitwall_vision::{Pose, RegionMap};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use soccar::Subject;
use soccar::sim::Body;
use soccar::sim::facts::TICKS_PER_S;
use soccar_io::{Error, Result, files};

use crate::suite::Suite;

pub const FORMAT: u32 = 1;
pub(crate) const BALL_FLIGHTS: &str = "ball-flights";
/// The folder of windows of cars, and of those that were saved from the console.
pub const WINDOWS: &str = "windows";
pub(crate) const CARS: &str = "windows/cars";
pub(crate) const SOUNDS: &str = "sounds";
pub const CURVES: &str = "driving-curves";

/// A ball's state, and where the real game had it a second later.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    pub time_s: f32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub ticks: u32,
    pub end: Vec3,
    /// If it comes from a replay: each sample with its time, from the start to the end.
    #[serde(skip)]
    pub samples: Vec<(f32, Body)>,
}

impl Flight {
    pub(crate) fn start(&self) -> Body {
        Body { velocity: self.velocity, spin: self.spin, ..Body::at(self.position) }
    }

    pub(crate) fn is_sane(&self) -> bool {
        self.start().is_sane()
            && self.end.is_finite()
            && (TICKS_PER_S..2 * TICKS_PER_S).contains(&self.ticks)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curves {
    pub format: u32,
    pub about: String,
    pub command: String,
    pub curves: BTreeMap<String, Curve>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curve {
    pub source: String,
    /// The name of a session value.
    pub value: String,
    /// Ticks since the control took effect, and the value's change since then.
    pub points: Vec<(u64, f64)>,
}

/// What was measured in a real frame. Positions are its pixels, from the top left corner.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RealFrame {
    pub format: u32,
    pub about: String,
    pub source: String,
    /// If the source is a video: the frame's time in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_s: Option<f64>,
    pub command: String,
    /// Who or what placed the marks.
    pub labels: String,
    /// What the frame is evidence for.
    #[serde(default)]
    pub subjects: Vec<Subject>,
    pub size: [u32; 2],
    #[serde(default)]
    pub landmarks: Vec<Landmark>,
    #[serde(default)]
    pub boxes: Vec<OwnerBox>,
    #[serde(default)]
    pub colours: Vec<Swatch>,
    /// The panels of a menu.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub panels: Vec<Rect>,
    #[serde(default, skip_serializing_if = "Looks::is_empty")]
    pub looks: Looks,
    /// The regions that `looks` were measured in. They come from our id buffer, at the frame's camera.
    #[serde(default, skip_serializing_if = "RegionMap::is_empty")]
    pub regions: RegionMap,
    /// In a clip with black bars: the part that is picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inside: Option<Rect>,
    /// In a clip: where the player's car and the ball are on screen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bodies: Vec<Bodies>,
    /// In a clip: the camera of each frame that was followed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<PathPoint>,
}

impl RealFrame {
    /// The landmarks of the frame itself, without those of a clip's other frames.
    pub fn own_landmarks(&self) -> impl Iterator<Item = &Landmark> {
        self.landmarks.iter().filter(|mark| mark.at_s.is_none())
    }

    /// Makes the size, the path and the bodies those of the picture inside the bars, as the game drew it.
    pub fn crop_the_clip(&mut self) {
        let Some(inside) = self.inside.take() else { return };
        for point in &mut self.path {
            point.pose = point.pose.with_height(f64::from(inside.height) / f64::from(self.size[1]));
        }
        let [left, top] = [inside.x, inside.y].map(f64::from);
        for Bodies { car, ball, .. } in &mut self.bodies {
            *car = [car[0] - left, car[1] - top];
            *ball = ball.map(|[x, y, radius]| [x - left, y - top, radius]);
        }
        self.size = [inside.width, inside.height];
    }

    /// The camera of the path's frame at that time.
    pub fn camera_at(&self, time_s: f64) -> Option<Pose> {
        const SAME_FRAME_S: f64 = 0.02;
        let apart = |point: &&PathPoint| (point.time_s - time_s).abs();
        let nearest = self.path.iter().min_by(|a, b| apart(a).total_cmp(&apart(b)));
        nearest.filter(|point| apart(point) < SAME_FRAME_S).map(|point| point.pose)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bodies {
    #[serde(rename = "at")]
    pub at_s: f64,
    /// The middle of the car's body.
    pub car: [f64; 2],
    /// The ball's middle, and half its height. Both are in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ball: Option<[f64; 3]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PathPoint {
    pub time_s: f64,
    #[serde(flatten)]
    pub pose: Pose,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// What our id buffer calls the thing.
    pub owner: String,
    pub world: [f64; 3],
    pub pixel: [f64; 2],
    /// Where in the box round the owner's pixels it lies, across and down. The middle if not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<[f64; 2]>,
    /// It was left out of the camera's fit, so that it can test the fit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub held_out: bool,
    /// `owner` names one of [`crate::landmarks::points`], which is projected, and not found in the id buffer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_a_point: bool,
    /// Its time, if it is in another frame of a clip.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_s: Option<f64>,
}

impl Landmark {
    pub fn mark(&self) -> pitwall_vision::solve::Mark {
        pitwall_vision::solve::Mark { world: self.world.into(), pixel: self.pixel.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnerBox {
    pub owner: String,
    pub rect: Rect,
}

/// A region's mean colour.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swatch {
    pub name: String,
    pub rect: Rect,
    pub rgb: [u8; 3],
}

pub fn real_frames(suite: &Suite) -> Result<Vec<(PathBuf, RealFrame)>> {
    let others = [BALL_FLIGHTS, CURVES, SOUNDS].map(|name| suite.figures(name));
    let folder = suite.references().join("game");
    files::walk(&folder)?
        .into_iter()
        .filter(|path| !path.starts_with(folder.join(WINDOWS)))
        .filter(|path| path.extension().is_some_and(|end| end == "json") && !others.contains(path))
        .map(|path| read(&path).map(|real| (path, real)))
        .collect()
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = files::read_text(path)?;
    let refuse = |error: serde_json::Error| {
        Error::in_file(path, format!("not the figures that were expected: {error}"))
    };
    match serde_json::from_str::<Versioned>(&text).map_err(refuse)?.format {
        1..=FORMAT => serde_json::from_str(&text).map_err(refuse),
        format => Err(Error::in_file(
            path,
            format!("it is in format {format}; this pitwall reads up to {FORMAT}"),
        )),
    }
}

/// Formats figures as JSON with one record on each line, so that a change reads well in a diff.
pub fn to_text(figures: &impl Serialize) -> String {
    use serde_json::Value;
    // Going through text keeps each f32 as short as it was written.
    let value = serde_json::to_string(figures).and_then(|text| serde_json::from_str(&text));
    let Ok(Value::Object(fields)) = value else {
        unreachable!("figures are structs of plain data")
    };
    let entry = |key: &str, value: String| format!("{}: {value}", Value::from(key));
    let spread = |[open, close]: [char; 2], lines: Vec<String>| {
        format!("{open}\n    {}\n  {close}", lines.join(",\n    "))
    };
    let field = |(key, value): (&String, &Value)| match value {
        Value::Array(items) if items.first().is_some_and(|item| !item.is_number()) => {
            entry(key, spread(['[', ']'], items.iter().map(Value::to_string).collect()))
        }
        Value::Object(items) => entry(
            key,
            spread(
                ['{', '}'],
                items.iter().map(|(key, item)| entry(key, item.to_string())).collect(),
            ),
        ),
        _ => entry(key, value.to_string()),
    };
    format!("{{\n  {}\n}}\n", fields.iter().map(field).collect::<Vec<_>>().join(",\n  "))
}
