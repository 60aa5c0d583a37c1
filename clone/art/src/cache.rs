//! The generated pack as bytes, for a host to keep between starts.

use soccar_content::Pack;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A file name that changes whenever the generator does.
pub const NAME: &str = concat!("built-in-", env!("FINGERPRINT"), ".pack");

/// Seeded by the name, so that another build's bytes are refused as damaged ones are.
fn checksum(body: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(body, xxh3_64_with_seed(NAME.as_bytes(), 0)).to_le_bytes()
}

pub fn encode(pack: &Pack) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(pack).expect("a pack's lists all know their lengths");
    bytes.extend(checksum(&bytes));
    bytes
}

/// `None` unless the bytes are whole, and from this build.
pub fn decode(bytes: &[u8]) -> Option<Pack> {
    let (body, sum) = bytes.split_last_chunk()?;
    (checksum(body) == *sum).then(|| postcard::from_bytes(body).ok())?
}
