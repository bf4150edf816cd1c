//! Random tokens, hashes and AES-256-GCM.

use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::rand::{SecureRandom, SystemRandom};
use ring::{digest, hkdf};

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).expect("the system has randomness");
    bytes
}

pub fn new_id() -> String {
    hex::encode(random::<16>())
}

pub fn new_token() -> String {
    hex::encode(random::<32>())
}

/// What is stored and compared in place of a token.
pub fn hash(token: impl AsRef<[u8]>) -> String {
    hex::encode(digest::digest(&digest::SHA256, token.as_ref()))
}

/// An AES-256-GCM key.
pub struct Key(LessSafeKey);

impl Key {
    pub fn new(bytes: &[u8; 32]) -> Self {
        Self(LessSafeKey::new(UnboundKey::new(&AES_256_GCM, bytes).expect("the key has 32 bytes")))
    }

    /// The key for one `purpose` that follows from a random `secret`.
    pub fn derive(secret: &[u8], purpose: &str) -> Self {
        let (root, info) = (hkdf::Salt::new(hkdf::HKDF_SHA256, &[]).extract(secret), [purpose.as_bytes()]);
        Self(LessSafeKey::new(root.expand(&info, &AES_256_GCM).expect("HKDF can give 32 bytes").into()))
    }

    /// Gives a random nonce, then the ciphertext and its tag. It opens only with the same `context`.
    pub fn seal(&self, context: &str, plaintext: &[u8]) -> Vec<u8> {
        let nonce = random::<NONCE_LEN>();
        let mut sealed = Vec::with_capacity(NONCE_LEN + plaintext.len() + AES_256_GCM.tag_len());
        sealed.extend_from_slice(&nonce);
        sealed.extend_from_slice(plaintext);
        let (nonce, text) = (Nonce::assume_unique_for_key(nonce), &mut sealed[NONCE_LEN..]);
        let tag = self.0.seal_in_place_separate_tag(nonce, Aad::from(context), text).expect("it is under 64 GB");
        sealed.extend_from_slice(tag.as_ref());
        sealed
    }

    pub fn open(&self, context: &str, sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, text) = sealed.split_first_chunk()?;
        let mut text = text.to_vec();
        let length =
            self.0.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(context), &mut text).ok()?.len();
        text.truncate(length);
        Some(text)
    }
}
