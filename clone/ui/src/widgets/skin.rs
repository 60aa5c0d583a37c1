//! How widgets look.

use glam::{Vec2, Vec4};
use soccar_content::Pack;

use super::caret::{self, MARGIN, Window};
use super::{Control, Field, Widget};
use crate::{Align, Fill, Filter, Node, Outline, Rect, Text, rgba};

pub const BRIGHT: u32 = 0x4cb4ff;
pub const PALE: u32 = 0xa6d4ff;
const DARK_INK: u32 = 0x0b5288;

#[derive(Clone, Copy)]
pub struct Skin<'a> {
    pub pack: &'a Pack,
    pub font: &'static str,
    pub shows_caret: bool,
}

pub fn flat(rect: Rect, radius: f32, colour: Vec4) -> Node {
    shaded(rect, radius, [colour; 2])
}

/// From the first colour at its top to the second.
pub fn shaded(rect: Rect, radius: f32, colours: [Vec4; 2]) -> Node {
    Node::shape("", Outline::rounded(rect.min, rect.max, [radius; 4]), downwards(rect, colours))
}

fn downwards(rect: Rect, colours: [Vec4; 2]) -> Fill {
    Fill::Linear { from: rect.min, to: rect.min.with_y(rect.max.y), colours }
}

/// A line just inside its edge.
pub fn frame(rect: Rect, radius: f32, width: f32, colour: Vec4) -> Node {
    let ring = |inset: f32| {
        Outline::rounded(rect.min + inset, rect.max - inset, [(radius - inset).max(0.0); 4])
            .0
            .concat()
    };
    let hole = ring(width).into_iter().rev().collect();
    Node::shape("", Outline(vec![ring(0.0), hole]), Fill::Solid(colour))
}

pub fn line(points: &[[f32; 2]], width: f32, colour: Vec4) -> Node {
    let path: Vec<_> = points.iter().copied().map(Vec2::from).collect();
    Node::shape("", Outline::stroke(&path, width), Fill::Solid(colour))
}

/// What a screen's controls stand on.
pub fn panel(rect: Rect) -> Node {
    let body = shaded(rect, 6.0, [rgba(0x0e3552, 0.97), rgba(0x020d1a, 0.97)]);
    Node::group("panel", [body, frame(rect, 6.0, 1.3, rgba(0x3f86b8, 0.75))])
}

pub(super) fn popup_panel(rect: Rect) -> Node {
    let shadow = Filter::Shadow { sigma: 8.0, colour: rgba(0, 0.8), offset: Vec2::Y * 4.0 };
    Node::group(
        "",
        [
            flat(rect, 4.0, rgba(0x04121f, 1.0)).filtered(shadow),
            frame(rect, 4.0, 1.2, rgba(PALE, 0.9)),
        ],
    )
}

/// The thumb covers these shares of the rail.
pub(super) fn scroll_bar(rail: Rect, [from, to]: [f32; 2]) -> Node {
    let thumb = Rect::new(
        rail.min.x,
        rail.min.y + rail.size().y * from,
        rail.size().x,
        rail.size().y * (to - from),
    );
    Node::group("scroll-bar", [flat(rail, 3.0, rgba(0, 0.5)), flat(thumb, 3.0, rgba(BRIGHT, 0.9))])
}

pub fn glowing(node: Node, sigma: f32, colour: Vec4) -> Node {
    node.filtered(Filter::Glow { sigma, colour, strength: 1.6 })
}

fn hollow(rect: Rect, edge: Vec4) -> Node {
    Node::group("", [flat(rect, 3.0, rgba(0x030b14, 1.0)), frame(rect, 3.0, 1.3, edge)])
}

