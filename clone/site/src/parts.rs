//! Splits a pack into the part that the first frame needs, and parts that the page loads later.

use soccar::Assets;
use soccar::audio::Bank;
use soccar::content::{Pack, Sound};

/// Returns each part by name: `core` for the first frame, one part for each car body, item, thumbnail, font and
/// ambience, and one for the other sounds.
pub(crate) fn split(assets: &Assets, mut core: Pack) -> Vec<(String, Vec<u8>)> {
    let pack = assets.pack();
    // The game needs only the sounds' ids, since the mixer has the samples. It needs no arena's design.
    for sound in core.sounds.values_mut() {
        *sound = Sound::layered(sound.rate_hz, Vec::new()).into();
    }
    core.arenas = Default::default();
    core.kit = Default::default();
    core.shaders = Default::default();
    let bank = |has: &dyn Fn(&String) -> bool| {
        let mut some = core.clone();
        some.sounds.extend(pack.sounds.clone().into_iter().filter(|(id, _)| has(id)));
        Bank::new(&some).to_bytes()
    };
    let is_ambience = |id: &String| id.starts_with(Assets::AMBIENCE_SOUNDS);
    let mut parts = vec![("sounds".to_owned(), bank(&|id| !is_ambience(id)))];
    for id in pack.sounds.keys().filter(|id| is_ambience(id)) {
        parts.push((id.clone(), bank(&|other| other == id)));
    }
    for id in pack
        .levels
        .values()
        .flat_map(|level| &level.thumbnail)
        .filter(|id| id.starts_with("thumbnail/"))
    {
        let mut picture = Pack::default();
        picture.textures.extend(pack.textures.get(id).map(|texture| (id.clone(), texture.clone())));
        core.textures.remove(id);
        parts.push((id.clone(), Assets::encode(&picture)));
    }
    let is_scenery = |id: &String| {
        pack.levels
            .values()
            .flat_map(|level| &level.placements)
            .any(|placement| placement.mesh == *id)
    };
    for id in Assets::optional_meshes().filter(|id| !is_scenery(id)) {
        let mut body = Pack::default();
        body.meshes.extend(core.meshes.remove_entry(&id));
        parts.push((id, Assets::encode(&body)));
    }
    for id in assets.optional_fonts() {
        let mut script = Pack::default();
        script.fonts.extend(core.fonts.remove_entry(id));
        parts.push((id.clone(), Assets::encode(&script)));
    }
    parts.push(("core".into(), Assets::encode(&core)));
    parts
}
