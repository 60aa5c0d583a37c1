//! Which part of an arena each part of a frame shows, as a coarse grid.

use std::fmt;

use glam::{DVec2, UVec2};
use pitwall_compare::picture::{Picture, Rect};
use serde::{Deserialize, Serialize};

use crate::lab::size_at_height;

const ROWS: u32 = 45;
/// A cell is sampled this many times each way.
const SAMPLES: u32 = 4;
/// A cell belongs to a region if that has this many of its samples.
const MAJORITY: usize = 11;
const NO_REGION: char = ' ';

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Region {
    Pitch,
    Plates,
    Ramps,
    Goal,
    Crowd,
    /// All the other scenery outside the walls.
    Stands,
    Sky,
    Car,
    Interface,
}

impl Region {
    /// Each with its name, and its letter in a map.
    const ALL: [(Self, &str, char); 9] = [
        (Self::Pitch, "pitch", '.'),
        (Self::Plates, "plates", 'p'),
        (Self::Ramps, "ramps", 'r'),
        (Self::Goal, "goal", 'G'),
        (Self::Crowd, "crowd", 'o'),
        (Self::Stands, "stands", '#'),
        (Self::Sky, "sky", '~'),
        (Self::Car, "car", 'C'),
        (Self::Interface, "interface", 'i'),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().map(|(region, ..)| region)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL[*self as usize].1)
    }
}

/// In a file it is a row of letters for each row of cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct RegionMap(Vec<Vec<Option<Region>>>);

impl RegionMap {
    /// `region_at` is given places in a frame of `size`.
    pub fn of(size: [u32; 2], region_at: impl Fn(DVec2) -> Option<Region>) -> Self {
        let cells = UVec2::from(size_at_height(size, ROWS));
        let step = UVec2::from(size).as_dvec2() / (cells * SAMPLES).as_dvec2();
        let cell = |column: u32, row: u32| {
            let samples = (0..SAMPLES * SAMPLES).map(|index| {
                let sample = UVec2::new(column, row) * SAMPLES
                    + UVec2::new(index % SAMPLES, index / SAMPLES);
                region_at((sample.as_dvec2() + 0.5) * step)
            });
            let samples: Vec<_> = samples.flatten().collect();
            Region::all()
                .find(|region| samples.iter().filter(|own| *own == region).count() >= MAJORITY)
        };
        Self(
            (0..cells.y)
                .map(|row| (0..cells.x).map(|column| cell(column, row)).collect())
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The regions that it has.
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        Region::all().filter(|region| self.0.iter().any(|row| row.contains(&Some(*region))))
    }

    /// `place` runs from 0 to 1 across and down.
    pub fn at(&self, place: DVec2) -> Option<Region> {
        let row = self.0.get((place.y * self.0.len() as f64) as usize)?;
        *row.get((place.x * row.len() as f64) as usize)?
    }
}

impl From<RegionMap> for Vec<String> {
    fn from(map: RegionMap) -> Self {
        let letter =
            |cell: &Option<Region>| cell.map_or(NO_REGION, |region| Region::ALL[region as usize].2);
        map.0.iter().map(|row| row.iter().map(letter).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for RegionMap {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let cell = |letter: char| match Region::ALL.iter().find(|(.., own)| *own == letter) {
            Some((region, ..)) => Ok(Some(*region)),
            None if letter == NO_REGION => Ok(None),
            None => Err(format!("`{letter}` is not the letter of a region")),
        };
        rows.iter().map(|row| row.chars().map(cell).collect()).collect::<Result<_, _>>().map(Self)
    }
}

/// Whether a player's car or HUD is likely to be at `place`, which runs from 0 to 1 across and down.
pub fn moves_with_the_player(place: DVec2) -> bool {
    /// Left, top, right and bottom.
    const PARTS: [[f64; 4]; 4] = [
        [0.39, 0.42, 0.61, 0.9],
        [0.81, 0.7, 1.0, 1.0],
        [0.38, 0.0, 0.62, 0.1],
        [0.0, 0.88, 0.18, 1.0],
    ];
    PARTS.iter().any(|[left, top, right, bottom]| {
        (*left..*right).contains(&place.x) && (*top..*bottom).contains(&place.y)
    })
}

/// The part of a picture that is not black bars.
pub fn inside_the_bars(picture: &Picture) -> Rect {
    const BLACK_UP_TO: u8 = 8;
    let (width, height) = picture.dimensions();
    let is_lit = |x: u32, y: u32| picture[(x, y)].0[..3].iter().any(|level| *level > BLACK_UP_TO);
    let span = |length: u32, has_light: &dyn Fn(&u32) -> bool| {
        let first = (0..length).find(has_light).unwrap_or(0);
        [first, (0..length).rfind(has_light).map_or(length, |last| last + 1) - first]
    };
    let [x, inner_width] = span(width, &|x| (0..height).any(|y| is_lit(*x, y)));
    let [y, inner_height] = span(height, &|y| (0..width).any(|x| is_lit(x, *y)));
    Rect { x, y, width: inner_width, height: inner_height }
}
