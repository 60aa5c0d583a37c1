//! Where the text of an open field lies in its box: for drawing the caret, and for placing it with the pointer.

use std::ops::Range;

use super::Field;
use super::skin::Skin;
use crate::{Align, Rect, Text};

/// From each side of the box.
pub(super) const MARGIN: f32 = 7.0;

pub(super) fn words(text: &str, rect: Rect, skin: Skin) -> Text {
    Text::new(text, skin.font, (rect.size().y * 0.6).max(14.0)).aligned(Align::Left)
}

pub(super) struct Window<'a> {
    field: &'a Field,
    rect: Rect,
    skin: Skin<'a>,
    /// The part that is in view, in bytes.
    pub shown: Range<usize>,
}

impl<'a> Window<'a> {
    /// A long text is cut into boxfuls from its end, and the one with the caret is shown. So it stays still while
    /// the caret moves within it.
    pub fn new(field: &'a Field, rect: Rect, skin: Skin<'a>) -> Self {
        let mut window = Self { field, rect, skin, shown: 0..0 };
        let (stops, room): (Vec<_>, _) = (field.stops().collect(), rect.size().x - 2.0 * MARGIN);
        let mut last = stops.len() - 1;
        loop {
            let first =
                stops[..last].partition_point(|start| window.width(*start..stops[last]) > room);
            let first = first.min(last.saturating_sub(1));
            if first == 0 {
                last += stops[last + 1..].partition_point(|end| window.width(0..*end) <= room);
            }
            if stops[first] <= field.caret {
                window.shown = stops[first]..stops[last];
                return window;
            }
            last = first;
        }
    }

    fn width(&self, part: Range<usize>) -> f32 {
        words(&self.field.text()[part], self.rect, self.skin).shaped_width(self.skin.pack)
    }

    /// Of a place in the text, or of the nearest that is in view.
    pub fn x_of(&self, offset: usize) -> f32 {
        let Range { start, end } = self.shown;
        self.rect.min.x + MARGIN + self.width(start..offset.clamp(start, end))
    }

    /// How many characters lie before the place that is nearest to `x`.
    pub fn characters_before(&self, x: f32) -> usize {
        let in_view = self.shown.start..=self.shown.end;
        let stops = self.field.stops().filter(|stop| in_view.contains(stop));
        let distances = stops.map(|stop| (stop, (self.x_of(stop) - x).abs()));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(stop, _)| stop);
        self.field.text()[..nearest].chars().count()
    }
}
