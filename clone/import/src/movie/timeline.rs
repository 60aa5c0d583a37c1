//! What a clip places and removes, as spans of frames; and the blends and filters that go with each.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec4};
use soccar_content::movie::{Blur, Character, Clip, Filter, Mix, Placed};
use swf::{BlendMode, Fixed16, PlaceObjectAction};

use super::{Defined, Loader, Source, colour, matrix};
use crate::Result;

#[derive(Default)]
pub(super) struct Timeline {
    pub frame: u32,
    pub labels: BTreeMap<String, u32>,
    /// By depth: what is there now, its id, whether it shows, and how far it has morphed.
    standing: BTreeMap<u16, (Placed, u16, bool, u16)>,
    ended: Vec<Placed>,
}

impl Timeline {
    pub fn remove(&mut self, depth: u16) -> Option<(Placed, u16, bool, u16)> {
        let removed = self.standing.remove(&depth)?;
        let (placed, _, shows, _) = &removed;
        if *shows && placed.frames.start < self.frame && placed.character != usize::MAX {
            self.ended.push(Placed { frames: placed.frames.start..self.frame, ..placed.clone() });
        }
        Some(removed)
    }

    pub fn finish(mut self) -> (Clip, BTreeMap<String, u32>) {
        self.frame = self.frame.max(1);
        while let Some(depth) = self.standing.keys().next().copied() {
            self.remove(depth);
        }
        self.ended.sort_by_key(|placed| placed.depth);
        (Clip { frames: self.frame, placed: self.ended, ..Clip::default() }, self.labels)
    }
}

fn colours(own: &swf::ColorTransform) -> Option<[Vec4; 2]> {
    (*own != swf::ColorTransform::IDENTITY)
        .then(|| [own.mult_rgba_normalized(), own.add_rgba_normalized()].map(Vec4::from))
}

fn mix(mode: BlendMode) -> Mix {
    match mode {
        BlendMode::Normal => Mix::Normal,
        BlendMode::Layer => Mix::Layer,
        BlendMode::Multiply => Mix::Multiply,
        BlendMode::Screen => Mix::Screen,
        BlendMode::Lighten => Mix::Lighten,
        BlendMode::Darken => Mix::Darken,
        BlendMode::Difference => Mix::Difference,
        BlendMode::Add => Mix::Add,
        BlendMode::Subtract => Mix::Subtract,
        BlendMode::Invert => Mix::Invert,
        BlendMode::Alpha => Mix::Alpha,
        BlendMode::Erase => Mix::Erase,
        BlendMode::Overlay => Mix::Overlay,
        BlendMode::HardLight => Mix::HardLight,
    }
}

fn filter(own: &swf::Filter) -> Option<Filter> {
    let blur =
        |x: Fixed16, y: Fixed16, passes| Blur { size: Vec2::new(x.to_f32(), y.to_f32()), passes };
    let offset =
        |angle: Fixed16, distance: Fixed16| Vec2::from_angle(angle.to_f32()) * distance.to_f32();
    Some(match own {
        swf::Filter::BlurFilter(own) => {
            Filter::Blur(blur(own.blur_x, own.blur_y, own.num_passes()))
        }
        swf::Filter::GlowFilter(own) => Filter::Halo {
            blur: blur(own.blur_x, own.blur_y, own.num_passes()),
            offset: Vec2::ZERO,
            colour: colour(own.color),
            highlight: None,
            strength: own.strength.to_f32(),
            sides: [own.is_inner(), !own.is_inner()],
            knocks_out: own.is_knockout(),
            hides_object: !own.composite_source(),
        },
        swf::Filter::DropShadowFilter(own) => Filter::Halo {
            blur: blur(own.blur_x, own.blur_y, own.num_passes()),
            offset: offset(own.angle, own.distance),
            colour: colour(own.color),
            highlight: None,
            strength: own.strength.to_f32(),
            sides: [own.is_inner(), !own.is_inner()],
            knocks_out: own.is_knockout(),
            hides_object: own.hide_object(),
        },
        swf::Filter::BevelFilter(own) => Filter::Halo {
            blur: blur(own.blur_x, own.blur_y, own.num_passes()),
            offset: offset(own.angle, own.distance),
            colour: colour(own.shadow_color),
            highlight: Some(colour(own.highlight_color)),
            strength: own.strength.to_f32(),
            sides: [own.is_inner() || own.is_on_top(), !own.is_inner() || own.is_on_top()],
            knocks_out: own.is_knockout(),
            hides_object: false,
        },
        swf::Filter::ColorMatrixFilter(own) if own.matrix.iter().all(|share| share.is_finite()) => {
            Filter::Colours(std::array::from_fn(|row| {
                (Vec4::from_slice(&own.matrix[row * 5..]), own.matrix[row * 5 + 4] / 255.0)
            }))
        }
        _ => return None,
    })
}

