//! Arenas, from designs: TOML over a kit of shapes, materials and shaders. `docs/arenas.md` has the language.
//!
//! A pack lists each as a deferred level, which has only its air and its sounds. [`build`] makes the rest.

mod assembly;
mod colour;
mod design;
mod lighting;
mod materials;
mod parts;
mod placing;
mod shapes;
mod weather;

pub use design::LEDGER;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use soccar_content::{
    Level, Mesh, Motion, Mover, Pack, PackError, Placement, Probes, Source, Texture,
};

use crate::{ids, textures};
use assembly::Assembly;
use design::Design;
use lighting::Daylight;

// `ARENAS`, `KIT`, `SHADERS` and `THUMBNAILS`: the files of `arenas/`, each after its name.
include!(concat!(env!("OUT_DIR"), "/arenas.rs"));

/// The built-in arenas, in an order that never has one venue twice running. The stadium is first.
pub fn rotation() -> Vec<&'static str> {
    let venue = |id: &str| ids::VENUES.iter().position(|venue| id.starts_with(venue));
    let turn = |id: &str| {
        ARENAS.iter().filter(|(other, _)| venue(other) == venue(id) && *other < id).count()
    };
    let mut all: Vec<_> = ARENAS.iter().map(|(id, _)| *id).collect();
    all.sort_by_key(|id| (turn(id), venue(id)));
    all
}

/// The stadium is built at once, since the courts stand in it and any pack may name its meshes.
pub(crate) fn add(pack: &mut Pack) {
    let sources = |files: &[(&str, &[u8])], folder: &str, extension: &str| {
        let source = |(id, bytes): &(&str, &[u8])| {
            let file = format!("(built in) {folder}{id}.{extension}");
            ((*id).into(), Source { file, text: String::from_utf8_lossy(bytes).into() }.into())
        };
        files.iter().map(source).collect()
    };
    pack.arenas = sources(ARENAS, "", "toml");
    pack.kit = sources(KIT, "kit/", "toml");
    pack.shaders = sources(SHADERS, "shaders/", "wgsl");
    for (id, jpeg) in THUMBNAILS {
        let picture = image::load_from_memory_with_format(jpeg, image::ImageFormat::Jpeg);
        let picture = picture.expect("it is built in").into_rgba8();
        let (width, height) = picture.dimensions();
        let texture = Texture { width, height, rgba: picture.into_raw() };
        pack.textures.insert(ids::thumbnail(id), texture.into());
    }
    for (id, _) in ARENAS {
        let header = Design::of(pack, id).expect("it is built in").header(pack, id);
        pack.levels.insert((*id).into(), header.into());
    }
    let (mut stadium, even) = furnish(pack, ids::STADIUM).expect("it is built in");
    pack.extend(std::mem::take(&mut stadium.own));
    crate::stadium::courts::add(pack, &stadium, &even);
    pack.levels.insert(ids::STADIUM.into(), stadium.into());
}

/// `base` with `over`'s entries, and a deferred level for each design that they add or change.
/// Each of those is tried, so that [`build`] will not fail.
pub fn overlay(mut base: Pack, over: Pack) -> Result<Pack, PackError> {
    let refuse = |cause| Err(PackError::new(soccar_content::MANIFEST, cause));
    if let Some(id) = over.levels.iter().find_map(|(id, level)| level.is_deferred.then_some(id)) {
        return refuse(format!("level `{id}`: only an arena's design can be deferred"));
    }
    for id in over.arenas.keys() {
        let is_taken = |other: &String| other != id && other.eq_ignore_ascii_case(id);
        if let Some(other) = base.levels.keys().chain(over.arenas.keys()).find(|id| is_taken(id)) {
            return refuse(format!("arena `{id}`: its id differs from `{other}` only in case"));
        }
        if over.levels.contains_key(id) {
            return refuse(format!("`{id}` is both an arena and a level"));
        }
        if id.trim().is_empty() || id.len() > 40 || id.contains(['/', '\\']) {
            return refuse(format!("arena `{id}`: an id has 1 to 40 bytes, and no slash"));
        }
    }
    base.extend(over.clone());
    let changes_all = !(over.kit.is_empty() && over.shaders.is_empty());
    let mut changed = Vec::new();
    for id in base.arenas.keys().filter(|_| changes_all || !over.arenas.is_empty()) {
        let design = Design::of(&base, id)?;
        let is_own = design.lineage.iter().any(|id| over.arenas.contains_key(id));
        if (is_own || changes_all) && !over.levels.contains_key(id) {
            let blame = |cause| PackError::new(&base.arenas[id].file, cause);
            let (level, _) = assemble(&base, &design, id).map_err(blame)?;
            validate(&base, id, level).map_err(blame)?;
            let mut header = design.header(&base, id);
            header.thumbnail.take_if(|id| is_own && !over.textures.contains_key(id));
            changed.push((id.clone(), Arc::new(header)));
        }
    }
    base.levels.extend(changed);
    // A map that the new pack claims is shown in its arena, and no longer in ours.
    let is_new = |id: &String| over.arenas.contains_key(id) || over.levels.contains_key(id);
    let levels = base.levels.iter().filter(|(id, _)| is_new(id));
    let claimed: Vec<_> = levels.flat_map(|(_, level)| level.maps.clone()).collect();
    let is_claimed = |map: &String| claimed.iter().any(|other| other.eq_ignore_ascii_case(map));
    for (id, level) in &mut base.levels {
        if !is_new(id) && level.maps.iter().any(is_claimed) {
            Arc::make_mut(level).maps.retain(|map| !is_claimed(map));
        }
    }
    base.validate().map(|()| base)
}

