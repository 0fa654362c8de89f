//! Fresh cubes to try in place of the failing one. Cutting a large cube down breaks its walk, while
//! a mistake at an edge nearly always shows on some very small cube too.

use std::collections::HashSet;
use std::sync::OnceLock;

use casesmith_checkers::cube::{Border, Hand, Heading, Maze, Surface, Turn};

use super::steps::{halving_steps, numbered};
use super::weight::weight;
use crate::candidates::Candidates;
use crate::cube::profiles::PROFILES;
use crate::cube::{fields, look_alikes, mazes};
use crate::source::Source;

/// How many drawn cubes to keep at N = 2, 3 and so on. N = 1 is searched whole.
const KEPT: [usize; 5] = [700, 500, 200, 100, 100];
const DRAWS_PER_KEPT: usize = 4;
const LARGEST_LISTED: usize = KEPT.len() + 1;

/// The generators that replace a large cube: all edges, the longest walk, and some of everything.
const REPLACEMENTS: [fn(&mut Source, u32) -> Maze; 11] = [
    mazes::long_walk,
    mazes::long_walk,
    mazes::edge_tour,
    mazes::caves,
    mazes::caves,
    mazes::corridors,
    mazes::round_trip,
    look_alikes::look_alikes,
    fields::whole_faces,
    fields::extreme_start,
    fields::trapped,
];

/// The catalogues up to the input's own N, smallest first.
pub fn smallest_cubes(maze: &Maze) -> Candidates<'_, Maze> {
    static CATALOGUES: [OnceLock<Vec<Maze>>; LARGEST_LISTED] =
        [const { OnceLock::new() }; LARGEST_LISTED];
    let cubes_of = |n: usize| CATALOGUES[n - 1].get_or_init(|| catalogue(Surface { n }));
    Box::new((1..=maze.surface.n.min(LARGEST_LISTED)).flat_map(move |n| {
        let opened = cubes_of(n).iter().take_while(move |_| maze.has_open_start()).map(|closed| {
            let mut opened = closed.clone();
            opened.set(opened.beside_start(Turn::Toward).place, true);
            opened
        });
        // A wrong index also lets a trapped walker out, but that would hide where the mistake is.
        let takes_a_step = |maze: &Maze| maze.walk().next().is_some();
        let alike = move |cube: &Maze| n == 1 || takes_a_step(cube) || !takes_a_step(maze);
        cubes_of(n).iter().cloned().chain(opened).filter(alike)
    }))
}

/// Searches for the smallest N that fails, for the mistakes that need a larger
/// cube than the catalogues hold.
pub fn bisect_size(maze: &Maze) -> Candidates<'_, Maze> {
    // The same steps for every N, so that the pass resumes where it was.
    let (n, steps) = (maze.surface.n, halving_steps(128));
    let count = if n > LARGEST_LISTED { steps.len() * REPLACEMENTS.len() } else { 0 };
    numbered(maze, count, move |number| {
        let (step, kind) = (steps[number / REPLACEMENTS.len()], number % REPLACEMENTS.len());
        let size = n.saturating_sub(step).max(LARGEST_LISTED);
        REPLACEMENTS[kind](&mut Source::new("cube stand-in", kind as u64, size as u64), size as u32)
    })
}

fn catalogue(surface: Surface) -> Vec<Maze> {
    let mut cubes = match surface.n {
        1 => every_cube(surface),
        _ => varied_cubes(surface, KEPT[surface.n - 2]),
    };
    cubes.sort_by_cached_key(weight);
    if surface.n == 2 {
        cubes.splice(0..0, single_crossings(surface));
    }
    cubes
}

fn every_cube(surface: Surface) -> Vec<Maze> {
    let mut cubes = Vec::new();
    for start in surface.places().flat_map(|place| Heading::ALL.map(|way| place.facing(way))) {
        for (bits, hand) in (0..1 << surface.cell_count()).flat_map(|b| Hand::ALL.map(|h| (b, h))) {
            let open = (0..surface.cell_count()).map(|cell| bits >> cell & 1 == 1).collect();
            let maze = Maze { surface, open, start, hand };
            if maze.is_open(start.place) && !maze.has_open_start() {
                cubes.push(maze);
            }
        }
    }
    cubes
}

/// Every walk that is one step over an edge and one step back: the plainest tests of an index.
fn single_crossings(surface: Surface) -> Vec<Maze> {
    let exits = Border::all().flat_map(|b| (0..surface.n).map(move |i| surface.border_pose(b, i)));
    let crossing = |exit, hand| {
        let mut maze = Maze::solid(surface, exit, hand);
        maze.set(surface.ahead(exit).place, true);
        maze
    };
    exits.flat_map(|exit| Hand::ALL.map(|hand| crossing(exit, hand))).collect()
}

/// Draws from every profile, and keeps the cubes in which a turn is taken that no earlier one took
/// from that pose with that hand. First and last steps count apart from the rest.
fn varied_cubes(surface: Surface, most: usize) -> Vec<Maze> {
    let profiles = PROFILES.iter().filter(|profile| !profile.on_request).cycle();
    let draws = profiles.zip(0..(most * DRAWS_PER_KEPT) as u64);
    let mut seen = HashSet::new();
    let is_new = |maze: &Maze| {
        let known = seen.len();
        seen.insert((maze.start, None, maze.hand, true));
        seen.extend(maze.walk().map(|step| {
            let at_start = step.from.place == maze.start.place || step.to.place == maze.start.place;
            (step.from, Some(step.turn), maze.hand, at_start)
        }));
        seen.len() > known
    };
    draws
        .map(|(profile, seed)| profile.case(surface.n as u32, seed))
        .filter(is_new)
        .take(most)
        .collect()
}
