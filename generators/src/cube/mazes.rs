//! Profiles that grow one maze over the whole surface.

use casesmith_checkers::cube::{Border, FACES, Hand, Heading, Maze, Place, Surface, Turn};

use super::growth::Growth;
use super::panels::{self, Panel};
use super::start;
use crate::source::Source;

/// The largest N that is grown whole. Above it, panels fill all but a band along the edges.
const LARGEST_GROWN: usize = 32;
const BAND: usize = 3;
/// The smallest N at which an edge has room for a planted crossing between two planted corners.
const ROOM_FOR_CORNERS: usize = 10;

/// Brings the start to the top border if panels will take the middle of the faces.
fn clear_of_panels(mut maze: Maze) -> Maze {
    let (surface, start) = (maze.surface, maze.start);
    if surface.n > LARGEST_GROWN && surface.is_inner(start.place) {
        maze =
            Maze::solid(surface, Place { row: 0, ..start.place }.facing(start.heading), maze.hand);
    }
    maze
}

fn plant_panels(source: &mut Source, growth: &mut Growth, margin: usize, panel: Panel) {
    let side = growth.maze.surface.n - 2 * margin;
    for face in 0..FACES {
        let cells = panel(source, side);
        growth.plant_panel(face, margin, &panels::turned_at_random(source, cells, side));
    }
}

fn fill(source: &mut Source, growth: &mut Growth, panel: Panel, winding: usize) {
    if growth.maze.surface.n > LARGEST_GROWN {
        plant_panels(source, growth, BAND, panel);
    }
    growth.grow(source, winding);
}

/// A growth behind a start with any first step, and any decoys that the walker will pass over.
fn behind_any_start(source: &mut Source, size: u32) -> Growth {
    let first = source.weighted(&[(4, Turn::Ahead), (2, Turn::Away), (1, Turn::Back)]);
    let later = Turn::ALL[first as usize + 1..].iter().copied();
    let decoys: Vec<_> = later.filter(|_| source.chance(2, 3)).collect();
    Growth::beyond_start(clear_of_panels(start::solid(source, size)), first, &decoys)
}

fn widen_somewhat(source: &mut Source, growth: &mut Growth) {
    let cells = growth.maze.surface.cell_count().min(2_000);
    let tries = source.range(cells / 8..=cells / 2);
    growth.widen(source, tries);
}

/// Plants a zigzag over each edge, off-centre. Whichever way the walk crosses it, the next turn is
/// toward the hand, so any mistake in the face, index or heading after a crossing changes the walk.
fn plant_crossings(source: &mut Source, growth: &mut Growth) {
    let Maze { surface, hand, .. } = growth.maze;
    let [toward, away] = [Turn::Toward, Turn::Away].map(|turn| hand.quarters(turn));
    for border in Border::all().filter(|border| border.number() < border.across().number()) {
        for _ in 0..16 {
            let index = source.below(surface.n);
            let near = surface.border_pose(border, index);
            let far = surface.ahead(near);
            let [near_open, far_open, near_wall, far_wall] =
                [near.turned(away), far.turned(toward), near.turned(toward), far.turned(away)]
                    .map(|pose| surface.ahead(pose).place);
            let passages = [near.place, far.place, near_open, far_open];
            let usable = index != 0 && index != surface.n - 1 && index * 2 != surface.n - 1;
            if usable && growth.plant(&passages, &[near_wall, far_wall]) {
                break;
            }
        }
    }
}

/// Plants the three cells that meet at a corner of the cube, at `times` corners in 4.
fn plant_corners(source: &mut Source, growth: &mut Growth, times: usize) {
    let surface = growth.maze.surface;
    // Faces 2 and 4 are opposite, so between them they touch every corner once.
    for border in Border::all().filter(|border| border.face == 1 || border.face == 3) {
        let clockwise_end = matches!(border.side, Heading::Up | Heading::Right);
        let corner = surface.border_pose(border, if clockwise_end { surface.n - 1 } else { 0 });
        let [second, third] = [corner, corner.turned(1)].map(|pose| surface.ahead(pose).place);
        if source.chance(times, 4) {
            // With no other way out of one cell, the walk takes two of the crossings in a row.
            let cells = [corner.place, second, third];
            let around = surface.neighbours(source.pick(&cells)).into_iter();
            let walls: Vec<_> = around.filter(|next| !cells.contains(next)).collect();
            growth.plant(&cells, &walls);
        }
    }
}

