//! Reads files within size limits, and writes them atomically, so that an interruption leaves the old file whole.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::{Error, Result, paths};

/// The largest picture, sound, trace, recording or pack file that is read.
pub const MAX_BYTES: u64 = 1 << 30;
/// The largest session or other file that people type.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, MAX_BYTES).map_err(|error| Error::in_file(path, error))
}

pub fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_rest(&fs::File::open(path)?, &mut bytes, limit).map(|()| bytes)
}

/// Reads the rest of `file` into `bytes`, which holds what has been read of it so far.
pub fn read_rest(file: &fs::File, bytes: &mut Vec<u8>, limit: u64) -> io::Result<()> {
    let size = file.metadata()?.len();
    if size <= limit {
        bytes.reserve_exact(size as usize + 1);
        file.take((limit + 1).saturating_sub(bytes.len() as u64)).read_to_end(bytes)?;
    }
    if size.max(bytes.len() as u64) > limit {
        return Err(io::Error::other(format!("the file is over the limit of {} MB", limit >> 20)));
    }
    refuse_lfs_pointer(bytes)
}

/// A checkout without git LFS has a small pointer file in place of each large file.
fn refuse_lfs_pointer(start: &[u8]) -> io::Result<()> {
    if start.starts_with(b"version https://git-lfs.github.com/spec/") {
        Err(io::Error::other(
            "it is a git LFS pointer, and not the file itself; get that with `git lfs pull`",
        ))
    } else {
        Ok(())
    }
}

/// The first `length` bytes of `file`, or all of a shorter one.
pub fn read_start(file: &fs::File, length: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(length as u64).read_to_end(&mut start)?;
    refuse_lfs_pointer(&start)?;
    Ok(start)
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_up_to(path, MAX_TEXT_BYTES).map_err(|error| Error::in_file(path, error))?;
    decode_text(&bytes).map_err(|cause| Error::in_file(path, cause))
}

/// Decodes UTF-8, or the UTF-16 that Windows tools write. Every line ending becomes `\n`.
pub fn decode_text(bytes: &[u8]) -> std::result::Result<String, String> {
    let wide = |units: &[u8], order: fn([u8; 2]) -> u16| {
        let units: Vec<_> = units.as_chunks().0.iter().copied().map(order).collect();
        String::from_utf16(&units).map_err(|_| "the file starts as UTF-16 but is not".to_owned())
    };
    let text = match bytes {
        [0xff, 0xfe, units @ ..] => wide(units, u16::from_le_bytes)?,
        [0xfe, 0xff, units @ ..] => wide(units, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let line = 1 + bytes[..error.utf8_error().valid_up_to()]
                .iter()
                .filter(|byte| **byte == b'\n')
                .count();
            format!("line {line}: not UTF-8 text; if it is text, save it as UTF-8")
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Writes beside `path` and renames into place, making the folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(bytes.as_ref()))
}

/// Replaces the text of a file that a person keeps. Its encoding, line endings and permissions stay, and so does a link
/// to it. A file that does not exist is made.
pub fn rewrite_text(path: &Path, text: &str) -> Result<()> {
    let Ok(target) = path.canonicalize() else { return write(path, text) };
    let old = read(path)?;
    let has_returns =
        [&b"\r\n"[..], b"\r\0\n"].iter().any(|end| old.windows(end.len()).any(|own| own == *end));
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.to_owned() };
    let marked = format!("\u{feff}{text}");
    let bytes = match old[..] {
        [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked.into_bytes(),
        _ => text.into_bytes(),
    };
    write_with(&target, |file| {
        file.set_permissions(fs::metadata(&target)?.permissions())?;
        file.write_all(&bytes)
    })
}

/// Like [`write()`], for content that is too large to hold in memory.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(".partial-").make_in(folder, create)?;
        fill(file.as_file_mut())?;
        file.as_file().sync_data()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| cannot_write(path, error))
}

pub fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::in_file(path, format!("cannot write: {error}"))
}

/// Every file below `folder` whose name and folders are not hidden, sorted. A missing folder has none.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    const MAX_DEPTH: usize = 16;
    let mut found = Vec::new();
    let mut pending = vec![(folder.to_owned(), 0)];
    while let Some((folder, depth)) = pending.pop() {
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            _ if depth > MAX_DEPTH => {
                return Err(Error::in_file(&folder, format!("folders nest over {MAX_DEPTH} deep")));
            }
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        for entry in entries.map_err(|error| Error::in_file(&folder, error))? {
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let path = entry.path();
            if path.is_dir() {
                pending.push((path, depth + 1));
            } else {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Joins an untrusted `relative` path to `root`, and refuses one that would leave `root`.
pub fn inside(root: &Path, relative: &str) -> Result<PathBuf> {
    let plain = Path::new(relative).components().all(|part| matches!(part, Component::Normal(_)));
    if plain && !relative.is_empty() {
        Ok(root.join(relative))
    } else {
        Err(Error::Input(format!("`{relative}` must be a path inside {}", paths::display(root))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rewritten_text_keeps_its_encoding_and_line_endings() {
        let encodings: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        for encode in encodings {
            for end in ["\n", "\r\n"] {
                write(&path, encode(&format!("old{end}"))).unwrap();
                rewrite_text(&path, "é\nnew\n").unwrap();
                assert_eq!(read(&path).unwrap(), encode(&format!("é{end}new{end}")));
            }
        }
    }

    #[cfg(unix)]
    #[test]
    fn rewritten_text_keeps_its_link_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
        write(&target, "old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&target, &link).unwrap();
        rewrite_text(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(read_text(&target).unwrap(), "new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
