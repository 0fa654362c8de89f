//! The walk on the net as a scene for the step player.

use super::explain::Difference;
use super::maze::{Hand, Maze, Move};
use super::net::{LAYOUT, summary};
use super::surface::Place;
use crate::scene::{Ground, Region, Scene, Step, Tile};

pub(super) fn scene(maze: &Maze, output: Option<&[u8]>) -> Scene {
    let surface = maze.surface;
    let (n, width) = (surface.n, surface.n * 3);
    let tile_of = |place: Place| {
        let (band, slot) = LAYOUT[place.face];
        (band * n + place.row) * width + slot * n + place.column
    };
    let blank = |ground| Tile { ground, glyph: ' ' };
    let mut tiles = vec![blank(Ground::Void); width * n * 4];
    for (place, &open) in surface.places().zip(&maze.open) {
        tiles[tile_of(place)] = blank(if open { Ground::Floor } else { Ground::Wall });
    }
    let start = Tile { ground: Ground::Item, glyph: maze.start.heading.glyph().into() };
    tiles[tile_of(maze.start.place)] = Tile { ground: Ground::Head, ..start };

    let mut counts = vec![0; maze.open.len()];
    let mut steps = Vec::new();
    for step in maze.walk() {
        counts[surface.index(step.to.place)] += 1;
        let counted = |ground, place| {
            let glyph = char::from(b'0' + counts[surface.index(place)]);
            Tile { ground, glyph }
        };
        let (from, to) = (step.from.place, step.to.place);
        let left = if from == maze.start.place { start } else { counted(Ground::Trail, from) };
        let head = if to == maze.start.place {
            counted(Ground::Head, to)
        } else {
            Tile { ground: Ground::Head, glyph: step.to.heading.glyph().into() }
        };
        let caption = caption(step, maze.hand, counts[surface.index(to)], to == maze.start.place);
        steps.push(Step { caption, changes: vec![(tile_of(from), left), (tile_of(to), head)] });
    }

    let difference = output.and_then(|output| Difference::new(maze, output));
    let uncounted =
        difference.as_ref().and_then(|difference| difference.first_uncounted_step(maze));
    let wrong = difference.iter().flat_map(|difference| &difference.wrong);
    let region = |(face, (band, slot)): (usize, (usize, usize))| Region {
        name: format!("face {}", face + 1),
        row: band * n,
        column: slot * n,
        side: n,
    };
    Scene {
        title: summary(maze, steps.len()),
        width,
        tiles,
        regions: LAYOUT.into_iter().enumerate().map(region).collect(),
        wrong_tiles: wrong.map(|&cell| tile_of(surface.place(cell))).collect(),
        opening_step: uncounted.map_or(steps.len(), |(taken, _)| taken + 1),
        steps,
    }
}

/// Describes a step, such as "Turns left and enters face 2, row 1, column 3."
fn caption(step: Move, hand: Hand, visit: u8, is_last: bool) -> String {
    let turn = ["Goes ahead", "Turns right", "Turns back", "Turns left"][hand.quarters(step.turn)];
    let crossing = match step.crossing() {
        Some(border) => format!(", crosses from {border}, to {},", border.across()),
        None => String::new(),
    };
    let remark = match visit {
        _ if is_last => ": the start, so the walk ends",
        1 => "",
        2 => " for the second time",
        3 => " for the third time",
        _ => " for the fourth time",
    };
    format!("{turn}{crossing} and enters {}{remark}.", step.to.place)
}
