//! SHA-256, the one hash in case IDs, manifests and cache keys.

use sha2::{Digest, Sha256};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hash([u8; 32]);

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// Hashes several parts, so that moving a boundary between them changes the hash.
    pub fn of_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }

    /// The first `digits` of what `sha256sum` prints.
    pub fn hex(self, digits: usize) -> String {
        let nibbles = self.0.iter().flat_map(|byte| [byte >> 4, byte & 15]).take(digits);
        nibbles.map(|nibble| char::from(b"0123456789abcdef"[usize::from(nibble)])).collect()
    }

    /// The first eight bytes, as a number.
    pub fn word(self) -> u64 {
        u64::from_be_bytes(self.0.as_chunks().0[0])
    }
}
