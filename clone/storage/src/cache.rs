//! Caches the generated built-in pack in the user's cache folder, so that only the first start has to generate it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use soccar::Assets;
use soccar_io::{files, paths};

/// Each build has its own cache file. The files of this many builds are kept.
const BUILDS_KEPT: usize = 4;

/// The folder for anything that can be made or fetched again.
pub fn folder() -> PathBuf {
    let given = std::env::var_os("PITWALL_CACHE").filter(|folder| !folder.is_empty());
    given.map_or_else(
        || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("pitwall"),
        PathBuf::from,
    )
}

pub fn pack_path() -> PathBuf {
    folder().join("generated").join(Assets::CACHE_NAME)
}

/// The built-in assets.
pub fn assets() -> Assets {
    static ASSETS: LazyLock<Assets> = LazyLock::new(|| load_or(&pack_path(), generate));
    ASSETS.clone()
}

fn generate() -> Vec<u8> {
    Assets::encode_plain(Assets::built_in().pack())
}

fn open(source: impl std::io::Read) -> Option<Assets> {
    Assets::from_pack(Assets::read_plain(source)?).ok()
}

/// Loads the pack at `path`, or generates and stores it. A damaged or unwritable cache only costs time.
fn load_or(path: &Path, generate: impl FnOnce() -> Vec<u8>) -> Assets {
    let kept = fs::File::open(path).ok().and_then(open);
    kept.unwrap_or_else(|| {
        let bytes = generate();
        if files::write(path, &bytes).is_ok()
            && let Some(folder) = path.parent()
        {
            remove_old_builds(folder);
        }
        open(&bytes[..]).expect("this build has just made it")
    })
}

fn remove_old_builds(folder: &Path) {
    let is_ours = |path: &PathBuf| {
        paths::has_extension(path, "pack")
            && path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(b"built-in-"))
    };
    let mut packs: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_ours)
        .collect();
    packs.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    for old in packs.iter().rev().skip(BUILDS_KEPT) {
        let _in_use_elsewhere =
            (fs::remove_file(old), fs::remove_dir_all(old.with_extension("arenas")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kept_pack_is_the_generated_one() {
        let kept = open(&generate()[..]).unwrap();
        assert!(Assets::encode(kept.pack()) == Assets::encode(Assets::built_in().pack()));
    }

    #[test]
    fn only_a_missing_or_damaged_pack_is_generated() {
        let folder = tempfile::tempdir().unwrap();
        let whole = generate();
        let path = folder.path().join(Assets::CACHE_NAME);
        let generates = |path: &Path| {
            let mut asked = false;
            let assets = load_or(path, || {
                asked = true;
                whole.clone()
            });
            assert!(assets.pack().levels.contains_key("stadium"));
            asked
        };
        for name in [
            "built-in-1.pack",
            "built-in-2.pack",
            "built-in-3.pack",
            "built-in-4.pack",
            "mine.pack",
        ] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        assert!(generates(&path) && !generates(&path));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), BUILDS_KEPT + 1);
        assert!(folder.path().join("mine.pack").exists());

        let flipped = [3, 100, whole.len() / 2].map(|at| {
            let mut bytes = whole.clone();
            bytes[at] ^= 1;
            bytes
        });
        for damaged in flipped.iter().map(Vec::as_slice).chain([&whole[..whole.len() / 2], &[]]) {
            fs::write(&path, damaged).unwrap();
            assert!(generates(&path) && !generates(&path));
        }
        assert!(generates(&path.join("under-a-file")));
    }
}
