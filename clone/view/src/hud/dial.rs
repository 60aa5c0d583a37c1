//! The boost dial: a glow, a segmented gauge and a figure, tilted towards the middle of the screen.

use glam::{FloatExt, Quat, Vec2, Vec4, Vec4Swizzles};
use soccar_ui::{Fill, Node, Outline, rgba};

use super::figures;
use crate::facts::*;

const SEGMENTS: u8 = 36;
/// The last segments burn white.
const HOT_FROM: f32 = 0.78;

/// `boost` is out of 100, `gauge` the share that is lit, and `flash` falls from 1 after a pick-up.
pub(super) fn dial(boost: f32, gauge: f32, flash: f32, is_blue: bool) -> Node {
    let hue =
        |rgb: u32, alpha: f32| if is_blue { rgba(rgb, alpha).zyxw() } else { rgba(rgb, alpha) };
    let amber = hue(BOOST_GLOW, 1.0);
    let ink = hue(0xffc266, 1.0).lerp(Vec4::ONE, flash);
    let heat = (0.3 + 0.6 * boost / 100.0) * (1.0 + flash);
    let halo = |radius: f32, inner: Vec4| {
        let colours = [inner, inner.with_w(0.0)];
        Node::shape(
            "",
            Outline::circle(radius),
            Fill::Radial { centre: Vec2::ZERO, radius, colours },
        )
    };
    let backing = [(96.0, 1.0), (88.0, 1.0), (80.0, 1.0), (74.0, 1.0), (70.0, 0.8)]
        .map(|(radius, alpha)| halo(radius, rgba(0x0c0806, alpha)));
    let glow = [72.0, 62.0].map(|radius| halo(radius, hue(0xe05a08, heat.min(1.0))));

    let size =
        Vec2::from(BOOST_FIGURE) * if boost >= 100.0 { Vec2::new(0.95, 1.0) } else { Vec2::ONE };
    // It rounds down, but any boost at all shows.
    let amount = (boost as u32).max((boost > 0.0).into()).to_string();
    let figure = |name, weight, colour: Vec4| {
        let strokes = figures::outlines(&amount, size, weight);
        Node::group(name, strokes.into_iter().map(|stroke| tilted("", stroke, colour)))
    };
    let figures = [
        figure("", 7.0, amber.with_w(0.09)),
        figure("", 2.6, amber.with_w(0.45)).moved(3.0, -2.0),
        figure("text", 2.8, ink).spelling(&amount).moved(-1.5, 1.0),
    ];
    let lit =
        (0..SEGMENTS).filter_map(|index| segment(index, gauge, [hue(0xff8a14, 1.0), ink], flash));
    Node::group("boost", backing.into_iter().chain(glow).chain(scale()).chain(lit).chain(figures))
}

fn tilted(name: &'static str, outline: Outline, colour: Vec4) -> Node {
    let [about_x, about_y, focal] = BOOST_TILT;
    let tilt =
        Quat::from_rotation_y(about_y.to_radians()) * Quat::from_rotation_x(about_x.to_radians());
    let project = |point: Vec2| {
        let turned = tilt * point.extend(0.0);
        turned.truncate() * focal / (focal + turned.z)
    };
    Node::shape(name, outline.warped(project), Fill::Solid(colour))
}

fn angle_deg(share: f32) -> f32 {
    GAUGE_DEG[0] + GAUGE_DEG[1] * share
}

fn outer_radius(share: f32) -> f32 {
    let [inner, thin, thick] = GAUGE_RADII;
    inner + thin.lerp(thick, (share * 2.2).min(1.0))
}

/// The thin arc and its five marks.
fn scale() -> impl Iterator<Item = Node> {
    let inner = GAUGE_RADII[0] - 7.0;
    let faint = Vec4::ONE.with_w(0.28);
    let mark = move |share: f32| {
        let along = Vec2::from_angle(angle_deg(share).to_radians());
        tilted("", Outline::stroke(&[along * inner, along * outer_radius(share)], 1.2), faint)
    };
    let arc =
        tilted("", Outline::sector(inner - 1.2, inner, angle_deg(0.0), angle_deg(1.0)), faint);
    [0.2, 0.4, 0.6, 0.8, 1.0].into_iter().map(mark).chain([arc])
}

fn segment(index: u8, gauge: f32, [first, ink]: [Vec4; 2], flash: f32) -> Option<Node> {
    let [from, whole] = [index, index + 1].map(|edge| f32::from(edge) / f32::from(SEGMENTS));
    let to = whole.min(gauge);
    let inner = GAUGE_RADII[0];
    let colour = first.lerp(ink, from).lerp(Vec4::ONE, if from >= HOT_FROM { 0.8 } else { flash });
    let bar = Outline::sector(
        inner + 1.0,
        outer_radius(from),
        angle_deg(from),
        angle_deg(to.min(from.lerp(whole, 0.75))),
    );
    let rim = Outline::sector(inner - 3.0, inner - 1.2, angle_deg(from), angle_deg(to));
    (to > from + 0.002).then(|| {
        Node::group("gauge", [tilted("", bar, colour), tilted("", rim, Vec4::ONE.with_w(0.9))])
    })
}