/// The whole level, with what it alone needs in [`Level::own`].
pub fn build(pack: &Pack, id: &str) -> Result<Level, PackError> {
    furnish(pack, id).map(|(level, _)| level)
}

fn validate(pack: &Pack, id: &str, mut level: Level) -> Result<(), String> {
    let mut whole = pack.clone();
    whole.extend(std::mem::take(&mut level.own));
    whole.levels = [(id.into(), level.into())].into();
    whole.validate().map_err(|error| error.cause)
}

/// Also the light of its middle, as probes for a court of another size.
fn furnish(pack: &Pack, id: &str) -> Result<(Level, Probes), PackError> {
    let design = Design::of(pack, id)?;
    let (mut level, occluders) = assemble(pack, &design, id)
        .map_err(|cause| PackError::new(&pack.arenas[id].file, cause))?;
    let daylight = Daylight::new(&level, &occluders);
    for placement in &mut level.placements {
        let Some(mesh) = level.own.meshes.get_mut(&placement.mesh).map(Arc::make_mut) else {
            continue;
        };
        if placement.name == "pitch" {
            let lightmap = placement.lightmap.insert(format!("{id}/lightmap"));
            level.own.textures.insert(lightmap.clone(), daylight.bake_floor(mesh).into());
        } else if design.scenery[&placement.name].baked {
            daylight.bake_vertices(mesh);
        }
    }
    for (_, mesh) in level.own.meshes.iter_mut().filter(|(own, _)| own.starts_with(id)) {
        design.light.fade(Arc::make_mut(mesh));
        crate::coarsen(Arc::make_mut(mesh));
    }
    level.probes = Some(daylight.probes(&level));
    let even = daylight.even_probes(&level);
    Ok((level, even))
}

/// The level before its light is baked, and the triangles that cast shadows.
fn assemble(pack: &Pack, design: &Design, id: &str) -> Result<(Level, Vec<[Vec3; 3]>), String> {
    let (mut level, mut occluders) = (design.header(pack, id), Vec::new());
    let mut assembly = Assembly::new(pack, design, id);
    let mut meshes: Vec<(String, Mesh)> = Vec::new();
    for (name, group) in design.groups() {
        let blame = |cause| format!("scenery.{name}: {cause}");
        // Each end has its own mesh, so that the one behind the camera is culled.
        let copies =
            if group.ends { &[("-blue", -1.0), ("-orange", 1.0)][..] } else { &[("", 1.0)] };
        for (suffix, side) in copies {
            let side = Affine3A::from_scale(Vec3::new(1.0, *side, 1.0));
            let mesh = assembly.mesh(&group.parts, side, name).map_err(blame)?;
            let own = format!("{id}/{name}{suffix}");
            if let Some(motion) = group.motion {
                level.movers.push(Mover { name: name.clone(), mesh: own.clone(), motion });
            } else {
                let mut placement = Placement::default();
                (placement.name, placement.mesh) = (name.clone(), own.clone());
                level.placements.push(placement);
                let triangles = mesh.sections.iter().flat_map(|section| &section.triangles);
                let corners = triangles.map(|each| each.map(|at| mesh.positions[at as usize]));
                occluders.extend(corners.filter(|_| group.casts));
            }
            meshes.push((own, mesh));
        }
    }
    for (name, fall) in &design.weather {
        let blame = |cause| format!("weather.{name}: {cause}");
        let material = assembly.material(&fall.material).map_err(blame)?;
        let mesh = format!("{id}/weather/{name}");
        meshes.push((mesh.clone(), fall.mesh(material).map_err(blame)?));
        let motion = Motion::Fall { velocity: fall.velocity, tile_uu: fall.tile_uu };
        level.movers.push(Mover { name: name.clone(), mesh, motion });
    }
    for (own, radius) in [(ids::SMALL_PAD, 0.44), (ids::LARGE_PAD, 0.78)] {
        if let Some(parts) = &design.pads {
            let size = Affine3A::from_scale(Vec3::new(radius, radius, 1.0));
            let mesh = assembly.mesh(parts, size, "pads");
            meshes.push((own.into(), mesh.map_err(|cause| format!("pads: {cause}"))?));
        }
    }
    level.own.meshes.extend(meshes.into_iter().map(|(id, mesh)| (id, mesh.into())));
    // A slip of the pen would otherwise make a new material, and change nothing.
    let used = assembly.materials();
    if let Some(name) = design.own_materials.iter().find(|name| !used.contains(name)) {
        return Err(format!("materials.{name}: no part uses it{}", suggestion(name, used)));
    }
    for name in used {
        let material = design.materials[name].make(pack, design.climate);
        let material = material.map_err(|cause| format!("materials.{name}: {cause}"))?;
        level.own.materials.insert(format!("{id}/{name}"), material.into());
    }
    let grade = level.post.colour_table.insert(format!("{id}/grade"));
    let table = textures::colour_table(|colour| design.grade.apply(colour));
    level.own.textures.insert(grade.clone(), table.into());
    level.is_deferred = false;
    Ok((level, occluders))
}

/// Says that there is no such thing, and suggests the nearest that there is.
fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a String>) -> String {
    format!("there is no {kind} `{name}`{}", suggestion(name, known))
}

fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a String>) -> String {
    let slips = |other: &&String| strsim::damerau_levenshtein(name, other);
    let near = known.into_iter().min_by_key(slips).filter(|near| slips(near) <= 1 + name.len() / 3);
    near.map_or_else(String::new, |near| format!("; did you mean `{near}`?"))
}
