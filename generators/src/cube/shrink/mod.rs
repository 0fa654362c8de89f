//! Smaller cubes to try: the smallest N first, then the shortest walk, then the fewest passages.

mod catalogue;
mod layers;
mod steps;
mod walls;
mod weight;

use casesmith_checkers::cube::Maze;

pub use weight::weight;

use crate::candidates::Pass;

pub const PASSES: &[Pass<Maze>] = &[
    catalogue::smallest_cubes,
    catalogue::bisect_size,
    walls::wall_in_the_rest,
    walls::keep_a_stretch,
    walls::shorten_the_end,
    walls::wall_chunks,
    layers::cut_layers,
];
