//! Fingerprints the code that turns a scene and a display list into pixels, for a frame's digest.

use std::path::{Path, PathBuf};
use std::{fs, io};

use xxhash_rust::xxh3::Xxh3;

const SOURCES: [&str; 3] =
    ["../../clone/render/src", "../../clone/ui/src", "../../clone/content/src"];
/// What these make or load is in the digest itself.
const LEFT_OUT: [&str; 7] =
    ["widgets", "inspect.rs", "load.rs", "typed.rs", "pack.rs", "effect.rs", "motion.rs"];
const LOCK_FILE: &str = "../../Cargo.lock";
/// The starts of the names of the crates that it draws with.
const LIBRARIES: [&str; 11] = [
    "etagere",
    "glam",
    "libm",
    "lyon",
    "naga",
    "skrifa",
    "swash",
    "unicode-bidi",
    "unicode-segmentation",
    "wgpu",
    "zeno",
];

fn main() -> io::Result<()> {
    let mut hasher = Xxh3::new();
    for path in SOURCES.into_iter().chain([LOCK_FILE]) {
        println!("cargo::rerun-if-changed={path}");
    }
    for folder in SOURCES {
        digest(Path::new(folder), &mut hasher)?;
    }
    let lock = fs::read_to_string(LOCK_FILE)?;
    for (name, version) in lock.lines().zip(lock.lines().skip(1)) {
        if LIBRARIES.iter().any(|library| name.starts_with(&format!("name = \"{library}"))) {
            hasher.update(format!("{name}{version}").as_bytes());
        }
    }
    println!("cargo::rustc-env=RENDERER_FINGERPRINT={:016x}", hasher.digest());
    Ok(())
}

/// Comments, indentation and line endings do not count.
fn digest(path: &Path, hasher: &mut Xxh3) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<PathBuf>>>()?;
        paths.retain(|path| !LEFT_OUT.iter().any(|name| path.ends_with(name)));
        paths.sort();
        return paths.iter().try_for_each(|path| digest(path, hasher));
    }
    if path.extension().is_some_and(|extension| extension == "rs" || extension == "wgsl") {
        let text = fs::read_to_string(path)?;
        let code = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        for line in code {
            hasher.update(line.as_bytes());
        }
    }
    Ok(())
}
