//! The Hoops and Dropshot courts, for their replays. Each stands in the stadium's stands, scaled to fit round it.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use soccar_content::{Blend, Level, Pack, Placement, Probes};
use soccar_sim::shape::Court;
use soccar_sim::shape::facts::{DROPSHOT_TILES_UU, HOOPS_RIM_UU};

use super::{BOARDS, CAGE, CONCRETE, RAMP, STEEL, TEAM_LIGHT};
use crate::modelling::Model;
use crate::{add_program, add_recipe, ids};

const PARQUET: &str = "court/parquet";
const TILES: &str = "court/tiles";
const BASKET: &str = "court/basket";
const GLOW: &str = "court/tile-glow";
const VOID: &str = "court/void";
const FILLET_STEPS: u8 = 5;

pub(crate) fn add(pack: &mut Pack, stadium: &Level, probes: &Probes) {
    add_program(pack, PARQUET, Blend::Opaque, include_str!("../shaders/parquet.wgsl"));
    add_program(pack, TILES, Blend::Opaque, include_str!("../shaders/tiles.wgsl"));
    add_program(pack, BASKET, Blend::Translucent, include_str!("../shaders/basket.wgsl")).unlit =
        true;
    add_program(pack, GLOW, Blend::Opaque, include_str!("../shaders/tile_glow.wgsl")).unlit = true;
    add_recipe(pack, VOID, |recipe| recipe.colour = Vec3::ZERO).unlit = true;
    let (mut damaged, mut open, radius) =
        (Model::default(), Model::default(), DROPSHOT_TILES_UU[0] / 3_f32.sqrt());
    damaged.lathe(GLOW, &[[radius * 0.96, 0.0], [0.0, 0.0]], 6);
    open.lathe(GLOW, &[[radius, 0.0], [radius * 0.94, 0.0]], 6);
    open.lathe(VOID, &[[radius * 0.94, 0.0], [0.0, 0.0]], 6);
    for (tile, id) in [damaged, open].into_iter().zip(ids::BROKEN_TILES) {
        let mut turned = Model::default();
        turned.place(&tile, Affine3A::from_rotation_z(FRAC_PI_2));
        turned.add_to(pack, id);
    }
    for (court, floor, scale) in [(Court::Hoops, PARQUET, 0.76), (Court::Dropshot, TILES, 1.22)] {
        let (id, mut level) = (ids::court(court), stadium.clone());
        level.placements.retain(|placement| !ids::FIELD.contains(&&*placement.name));
        level
            .placements
            .iter_mut()
            .for_each(|each| each.transform = Affine3A::from_scale(Vec3::splat(scale)));
        (level.probes, level.maps, level.thumbnail) = (Some(probes.clone()), Vec::new(), None);
        let hoops = (court == Court::Hoops).then(|| ("hoops", hoop().mirrored(Vec3::Y)));
        for (name, model) in shell(court, floor, scale).into_iter().chain(hoops) {
            let mut placement = Placement::default();
            (placement.name, placement.mesh) = (name.into(), format!("{id}/{name}"));
            model.add_to(pack, &placement.mesh);
            level.placements.push(placement);
        }
        pack.levels.insert(id.into(), Arc::new(level));
    }
}

fn shell(court: Court, floor: &str, scale: f32) -> [(&'static str, Model); 4] {
    let (outline, [low, high], top) = (court.outline(), court.fillets_uu(), court.size().z);
    let count = outline.len() - 1;
    let ring = |inset: f32, z: f32| -> Vec<Vec3> {
        let along =
            |index: usize| (outline[(index + 1) % count] - outline[index % count]).normalize();
        let inward = |index: usize| -(along(index) + along(index + count - 1)).normalize().perp();
        (0..=count).rev().map(|index| (outline[index] + inward(index) * inset).extend(z)).collect()
    };
    let arc = || {
        (0..=FILLET_STEPS)
            .map(|step| Vec2::from_angle(FRAC_PI_2 * f32::from(step) / f32::from(FILLET_STEPS)))
    };
    let mut parts = ["pitch", "ramps", "walls", "boards"].map(|name| (name, Model::default()));
    let [(_, pitch), (_, ramps), (_, walls), (_, boards)] = &mut parts;
    pitch.loft(floor, &[ring(low, 0.0), vec![Vec3::ZERO; count + 1]]);
    ramps.loft(
        RAMP,
        &arc().map(|at| ring(low * (1.0 - at.x), low * (1.0 - at.y))).collect::<Vec<_>>(),
    );
    let crown = arc().rev().map(|at| ring(high * (1.0 - at.x), top - high * (1.0 - at.y)));
    walls.loft(
        CAGE,
        &[vec![Vec3::Z * top; count + 1]]
            .into_iter()
            .chain(crown)
            .chain([ring(0.0, low)])
            .collect::<Vec<_>>(),
    );
    boards.loft(BOARDS, &[ring(-6.0, low), ring(-6.0, low + 144.0)]);
    boards.tube(TEAM_LIGHT, &ring(-14.0, low + 152.0), 9.0, Vec3::Z);
    boards.cuboid(CONCRETE, Vec3::Z * -20.0, Vec3::new(11_000.0 * scale, 14_000.0 * scale, 20.0));
    parts
}

/// The one with positive y: half a circle that runs on to the wall, a net below it, and a backboard.
fn hoop() -> Model {
    let ([middle_y, radius, height, thickness], wall_y) = (HOOPS_RIM_UU, Court::Hoops.size().y);
    let rim = |radius: f32, z: f32| -> Vec<Vec3> {
        let front = (0..=16_u8).map(|step| {
            Vec2::from_angle(PI + PI * f32::from(step) / 16.0) * radius + Vec2::Y * middle_y
        });
        let sides = [-radius, radius].map(|x| Vec2::new(x, wall_y));
        [sides[0]].into_iter().chain(front).chain([sides[1]]).map(|at| at.extend(z)).collect()
    };
    let mut model = Model::default();
    model.tube(TEAM_LIGHT, &rim(radius, height), thickness, Vec3::Z);
    model.tube(STEEL, &rim(radius + 230.0, 4.0), 12.0, Vec3::Z);
    model.loft(
        BASKET,
        &[rim(radius + 230.0, 4.0), rim(radius + 110.0, 110.0), rim(radius + thickness, height)],
    );
    for [half_width, from, to] in [[1000.0, 480.0, 1560.0], [420.0, 520.0, 1060.0]] {
        let corners = [[-1.0, from], [-1.0, to], [1.0, to], [1.0, from], [-1.0, from]];
        for edge in
            corners.map(|[side, z]| Vec3::new(side * half_width, wall_y + 16.0, z)).windows(2)
        {
            model.tube(TEAM_LIGHT, edge, 14.0, Vec3::Y);
        }
    }
    model
}
