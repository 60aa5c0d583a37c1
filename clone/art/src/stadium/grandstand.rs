//! The stand behind a goal: five tiers of crowd in blocks, under a leaning arch and a glass canopy.

use glam::{Affine3A, Vec2, Vec3};

use super::horizon::fir;
use super::{ARCH, BOARDS, CANOPY, CONCRETE, CROWD, FLOODLIGHT, SCREEN, STEEL};
use crate::modelling::Model;

/// A tier's reach from the middle of the stand, the height of its front row, and its blocks on one side,
/// each from and to so many degrees from the middle.
const TIERS: [(f32, f32, &[[f32; 2]]); 5] = [
    (7000.0, 620.0, &[[0.0, 27.0], [29.0, 56.0], [60.0, 92.0]]),
    (7900.0, 1620.0, &[[0.0, 16.0], [18.0, 46.0], [49.0, 68.0]]),
    (8500.0, 2540.0, &[[0.0, 22.0], [25.0, 44.0]]),
    (9000.0, 3420.0, &[[0.0, 13.0], [15.0, 31.0]]),
    (9400.0, 4380.0, &[[0.0, 10.0], [11.5, 18.0]]),
];
const MIDDLE: Vec2 = Vec2::new(0.0, 2500.0);
const TIER_DEPTH_UU: f32 = 950.0;
const TIER_RISE_UU: f32 = 640.0;
const STEPS: u8 = 40;

/// Of the end with positive y.
pub(super) fn parts() -> Vec<(&'static str, Model)> {
    let (crowd, stands) = tiers();
    let (arch, floodlights, canopy) = roof();
    vec![
        ("crowd", crowd),
        ("stands", stands),
        ("screens", screens()),
        ("arches", arch),
        ("floodlights", floodlights),
        ("canopies", canopy),
    ]
}

/// By falling angle from x, which is left to right as the pitch sees it, so that a loft upwards faces the pitch.
fn sweep([from_deg, to_deg]: [f32; 2], steps: u8, point: impl Fn(Vec2) -> Vec3) -> Vec<Vec3> {
    let angle =
        |step: u8| 90.0 - from_deg - (to_deg - from_deg) * f32::from(step) / f32::from(steps);
    (0..=steps).map(|step| point(Vec2::from_angle(angle(step).to_radians()))).collect()
}

fn row(span_deg: [f32; 2], steps: u8, reach: f32, z: f32) -> Vec<Vec3> {
    sweep(span_deg, steps, |round| (round * reach + MIDDLE).extend(z))
}

fn tiers() -> (Model, Model) {
    let (mut crowd, mut stands) = (Model::default(), Model::default());
    for (reach, z, blocks) in TIERS {
        for span in blocks {
            let at = |back: f32, up: f32| row(*span, 8, reach + back, z + up);
            crowd.loft(
                CROWD,
                &[0.0, 0.25, 0.5, 0.75, 1.0]
                    .map(|share| at(TIER_DEPTH_UU * share, TIER_RISE_UU * share + 10.0)),
            );
        }
        let span = [0.0, blocks[blocks.len() - 1][1] + 0.5];
        let at = |back: f32, up: f32| row(span, 20, reach + back, z + up);
        stands.loft(BOARDS, &[at(-20.0, -170.0), at(-20.0, -26.0)]);
        let section = [
            at(TIER_DEPTH_UU, -z),
            at(TIER_DEPTH_UU * 0.8, -480.0),
            at(0.0, -260.0),
            at(0.0, -20.0),
            at(TIER_DEPTH_UU, TIER_RISE_UU - 20.0),
            at(TIER_DEPTH_UU, TIER_RISE_UU + 60.0),
            at(TIER_DEPTH_UU + 200.0, -z),
        ];
        stands.loft(CONCRETE, &section);
        for pair in section[2..].windows(2) {
            let corners = [&section[1], &pair[0], &pair[1]].map(|row| row[20]);
            stands.triangle(CONCRETE, corners);
            stands.triangle(CONCRETE, [corners[0], corners[2], corners[1]]);
        }
        for (foot, height) in
            row([span[1] - 5.0, span[1] - 1.0], 2, reach + TIER_DEPTH_UU, z + TIER_RISE_UU)
                .into_iter()
                .zip([520.0, 760.0, 600.0])
        {
            stands.place(
                &fir(),
                Affine3A::from_translation(foot) * Affine3A::from_scale(Vec3::splat(height)),
            );
        }
    }
    (crowd.mirrored(Vec3::X), stands.mirrored(Vec3::X))
}

