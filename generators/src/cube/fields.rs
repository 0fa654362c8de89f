//! Profiles that scatter or draw their walls, with no promise that they connect.

use casesmith_checkers::cube::{Border, FACES, Hand, Heading, Maze, Place, Pose, Surface, Turn};

use super::start;
use crate::source::Source;

/// Makes each cell a passage `share` times in 256.
fn scatter(source: &mut Source, cells: &mut [bool], share: usize) {
    for four in cells.chunks_mut(4) {
        let bytes = source.word().to_le_bytes();
        four.iter_mut().zip(bytes).for_each(|(cell, byte)| *cell = usize::from(byte) < share);
    }
}

fn scattered(source: &mut Source, mut maze: Maze, share: usize) -> Maze {
    scatter(source, &mut maze.open, share);
    maze.set(maze.start.place, true);
    maze
}

/// Sets `length` cells in a straight line, over edges too, and returns the last.
fn line(maze: &mut Maze, from: Pose, length: usize, open: bool) -> Pose {
    maze.set(from.place, open);
    (1..length).fold(from, |pose, _| {
        let next = maze.surface.ahead(pose);
        maze.set(next.place, open);
        next
    })
}

/// Sets a rectangle of random size, folded over any edges in its way.
fn patch(source: &mut Source, maze: &mut Maze, mut corner: Pose, open: bool) {
    let longest = maze.surface.n / 2 + 1;
    let length = source.range(1..=longest);
    for _ in 0..source.range(1..=longest) {
        line(maze, corner.turned(1), length, open);
        corner = maze.surface.ahead(corner);
    }
}

/// Draws bent lines from `pen`, with a patch at `patches` bends in 4.
fn scribble(source: &mut Source, maze: &mut Maze, mut pen: Pose, open: bool, patches: usize) {
    for _ in 0..source.range(1..=10) {
        if source.chance(patches, 4) {
            patch(source, maze, pen, open);
        }
        let length = source.range(1..=maze.surface.n * 3 / 2 + 1);
        pen = line(maze, pen, length, open).turned(source.pick(&[1, 3]));
    }
}

pub fn random(source: &mut Source, size: u32) -> Maze {
    let surface = Surface { n: size as usize };
    let solid = Maze::solid(surface, start::any_pose(source, surface), source.pick(&Hand::ALL));
    start::closed(scattered(source, solid, 160))
}

pub fn noise(source: &mut Source, size: u32) -> Maze {
    // Walls are longest near 59% passages, where the passages just begin to connect.
    let shares = if source.chance(1, 2) { 140..=185 } else { 8..=252 };
    let (solid, share) = (start::solid(source, size), source.range(shares));
    let maze = scattered(source, solid, share);
    start::on_a_long_wall(source, maze)
}

pub fn open_start(source: &mut Source, size: u32) -> Maze {
    let (solid, share) = (start::solid(source, size), source.range(120..=256));
    let mut maze = scattered(source, solid, share);
    maze.set(maze.beside_start(Turn::Toward).place, true);
    maze
}

pub fn islands(source: &mut Source, size: u32) -> Maze {
    let mut maze = start::solid(source, size);
    maze.open.fill(true);
    for _ in 0..source.below(4) {
        let corner = start::any_pose(source, maze.surface);
        patch(source, &mut maze, corner, false);
    }
    if source.chance(3, 4) {
        let shore = maze.beside_start(Turn::Toward);
        scribble(source, &mut maze, shore, false, 1);
    }
    start::closed(maze)
}

pub fn rooms(source: &mut Source, size: u32) -> Maze {
    let mut maze = start::solid(source, size);
    let door = maze.start;
    scribble(source, &mut maze, door, true, 3);
    start::on_a_long_wall(source, maze)
}

pub fn belts(source: &mut Source, size: u32) -> Maze {
    let (mut maze, corridors) = (start::solid(source, size), source.chance(2, 3));
    let (surface, girth) = (maze.surface, 4 * maze.surface.n);
    let mut belt = maze.start;
    if !corridors {
        maze.open.fill(true);
        belt = surface.ahead(belt.turned(maze.hand.quarters(Turn::Toward))).turned(1);
    }
    for _ in 0..source.range(1..=3) {
        line(&mut maze, belt, girth, corridors);
        belt = start::any_pose(source, surface);
    }
    start::closed(maze)
}

pub fn straight(source: &mut Source, size: u32) -> Maze {
    let mut maze = start::solid(source, size);
    let turn = source.pick(&[Turn::Away, Turn::Back]);
    let (from, girth) = (maze.start.turned(maze.hand.quarters(turn)), 4 * maze.surface.n);
    line(&mut maze, from, girth - 1, true);
    maze
}

