//! Boost pads: a base that stays, and a charge that shows while it can be taken.

use glam::Vec3;
use soccar_content::{Pack, linear};

use crate::modelling::Model;
use crate::{add_recipe, ids};

const METAL: &str = "pad/metal";
const CHARGE: &str = "pad/charge";

pub(crate) fn add(pack: &mut Pack) {
    add_recipe(pack, METAL, |recipe| {
        (recipe.colour, recipe.metallic, recipe.roughness) = (linear(0x8c9199), 0.7, 0.4);
    });
    add_recipe(pack, CHARGE, |recipe| {
        (recipe.colour, recipe.emissive) = (Vec3::ZERO, Vec3::new(3.0, 0.75, 0.04))
    });

    for (id, radius) in [(ids::SMALL_PAD, 48.0), (ids::LARGE_PAD, 84.0)] {
        let mut base = Model::default();
        base.lathe(
            METAL,
            &[[radius, 0.0], [radius, 3.0], [radius * 0.85, 6.0], [radius * 0.7, 4.0], [0.0, 4.0]],
            32,
        );
        base.add_to(pack, id);
    }
    let (mut disc, mut orb) = (Model::default(), Model::default());
    disc.lathe(CHARGE, &[[22.0, 4.0], [20.0, 7.0], [12.0, 9.0], [0.0, 9.5]], 24);
    disc.add_to(pack, ids::SMALL_PAD_CHARGE);
    orb.sphere(CHARGE, 34.0, 24);
    orb.add_to(pack, ids::LARGE_PAD_CHARGE);
}
