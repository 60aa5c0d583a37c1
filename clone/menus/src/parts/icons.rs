//! White pictograms, each about the origin and some 24 across.

use glam::{Vec2, Vec4};
use soccar_art::catalogue::Slot;
use soccar_ui::widgets::skin::{flat, frame, line};
use soccar_ui::{Fill, Outline};
use soccar_view::style::star;

use crate::prelude::*;

fn solid(outline: Outline) -> Node {
    Node::shape("", outline, Fill::Solid(Vec4::ONE))
}

fn polygon(points: &[[i8; 2]]) -> Node {
    solid(Outline::polygon(points.iter().map(|point| point.map(f32::from))))
}

fn block(x: f32, y: f32, width: f32, height: f32) -> Node {
    flat(Rect::new(x, y, width, height), 0.0, Vec4::ONE)
}

fn disc(radius: f32, x: f32, y: f32) -> Node {
    solid(Outline::circle(radius)).moved(x, y)
}

fn ring(inner: f32, outer: f32) -> Node {
    frame(Rect::new(-outer, -outer, 2.0 * outer, 2.0 * outer), outer, outer - inner, Vec4::ONE)
}

fn stroke(points: &[[f32; 2]]) -> Node {
    line(points, 2.0, Vec4::ONE)
}

fn all(parts: impl IntoIterator<Item = Node>) -> Node {
    Node::group("", parts)
}

#[rustfmt::skip]
pub fn of(slot: Slot) -> Node {
    match slot {
        Slot::Body => all([polygon(&[[-13, 3], [-13, -2], [-8, -3], [-5, -8], [3, -8], [7, -3], [13, -1], [13, 3]]), disc(3.6, -7.0, 5.0), disc(3.6, 7.0, 5.0)]),
        Slot::Decal => all((0..9_u8).step_by(2).map(|cell| block(f32::from(cell % 3) * 7.0 - 10.5, f32::from(cell / 3) * 7.0 - 10.5, 7.0, 7.0))),
        Slot::Finish => all([solid(star(4, [11.0, 3.0])).moved(-2.0, 1.0), solid(star(4, [5.0, 1.5])).moved(8.0, -7.0)]),
        Slot::Wheels => all([ring(8.0, 12.0), solid(star(5, [9.0, 2.5]))]),
        Slot::Boost => polygon(&[[12, -9], [11, 0], [5, 7], [-4, 11], [-1, 5], [-12, 9], [-6, 0], [-11, 0], [-4, -7], [4, -10]]),
        Slot::Topper => all([block(-7.0, -10.0, 14.0, 12.0), block(-12.0, 4.0, 24.0, 4.0)]),
        Slot::Antenna => all([stroke(&[[-5.0, 10.0], [3.0, -6.0]]), disc(4.5, 4.0, -7.0), block(-10.0, 9.0, 10.0, 3.0)]),
        Slot::Explosion => solid(star(8, [13.0, 5.5])),
        Slot::Trail => all([ring(3.0, 7.0).moved(6.0, 2.0), stroke(&[[-13.0, -5.0], [2.0, -5.0]]), stroke(&[[-10.0, 1.0], [-3.0, 1.0]]), stroke(&[[-13.0, 8.0], [2.0, 8.0]])]),
        Slot::Engine => all([polygon(&[[-11, -4], [-6, -4], [1, -10], [1, 10], [-6, 4], [-11, 4]]), solid(Outline::sector(5.0, 7.0, -45.0, 45.0)), solid(Outline::sector(10.0, 12.0, -45.0, 45.0))]),
        _ => all([disc(4.0, -6.0, 7.0), disc(4.0, 7.0, 5.0), polygon(&[[-4, 7], [-4, -9], [11, -12], [11, 5], [9, 5], [9, -7], [-2, -5], [-2, 7]])]),
    }
}

pub fn grid() -> Node {
    all((0..9_u8).map(|cell| {
        block(f32::from(cell % 3) * 8.5 - 12.0, f32::from(cell / 3) * 8.5 - 12.0, 7.0, 7.0)
    }))
}

pub fn cards() -> Node {
    all([
        block(-12.0, -3.0, 24.0, 14.0),
        block(-9.0, -7.5, 18.0, 2.5),
        block(-6.0, -11.5, 12.0, 2.0),
    ])
}

pub fn drop() -> Node {
    all([disc(8.0, 0.0, 4.0), polygon(&[[0, -12], [7, 0], [-7, 0]])])
}

pub fn cup() -> Node {
    all([
        polygon(&[
            [-8, -11],
            [8, -11],
            [7, -2],
            [2, 3],
            [2, 8],
            [7, 11],
            [-7, 11],
            [-2, 8],
            [-2, 3],
            [-7, -2],
        ]),
        ring(3.0, 4.5).moved(-8.5, -5.5),
        ring(3.0, 4.5).moved(8.5, -5.5),
    ])
}

pub fn target() -> Node {
    all([ring(10.0, 12.0), ring(5.0, 7.0), disc(2.2, 0.0, 0.0)])
}

pub fn globe() -> Node {
    let meridian = ring(10.0, 12.0).transformed(glam::Affine2::from_scale(Vec2::new(0.48, 1.0)));
    all([ring(10.2, 12.0), meridian, block(-10.0, -4.6, 20.0, 1.3), block(-10.0, 3.3, 20.0, 1.3)])
}

pub fn shield() -> Node {
    polygon(&[[0, -12], [10, -8], [9, 4], [0, 12], [-9, 4], [-10, -8]])
}

pub fn nothing() -> Node {
    all([ring(9.0, 11.0), stroke(&[[-7.0, 7.0], [7.0, -7.0]])])
}

pub fn padlock() -> Node {
    all([ring(2.2, 4.0).moved(0.0, -3.5), flat(Rect::new(-5.5, -2.0, 11.0, 8.5), 1.5, Vec4::ONE)])
}

/// Some 64 across, with this many beats.
pub fn waveform(beats: f32) -> Node {
    all((-7..=7_i8).map(f32::from).map(|bar| {
        let height =
            6.0 + 34.0 * Vec2::from_angle(bar * beats * 0.15).x.abs() * (1.0 - bar.abs() / 9.0);
        flat(Rect::new(bar * 4.4 - 1.4, -height / 2.0, 2.8, height), 1.4, Vec4::ONE)
    }))
}
