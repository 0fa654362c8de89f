//! Smaller cubes made by slicing layers out of the solid, which keeps every edge lined up.

use casesmith_checkers::cube::{FACES, Maze, Place, Surface};

use super::steps::{halving_steps, numbered};
use crate::candidates::Candidates;

/// The axis in space of each face's rows and of its columns, and whether they run against it.
const AXES: [[(usize, bool); 2]; FACES] = [
    [(2, false), (0, false)],
    [(1, false), (2, false)],
    [(1, false), (0, false)],
    [(1, false), (2, true)],
    [(2, true), (0, false)],
    [(1, true), (0, false)],
];

/// The largest N at which every way to cut one layer on each axis is tried.
const LARGEST_SEARCHED: usize = 5;

/// The two layers that hold a cell, each as its axis and its position on that axis.
fn layers_of(n: usize, place: Place) -> [(usize, usize); 2] {
    let layer = |(axis, against), line| (axis, if against { n - 1 - line } else { line });
    let [rows, columns] = AXES[place.face];
    [layer(rows, place.row), layer(columns, place.column)]
}

/// The cube without the `cuts`, equally many on each axis. A start in a cut moves next to it.
fn cut(maze: &Maze, cuts: [&[usize]; 3]) -> Maze {
    let n = maze.surface.n;
    let surface = Surface { n: n - cuts[0].len() };
    let kept = |(axis, against): (usize, bool)| -> Vec<usize> {
        let cuts: &[usize] = cuts[axis];
        (0..n).filter(|&line| !cuts.contains(&if against { n - 1 - line } else { line })).collect()
    };
    let (mut open, mut start) = (Vec::with_capacity(surface.cell_count()), maze.start);
    for (face, axes) in AXES.into_iter().enumerate() {
        let [rows, columns] = axes.map(kept);
        for &row in &rows {
            open.extend(columns.iter().map(|&column| maze.is_open(Place { face, row, column })));
        }
        if face == start.place.face {
            let moved =
                |kept: &[usize], line| kept.partition_point(|&k| k < line).min(surface.n - 1);
            start.place.row = moved(&rows, start.place.row);
            start.place.column = moved(&columns, start.place.column);
        }
    }
    open[surface.index(start.place)] = true;
    Maze { surface, open, start, hand: maze.hand }
}

/// Cuts the layers with the fewest passages, and on a small cube any layers.
pub fn cut_layers(maze: &Maze) -> Candidates<'_, Maze> {
    let n = maze.surface.n;
    let mut passages = [vec![0; n], vec![0; n], vec![0; n]];
    for (place, _) in maze.surface.places().zip(&maze.open).filter(|&(_, &open)| open) {
        layers_of(n, place).into_iter().for_each(|(axis, layer)| passages[axis][layer] += 1);
    }
    let emptiest_first = passages.map(|passages| {
        let mut layers: Vec<usize> = (0..n).collect();
        layers.sort_by_key(|&layer| (passages[layer], (layer * 2).abs_diff(n - 1)));
        layers
    });
    let widths = halving_steps(n);
    let singles = if (2..=LARGEST_SEARCHED).contains(&n) { n * n * n } else { 0 };
    numbered(maze, widths.len() + singles, move |number| match number.checked_sub(widths.len()) {
        None => cut(maze, emptiest_first.each_ref().map(|layers| &layers[..widths[number]])),
        Some(code) => cut(maze, [&[code % n], &[code / n % n], &[code / n / n]]),
    })
}

#[cfg(test)]
mod tests {
    use casesmith_checkers::cube::Border;

    use super::*;

    #[test]
    fn cells_that_meet_at_an_edge_share_a_layer() {
        let surface = Surface { n: 7 };
        for border in Border::all() {
            let exit = surface.border_pose(border, 2);
            let [near, far] = [exit, surface.ahead(exit)].map(|pose| layers_of(7, pose.place));
            assert!(near.iter().any(|layer| far.contains(layer)), "{border}");
        }
    }
}
