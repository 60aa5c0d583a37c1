//! A column of buttons and choosers, of which one has the focus.

use glam::{Vec2, Vec4};

use crate::{Align, Fill, Node, Outline, Text, rgba};

const GAP: f32 = 4.0;
/// A chooser's value takes this share of its row, at the right.
const VALUE_SHARE: f32 = 0.56;

/// What a player does to a widget, by whichever device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Nudge {
    Up,
    Down,
    Left,
    Right,
    Accept,
    /// The pointer has moved here.
    Point(Vec2),
    Click(Vec2),
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item<T> {
    pub id: T,
    pub label: String,
    /// A chooser's. A button has none.
    pub value: Option<String>,
    pub is_enabled: bool,
}

impl<T> Item<T> {
    pub fn button(id: T, label: impl Into<String>) -> Self {
        Self { id, label: label.into(), value: None, is_enabled: true }
    }

    pub fn chooser(id: T, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..Self::button(id, label) }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct List {
    top_left: Vec2,
    row: Vec2,
    focus: usize,
}

impl List {
    /// `row` is the size of each row, with the gap below it.
    pub fn new(top_left: Vec2, row: Vec2) -> Self {
        Self { top_left, row, focus: 0 }
    }

    /// Returns the item that was operated, and for a chooser which way: -1 or 1.
    pub fn nudge<T: Copy>(&mut self, items: &[Item<T>], nudge: Nudge) -> Option<(T, isize)> {
        let mut way = if nudge == Nudge::Left { -1 } else { 1 };
        match nudge {
            Nudge::Up | Nudge::Down => {
                let stride = if nudge == Nudge::Up { items.len().saturating_sub(1) } else { 1 };
                let mut onwards =
                    (1..=items.len()).map(|steps| (self.focus + steps * stride) % items.len());
                self.focus = onwards.find(|row| items[*row].is_enabled)?;
            }
            Nudge::Point(at) | Nudge::Click(at) => {
                let place = (at - self.top_left) / self.row;
                let is_over = (0.0..1.0).contains(&place.x) && place.y >= 0.0;
                self.focus = Some(place.y as usize)
                    .filter(|row| is_over && items.get(*row).is_some_and(|item| item.is_enabled))?;
                way = if (1.0 - VALUE_SHARE..1.0 - VALUE_SHARE * 0.7).contains(&place.x) {
                    -1
                } else {
                    1
                };
            }
            _ => {}
        }
        let item = items.get(self.focus).filter(|item| item.is_enabled)?;
        let operates = matches!(nudge, Nudge::Accept | Nudge::Click(_))
            || (matches!(nudge, Nudge::Left | Nudge::Right) && item.value.is_some());
        operates.then_some((item.id, way))
    }

    pub fn node<T>(&self, items: &[Item<T>], font: &'static str) -> Node {
        let row = |(index, item): (usize, &Item<T>)| {
            self.row_node(item, index == self.focus, font)
                .moved(self.top_left.x, self.top_left.y + index as f32 * self.row.y)
        };
        Node::group("list", items.iter().enumerate().map(row))
    }

    fn row_node<T>(&self, item: &Item<T>, has_focus: bool, font: &'static str) -> Node {
        let Vec2 { x: width, y: height } = self.row - Vec2::Y * GAP;
        let plate = |inset: f32| {
            let (low, right) = (height - inset, width - inset);
            Outline::polygon([
                (inset, inset),
                (right, inset),
                (right, low - height * 0.3),
                (right - height * 0.3, low),
                (inset, low),
            ])
        };
        let (edge, colours, ink) = match has_focus {
            true => (Vec4::ONE, [rgba(0xf2f9ff, 1.0), rgba(0x7cc4ff, 1.0)], rgba(0x06244a, 1.0)),
            false => (
                rgba(0x2f6fb4, 0.8),
                [rgba(0x0d2748, 0.96), rgba(0x061226, 0.96)],
                rgba(0xa6d4ff, 1.0),
            ),
        };
        let words = |text: &str| Text::new(text, font, (height * 0.52).max(15.0)).coloured(ink);
        let mut parts = vec![
            Node::shape("", plate(0.0), Fill::Solid(edge)),
            Node::shape(
                "",
                plate(1.2),
                Fill::Linear { from: Vec2::ZERO, to: Vec2::Y * height, colours },
            ),
            Node::text("", words(&item.label).aligned(Align::Left)).moved(16.0, height / 2.0),
        ];
        if let Some(value) = &item.value {
            let (middle, reach) =
                (width * (1.0 - VALUE_SHARE / 2.0), width * VALUE_SHARE / 2.0 - 22.0);
            let arrow = |side: f32| {
                Node::shape(
                    "",
                    Outline::polygon([(0.0, -5.0), (7.0 * side, 0.0), (0.0, 5.0)]),
                    Fill::Solid(ink),
                )
                .moved(middle + side * reach, height / 2.0)
            };
            parts.extend([
                arrow(-1.0),
                arrow(1.0),
                Node::text("", words(value)).moved(middle, height / 2.0),
            ]);
        }
        Node::group(if has_focus { "focus" } else { "" }, parts).faded(if item.is_enabled {
            1.0
        } else {
            0.4
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operated(nudges: &[Nudge]) -> Vec<(char, isize)> {
        let items = [
            Item::button('a', ""),
            Item::button('b', "").enabled(false),
            Item::chooser('c', "", ""),
        ];
        let mut list = List::new(Vec2::splat(10.0), Vec2::new(100.0, 20.0));
        nudges.iter().filter_map(|nudge| list.nudge(&items, *nudge)).collect()
    }

    #[test]
    fn the_focus_wraps_and_passes_over_what_is_disabled() {
        use Nudge::*;
        assert_eq!(
            operated(&[Left, Down, Left, Down, Accept, Up, Right]),
            [('c', -1), ('a', 1), ('c', 1)]
        );
    }

    #[test]
    fn a_click_operates_only_what_is_under_it() {
        let clicks = [
            [5.0, 15.0],
            [50.0, 5.0],
            [50.0, 35.0],
            [50.0, 75.0],
            [f32::NAN; 2],
            [20.0, 15.0],
            [60.0, 55.0],
            [100.0, 55.0],
        ];
        assert_eq!(
            operated(&clicks.map(|at| Nudge::Click(at.into()))),
            [('a', 1), ('c', -1), ('c', 1)]
        );
    }
}
