//! Copies RocketSim's source into `OUT_DIR` and applies `patches.toml` to the copy.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Calls whose result depends on the platform. None may survive the patches.
const UNPORTABLE: &[&str] = &[
    ".sin()",
    ".cos()",
    ".tan()",
    ".sin_cos()",
    "f32::sin_cos",
    ".asin()",
    ".acos()",
    ".atan2(",
    ".hypot(",
    ".powf(",
    ".exp()",
    "rng.usize(",
    "rng.shuffle(",
    "Instant::",
];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=patches.toml");
    println!("cargo::rerun-if-changed=build.rs");
    let upstream = upstream_source()?;
    let copy = PathBuf::from(env::var("OUT_DIR")?).join("rocketsim");
    let mut files = Vec::new();
    for module in ["bullet", "shared", "sim"] {
        copy_tree(&upstream.join(module), &copy.join(module), &mut files)?;
    }
    fs::write(copy.join("modules.rs"), "mod bullet;\npub mod shared;\nmod sim;\n")?;

    let patches: toml::Table = fs::read_to_string("patches.toml")?.parse()?;
    for patch in patches["patch"].as_array().ok_or("patches.toml has no [[patch]]")? {
        let field = |key| patch.get(key).and_then(|value| value.as_str());
        match (field("file"), field("find"), field("replace")) {
            (Some(file), Some(find), Some(replace)) => apply(&copy.join(file), find, replace)?,
            _ => return Err(format!("a patch needs file, find and replace: {patch}").into()),
        }
    }
    files.iter().try_for_each(|file| require_portable(file))
}

fn upstream_source() -> Result<PathBuf> {
    let metadata = cargo_metadata::MetadataCommand::new().exec()?;
    let package = metadata.packages.iter().find(|package| package.name.as_str() == "rocketsim");
    let manifest = &package.ok_or("Cargo did not resolve rocketsim")?.manifest_path;
    Ok(manifest.with_file_name("src").into())
}

fn copy_tree(from: &Path, to: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_tree(&entry.path(), &target, files)?;
        } else {
            let text = fs::read_to_string(entry.path())?.replace("\r\n", "\n");
            // Upstream's tests stay off even when this crate is linted with `--all-targets`.
            fs::write(&target, text.replace("#[cfg(test)]", "#[cfg(any())]"))?;
            files.push(target);
        }
    }
    Ok(())
}

fn apply(file: &Path, find: &str, replace: &str) -> Result<()> {
    let text = fs::read_to_string(file)?;
    match text.matches(find).count() {
        1 => Ok(fs::write(file, text.replace(find, replace))?),
        count => Err(format!("{}: `{find}` occurs {count} times, not once", file.display()).into()),
    }
}

fn require_portable(file: &Path) -> Result<()> {
    let text = fs::read_to_string(file)?;
    let before_tests = text.split("#[cfg(any())]\nmod ").next().unwrap_or_default();
    for line in before_tests.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if let Some(call) = UNPORTABLE.iter().find(|call| line.contains(**call)) {
            return Err(format!("{}: `{call}` needs a patch: {line}", file.display()).into());
        }
    }
    Ok(())
}
