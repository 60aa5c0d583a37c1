//! Splits each arena into two files, its pitch and its scenery, which the page loads when they are needed.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use soccar::Assets;
use soccar::content::{Level, Pack, Placement};
use soccar_io::{files, hash};
use soccar_storage::cache;

use crate::gzip::gzip;

fn is_played_on(placement: &Placement) -> bool {
    Assets::FIELD.contains(&placement.name.as_str())
}

/// Takes the arenas out of `core`, and returns their compressed files. Until its own pitch has loaded, an arena is
/// played on the default arena's.
pub(crate) fn split(assets: &Assets, core: &mut Pack) -> Vec<(String, Vec<u8>)> {
    let ids: Vec<_> = soccar::subjects(assets)
        .into_iter()
        .filter(|each| each.kind == soccar::SubjectKind::Arena)
        .map(|each| each.id)
        .collect();
    let mut stand_in = core.levels[&soccar::MatchConfig::default().arena].placements.clone();
    stand_in.retain(is_played_on);
    for id in &ids {
        let Some(level) = core.levels.get_mut(id).map(Arc::make_mut) else { continue };
        let placed = std::mem::replace(&mut level.placements, stand_in.clone());
        level.is_deferred = true;
        level.probes = None;
        level.movers = Vec::new();
        let is_needed = |mesh: &String| {
            core.levels.iter().any(|(other, level)| {
                (other == id || !ids.contains(other))
                    && level.placements.iter().any(|each| each.mesh == *mesh)
            })
        };
        for each in placed
            .iter()
            .filter(|each| each.mesh.starts_with(&format!("{id}/")) && !is_needed(&each.mesh))
        {
            core.meshes.remove(&each.mesh);
        }
    }
    let core = &*core;
    ids.par_iter()
        .flat_map_iter(|id| {
            ["pitch", "scenery"]
                .map(|part| format!("arena/{id}/{part}"))
                .into_iter()
                .zip(cached_files(assets, core, id))
        })
        .collect()
}

/// One arena's two files. Those of the built-in pack are cached, since making and compressing them all takes many
/// seconds.
fn cached_files(assets: &Assets, core: &Pack, id: &str) -> [Vec<u8>; 2] {
    let make = || pitch_and_scenery(assets, core, id).map(|half| gzip(&Assets::encode(&half)));
    if !std::ptr::eq(assets.pack(), cache::assets().pack()) {
        return make();
    }
    let paths = ["pitch", "scenery"]
        .map(|part| cache::pack_path().with_extension("arenas").join(format!("{id}-{part}")));
    let whole = |path: &std::path::PathBuf| {
        let mut bytes = files::read(path).ok()?;
        let sum = bytes.split_off(bytes.len().checked_sub(64)?);
        (sum == hash::sha256(&bytes).as_bytes()).then_some(bytes)
    };
    if let [Some(pitch), Some(scenery)] = paths.each_ref().map(whole) {
        return [pitch, scenery];
    }
    let made = make();
    for (path, bytes) in paths.iter().zip(&made) {
        let _costs_only_time = files::write(path, [bytes, hash::sha256(bytes).as_bytes()].concat());
    }
    made
}

fn pitch_and_scenery(assets: &Assets, core: &Pack, id: &str) -> [Pack; 2] {
    let mut whole = Level::clone(&assets.level(id).expect("the pack lists it"));
    let mut scenery = std::mem::take(&mut whole.own);
    let mut pitch = Pack::default();
    let mut near = whole.clone();
    near.placements.retain(is_played_on);
    near.movers.clear();
    let meshes = |level: &Level| -> BTreeSet<String> {
        level
            .placements
            .iter()
            .map(|each| &each.mesh)
            .chain(level.movers.iter().map(|each| &each.mesh))
            .cloned()
            .collect()
    };
    for id in meshes(&whole).into_iter().filter(|id| !core.meshes.contains_key(id)) {
        if let Some(shared) = assets.pack().meshes.get(&id) {
            scenery.meshes.entry(id).or_insert(shared.clone());
        }
    }
    let far = &meshes(&whole) - &meshes(&near);
    pitch.meshes = scenery.meshes.extract_if(.., |id, _| !far.contains(id)).collect();
    let used: BTreeSet<_> =
        pitch.meshes.values().flat_map(|mesh| &mesh.sections).map(|each| &each.material).collect();
    pitch.materials = scenery.materials.extract_if(.., |id, _| used.contains(id)).collect();
    pitch.textures = std::mem::take(&mut scenery.textures);
    pitch.levels.insert(id.into(), near.into());
    scenery.levels.insert(id.into(), whole.into());
    [pitch, scenery]
}
