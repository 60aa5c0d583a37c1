//! Fingerprints everything that the generated pack depends on, so that a stale cache is never used.

use std::path::Path;
use std::{fs, io};

use xxhash_rust::xxh3::Xxh3;

const INPUTS: [&str; 8] = [
    "src",
    "models",
    "items",
    "fonts",
    "../audio/src",
    "../content/src",
    "../sim/src",
    "../../Cargo.lock",
];

fn main() -> io::Result<()> {
    let mut hasher = Xxh3::new();
    for input in INPUTS.map(Path::new).into_iter().filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        digest(input, &mut hasher)?;
    }
    println!("cargo::rustc-env=FINGERPRINT={:016x}", hasher.digest());
    Ok(())
}

fn digest(path: &Path, hasher: &mut Xxh3) -> io::Result<()> {
    if !path.is_dir() {
        return fs::read(path).map(|bytes| hasher.update(&bytes));
    }
    let mut paths =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| digest(path, hasher))
}
