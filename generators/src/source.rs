//! Random choices that stay the same on every machine and in every release.
//!
//! `rand` may change its ranges and shuffles between versions, while the ChaCha stream is fixed.
//! So only raw words come from the library, and the mappings are ours.

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Debug, Clone)]
pub struct Source(ChaCha8Rng);

impl Source {
    /// An independent stream for each `purpose`, `seed` and `stream`.
    pub fn new(purpose: &str, seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        for (position, byte) in purpose.bytes().enumerate() {
            key[8 + position % 24] ^= byte;
        }
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(stream);
        Self(chacha)
    }

    /// 32 random bits.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number below `bound`, which is from 1 to 2^32. The bias is at most `bound` in 2^32.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!(bound > 0);
        ((u64::from(self.word()) * bound as u64) >> 32) as usize
    }

    #[inline]
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Returns true `times` times in `out_of`.
    #[inline]
    pub fn chance(&mut self, times: usize, out_of: usize) -> bool {
        self.below(out_of) < times
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of `items`, each as likely as its weight.
    pub fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let mut ticket = self.below(items.iter().map(|&(weight, _)| weight).sum());
        for &(weight, item) in items {
            if ticket < weight {
                return item;
            }
            ticket -= weight;
        }
        unreachable!("the ticket is below the sum of the weights")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The seed of a run's case `index`: well mixed, below 2^31 so that `atoi` takes it, and
/// different for each of the first 2^31 cases.
pub fn case_seed(run_seed: u64, index: u64) -> u64 {
    const MASK: u32 = (1 << 31) - 1;
    let mut keys = Source::new("case seed", run_seed, index >> 31);
    // Each round is a bijection on 31 bits.
    let mixed = (0..4).fold(index as u32, |value, _| {
        let value = (value ^ keys.word()).wrapping_mul(0x2C1B_3C6D) & MASK;
        value ^ (value >> 15)
    });
    mixed.into()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn case_seeds_never_repeat_and_fit_an_int() {
        let seeds: HashSet<u64> = (0..200_000).map(|index| case_seed(7, index)).collect();
        assert_eq!(seeds.len(), 200_000);
        assert!(seeds.iter().all(|&seed| seed < 1 << 31));
        assert_ne!(case_seed(7, 0), case_seed(8, 0));
    }
}
