//! Named things that happen in a case.

use std::ops::{BitAnd, BitOr, BitOrAssign};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Situation {
    /// Lower-case words joined by dashes; suites use it in file names.
    pub name: String,
    /// A clause such as "the snake dies on the last step".
    pub about: String,
}

const WORDS: usize = 4;

/// A set of indices into a problem's list of situations.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SituationSet([u64; WORDS]);

impl SituationSet {
    pub const CAPACITY: usize = WORDS * 64;

    pub fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub fn contains(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..Self::CAPACITY).filter(move |&index| self.contains(index))
    }
}

impl BitOr for SituationSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitOrAssign for SituationSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for SituationSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl FromIterator<usize> for SituationSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut set = Self::default();
        indices.into_iter().for_each(|index| set.insert(index));
        set
    }
}
