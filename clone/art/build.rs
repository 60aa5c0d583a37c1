//! Fingerprints everything that the generated pack depends on, so that a stale cache is never used.
//! It also lists the arenas' files.

use std::path::Path;
use std::{fs, io};

use xxhash_rust::xxh3::Xxh3;

const INPUTS: [&str; 10] = [
    "arenas",
    "src",
    "models",
    "items",
    "fonts",
    "../audio/src",
    "../content/src",
    "../sim/src",
    "../sounds/src",
    "../../Cargo.lock",
];

fn main() -> io::Result<()> {
    let mut hasher = Xxh3::new();
    for input in INPUTS.map(Path::new).into_iter().filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        digest(input, &mut hasher)?;
    }
    println!("cargo::rustc-env=FINGERPRINT={:016x}", hasher.digest());
    list_arenas()
}

/// Writes a table of the files in each folder of `arenas/`, so that adding one needs no Rust.
fn list_arenas() -> io::Result<()> {
    let mut code = String::new();
    for (table, folder) in
        [("ARENAS", ""), ("KIT", "kit"), ("SHADERS", "shaders"), ("THUMBNAILS", "thumbnails")]
    {
        let paths = fs::read_dir(std::path::absolute("arenas")?.join(folder))?;
        let mut paths = paths.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            path.extension().is_some_and(|is| is == "toml" || is == "wgsl" || is == "jpg")
        });
        paths.sort();
        code += &format!("const {table}: &[(&str, &[u8])] = &[\n");
        for path in paths {
            let name = path.file_stem().unwrap_or_default();
            code += &format!("    ({name:?}, include_bytes!({path:?})),\n");
        }
        code += "];\n";
    }
    fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap_or_default()).join("arenas.rs"), code)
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
