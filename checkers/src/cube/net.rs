//! The unfolded cube as plain text.

use std::fmt::Write;
use std::ops::Range;

use super::format::glyph;
use super::maze::{Maze, Move};
use super::surface::{FACES, Place};

/// Each face's row and column in the net.
pub(super) const LAYOUT: [(usize, usize); FACES] = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (3, 1)];

/// A cell as a mark and a glyph, both ASCII.
pub(super) type Paint<'a> = &'a dyn Fn(Place) -> [u8; 2];

/// The rows or columns to draw, with `None` where some are left out.
type Shown = [Option<usize>];

const LARGEST_WHOLE_NET: usize = 14;
const KEPT_AT_EACH_END: usize = 5;
const STEPS_LISTED: usize = 16;

fn block(title: String, face: usize, rows: &Shown, columns: &Shown, paint: Paint) -> Vec<String> {
    let line = |&row: &Option<usize>| -> String {
        let cell = |&column| match (row, column) {
            (Some(row), Some(column)) => paint(Place { face, row, column }),
            _ => *b" ~",
        };
        columns.iter().flat_map(cell).map(char::from).collect()
    };
    [title].into_iter().chain(rows.iter().map(line)).collect()
}

/// Blocks of equal height next to each other, each `width` columns wide.
pub(super) fn side_by_side(blocks: &[Vec<String>], width: usize) -> Vec<String> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let line = |row: usize| {
        let mut line = String::new();
        for block in blocks {
            let _ = write!(line, "{:width$}", block.get(row).map_or("", String::as_str));
        }
        line.trim_end().to_owned()
    };
    (0..height).map(line).collect()
}

/// All six faces; large ones lose their middle rows and columns.
pub(super) fn net(n: usize, paint: Paint) -> Vec<String> {
    let shown: Vec<_> = if n <= LARGEST_WHOLE_NET {
        (0..n).map(Some).collect()
    } else {
        let last = (n - KEPT_AT_EACH_END..n).map(Some);
        (0..KEPT_AT_EACH_END).map(Some).chain([None]).chain(last).collect()
    };
    let mut bands: [[Vec<String>; 3]; 4] = Default::default();
    for (face, (row, column)) in LAYOUT.into_iter().enumerate() {
        bands[row][column] = block(format!("[{}]", face + 1), face, &shown, &shown, paint);
    }
    bands.iter().flat_map(|band| side_by_side(band, shown.len() * 2 + 2)).collect()
}

/// The part of one face around a cell, nine rows by seventeen columns at most.
pub(super) fn close_up(n: usize, centre: Place, paint: Paint) -> Vec<String> {
    let around = |line: usize, length: usize| {
        let first = line.saturating_sub(length / 2).min(n.saturating_sub(length));
        first..n.min(first + length)
    };
    let (rows, columns) = (around(centre.row, 9), around(centre.column, 17));
    let span = |lines: &Range<usize>| format!("{}-{}", lines.start + 1, lines.end);
    let title = format!("[{}] rows {}, columns {}", centre.face + 1, span(&rows), span(&columns));
    let shown = |lines: Range<usize>| lines.map(Some).collect::<Vec<_>>();
    block(title, centre.face, &shown(rows), &shown(columns), paint)
}

/// A cell of the answer, marked with the start's arrow.
pub(super) fn answer_cell(maze: &Maze, counts: &[u8], place: Place) -> [u8; 2] {
    let mark = if place == maze.start.place { maze.start.heading.glyph() } else { b' ' };
    [mark, glyph(maze.is_open(place), counts[maze.surface.index(place)])]
}

pub(super) fn summary(maze: &Maze, steps: usize) -> String {
    format!(
        "N = {}, {} hand, start at {}, heading {}; {steps} steps.",
        maze.surface.n,
        maze.hand.name(),
        maze.start.place,
        maze.start.heading.name(),
    )
}

fn describe(step: Move) -> String {
    let plain = format!("{} to {}", step.from.heading.name(), step.to.place);
    match step.crossing() {
        None => plain,
        Some(border) => format!("{plain}, crossing from {border}, to {}", border.across()),
    }
}

pub(super) fn draw(maze: &Maze) -> String {
    let (n, counts, steps) = (maze.surface.n, maze.counts(), maze.walk().count());
    let paint = |place| match answer_cell(maze, &counts, place) {
        [mark, b'0'] => [mark, b'.'],
        cell => cell,
    };
    let mut lines = vec![summary(maze, steps)];
    lines
        .push("# wall, . never entered, 1-4 times entered; the arrow is left of the start.".into());
    lines.extend(net(n, &paint));
    if n > LARGEST_WHOLE_NET {
        lines.push(format!("~ stands for {} rows or columns.", n - 2 * KEPT_AT_EACH_END));
        lines.push("Around the start:".into());
        lines.extend(close_up(n, maze.start.place, &paint));
    }
    for (taken, step) in maze.walk().enumerate() {
        if taken < STEPS_LISTED || taken + 2 >= steps {
            lines.push(format!("step {}: {}", taken + 1, describe(step)));
        } else if taken == STEPS_LISTED {
            lines.push("...".into());
        }
    }
    lines.join("\n") + "\n"
}
