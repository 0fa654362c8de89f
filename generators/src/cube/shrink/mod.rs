//! Smaller cubes to try: the smallest N first, then the shortest walk, then the fewest passages.

mod catalogue;
mod layers;
mod walls;

use casesmith_checkers::cube::Maze;

use super::start;
use crate::Pass;
use crate::reduce::{Candidates, Weight};

pub const PASSES: &[Pass<Maze>] = &[
    catalogue::smallest_cubes,
    catalogue::bisect_size,
    walls::wall_in_the_rest,
    walls::keep_a_stretch,
    walls::shorten_the_end,
    walls::wall_chunks,
    layers::cut_layers,
];

pub fn weight(maze: &Maze) -> Weight {
    [maze.surface.n, maze.walk().count(), maze.passage_count()].map(|size| size as u64).into()
}

/// The candidates `make(0)` to `make(count - 1)`, with a closed start if `original` has one.
fn numbered<'a>(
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
fn halving_steps(limit: usize) -> Vec<usize> {
    (0..usize::BITS).rev().map(|power| 1 << power).filter(|&step| step < limit).collect()
}
