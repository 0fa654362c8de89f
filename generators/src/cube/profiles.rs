//! The names of the cube's generators.

use casesmith_checkers::cube::{LARGEST_N, Maze};

use super::{fields, look_alikes, mazes};
use crate::plans::Profile;
use crate::source::Source;

const fn profile(
    name: &'static str,
    generate: fn(&mut Source, u32) -> Maze,
    about: &'static str,
) -> Profile<Maze> {
    Profile { name, about, sizes: 1..=LARGEST_N, on_request: false, generate }
}

pub const PROFILES: &[Profile<Maze>] = &[
    profile(
        "edge-tour",
        mazes::edge_tour,
        "one walk over all 12 edges both ways; N picks the hand, heading and face",
    ),
    profile("long-walk", mazes::long_walk, "the densest maze, walked whole from a dead end"),
    profile("tree", mazes::tree, "a maze without loops over the whole surface"),
    profile("corridors", mazes::corridors, "long winding corridors with few branches"),
    profile("caves", mazes::caves, "a maze with wide places and open corners"),
    profile("loops", mazes::loops, "a maze with walls knocked through"),
    profile("round-trip", mazes::round_trip, "a maze with a loop through the start"),
    profile("dead-end", mazes::dead_end, "a maze whose start has one way out, over an edge"),
    profile(
        "look-alikes",
        look_alikes::look_alikes,
        "a maze walked past cells that a careless key takes for the start",
    ),
    profile("islands", fields::islands, "open ground with a few walls, down to a single one"),
    profile("rooms", fields::rooms, "rooms and straight passages, folded over edges"),
    profile("belts", fields::belts, "straight corridors or walls all the way round the cube"),
    profile("straight", fields::straight, "one corridor from a dead end nearly round the cube"),
    profile("seams", fields::seams, "passages along the edges only"),
    profile("whole-faces", fields::whole_faces, "faces that are all wall, all passage or noise"),
    profile("one-face", fields::one_face, "a walk kept on one face by walls across its edges"),
    profile("noise", fields::noise, "scattered walls of any density, started on a long wall"),
    profile(
        "extreme-start",
        fields::extreme_start,
        "a start on the first (odd N) or last cell of the input",
    ),
    profile("trapped", fields::trapped, "a start on a border with walls on all four sides"),
    profile("trapped-inside", fields::trapped_inside, "a walled-in start away from the borders"),
    profile(
        "two-steps",
        fields::two_steps,
        "one step into a dead end and one back; over an edge at even N",
    ),
    profile("random", fields::random, "each cell a wall 3 times in 8, and a start anywhere"),
    Profile {
        on_request: true,
        ..profile("open-start", fields::open_start, "no wall on the followed side of the start")
    },
];
