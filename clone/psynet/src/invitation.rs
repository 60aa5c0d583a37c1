//! The key that an invitation carries in place of a private match's password. People use a password for other
//! things too, and a link is kept in histories and chats.

use sha2::{Digest, Sha256};

use crate::limits::LONGEST_NAME;

const PREFIX: &str = "key-";

/// It opens that match as the password does. A key is its own key, so a guest can pass an invitation on.
pub fn key(name: &str, password: &str) -> String {
    let is_key = password.len() == LONGEST_NAME && password.starts_with(PREFIX);
    if is_key || password.is_empty() {
        return password.into();
    }
    let digest = Sha256::digest(format!("{}\n{password}", name.trim().to_lowercase()));
    let digits = digest.iter().take((LONGEST_NAME - PREFIX.len()) / 2);
    digits.fold(PREFIX.into(), |key: String, byte| format!("{key}{byte:02x}"))
}

/// Whether what was `given` opens the match that has this name and password.
pub fn opens(name: &str, password: &str, given: &str) -> bool {
    key(name, given) == key(name, password)
}
