//! Hashes of bytes and of files, as lower-case hex.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

pub fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

pub fn sha256_of_file(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = Sha256::new();
    while let part @ [_, ..] = file.fill_buf()? {
        let length = part.len();
        hasher.update(part);
        file.consume(length);
    }
    Ok(hex(&hasher.finalize()))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Converts text to Unix line endings, so that a checkout on Windows has the same digests. Binary data is unchanged.
pub fn with_unix_lines(bytes: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(bytes) {
        Ok(text) if text.contains('\r') => text.replace("\r\n", "\n").into_bytes().into(),
        _ => bytes.into(),
    }
}
