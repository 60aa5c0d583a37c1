//! Tokens and passwords. Neither is ever stored as it is.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use argon2::password_hash::phc::{Output, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

/// Each password hash takes 19 MB.
const HASHES_AT_ONCE: usize = 2;

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The SHA-256 under which a token is stored and looked up.
pub(crate) fn digest(token: &str) -> String {
    hex(&Sha256::digest(token))
}

/// The first 64 bits of a token or a digest.
pub(crate) fn leading_number(digits: &str) -> u64 {
    u64::from_str_radix(&digits[..16], 16).expect("both are hexadecimal")
}

pub(crate) struct Secrets {
    /// Set in a bench, so that tokens repeat from run to run and hashes are cheap.
    seed: Option<AtomicU64>,
    hashing: Arc<Semaphore>,
    /// Used again, since the allocator would keep many that were freed.
    memories: Arc<Mutex<Vec<Vec<Block>>>>,
}

impl Secrets {
    pub fn new(seed: Option<u64>) -> Self {
        Self {
            seed: seed.map(AtomicU64::new),
            hashing: Semaphore::new(HASHES_AT_ONCE).into(),
            memories: Arc::default(),
        }
    }

    /// 128 bits, as 32 digits.
    pub fn token(&self) -> String {
        let mut bytes = [0; 16];
        match &self.seed {
            Some(seed) => bytes.copy_from_slice(
                &Sha256::digest(seed.fetch_add(1, Ordering::Relaxed).to_le_bytes())[..16],
            ),
            None => getrandom::fill(&mut bytes).expect("the system gives random bytes"),
        }
        hex(&bytes)
    }

    pub fn number(&self) -> u64 {
        leading_number(&self.token())
    }

    /// Keyboards differ in how they compose an accent, so a password is normalised first.
    async fn derive(&self, password: &str, salt: Salt, params: Params) -> Option<Output> {
        let password = password.nfkc().collect::<String>();
        let permit = self.hashing.clone().acquire_owned().await;
        let spare = self.memories.clone();
        let running = tokio::task::spawn_blocking(move || {
            let mut memory = spare.lock().ok()?.pop().unwrap_or_default();
            let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
            memory.resize(params.block_count(), Block::default());
            let outcome = Argon2::from(params).hash_password_into_with_memory(
                password.as_bytes(),
                &salt,
                &mut output,
                &mut memory,
            );
            spare.lock().ok()?.push(memory);
            drop(permit);
            Output::new(&outcome.ok().map(|()| output)?).ok()
        });
        running.await.ok().flatten()
    }

    /// Hashes a password, as a PHC string.
    pub async fn hash(&self, password: &str) -> String {
        let params =
            self.seed.as_ref().and_then(|_| Params::new(8, 1, 1, None).ok()).unwrap_or_default();
        let salt = Salt::new(self.token().as_bytes()).expect("its length is in range");
        let hash = PasswordHash {
            algorithm: Algorithm::default().ident(),
            version: Some(Version::default().into()),
            params: (&params).try_into().expect("they are in range"),
            salt: Some(salt),
            hash: self.derive(password, salt, params).await,
        };
        hash.to_string()
    }

    /// Takes as long when there is no hash to match, so that timing does not reveal whether an account exists.
    pub async fn verifies(&self, password: &str, hash: Option<&str>) -> bool {
        let parts =
            |hash: PasswordHash| Some((hash.salt?, Params::try_from(&hash).ok()?, hash.hash?));
        match hash.and_then(|hash| PasswordHash::new(hash).ok()).and_then(parts) {
            // An `Output` compares in constant time.
            Some((salt, params, expected)) => {
                self.derive(password, salt, params).await == Some(expected)
            }
            None => self.hash(password).await.is_empty(),
        }
    }
}
