//! The marks file: where things are in a real frame, and how to pose the clone to match it.

use std::path::Path;

use pitwall_compare::picture::Rect;
use pitwall_references::figures::{Bodies, OwnerBox};
use pitwall_vision::Pose;
use serde::{Deserialize, Serialize};
use soccar::Subject;
use soccar_io::Result;
use soccar_io::document::Document;
use toml::{Spanned, Table, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    /// Who or what placed them.
    pub labels: String,
    pub subjects: Vec<Subject>,
    /// In a clip: the time of the frame that is marked.
    pub at: Option<f64>,
    /// A like view, for a frame that has too few landmarks to solve.
    pub camera: Option<Pose>,
    pub hud: Option<bool>,
    /// Keys for the checker's `[start]`, and for its last step.
    pub start: Table,
    pub step: Table,
    pub landmarks: Vec<Mark>,
    pub boxes: Vec<OwnerBox>,
    pub colours: Vec<Swatch>,
    /// Overlays, which are not the game's.
    pub ignore: Vec<Rect>,
    pub bodies: Vec<Bodies>,
}

/// It has an `owner` in the id buffer, or is one of the court's named points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub owner: Option<String>,
    pub point: Option<String>,
    pub pixel: [f64; 2],
    pub world: Option<[f64; 3]>,
    pub anchor: Option<[f64; 2]>,
    /// The time of another frame of the clip. Such a mark only tests the camera's path.
    pub at: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swatch {
    pub name: String,
    pub rect: Rect,
}

/// A list of the file, and an index into it.
pub(crate) type Place = (&'static str, usize);

/// A marks file that has been read, so that an error can point into it.
pub struct MarksFile {
    pub marks: Marks,
    document: Document,
}

impl MarksFile {
    pub fn read(path: &Path) -> Result<Self> {
        let document = Document::read(path)?;
        Ok(Self { marks: document.parse()?, document })
    }

    pub(crate) fn error(&self, place: Option<Place>, cause: &str) -> soccar_io::Error {
        let table = self.document.table().ok();
        let span = place.and_then(|(list, index)| {
            table.as_ref()?.get_ref().get(list)?.get_ref().as_array()?.get(index).map(Spanned::span)
        });
        match span {
            Some(span) => self.document.error(span, cause),
            None => soccar_io::Error::in_file(&self.document.path, cause),
        }
    }
}

impl Marks {
    /// The first mark that is not inside a frame of this size.
    pub(crate) fn first_outside(&self, [width, height]: [u32; 2]) -> Option<Place> {
        let is_outside = |[x, y]: [f64; 2]| {
            !(0.0..=width.into()).contains(&x) || !(0.0..=height.into()).contains(&y)
        };
        let lists = [
            ("boxes", self.boxes.iter().position(|own| !own.rect.fits_in(width, height))),
            ("colours", self.colours.iter().position(|own| !own.rect.fits_in(width, height))),
            ("ignore", self.ignore.iter().position(|own| !own.fits_in(width, height))),
            ("landmarks", self.landmarks.iter().position(|own| is_outside(own.pixel))),
            ("bodies", self.bodies.iter().position(|own| is_outside(own.car))),
        ];
        lists.into_iter().find_map(|(list, index)| Some((list, index?)))
    }

    /// As a file, with a line for each mark.
    pub fn to_text(&self) -> String {
        let table = Table::try_from(self).expect("TOML has a form for every field");
        let line = |(key, value): (&String, &Value)| match value {
            Value::Array(items) if items.is_empty() => String::new(),
            Value::Table(own) if own.is_empty() => String::new(),
            Value::Array(items) => format!(
                "{key} = [\n{}]\n",
                items.iter().map(|item| format!("    {item},\n")).collect::<String>()
            ),
            _ => format!("{key} = {value}\n"),
        };
        table.iter().map(line).collect()
    }
}
