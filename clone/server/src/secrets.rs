//! Tokens and passwords. Neither is ever stored as it is.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use argon2::password_hash::phc::PasswordHash;
use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

/// Each takes 19 MB while it runs.
const HASHES_AT_ONCE: usize = 2;

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What a token is stored and looked up as.
pub(crate) fn digest(token: &str) -> String {
    hex(&Sha256::digest(token))
}

pub(crate) struct Secrets {
    /// A bench's: its tokens repeat from run to run, and its hashes are cheap.
    seed: Option<AtomicU64>,
    hashing: Arc<Semaphore>,
}

impl Secrets {
    pub fn new(seed: Option<u64>) -> Self {
        Self { seed: seed.map(AtomicU64::new), hashing: Semaphore::new(HASHES_AT_ONCE).into() }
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

    /// Keyboards differ in how they compose an accent, so a password is normalised first.
    async fn work<T: Send + 'static>(
        &self,
        password: &str,
        job: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> T {
        let (password, permit) =
            (password.nfkc().collect::<String>(), self.hashing.clone().acquire_owned().await);
        let running =
            tokio::task::spawn_blocking(move || (job(password.as_bytes()), drop(permit)).0);
        running.await.expect("hashing does not panic")
    }

    pub async fn hash(&self, password: &str) -> String {
        let cheap = self.seed.as_ref().and_then(|_| Params::new(8, 1, 1, None).ok());
        let (hasher, salt) = (Argon2::from(cheap.unwrap_or_default()), self.token());
        let hashed = self.work(password, move |password| {
            hasher.hash_password_with_salt(password, salt.as_bytes())
        });
        hashed.await.expect("the salt and the parameters are in range").to_string()
    }

    /// It takes as long when there is no hash to match.
    pub async fn verifies(&self, password: &str, hash: Option<&str>) -> bool {
        match hash.and_then(|hash| PasswordHash::new(hash).ok()) {
            Some(hash) => {
                self.work(password, move |password| {
                    Argon2::default().verify_password(password, &hash).is_ok()
                })
                .await
            }
            None => self.hash(password).await.is_empty(),
        }
    }
}
