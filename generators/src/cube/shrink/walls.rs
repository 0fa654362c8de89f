//! Shorter walks and fewer passages on the same cube.

use casesmith_checkers::cube::{Heading, Maze, Place, Pose};

use super::steps::{halving_steps, numbered};
use crate::candidates::Candidates;

/// How many candidates a pass may offer: fewer where each one costs a long walk or a large file.
fn most_candidates(maze: &Maze, steps: usize) -> usize {
    (2_000_000 / (maze.open.len() / 4 + steps)).clamp(24, 400)
}

/// The start, and the pose after each step.
fn poses(maze: &Maze) -> Vec<Pose> {
    [maze.start].into_iter().chain(maze.walk().map(|step| step.to)).collect()
}

/// The cells of the walk, each once, in the order of its first visits.
fn visited(maze: &Maze) -> Vec<Place> {
    let mut seen = vec![false; maze.open.len()];
    let places = poses(maze).into_iter().map(|pose| pose.place);
    places.filter(|&place| !std::mem::replace(&mut seen[maze.surface.index(place)], true)).collect()
}

fn only(maze: &Maze, start: Pose, passages: impl IntoIterator<Item = Place>) -> Maze {
    let mut kept = Maze::solid(maze.surface, start, maze.hand);
    passages.into_iter().for_each(|place| kept.set(place, true));
    kept
}

fn without(maze: &Maze, walls: &[Place]) -> Maze {
    let mut rest = maze.clone();
    walls.iter().for_each(|&place| rest.set(place, false));
    rest
}

/// Walls in what the walk never enters; failing that, all but the passages next to it.
pub fn wall_in_the_rest(maze: &Maze) -> Candidates<'_, Maze> {
    let walked = visited(maze);
    numbered(maze, 2, move |number| {
        if number == 0 {
            return only(maze, maze.start, walked.iter().copied());
        }
        let near = walked.iter().flat_map(|&place| maze.surface.neighbours(place));
        only(maze, maze.start, near.filter(|&place| maze.is_open(place)))
    })
}

/// Keeps one stretch of the walk and starts at its beginning, the shortest stretches first.
pub fn keep_a_stretch(maze: &Maze) -> Candidates<'_, Maze> {
    let poses = poses(maze);
    let steps = poses.len() - 1;
    let lengths: Vec<_> =
        (1..steps.min(8)).chain(halving_steps(steps).into_iter().rev().skip(3)).collect();
    let per_length = most_candidates(maze, steps) / lengths.len().max(1) + 1;
    let mut stretches = Vec::new();
    for length in lengths {
        let stride = (steps - length + 1).div_ceil(per_length);
        stretches.extend((0..=steps - length).step_by(stride).map(|first| (first, length, None)));
        stretches.push((steps - length, length, None));
    }
    if steps <= 16 {
        // Another heading lets a short walk start one cell later.
        let later = (1..steps).flat_map(|i| Heading::ALL.map(|way| (i, steps - 1 - i, Some(way))));
        stretches.extend(later);
    }
    numbered(maze, stretches.len(), move |number| {
        let (first, length, heading) = stretches[number];
        let start = poses[first].place.facing(heading.unwrap_or(poses[first].heading));
        only(maze, start, poses[first..=first + length].iter().map(|pose| pose.place))
    })
}

/// Walls in the cells that the walk reaches last. The rest stays connected, so for a mistake that
/// needs many steps this is a binary search on their number.
pub fn shorten_the_end(maze: &Maze) -> Candidates<'_, Maze> {
    let walked = visited(maze);
    // The same steps whatever the walk's length, so that the pass resumes where it was.
    let steps = halving_steps(maze.open.len());
    numbered(maze, steps.len(), move |number| {
        without(maze, &walked[walked.len().saturating_sub(steps[number])..])
    })
}

/// Walls in halves, quarters and so on of the passages that the walk misses, then of those that it
/// enters. A short list goes down to single cells.
pub fn wall_chunks(maze: &Maze) -> Candidates<'_, Maze> {
    let (walked, counts) = (visited(maze), maze.counts());
    let missed = (0..counts.len()).filter(|&cell| maze.open[cell] && counts[cell] == 0);
    let most = most_candidates(maze, walked.len() * 2) / 2;
    let lists = [missed.map(|cell| maze.surface.place(cell)).collect(), walked];
    let mut chunks = Vec::new();
    for (list, places) in lists.iter().enumerate() {
        let sizes = halving_steps(places.len() * 2).into_iter();
        let of_size = |size| (0..places.len()).step_by(size).map(move |first| (list, first, size));
        chunks.extend(sizes.flat_map(of_size).take(most));
    }
    numbered(maze, chunks.len(), move |number| {
        let (list, first, size) = chunks[number];
        without(maze, &lists[list][first..lists[list].len().min(first + size)])
    })
}
