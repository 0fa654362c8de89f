//! How big a cube is.

use casesmith_checkers::cube::Maze;

use crate::candidates::Weight;

/// Ranks by N, then by the length of the walk, then by the number of passages.
pub fn weight(maze: &Maze) -> Weight {
    [maze.surface.n, maze.walk().count(), maze.passage_count()].map(|size| size as u64).into()
}
