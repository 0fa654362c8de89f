//! Profiles and shrinking passes for the cube.

mod fields;
mod growth;
mod look_alikes;
mod mazes;
mod panels;
mod profiles;
mod schedule;
mod shrink;
mod start;
#[cfg(test)]
mod tests;

use casesmith_checkers::cube::{Cube, LARGEST_N, Maze};

use crate::candidates::{Pass, Weight};
use crate::plans::{Plans, Profile};
use crate::source::Source;

impl Plans for Cube {
    const PROFILES: &'static [Profile<Maze>] = profiles::PROFILES;
    const PASSES: &'static [Pass<Maze>] = shrink::PASSES;
    const LARGEST: u32 = LARGEST_N;

    fn schedule(index: u64, source: &mut Source) -> (&'static str, u32) {
        schedule::schedule(index, source)
    }

    fn weight(maze: &Maze) -> Weight {
        shrink::weight(maze)
    }
}