/// Grows a maze whose walk crosses every edge both ways. The hand, heading and face go round with
/// N, so that a few sizes in a row try them all.
pub fn edge_tour(source: &mut Source, size: u32) -> Maze {
    let n = size as usize;
    let (surface, hand, heading) = (Surface { n }, Hand::ALL[n % 2], Heading::ALL[n / 2 % 4]);
    let mut attempt = || {
        let mut start = start::pose_on(source, surface, n % FACES).place.facing(heading);
        let leaves_face = |pose| surface.ahead(pose).place.face != n % FACES;
        if n > 1 && leaves_face(start) && leaves_face(start.turned(hand.quarters(Turn::Away))) {
            // Round a corner those two cells touch, and the other hand would walk the same loop.
            start.place = surface.ahead(start.turned(2)).place;
        }
        let solid = clear_of_panels(Maze::solid(surface, start, hand));
        let mut growth = Growth::beyond_start(solid, Turn::Ahead, &[Turn::Away, Turn::Back]);
        if n >= ROOM_FOR_CORNERS {
            plant_corners(source, &mut growth, 4);
        }
        plant_crossings(source, &mut growth);
        let winding = source.below(12);
        fill(source, &mut growth, panels::sidewinder, winding);
        widen_somewhat(source, &mut growth);
        growth.maze
    };
    // A piece is now and then shut out, most often on a small cube.
    let first = attempt();
    if n > 16 {
        return first;
    }
    let attempts = [first, attempt()].into_iter();
    attempts.max_by_key(tour_score).expect("there are two")
}

/// The borders crossed off-centre before a turn toward the hand, and then the corners rounded.
/// Counting situations instead would change what a case ID stands for whenever one is added.
fn tour_score(maze: &Maze) -> (u32, u32) {
    let (mut zigzags, mut corners) = (0_u32, 0_u64);
    for (step, next) in maze.walk().zip(maze.walk().skip(1)) {
        let Some(border) = step.crossing() else { continue };
        let off_centre = step.from.place.along(border.side) * 2 + 1 != maze.surface.n;
        zigzags |= u32::from(off_centre && next.turn == Turn::Toward) << border.number();
        let faces = 1_u32 << border.face | 1 << step.to.place.face | 1 << next.to.place.face;
        corners |= u64::from(faces.count_ones() == 3) << faces;
    }
    (zigzags.count_ones(), corners.count_ones())
}

pub fn tree(source: &mut Source, size: u32) -> Maze {
    let (mut growth, winding) = (behind_any_start(source, size), source.below(14));
    fill(source, &mut growth, panels::sidewinder, winding);
    growth.maze
}

pub fn corridors(source: &mut Source, size: u32) -> Maze {
    let mut growth = behind_any_start(source, size);
    fill(source, &mut growth, panels::serpentine, 16);
    growth.maze
}

pub fn caves(source: &mut Source, size: u32) -> Maze {
    let (mut growth, winding) = (behind_any_start(source, size), source.below(17));
    let corners = source.range(1..=4);
    plant_corners(source, &mut growth, corners);
    fill(source, &mut growth, panels::sidewinder, winding);
    for _ in 0..source.range(1..=4) {
        widen_somewhat(source, &mut growth);
    }
    growth.maze
}

pub fn loops(source: &mut Source, size: u32) -> Maze {
    let mut maze = tree(source, size);
    for _ in 0..source.range(1..=2 * maze.surface.n) {
        maze.set(start::any_pose(source, maze.surface).place, true);
    }
    start::on_a_long_wall(source, maze)
}

/// A tree tied into a loop through the start, so that the walk comes home by another way.
pub fn round_trip(source: &mut Source, size: u32) -> Maze {
    let solid = clear_of_panels(start::solid(source, size));
    let (mut growth, winding) = (Growth::beyond_start(solid, Turn::Ahead, &[]), source.below(17));
    fill(source, &mut growth, panels::sidewinder, winding);
    let mut maze = growth.maze;
    let mut next = maze.beside_start(source.pick(&[Turn::Away, Turn::Back, Turn::Back]));
    while !maze.is_open(next.place) {
        maze.set(next.place, true);
        next = maze.surface.ahead(next);
    }
    start::closed(maze)
}

/// Grows a maze whose start has one way out, over an edge: behind it if N is odd, beside it if not.
pub fn dead_end(source: &mut Source, size: u32) -> Maze {
    let (surface, hand) = (Surface { n: size as usize }, source.pick(&Hand::ALL));
    let first = if size % 2 == 1 { Turn::Back } else { Turn::Away };
    let start = start::leaving_a_face(source, surface).turned(4 - hand.quarters(first));
    let mut growth = Growth::beyond_start(Maze::solid(surface, start, hand), first, &[]);
    let winding = source.below(17);
    fill(source, &mut growth, panels::sidewinder, winding);
    widen_somewhat(source, &mut growth);
    growth.maze
}

/// A growth from the corner of a face, which touches no panel.
fn from_a_corner(source: &mut Source, size: u32) -> Growth {
    let Maze { surface, start, hand, .. } = start::solid(source, size);
    let root = Place { row: 0, column: 0, ..start.place }.facing(start.heading);
    Growth::around_start(Maze::solid(surface, root, hand))
}

/// A tree with many dead ends, for a profile that then places the start.
pub fn plain_tree(source: &mut Source, size: u32) -> Maze {
    let mut growth = from_a_corner(source, size);
    fill(source, &mut growth, panels::sidewinder, 0);
    growth.maze
}

pub fn long_walk(source: &mut Source, size: u32) -> Maze {
    let mut growth = from_a_corner(source, size);
    if size >= 8 {
        plant_panels(source, &mut growth, 1, panels::fishbone);
        plant_corners(source, &mut growth, 4);
    }
    growth.grow(source, 0);
    start::in_a_dead_end(source, growth.maze)
}
