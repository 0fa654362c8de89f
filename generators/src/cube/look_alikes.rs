//! A profile whose walk passes the cells that a careless key takes for the start.

use casesmith_checkers::cube::{FACES, Hand, Heading, Maze, Place, Pose, Turn};

use super::mazes;
use crate::source::Source;

/// The number of rows searched on each face. Those of one digit are few and hold enough starts.
const ROWS: usize = 10;

/// The pose that leaves `place` by its only exit, if it has just one and that is on its face.
fn leaving_dead_end(maze: &Maze, place: Place) -> Option<Pose> {
    let ways = Heading::ALL.map(|heading| place.facing(heading)).into_iter();
    let mut exits = ways.filter(|&way| maze.is_open(maze.surface.ahead(way).place));
    let exit = exits.next()?;
    (exits.next().is_none() && maze.surface.ahead(exit).place.face == place.face).then_some(exit)
}

/// Starts a tree at the dead end that has the most open look-alikes.
///
/// A tree is walked whole from a dead end, so it is enough that the look-alikes are passages.
/// The hand and the first turn go round with N, so that four sizes in a row try them all.
pub fn look_alikes(source: &mut Source, size: u32) -> Maze {
    let mut maze = mazes::plain_tree(source, size);
    let (surface, n) = (maze.surface, maze.surface.n);
    let first = [Turn::Away, Turn::Back][n / 2 % 2];
    maze.hand = Hand::ALL[n % 2];

    let lines = (0..FACES).flat_map(|face| (0..n.min(ROWS)).map(move |row| (face, row)));
    let places =
        lines.flat_map(|(face, row)| (0..n).map(move |column| Place { face, row, column }));
    let exits: Vec<_> = places
        .filter(|&place| maze.is_open(place))
        .filter_map(|place| leaving_dead_end(&maze, place))
        .collect();
    let passed = |exit: &Pose| {
        let [from_0, from_1] = [0, 1].map(|origin| surface.with_same_digits(exit.place, origin));
        let others = [from_0, from_1, surface.with_same_low_bits(exit.place)].into_iter();
        others.flatten().filter(|&other| maze.is_open(other)).count()
    };
    let most = exits.iter().map(passed).max();
    let best: Vec<_> = exits.into_iter().filter(|exit| Some(passed(exit)) == most).collect();
    if !best.is_empty() {
        maze.start = source.pick(&best).turned(4 - maze.hand.quarters(first));
    }
    super::start::closed(maze)
}
