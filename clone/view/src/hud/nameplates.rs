//! A plate over each other car: its driver's name, or by choice a disc.

use glam::{Affine2, Vec2, Vec3, Vec4};
use soccar_art::ids::FONT;
use soccar_controls::PLAYER;
use soccar_setup::Nameplates;
use soccar_sim::Car;
use soccar_ui::{Fill, Node, Outline, Text, rgba};

use super::context::HudContext;
use crate::facts::*;
use crate::roster::Role;

/// They differ in lightness as well as in hue.
const DISTINCT_COLOURS: [u32; 2] = [0x0a2c9c, 0xffe600];
const WIDEST_NAME: f32 = 190.0;
/// About how far off the car is whose plate gave [`NAMEPLATE_HEIGHT`].
const MEASURED_AT_UU: f32 = 600.0;
/// A plate grows no larger than it is here.
const NEAREST_UU: f32 = 400.0;

/// `stage` is the frame's size in the HUD's units. The player's own car has one only in a replay.
pub(super) fn nameplates(context: &HudContext, stage: Vec2) -> Node {
    let preferences = &context.player.settings.preferences;
    let tableau = context.shown;
    let positions = context.cars;
    let view = context.view;
    let mut others: Vec<_> = tableau
        .cars
        .iter()
        .enumerate()
        .filter(|(index, car)| {
            (Some(*index) != context.own || context.replayed_goal.is_some()) && !car.demolished
        })
        .collect();
    let distance = |index: usize| positions[index].distance(view.eye);
    others.sort_by(|a, b| distance(b.0).total_cmp(&distance(a.0)));
    let plate = |(index, car): (usize, &Car)| {
        let at = view.on_screen(positions[index] + Vec3::Z * NAMEPLATE_HEIGHT_UU, stage)?;
        let colours = if preferences.colour_blind { DISTINCT_COLOURS } else { TEAM_COLOURS };
        let colour = rgba(colours[car.team.index()], 0.92);
        let [least, growth, furthest_uu] = NAMEPLATE_GROWTH;
        let distance_uu = distance(index).max(NEAREST_UU);
        let size = |uu: f32| (least + growth * uu.min(furthest_uu)) / uu;
        // In steps, so that the glyph atlas keeps a few sizes and not one for every frame.
        let scale = (size(distance_uu) / size(MEASURED_AT_UU) * 32.0).round() / 32.0;
        let named = match preferences.nameplates {
            // From the stands every car is far off.
            Nameplates::DistanceFade if context.own.is_none() => 1.0,
            Nameplates::DistanceFade => {
                ((NAMEPLATE_RANGE_UU - distance(index)) / 300.0).clamp(0.0, 1.0)
            }
            Nameplates::AlwaysVisible => 1.0,
            Nameplates::Simplified => 0.0,
        };
        let boost = (context.roster.role == Role::ReplayViewer
            || car.team == tableau.cars[PLAYER].team)
            .then_some(car.boost / 100.0);
        let parts = [
            (named < 1.0)
                .then(|| disc(colour, boost).faded(1.0 - named).moved(0.0, -NAMEPLATE_DISC)),
            (named > 0.0).then(|| {
                name(context, index, colour)
                    .faded(named)
                    .moved(0.0, -NAMEPLATE_HEIGHT / 2.0)
                    .transformed(Affine2::from_scale(Vec2::splat(scale)))
            }),
        ];
        let in_frame = (at - stage / 2.0).abs().cmplt(stage).all();
        in_frame.then(|| {
            Node::group(format!("car{}", index + 1), parts.into_iter().flatten())
                .transformed(Affine2::from_scale(Vec2::splat(preferences.nameplate_scale)))
                .moved(at.x, at.y)
        })
    };
    Node::group("nameplates", others.into_iter().filter_map(plate))
}

fn name(context: &HudContext, car: usize, colour: Vec4) -> Node {
    let is_you = context.roster.is_own(car);
    let ink = if colour.y > 0.8 { Vec4::W } else { Vec4::ONE };
    let text =
        Text::new(if is_you { "YOU".into() } else { context.roster.tagged_name(car) }, FONT, 21.0)
            .within(WIDEST_NAME)
            .coloured(ink);
    let width = text.width(context.pack);
    let plate = |inset: f32| {
        let tip = width / 2.0 + 18.0 - inset * 1.2;
        let y = NAMEPLATE_HEIGHT / 2.0 - inset;
        let shoulder = tip - y * 0.6;
        Outline::polygon([
            (-tip, 0.0),
            (-shoulder, -y),
            (shoulder, -y),
            (tip, 0.0),
            (shoulder, y),
            (-shoulder, y),
        ])
    };
    let layers = [(0.0, colour.lerp(Vec4::ONE, 0.55)), (1.3, colour)]
        .map(|(inset, colour)| Node::shape("", plate(inset), Fill::Solid(colour)));
    Node::group("name", layers.into_iter().chain([Node::text("", text)]))
}

/// A team-mate's fills with white as their boost does.
fn disc(colour: Vec4, boost: Option<f32>) -> Node {
    let inner = NAMEPLATE_DISC - 1.5;
    let level = |share: f32| {
        Outline::circle(inner)
            .warped(|point| point.with_y(point.y.max(inner * (1.0 - 2.0 * share))))
    };
    let layers = [
        Some((Outline::circle(NAMEPLATE_DISC), Vec4::ONE)),
        Some((Outline::circle(inner), colour.with_w(1.0))),
        boost.filter(|share| *share > 0.02).map(|share| (level(share), Vec4::ONE)),
    ];
    Node::group(
        "disc",
        layers
            .into_iter()
            .flatten()
            .map(|(outline, colour)| Node::shape("", outline, Fill::Solid(colour))),
    )
}