impl Loader<'_> {
    fn filters(&mut self, own: &[swf::Filter]) -> Vec<Filter> {
        let known: Vec<_> = own.iter().filter_map(filter).collect();
        self.out.notes.extend(
            (known.len() < own.len())
                .then(|| "its gradient and convolution filters are left out".into()),
        );
        known
    }

    /// The character that an id shows as. One that is not defined is `usize::MAX`.
    fn shown(&mut self, source: &Source, id: u16, ratio: u16) -> Result<usize> {
        match source.defined.get(&id) {
            Some(Defined::Character(index)) => Ok(*index),
            Some(Defined::Morph(morph)) => self.morph(source, morph, f32::from(ratio) / 65535.0),
            Some(Defined::Bitmap(texture, size)) => self.add(super::shapes::framed(texture, *size)),
            _ => Ok(usize::MAX),
        }
    }

    pub(super) fn place(
        &mut self,
        source: &Source,
        own: &swf::PlaceObject,
        timeline: &mut Timeline,
    ) -> Result<()> {
        let fresh = |id| {
            (Placed { depth: own.depth, born: timeline.frame, ..Placed::default() }, id, true, 0)
        };
        let (mut placed, id, shows, ratio) = match own.action {
            // Flash leaves a depth to what is there already.
            PlaceObjectAction::Place(_) if timeline.standing.contains_key(&own.depth) => {
                return Ok(());
            }
            PlaceObjectAction::Place(id) => fresh(id),
            PlaceObjectAction::Replace(id) => {
                let fresh = fresh(id);
                timeline
                    .remove(own.depth)
                    .map_or(fresh, |(placed, _, shows, ratio)| (placed, id, shows, ratio))
            }
            _ => match timeline.remove(own.depth) {
                Some(standing) => standing,
                None => return Ok(()),
            },
        };
        let ratio = own.ratio.unwrap_or(ratio);
        if own.action != PlaceObjectAction::Modify || own.ratio.is_some() {
            placed.character = self.shown(source, id, ratio)?;
        }
        placed.frames.start = timeline.frame;
        placed.matrix = own.matrix.as_ref().map_or(placed.matrix, matrix);
        placed.colour = own.color_transform.as_ref().map_or(placed.colour, colours);
        placed.name = own.name.map_or(placed.name, |name| source.words(name));
        placed.masks_to = own.clip_depth.filter(|depth| *depth > 0).or(placed.masks_to);
        placed.mix = own.blend_mode.map_or(placed.mix, mix);
        placed.filters =
            own.filters.as_ref().map_or(placed.filters, |filters| self.filters(filters));
        self.spend(16 + placed.name.len() + 8 * placed.filters.len())?;
        timeline.standing.insert(own.depth, (placed, id, own.is_visible.unwrap_or(shows), ratio));
        Ok(())
    }

    /// As a clip whose frames are up, over and down. It is held at the first.
    pub(super) fn button(&mut self, source: &Source, own: &swf::Button) -> Result<usize> {
        let (states, mut placed) = (
            [
                ("up", swf::ButtonState::UP),
                ("over", swf::ButtonState::OVER),
                ("down", swf::ButtonState::DOWN),
            ],
            Vec::new(),
        );
        for (record, frame) in
            own.records.iter().flat_map(|record| (0..3).map(move |frame| (record, frame)))
        {
            if record.states.contains(states[frame as usize].1) {
                let (character, filters) =
                    (self.shown(source, record.id, 0)?, self.filters(&record.filters));
                let (matrix, colour): (Affine2, _) =
                    (matrix(&record.matrix), colours(&record.color_transform));
                let own = Placed {
                    character,
                    depth: record.depth,
                    frames: frame..frame + 1,
                    matrix,
                    colour,
                    mix: mix(record.blend_mode),
                    filters,
                    ..Placed::default()
                };
                placed.extend((character != usize::MAX).then_some(own));
            }
        }
        placed.sort_by_key(|placed| placed.depth);
        let index =
            self.add(Character::Clip(Clip { frames: 3, held_at: Some(0), placed, scale_9: None }))?;
        self.out
            .labels
            .insert(index, states.iter().map(|(name, _)| name.to_string()).zip(0..).collect());
        Ok(index)
    }
}
