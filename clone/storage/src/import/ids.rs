//! Compares a mapping's ids with the built-in ones, to tell a replacement from a new id or a typo.

use soccar::{Game, Mode, Setup, SubjectKind};

use crate::cache;

/// Returns whether `id` replaces built-in content. If not, also returns any built-in id that is one edit away.
pub(super) fn compare_with_built_in(table: &str, id: &str) -> (bool, Option<String>) {
    let assets = cache::assets();
    let pack = assets.pack();
    let mut id = id.to_owned();
    let known: Vec<String> = match table {
        "meshes" => pack.meshes.keys().cloned().collect(),
        "textures" => pack.textures.keys().cloned().collect(),
        "materials" => pack.materials.keys().cloned().collect(),
        "levels" => pack.levels.keys().cloned().collect(),
        "sounds" => pack.sounds.keys().cloned().collect(),
        // The interface registers its screens, but not what lies within them.
        _ => {
            id = id.split('/').take(2).collect::<Vec<_>>().join("/");
            let screens =
                soccar::subjects(&assets).into_iter().filter(|each| each.kind == SubjectKind::Menu);
            let mut setup = Setup::default();
            setup.config.mode = Mode::Soccar;
            let parts = Game::new(&assets, setup)
                .into_iter()
                .flat_map(|game| game.display_list(1.0, [1280, 720]).children);
            let names = screens.map(|each| each.id).chain(parts.map(|part| part.name.into()));
            names.map(|name| format!("hud/{name}")).chain(["hud".into()]).collect()
        }
    };
    if known.contains(&id) {
        return (true, None);
    }
    let is_near = |near: &String| strsim::damerau_levenshtein(&id.to_lowercase(), near) <= 1;
    (false, known.into_iter().find(is_near))
}
