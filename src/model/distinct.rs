//! Counts different inputs in bounded memory.

use std::collections::HashSet;

use crate::hash::Hash;

/// The count is exact up to here, and beyond it good to about 1%.
const MOST_KEPT: usize = 28_000;

/// Keeps only the hashes that start with `halvings` zero bits.
#[derive(Debug, Default)]
pub struct Distinct {
    kept: HashSet<u64>,
    halvings: u32,
    seen: u64,
}

impl Distinct {
    pub fn add(&mut self, input: Hash) {
        self.seen += 1;
        if input.word().leading_zeros() >= self.halvings {
            self.kept.insert(input.word());
        }
        if self.kept.len() > MOST_KEPT {
            self.halvings += 1;
            // Collected anew, since a table with many removals behind it grows instead of refilling.
            let kept: Vec<_> =
                self.kept.drain().filter(|word| word.leading_zeros() >= self.halvings).collect();
            self.kept.extend(kept);
        }
    }

    pub fn count(&self) -> u64 {
        ((self.kept.len() as u64) << self.halvings).min(self.seen)
    }

    pub fn is_exact(&self) -> bool {
        self.halvings == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_exact_when_small_and_close_when_large() {
        let count = |different: u32| {
            let mut distinct = Distinct::default();
            (0..2 * different).for_each(|n| distinct.add(Hash::of(&(n % different).to_le_bytes())));
            assert!(distinct.kept.len() <= MOST_KEPT);
            (distinct.count(), distinct.is_exact())
        };
        assert_eq!(count(1000), (1000, true));
        assert!(matches!(count(100_000), (97_000..=103_000, false)));
    }
}
