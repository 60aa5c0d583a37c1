//! The catalogue's decals, models and effects, from the files in `items/`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use soccar_content::{Blend, Effect, Mesh, Pack, linear};

use crate::blueprint::Blueprint;
use crate::catalogue::Slot;
use crate::{add_program, car};

const MATERIAL: &str = "item";
/// In the order that `shaders/item.wgsl` numbers them.
const SURFACES: [&str; 5] = ["matte", "metal", "paint", "glow", "alloy"];
/// In the catalogue's order.
const DECALS: [&str; 8] = [
    include_str!("../items/decals/stock.wgsl"),
    include_str!("../items/decals/twin.wgsl"),
    include_str!("../items/decals/chequer.wgsl"),
    include_str!("../items/decals/flames.wgsl"),
    include_str!("../items/decals/hive.wgsl"),
    include_str!("../items/decals/camo.wgsl"),
    include_str!("../items/decals/pulse.wgsl"),
    include_str!("../items/decals/plasma.wgsl"),
];

pub(crate) fn add(pack: &mut Pack) {
    add_program(pack, MATERIAL, Blend::Opaque, include_str!("shaders/item.wgsl"));
    for (item, decal) in Slot::Decal.items().iter().zip(DECALS) {
        add_program(
            pack,
            &Slot::Decal.content_id(item),
            Blend::Opaque,
            &[include_str!("shaders/paint.wgsl"), decal].concat(),
        );
    }
    let blueprints: BTreeMap<String, Blueprint> = read(include_str!("../items/models.toml"));
    for (id, blueprint) in blueprints {
        let mesh = if id.starts_with("wheels/") {
            car::wheel(blueprint)
        } else {
            car::shaded(&blueprint.build(), 50.0)
        };
        pack.meshes.insert(id, Arc::new(merged(mesh)));
    }
    pack.effects
        .extend(read::<BTreeMap<String, Arc<Effect>>>(include_str!("../items/effects.toml")));
}

/// # Panics
/// If the text is not a `T`. It is all built in, and the tests build all of it.
pub(crate) fn read<T: serde::de::DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).unwrap_or_else(|error| panic!("{error}"))
}

/// With every section that is named `SURFACE-RRGGBB` joined into one, so that an item is one draw.
pub(crate) fn merged(mut mesh: Mesh) -> Mesh {
    mesh.colours.resize(mesh.positions.len(), glam::Vec3::ONE);
    mesh.uvs.resize(mesh.positions.len(), Vec2::ZERO);
    for section in &mut mesh.sections {
        let parsed = section.material.split_once('-').and_then(|(surface, colour)| {
            Some((
                SURFACES.iter().position(|known| *known == surface)?,
                u32::from_str_radix(colour, 16).ok()?,
            ))
        });
        let Some((surface, colour)) = parsed else { continue };
        for vertex in section.triangles.as_flattened() {
            (mesh.colours[*vertex as usize], mesh.uvs[*vertex as usize]) =
                (linear(colour), Vec2::X * surface as f32);
        }
        section.material = MATERIAL.into();
    }
    mesh.sections.sort_by(|a, b| a.material.cmp(&b.material));
    mesh.sections.dedup_by(|later, earlier| {
        (later.material == earlier.material)
            .then(|| earlier.triangles.append(&mut later.triangles))
            .is_some()
    });
    mesh
}
