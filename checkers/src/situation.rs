//! Named things that happen in a case.

use std::borrow::Borrow;
use std::iter::Sum;

use fixedbitset::FixedBitSet;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Situation {
    /// The name, as lower-case words joined by dashes; suites use it in file names.
    pub name: String,
    /// A clause such as "the snake dies on the last step".
    pub about: String,
}

/// A set of indices into a problem's list of situations. It grows as needed.
#[derive(Debug, Clone, Default)]
pub struct SituationSet(FixedBitSet);

impl SituationSet {
    #[inline]
    pub fn insert(&mut self, index: usize) {
        self.0.grow_and_insert(index);
    }

    /// Adds all the members of `other`.
    pub fn add_all(&mut self, other: &Self) {
        self.0.union_with(&other.0);
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0.contains(index)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.is_subset(&other.0)
    }

    pub fn len(&self) -> usize {
        self.0.count_ones(..)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_clear()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.ones()
    }
}

/// Compares the members alone, whatever room each set has.
impl PartialEq for SituationSet {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for SituationSet {}

impl FromIterator<usize> for SituationSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().collect())
    }
}

/// Collects sets into their union.
impl<Set: Borrow<SituationSet>> Sum<Set> for SituationSet {
    fn sum<I: Iterator<Item = Set>>(sets: I) -> Self {
        let mut all = Self::default();
        sets.for_each(|set| all.add_all(set.borrow()));
        all
    }
}
