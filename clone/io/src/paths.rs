//! Questions about a path that need no file: how to show it, and whether its name is usable.

use std::io;
use std::path::{Path, PathBuf};

/// A path as the user would type it from where they are.
pub fn display(path: &Path) -> String {
    let relative = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    relative.filter(|path| !path.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}

/// The path as it would be typed on another machine, in a checkout of `root`. A path outside both `root` and the
/// working folder is cut to its file name.
pub fn portable(path: &Path, root: &Path) -> PathBuf {
    if path.is_relative() {
        return path.into();
    }
    let below = |base: io::Result<PathBuf>| Some(path.strip_prefix(base.ok()?).ok()?.to_owned());
    let known = below(std::env::current_dir()).or_else(|| below(std::path::absolute(root)));
    match known {
        Some(known) if known.as_os_str().is_empty() => ".".into(),
        Some(known) => known,
        None => path.file_name().unwrap_or_default().into(),
    }
}

/// `path` below `root`, with `/` between its parts on every system.
pub fn relative(path: &Path, root: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Why Windows cannot have a file or a folder of this name, if it cannot. `name` holds only letters, digits and ` ._-`.
pub fn unfit_for_windows(name: &str) -> Option<&'static str> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| {
        number.chars().count() == 1 && number.contains(|digit| "0123456789¹²³".contains(digit))
    });
    if is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        Some("Windows keeps that name for a device, and could not check the file out")
    } else if name.ends_with(['.', ' ']) {
        Some("Windows cannot check out a name that ends in a dot or a space")
    } else {
        None
    }
}
