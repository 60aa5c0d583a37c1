//! Plain Unreal Engine 3 packages, glTF, DXBC, SWF and GFX, and Wwise, as entries of a pack. It decrypts nothing.
//! It serves this workspace, and may change.
//!
//! It reads only through [`Files`], and trusts no count in a file: each is held to the bytes that remain.

mod bytes;
mod convert;
pub mod dxbc;
pub mod exercise;
mod format;
mod inspect;
pub mod mapping;
mod model;
pub mod movie;
pub mod package;
mod picture;
pub mod sound;

use std::path::{Path, PathBuf};

pub use convert::{Imported, convert};
pub use format::Format;
pub use inspect::{Item, Kind, inspect, inspect_object};
pub use package::LEDGER;

/// A refusal is its cause, in words.
pub type Result<T> = std::result::Result<T, String>;

/// The most that anything may unpack to.
const MOST_BYTES: usize = 1 << 30;

/// The owner's files.
pub trait Files {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// For a file that is too large to read whole.
    fn read_part(&self, path: &Path, offset: usize, size: usize) -> Result<Vec<u8>> {
        bytes::Reader::new(&self.read(path)?).from(offset).take(size).map(Vec::from)
    }

    /// A file of this name, in any case: beside `near`, or in the folders that are searched.
    fn find(&self, name: &str, near: &Path) -> Option<PathBuf>;
}

/// For a decoder that is not ours, and may panic on a damaged file.
fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    outcome.unwrap_or_else(|_| Err("it is damaged".into()))
}

/// Says that there is no such thing, and suggests the nearest that there is.
fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let slips =
        |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    match known.into_iter().min_by_key(|other| slips(other.as_ref())) {
        Some(near) => format!("there is no {kind} `{name}`; the nearest is `{}`", near.as_ref()),
        None => format!("there is no {kind} `{name}`, nor any other"),
    }
}