impl Skin<'_> {
    /// Of a long line, the end is shown.
    fn closed_field(self, rect: Rect, text: &str, placeholder: &str, edge: Vec4) -> Node {
        let words =
            |text: &str| caret::words(text, rect, self).within(rect.size().x - 2.0 * MARGIN);
        let shown = match text {
            "" => words(&format!(" {placeholder}")).coloured(rgba(PALE, 0.55)),
            _ => Text { keeps_its_end: true, ..words(text) },
        };
        let line = Node::text("", shown).moved(rect.min.x + MARGIN, rect.centre().y);
        Node::group("field", [hollow(rect, edge), line])
    }

    /// One that is being typed in.
    pub fn field(self, rect: Rect, field: &Field, placeholder: &str, edge: Vec4) -> Node {
        let window = Window::new(field, rect, self);
        let mut node =
            self.closed_field(rect, &field.text()[window.shown.clone()], placeholder, edge);
        let half = caret::words("", rect, self).size * 0.6;
        let band =
            |left: f32, width: f32| Rect::new(left, rect.centre().y - half, width, 2.0 * half);
        let selection = field.selection();
        if !selection.is_empty() {
            let [left, right] = [selection.start, selection.end].map(|end| window.x_of(end));
            node.children.insert(1, flat(band(left, right - left), 0.0, rgba(BRIGHT, 0.45)));
        } else if self.shows_caret {
            node.children.push(flat(band(window.x_of(field.caret) - 0.5, 1.5), 0.0, Vec4::ONE));
        }
        node
    }

    /// `typed` is its field, while that is open.
    pub(super) fn control<T>(
        self,
        control: &Control<T>,
        has_focus: bool,
        typed: Option<&Field>,
    ) -> Node {
        // About its own corner, so that controls of one size share their glow.
        let rect = Rect { min: Vec2::ZERO, max: control.rect.size() };
        let well = control.well(rect);
        let height = rect.max.y;
        let is_lit = has_focus || matches!(control.widget, Widget::Tab { is_open: true, .. });
        let ink = if is_lit { rgba(DARK_INK, 1.0) } else { Vec4::ONE };
        let lit = |node: Node| if has_focus { glowing(node, 4.0, rgba(BRIGHT, 0.8)) } else { node };
        let words = |text: &str, size: f32| Text::new(text, self.font, size);
        let at_left = |text: Text, x: f32, right: f32| {
            Node::text("", text.aligned(Align::Left).within(right - x)).moved(x, height / 2.0)
        };
        let plate = || {
            let colours = match control.widget {
                Widget::Tab { is_open: true, .. } => [0xffffff, 0xe6f5ff],
                _ if has_focus => [0xeaf8ff, 0x8fd0f8],
                _ => [0x2c6590, 0x123a5c],
            };
            lit(shaded(rect, 3.0, colours.map(|rgb| rgba(rgb, 1.0))))
        };
        let centred = || {
            let label = words(&control.label, (height * 0.6).min(17.0))
                .coloured(ink)
                .within(rect.max.x - 10.0);
            Node::text("", label).moved(rect.centre().x, height / 2.0)
        };
        let edge = if has_focus { Vec4::ONE } else { rgba(0x4f86a8, 1.0) };
        let hollow = |rect: Rect| hollow(rect, edge);
        let mut parts = Vec::new();
        if well != rect {
            let wash = if has_focus {
                [rgba(BRIGHT, 0.42), rgba(BRIGHT, 0.2)]
            } else {
                [rgba(BRIGHT, 0.05); 2]
            };
            let label = words(&control.label, 15.0).coloured(if has_focus {
                Vec4::ONE
            } else {
                rgba(0xc8dcec, 1.0)
            });
            parts.extend([shaded(rect, 3.0, wash), at_left(label, 12.0, well.min.x - 6.0)]);
        }
        match &control.widget {
            Widget::Button => {
                let slant = height * 0.4;
                let bar = Outline::polygon([
                    (slant, 0.0),
                    (rect.max.x, 0.0),
                    (rect.max.x - slant, height),
                    (0.0, height),
                ]);
                let colours = if has_focus {
                    [rgba(0xf4fcff, 1.0), rgba(0xb4e2fb, 1.0)]
                } else {
                    [rgba(0x111a24, 0.9), rgba(0x04080e, 0.9)]
                };
                let label = words(&control.label, (height * 0.6).max(15.0)).coloured(ink);
                let rim = line(
                    &[
                        [slant, 0.0],
                        [rect.max.x, 0.0],
                        [rect.max.x - slant, height],
                        [0.0, height],
                        [slant, 0.0],
                    ],
                    1.0,
                    rgba(BRIGHT, 0.4),
                );
                parts.extend([
                    lit(Node::shape("", bar, downwards(rect, colours))),
                    rim,
                    at_left(label, slant + 5.0, rect.max.x - slant),
                ]);
            }
            Widget::Tab { icon: Some(icon), .. } => {
                let mut icon = icon.clone().moved(rect.centre().x, height / 2.0);
                icon.colour.multiply = ink;
                parts.extend([plate(), icon]);
            }
            Widget::Plate | Widget::Tab { .. } => parts.extend([plate(), centred()]),
            Widget::Toggle(is_on) => {
                let square = Rect { max: well.min + well.size().y, ..well };
                let tick = line(&[[-6.0, 0.0], [-2.0, 4.5], [6.0, -5.0]], 3.0, Vec4::ONE)
                    .moved(square.centre().x, height / 2.0);
                parts.extend([hollow(square)].into_iter().chain(is_on.then_some(tick)));
            }
            Widget::Slider { value, range: [least, most], shown, .. } => {
                let track = control.track(rect);
                let bar = |share: f32| {
                    Rect::new(track.min.x, height / 2.0 - 3.0, track.size().x * share, 6.0)
                };
                let filled = bar(((value - least) / (most - least)).clamp(0.0, 1.0));
                parts.extend([
                    hollow(bar(1.0)),
                    flat(filled, 0.0, rgba(BRIGHT, 1.0)),
                    flat(
                        Rect::new(filled.max.x - 4.0, height / 2.0 - 8.0, 8.0, 16.0),
                        2.0,
                        edge.lerp(Vec4::ONE, 0.4),
                    ),
                    at_left(words(shown, 15.0), track.max.x + 12.0, rect.max.x),
                ]);
            }
            Widget::DropDown { options, chosen } => {
                let end = Rect { min: well.max - well.size().y, ..well };
                let arrow = Node::shape(
                    "",
                    Outline::polygon([(-5.0, -3.0), (5.0, -3.0), (0.0, 4.0)]),
                    Fill::Solid(rgba(0x06203a, 1.0)),
                );
                let value = words(chosen.map_or("CUSTOM", |index| &options[index]), 14.0);
                parts.extend([
                    hollow(well),
                    flat(end, 3.0, edge),
                    arrow.moved(end.centre().x, height / 2.0),
                    at_left(value, well.min.x + 7.0, end.min.x - 3.0),
                ]);
            }
            Widget::Field { text, placeholder, .. } => {
                parts.push(match typed {
                    Some(field) => self.field(well, &control.shown_open(field), placeholder, edge),
                    None => self.closed_field(well, &control.shown(text), placeholder, edge),
                });
            }
            Widget::Tile { face, is_chosen } => {
                parts.push(face.clone());
                parts.extend(has_focus.then(|| lit(frame(rect, 4.0, 2.0, Vec4::ONE))));
                let radius = (height / 4.0).min(8.0);
                let disc = Node::shape("", Outline::circle(radius), Fill::Solid(Vec4::ONE));
                let tick = line(
                    &[[-0.5, 0.0], [-0.15, 0.4], [0.5, -0.4]]
                        .map(|at| at.map(|each| each * radius)),
                    2.0,
                    rgba(DARK_INK, 1.0),
                );
                parts.extend(is_chosen.then(|| {
                    Node::group("", [disc, tick]).moved(rect.max.x - radius - 4.0, radius + 4.0)
                }));
            }
        }
        Node::group(control.id.clone(), parts)
            .moved(control.rect.min.x, control.rect.min.y)
            .faded(if control.is_enabled { 1.0 } else { 0.5 })
    }
}
