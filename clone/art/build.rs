//! Fingerprints everything that the generated pack depends on, so that a stale cache is never used.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const INPUTS: [&str; 7] =
    ["src", "models", "fonts", "../audio/src", "../content/src", "../sim/src", "../../Cargo.lock"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in INPUTS.map(Path::new).into_iter().filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        digest(input, &mut hasher)?;
    }
    println!("cargo::rustc-env=FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}

fn digest(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        return fs::read(path).map(|bytes| bytes.hash(hasher));
    }
    let mut paths =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| digest(path, hasher))
}