pub fn whole_faces(source: &mut Source, size: u32) -> Maze {
    let mut maze = start::solid(source, size);
    let face_cells = maze.open.len() / FACES;
    for (face, cells) in maze.open.chunks_mut(face_cells).enumerate() {
        let share = source.pick(&[0, 0, 256, 256, 180]);
        scatter(source, cells, if face == maze.start.place.face { 256 } else { share });
    }
    start::on_a_long_wall(source, maze)
}

/// Lines the start's face with walls from outside, so the walk looks across edges but never
/// crosses.
pub fn one_face(source: &mut Source, size: u32) -> Maze {
    let (solid, share) = (start::solid(source, size), source.range(170..=256));
    let mut maze = scattered(source, solid, share);
    let (surface, face) = (maze.surface, maze.start.place.face);
    for border in Border::all().filter(|border| border.across().face == face) {
        (0..surface.n).for_each(|index| maze.set(surface.border_pose(border, index).place, false));
    }
    let exits = [Turn::Ahead, Turn::Away, Turn::Back].map(|turn| maze.beside_start(turn).place);
    if let Some(exit) = exits.into_iter().find(|exit| exit.face == face) {
        maze.set(exit, true);
    }
    start::closed(maze)
}

pub fn seams(source: &mut Source, size: u32) -> Maze {
    let mut maze = start::solid(source, size);
    let (surface, gaps) = (maze.surface, source.range(1..=5));
    for border in Border::all() {
        for index in 0..surface.n {
            maze.set(surface.border_pose(border, index).place, !source.chance(gaps, 16));
        }
    }
    start::on_a_long_wall(source, maze)
}

/// Walls in a start at `place`. The hand goes by N, so that a rare profile tries both in two sizes.
fn walled_in(source: &mut Source, surface: Surface, place: Place) -> Maze {
    let start = place.facing(source.pick(&Heading::ALL));
    let share = source.weighted(&[(1, 0), (5, 200), (6, 256)]);
    let mut maze = scattered(source, Maze::solid(surface, start, Hand::ALL[surface.n % 2]), share);
    surface.neighbours(place).into_iter().for_each(|next| maze.set(next, false));
    maze
}

/// Walls in the start on a border, among passages that a wrong crossing would reach.
pub fn trapped(source: &mut Source, size: u32) -> Maze {
    let surface = Surface { n: size as usize };
    let place = start::leaving_a_face(source, surface).place;
    walled_in(source, surface, place)
}

pub fn trapped_inside(source: &mut Source, size: u32) -> Maze {
    let n = size as usize;
    let mut line = || if n < 3 { 0 } else { source.range(1..=n - 2) };
    let place = Place { row: line(), column: line(), face: source.below(FACES) };
    walled_in(source, Surface { n }, place)
}

/// Makes a walk of one step into a dead end and one back.
/// At even N the exit is over an edge, and a face that wrapped round would offer no other.
pub fn two_steps(source: &mut Source, size: u32) -> Maze {
    let (surface, crosses) = (Surface { n: size as usize }, size.is_multiple_of(2));
    let out = match start::any_pose(source, surface) {
        _ if crosses => start::leaving_a_face(source, surface),
        out if surface.ahead(out).place.face != out.place.face => out.turned(2),
        out => out,
    };
    let mut maze = walled_in(source, surface, out.place);
    maze.hand = source.pick(&Hand::ALL);
    let turn = source.pick(&[Turn::Ahead, Turn::Away, Turn::Back]);
    maze.start = out.turned(4 - maze.hand.quarters(turn));
    let exit = surface.ahead(out).place;
    let walls = [surface.neighbours(exit), surface.wrapped_neighbours(out.place)];
    walls.into_iter().flatten().for_each(|wall| maze.set(wall, false));
    maze.set(exit, true);
    maze
}

/// Starts on the first cell of the input if N is odd, and on the last if not.
pub fn extreme_start(source: &mut Source, size: u32) -> Maze {
    let Maze { surface, start, hand, .. } = start::solid(source, size);
    let place = surface.place(if size % 2 == 1 { 0 } else { surface.cell_count() - 1 });
    let mut maze = scattered(source, Maze::solid(surface, place.facing(start.heading), hand), 150);
    let exit = maze.beside_start(source.pick(&[Turn::Ahead, Turn::Away, Turn::Back]));
    scribble(source, &mut maze, exit, true, 0);
    start::closed(maze)
}
