//! A Flash movie without its scripts: shapes, text fields, and clips that place them frame by frame.
//! Lengths are pixels, and colours are sRGB with straight alpha.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec4};
use serde::{Deserialize, Serialize};

/// The importer writes these. Their shape serves this workspace, and may grow.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Movie {
    /// Its least corner and its greatest.
    pub stage: [Vec2; 2],
    pub rate_hz: f32,
    pub background: Option<[u8; 4]>,
    /// Whether edges are smoothed.
    pub is_rough: bool,
    /// A clip places only those before it. The last is the movie itself.
    pub characters: Vec<Character>,
    pub fonts: Vec<Typeface>,
    /// Where its stage goes in the node that it replaces. Without it, the stage is centred there.
    pub place: Option<[Vec2; 2]>,
    /// The replaced node's children that are still drawn, over it.
    pub keeps: Vec<String>,
    /// For a text field's name, the path below the replaced node whose words it shows. Without one, its own name is tried.
    pub fields: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Character {
    Shape(Vec<Figure>),
    Field(Field),
    Clip(Clip),
}

/// From, control and to. A straight one's control is its end.
pub type Edge = [Vec2; 3];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    pub paint: Paint,
    /// A fill's are in any order. A line's follow each other, but for where it is lifted.
    pub edges: Vec<Edge>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Style {
    EvenOdd,
    NonZero,
    Line { width: f32, scales: [bool; 2], cap: Cap, join: Join },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cap {
    Round,
    Flat,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Join {
    Round,
    /// Cut off beyond this many half widths. At 0 it is a bevel.
    Mitre(f32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Paint {
    Solid([u8; 4]),
    Gradient {
        /// The shape's space from the gradient's, which runs from -1 to 1.
        matrix: Affine2,
        /// For a round one, how far along x its focus is.
        focus: Option<f32>,
        spread: Spread,
        is_linear_light: bool,
        stops: Vec<(u8, [u8; 4])>,
    },
    /// `matrix` is the shape's space from the texture's, which runs from 0 to 1.
    Bitmap {
        texture: String,
        matrix: Affine2,
        repeats: bool,
        is_smooth: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Spread {
    Pad,
    Reflect,
    Repeat,
}

/// In ems.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Typeface {
    pub ascent: f32,
    pub descent: f32,
    /// Each letter's advance and outline.
    pub glyphs: BTreeMap<char, (f32, Vec<Edge>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub bounds: [Vec2; 2],
    pub text: String,
    /// Letters that it lacks are the game's own.
    pub font: Option<usize>,
    pub size: f32,
    pub leading: f32,
    pub colour: [u8; 4],
    /// From 0 for the left to 1 for the right.
    pub align: f32,
    pub wraps: bool,
    pub has_border: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clip {
    pub frames: u32,
    /// It stays on this frame.
    pub held_at: Option<u32>,
    pub scale_9: Option<[Vec2; 2]>,
    /// By depth.
    pub placed: Vec<Placed>,
}

/// A character at one depth, for as long as nothing about it changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Placed {
    pub character: usize,
    pub depth: u16,
    pub frames: std::ops::Range<u32>,
    /// The frame on which its own timeline began.
    pub born: u32,
    pub name: String,
    pub matrix: Affine2,
    /// What multiplies its colours, and what is then added.
    pub colour: Option<[Vec4; 2]>,
    /// It is not drawn, but masks what is above it up to this depth.
    pub masks_to: Option<u16>,
    pub mix: Mix,
    pub filters: Vec<Filter>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mix {
    #[default]
    Normal,
    Layer,
    Multiply,
    Screen,
    Lighten,
    Darken,
    Difference,
    Add,
    Subtract,
    Invert,
    Alpha,
    Erase,
    Overlay,
    HardLight,
}

/// Its lengths are the stage's, however the clip is scaled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Filter {
    Blur(Blur),
    /// A glow, a shadow, or with a `highlight` a bevel.
    Halo {
        blur: Blur,
        offset: Vec2,
        colour: [u8; 4],
        highlight: Option<[u8; 4]>,
        strength: f32,
        /// Whether it shows inside the object, and outside it.
        sides: [bool; 2],
        knocks_out: bool,
        hides_object: bool,
    },
    /// For each channel, its share of each and what is added.
    Colours([(Vec4, f32); 4]),
}

/// A box of this size, so many times over.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blur {
    pub size: Vec2,
    pub passes: u8,
}

impl Clip {
    /// What it shows `age` frames after it began, each with an age of its own.
    pub fn showing(&self, age: u32) -> impl Iterator<Item = (&Placed, u32)> {
        let frame = self.held_at.unwrap_or(age % self.frames.max(1));
        self.placed.iter().filter(move |each| each.frames.contains(&frame)).map(move |each| {
            // What has been there from the first frame to the last plays on through its parent's loops.
            let stays =
                self.held_at.is_some() || (each.born == 0 && each.frames.end >= self.frames);
            (each, if stays { age } else { frame.saturating_sub(each.born) })
        })
    }
}

impl Movie {
    const MOST_SHOWN: u64 = 50_000;
    const DEEPEST: u8 = 48;

    pub fn textures(&self) -> impl Iterator<Item = &str> {
        let figures = self
            .characters
            .iter()
            .flat_map(|each| if let Character::Shape(figures) = each { &figures[..] } else { &[] });
        figures.filter_map(|each| {
            if let Paint::Bitmap { texture, .. } = &each.paint {
                Some(texture.as_str())
            } else {
                None
            }
        })
    }

    pub fn validate(&self) -> Result<(), String> {
        // For each character, the most that it can show at once, and how deep that lies.
        let mut extents: Vec<(u64, u8)> = Vec::new();
        for character in &self.characters {
            let (mut by_depth, mut deepest) = (BTreeMap::<u16, u64>::new(), 0);
            match character {
                Character::Clip(clip) => {
                    for placed in &clip.placed {
                        let (count, depth) = *extents
                            .get(placed.character)
                            .ok_or("a clip places itself, or what comes after it")?;
                        let most = by_depth.entry(placed.depth).or_default();
                        (*most, deepest) = (count.max(*most), depth.max(deepest));
                    }
                }
                Character::Field(field)
                    if field.font.is_some_and(|font| font >= self.fonts.len()) =>
                {
                    return Err("a field names a font that it lacks".into());
                }
                _ => {}
            }
            let shown = 1 + by_depth.values().sum::<u64>();
            if shown > Self::MOST_SHOWN || deepest == Self::DEEPEST {
                return Err(format!(
                    "it shows more than {} things at once, or {} deep",
                    Self::MOST_SHOWN,
                    Self::DEEPEST
                ));
            }
            extents.push((shown, deepest + 1));
        }
        match !extents.is_empty() && self.stage[0].cmplt(self.stage[1]).all() {
            true => Ok(()),
            false => Err("its stage is empty".into()),
        }
    }
}