fn screens() -> Model {
    let (mut screen, mut model) = (Model::default(), Model::default());
    screen.loft(SCREEN, &[0.0, 0.5].map(|z| [-0.5, 0.5].map(|x| Vec3::new(x, 0.0, z)).to_vec()));
    screen.cuboid(CONCRETE, Vec3::new(0.0, 0.03, 0.25), Vec3::new(1.04, 0.05, 0.54));
    for (degrees, reach, z, width) in [
        (0.0_f32, 9700.0, 5350.0, 1900.0),
        (77.0, 7700.0, 1450.0, 1200.0),
        (-77.0, 7700.0, 1450.0, 1200.0),
    ] {
        let turn = Affine3A::from_translation(MIDDLE.extend(0.0))
            * Affine3A::from_rotation_z(degrees.to_radians());
        model.place(
            &screen,
            turn * Affine3A::from_translation(Vec3::new(0.0, reach, z))
                * Affine3A::from_scale(Vec3::splat(width)),
        );
    }
    model
}

/// The arch's line to `span_deg` either side, moved `out` from its centre and `back` from the pitch.
fn arch_line(span_deg: f32, out: f32, back: f32) -> Vec<Vec3> {
    sweep([-span_deg, span_deg], STEPS, |round| {
        // Flatter than an ellipse at the feet, like a bow.
        let lift = 0.25 * round.y + 0.75 * round.y * round.y;
        Vec3::new(
            round.x * (11_600.0 + out),
            700.0 + back + lift * 6900.0,
            lift * (6300.0 + out) + out * 0.5 * (1.0 - lift),
        )
    })
}

fn roof() -> (Model, Model, Model) {
    let (mut arch, mut floodlights, mut canopy) =
        (Model::default(), Model::default(), Model::default());
    let section = [
        (0.0, 900.0),
        (0.0, 150.0),
        (420.0, -250.0),
        (540.0, -150.0),
        (420.0, 900.0),
        (0.0, 900.0),
    ];
    arch.loft(ARCH, &section.map(|(out, back)| arch_line(90.0, out, back)));
    arch.tube(STEEL, &arch_line(90.0, 460.0, -260.0), 110.0, Vec3::new(0.0, 1.0, -1.0));

    let front = arch_line(78.0, 100.0, 900.0);
    let foot = row([-78.0, 78.0], STEPS, 11_600.0, 0.0);
    let shell = [1.0, 0.8, 0.6, 0.4, 0.2, 0.0].map(|share: f32| {
        let round = Vec2::from_angle(share * std::f32::consts::FRAC_PI_2);
        let point = |(top, foot): (&Vec3, &Vec3)| {
            top.lerp(*foot, round.y).with_z(top.z * round.x * (1.0 + 0.7 * round.y))
        };
        front.iter().zip(&foot).map(point).collect::<Vec<_>>()
    });
    canopy.loft(CANOPY, &shell);
    for rib in (2..=usize::from(STEPS)).step_by(4) {
        arch.tube(STEEL, &shell.each_ref().map(|row| row[rib]), 42.0, Vec3::new(1.0, 0.3, 0.1));
        arch.tube(
            STEEL,
            &[front[rib], shell[2][(rib + usize::from(STEPS) / 2) / 2]],
            55.0,
            Vec3::new(1.0, 0.3, 0.1),
        );
    }

    let mut bank = Model::default();
    bank.cuboid(CONCRETE, Vec3::Y * 40.0, Vec3::new(340.0, 60.0, 200.0));
    for [x, z] in [-110.0, 0.0, 110.0].into_iter().flat_map(|x| [[x, -50.0], [x, 50.0]]) {
        bank.cuboid(FLOODLIGHT, Vec3::new(x, 0.0, z), Vec3::new(50.0, 30.0, 70.0));
    }
    let places =
        arch_line(26.0, -130.0, 200.0).into_iter().enumerate().filter(|(index, _)| index % 7 < 6);
    places.for_each(|(_, place)| floodlights.place(&bank, Affine3A::from_translation(place)));
    (arch, floodlights, canopy)
}
