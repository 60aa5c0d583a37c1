//! What hangs round the field: flags, lattice towers with banners, cables and bunting.

use glam::{Affine3A, Vec3};

use super::{BANNER, BUNTING, CHEVRONS, CONCRETE, STEEL};
use crate::modelling::Model;

/// Of the end with positive y.
pub(super) fn parts() -> Vec<(&'static str, Model)> {
    let (cables, bunting) = overhead();
    [("banners", banners()), ("cables", cables), ("bunting", bunting)]
        .map(|(name, model)| (name, model.mirrored(Vec3::X)))
        .into()
}

/// Its texture coordinates run from 0 to 1 across it.
fn cloth(material: &str, foot: Vec3, across: Vec3, height: f32) -> Model {
    let (mut unit, mut model) = (Model::default(), Model::default());
    unit.loft(
        material,
        &[0.0, height / across.length()].map(|z| vec![Vec3::Z * z, Vec3::X + Vec3::Z * z]),
    );
    let axes = [across, Vec3::Z.cross(across), Vec3::Z * across.length(), foot].map(Into::into);
    model.place(&unit, Affine3A::from_cols(axes[0], axes[1], axes[2], axes[3]));
    model
}

fn banners() -> Model {
    let mut model = Model::default();
    for [x, y] in
        [[2500.0, 5560.0], [3150.0, 5400.0], [3650.0, 4950.0], [4150.0, 4450.0], [4500.0, 3700.0]]
    {
        let across = Vec3::new(y - 2500.0, 2000.0 - x, 0.0).normalize();
        model.add(&cloth(BANNER, Vec3::new(x, y, 430.0), across * 150.0, 460.0));
        model.tube(STEEL, &[0.0, 900.0].map(|z| Vec3::new(x, y, z)), 9.0, Vec3::X);
        model.tube(STEEL, &[0.0, 520.0].map(|z| Vec3::new(x, y, z) + across * 365.0), 9.0, Vec3::X);
        model.add(&cloth(CHEVRONS, Vec3::new(x, y, 520.0) + across * 300.0, across * 130.0, 130.0));
    }
    for [x, y] in [[4400.0, 740.0], [1900.0, 5750.0]] {
        model.place(&tower(), Affine3A::from_translation(Vec3::new(x, y, 0.0)));
    }
    model.add(&cloth(BANNER, Vec3::new(4385.0, 1030.0, 470.0), Vec3::NEG_Y * 280.0, 400.0));
    model.add(&cloth(BANNER, Vec3::new(1910.0, 5735.0, 470.0), Vec3::X * 280.0, 400.0));
    model
}

fn tower() -> Model {
    let leg = |corner: usize, z: f32| {
        Vec3::new([0.0, 0.0, 300.0, 300.0][corner % 4], [0.0, 300.0, 300.0, 0.0][corner % 4], z)
    };
    let mut model = Model::default();
    for corner in 0..4 {
        model.tube(STEEL, &[leg(corner, 0.0), leg(corner, 1250.0)], 18.0, Vec3::X);
        for [from, to] in [[880.0, 1230.0], [1230.0, 880.0], [1230.0, 1230.0], [880.0, 880.0]] {
            model.tube(STEEL, &[leg(corner, from), leg(corner + 1, to)], 9.0, Vec3::ONE);
        }
    }
    model
}

/// Cables from the arch to the halfway line, and strings of flags slung under it.
fn overhead() -> (Model, Model) {
    let slung = |from: Vec3, to: Vec3, sag: f32| {
        let point = |step: u8| f32::from(step) / 16.0;
        (0..=16)
            .map(point)
            .map(|share| from.lerp(to, share) - Vec3::Z * sag * 4.0 * share * (1.0 - share))
            .collect::<Vec<_>>()
    };
    let (mut cables, mut bunting) = (Model::default(), Model::default());
    for [x, y, z] in [[8000.0, 4700.0, 3700.0], [7700.0, 4950.0, 3900.0], [7300.0, 5200.0, 4130.0]]
    {
        cables.tube(
            CONCRETE,
            &slung(Vec3::new(x, y, z), Vec3::new(x, -y, z), 420.0)[..=8],
            11.0,
            Vec3::X,
        );
    }
    let strings = [Vec3::new(0.0, 7400.0, 6200.0), Vec3::new(4800.0, 0.0, 4000.0)]
        .map(|end| slung(Vec3::new(5200.0, 6300.0, 5150.0), end, 450.0));
    for string in strings {
        cables.tube(STEEL, &string, 9.0, Vec3::Z);
        for pair in string.windows(2) {
            bunting.add(&cloth(
                BUNTING,
                pair[0] - Vec3::Z * 170.0,
                (pair[1] - pair[0]).normalize() * 130.0,
                170.0,
            ));
        }
    }
    (cables, bunting)
}
