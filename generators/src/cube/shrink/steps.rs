//! Numbered candidates and step sizes, which all the cube's passes use.

use casesmith_checkers::cube::Maze;

use crate::candidates::Candidates;
use crate::cube::start;

/// The candidates `make(0)` to `make(count - 1)`, with a closed start if `original` has one.
pub fn numbered<'a>(
    original: &Maze,
    count: usize,
    make: impl Fn(usize) -> Maze + Send + 'a,
) -> Candidates<'a, Maze> {
    let may_be_open = original.has_open_start();
    let make = move |number| if may_be_open { make(number) } else { start::closed(make(number)) };
    Box::new(Numbered { numbers: 0..count, make })
}

/// A `map` over a range that does not build the candidates which it skips, as a resumed pass does.
struct Numbered<F> {
    numbers: std::ops::Range<usize>,
    make: F,
}

impl<F: Fn(usize) -> Maze> Iterator for Numbered<F> {
    type Item = Maze;

    fn next(&mut self) -> Option<Maze> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Maze> {
        self.numbers.nth(skipped).map(&self.make)
    }
}

/// The powers of two below `limit`, largest first. A pass that tries steps of these sizes in turn
/// is a binary search.
pub fn halving_steps(limit: usize) -> Vec<usize> {
    (0..usize::BITS).rev().map(|power| 1 << power).filter(|&step| step < limit).collect()
}
