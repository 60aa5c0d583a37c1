//! The stand behind each goal: four tiers of crowd, under a leaning arch and a glass canopy.

use glam::{Affine3A, Vec2, Vec3};

use super::{ARCH, BOARDS, CANOPY, CONCRETE, CROWD, FLOODLIGHT, STEEL};
use crate::modelling::Model;

/// Each tier's reach from the middle of the stand, the height of its front row, and how many degrees
/// of the half circle it leaves empty at either side.
const TIERS: [(f32, f32, f32); 4] =
    [(6900.0, 620.0, 4.0), (7900.0, 1900.0, 20.0), (8700.0, 3150.0, 42.0), (9400.0, 4400.0, 68.0)];
const TIER_DEPTH_UU: f32 = 1100.0;
const TIER_RISE_UU: f32 = 760.0;
const STEPS: u8 = 40;

pub(super) fn parts() -> Vec<(&'static str, Model)> {
    let (crowd, stands) = tiers();
    let (arch, floodlights, canopy) = roof();
    [
        ("crowd", crowd),
        ("stands", stands),
        ("arches", arch),
        ("floodlights", floodlights),
        ("canopies", canopy),
    ]
    .map(|(name, model)| (name, model.mirrored(Vec3::Y)))
    .into()
}

/// From left to right as the pitch sees it, so that a loft upwards faces the pitch.
fn sweep(margin_deg: f32, point: impl Fn(Vec2) -> Vec3) -> Vec<Vec3> {
    let angle = |step: u8| {
        180.0 - margin_deg - (180.0 - 2.0 * margin_deg) * f32::from(step) / f32::from(STEPS)
    };
    (0..=STEPS).map(|step| point(Vec2::from_angle(angle(step).to_radians()))).collect()
}

fn row(margin_deg: f32, reach: f32, z: f32) -> Vec<Vec3> {
    sweep(margin_deg, |round| (round * Vec2::new(reach, reach * 0.98) + Vec2::Y * 1500.0).extend(z))
}

fn tiers() -> (Model, Model) {
    let (mut crowd, mut stands) = (Model::default(), Model::default());
    for (reach, z, margin) in TIERS {
        let at = |back: f32, up: f32| row(margin, reach + back, z + up);
        crowd.loft(CROWD, &[at(0.0, 0.0), at(TIER_DEPTH_UU, TIER_RISE_UU)]);
        stands.loft(BOARDS, &[at(-20.0, -150.0), at(-20.0, -6.0)]);
        let under =
            [at(TIER_DEPTH_UU, -z), at(TIER_DEPTH_UU * 0.6, -520.0), at(0.0, -260.0), at(0.0, 0.0)];
        let over = [
            at(TIER_DEPTH_UU, TIER_RISE_UU),
            at(TIER_DEPTH_UU, TIER_RISE_UU + 120.0),
            at(TIER_DEPTH_UU + 200.0, -z),
        ];
        stands.loft(CONCRETE, &under);
        stands.loft(CONCRETE, &over);
        for end in [0, usize::from(STEPS)] {
            let side: Vec<_> = under.iter().chain(&over).map(|row| row[end]).collect();
            for pair in side[1..].windows(2) {
                stands.triangle(CONCRETE, [side[0], pair[0], pair[1]]);
                stands.triangle(CONCRETE, [side[0], pair[1], pair[0]]);
            }
        }
    }
    (crowd, stands)
}

/// The arch's line, moved `out` from its centre and `back` from the pitch.
fn arch_line(margin_deg: f32, out: f32, back: f32) -> Vec<Vec3> {
    sweep(margin_deg, |round| {
        // Flatter than an ellipse at the feet, like a bow.
        let lift = 0.35 * round.y + 0.65 * round.y * round.y;
        Vec3::new(
            round.x * (11_000.0 + out),
            300.0 + back + lift * 5600.0,
            lift * (5900.0 + out) + out * 0.5 * (1.0 - lift),
        )
    })
}

fn roof() -> (Model, Model, Model) {
    let (mut arch, mut floodlights, mut canopy) =
        (Model::default(), Model::default(), Model::default());
    let section = [
        (0.0, 1300.0),
        (0.0, 150.0),
        (520.0, -250.0),
        (640.0, -150.0),
        (500.0, 1300.0),
        (0.0, 1300.0),
    ];
    arch.loft(ARCH, &section.map(|(out, back)| arch_line(0.0, out, back)));
    arch.tube(STEEL, &arch_line(0.0, 560.0, -260.0), 70.0, Vec3::new(0.0, 1.0, -1.0));

    let front = arch_line(12.0, 100.0, 1300.0);
    let foot = row(12.0, 11_400.0, 0.0);
    let shell = [1.0, 0.8, 0.6, 0.4, 0.2, 0.0].map(|share: f32| {
        let round = Vec2::from_angle(share * std::f32::consts::FRAC_PI_2);
        let point = |(top, foot): (&Vec3, &Vec3)| top.lerp(*foot, round.y).with_z(top.z * round.x);
        front.iter().zip(&foot).map(point).collect::<Vec<_>>()
    });
    canopy.loft(CANOPY, &shell);
    for rib in (0..=usize::from(STEPS)).step_by(4) {
        arch.tube(STEEL, &shell.each_ref().map(|row| row[rib]), 60.0, Vec3::new(1.0, 0.3, 0.1));
    }

    let mut bank = Model::default();
    bank.cuboid(CONCRETE, Vec3::Y * 40.0, Vec3::new(340.0, 60.0, 200.0));
    for [x, z] in [-110.0, 0.0, 110.0].into_iter().flat_map(|x| [[x, -50.0], [x, 50.0]]) {
        bank.cuboid(FLOODLIGHT, Vec3::new(x, 0.0, z), Vec3::new(64.0, 30.0, 64.0));
    }
    let places =
        arch_line(48.0, -130.0, 200.0).into_iter().enumerate().filter(|(index, _)| index % 8 < 6);
    places.for_each(|(_, place)| floodlights.place(&bank, Affine3A::from_translation(place)));
    (arch, floodlights, canopy)
}
