//! Where the walker starts.

use casesmith_checkers::cube::{Border, FACES, Hand, Heading, Maze, Place, Pose, Surface, Turn};

use crate::source::Source;

/// The most steps that are walked in all to choose a start.
const TRIAL_STEPS: usize = 12_000;

pub fn any_pose(source: &mut Source, surface: Surface) -> Pose {
    surface.place(source.below(surface.cell_count())).facing(source.pick(&Heading::ALL))
}

/// A cell on a border, heading out across it.
pub fn leaving_a_face(source: &mut Source, surface: Surface) -> Pose {
    let border = Border { face: source.below(FACES), side: source.pick(&Heading::ALL) };
    surface.border_pose(border, source.below(surface.n))
}

/// Any heading on a cell of `face`: in a corner, on a border or anywhere, a third of the time each.
pub fn pose_on(source: &mut Source, surface: Surface, face: usize) -> Pose {
    let (n, border) = (surface.n, Border { face, side: source.pick(&Heading::ALL) });
    let place = match source.below(3) {
        0 => surface.border_pose(border, source.pick(&[0, n - 1])).place,
        1 => surface.border_pose(border, source.below(n)).place,
        _ => Place { face, row: source.below(n), column: source.below(n) },
    };
    place.facing(source.pick(&Heading::ALL))
}

/// A solid cube, with a start that favours borders and corners.
pub fn solid(source: &mut Source, size: u32) -> Maze {
    let (surface, face) = (Surface { n: size as usize }, source.below(FACES));
    Maze::solid(surface, pose_on(source, surface, face), source.pick(&Hand::ALL))
}

/// Puts a wall on the followed side of the start.
pub fn closed(mut maze: Maze) -> Maze {
    maze.set(maze.beside_start(Turn::Toward).place, false);
    maze
}

/// The pose at `place` that has the cell toward `side` at its followed hand.
fn with_hand_at(place: Place, side: Heading, hand: Hand) -> Pose {
    place.facing(side).turned(hand.quarters(Turn::Away))
}

/// A start beside the first wall that a random straight line meets.
fn beside_a_wall(source: &mut Source, maze: &Maze) -> Option<Pose> {
    let surface = maze.surface;
    let mut here = any_pose(source, surface);
    for _ in 0..4 * surface.n {
        let next = surface.ahead(here);
        match (maze.is_open(here.place), maze.is_open(next.place)) {
            (true, false) => return Some(with_hand_at(here.place, here.heading, maze.hand)),
            (false, true) => {
                return Some(with_hand_at(next.place, next.heading.reversed(), maze.hand));
            }
            _ => here = next,
        }
    }
    None
}

/// Moves the start to the longest of a few walks, since most walls are short.
pub fn on_a_long_wall(source: &mut Source, maze: Maze) -> Maze {
    let mut maze = closed(maze);
    let mut longest = maze.walk().take(TRIAL_STEPS).count();
    let mut spent = longest;
    for _ in 0..5 {
        if let Some(start) = beside_a_wall(source, &maze) {
            let steps = maze.walk_from(start, maze.hand).take(TRIAL_STEPS - spent).count();
            spent += steps;
            if steps > longest {
                (maze.start, longest) = (start, steps);
            }
        }
    }
    maze
}

/// Moves the start to a dead end, from which a tree is walked whole.
pub fn in_a_dead_end(source: &mut Source, mut maze: Maze) -> Maze {
    let surface = maze.surface;
    let first = source.below(surface.cell_count());
    let cells = (first..surface.cell_count()).chain(0..first);
    let mut places = cells.filter(|&cell| maze.open[cell]).map(|cell| surface.place(cell));
    let dead_end = places.find_map(|place| {
        let walled = surface.neighbours(place).map(|next| !maze.is_open(next));
        let walls: Vec<_> =
            Heading::ALL.into_iter().filter(|&side| walled[side as usize]).collect();
        (walls.len() == 3).then(|| with_hand_at(place, source.pick(&walls), maze.hand))
    });
    maze.start = dead_end.unwrap_or(maze.start);
    closed(maze)
}
