//! A pass's candidates, each built only when it is asked for.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use super::document::Document;
use super::edits::Edits;

/// The numbers of parts into which a pass cuts each list. It tries every power of two in the range.
pub type Parts = RangeInclusive<usize>;

pub const COARSE: Parts = 2..=4;
pub const MEDIUM: Parts = 2..=32;
pub const FINE: Parts = 2..=usize::MAX;

type Build = Box<dyn Fn(&Document<'_>, usize) -> Edits + Send>;

/// Families of candidates: the indices left in each, and how to build the one at an index.
#[derive(Default)]
pub struct Plan(VecDeque<(Range<usize>, Build)>);

impl Plan {
    /// Adds `count` candidates, which `build` makes from their indices.
    pub fn add(
        &mut self,
        count: usize,
        build: impl Fn(&Document<'_>, usize) -> Edits + Send + 'static,
    ) {
        self.0.push_back((0..count, Box::new(build)));
    }

    /// Adds one candidate for each of `parts` chunks of `0..length`, unless half as many parts were
    /// single items already. The last chunk is first, since less refers to the end of a list.
    pub fn add_chunks(
        &mut self,
        length: usize,
        parts: usize,
        build: impl Fn(&Document<'_>, Range<usize>) -> Edits + Send + 'static,
    ) {
        if parts / 2 < length || parts <= 2 {
            let parts = parts.min(length);
            let edge = move |part: usize| (parts - part) * length / parts;
            self.add(parts, move |document, part| build(document, edge(part + 1)..edge(part)));
        }
    }

    pub fn candidates(self, document: Document<'_>) -> impl Iterator<Item = Vec<u8>> + Send {
        Candidates { plan: self, document }
    }
}

/// The numbers of parts that are worth trying on lists of at most `longest` items.
pub fn levels(parts: Parts, longest: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(*parts.start()), |level| level.checked_mul(2))
        .take_while(move |level| parts.contains(level) && level / 2 < longest.max(2))
}

struct Candidates<'a> {
    plan: Plan,
    document: Document<'a>,
}

impl Iterator for Candidates<'_> {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        self.nth(0)
    }

    /// Skips candidates without building them, as the search does after every gain.
    fn nth(&mut self, mut skipped: usize) -> Option<Vec<u8>> {
        loop {
            let (indices, build) = self.plan.0.front_mut()?;
            let left = indices.len();
            if let Some(index) = indices.nth(skipped) {
                return Some(build(&self.document, index).apply(self.document.text));
            }
            skipped -= left;
            self.plan.0.pop_front();
        }
    }
}
