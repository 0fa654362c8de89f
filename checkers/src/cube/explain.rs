//! Where a wrong output first differs from the walk.

use super::format::glyph;
use super::maze::{Maze, Move};
use super::net::{Paint, answer_cell, close_up, net, side_by_side, summary};
use super::surface::{Border, FACES, Heading, Place};
use crate::text::Lines;

/// The largest N at which two nets fit side by side on a screen.
const LARGEST_WHOLE_NET: usize = 5;

/// An output of the right shape, beside the answer.
pub(super) struct Difference {
    counts: Vec<u8>,
    /// The output's cells in input order.
    printed: Vec<u8>,
    /// The indices of the cells that differ.
    pub(super) wrong: Vec<usize>,
}

impl Difference {
    /// Compares an output with the answer, or returns `None` if it has the wrong shape.
    pub(super) fn new(maze: &Maze, output: &[u8]) -> Option<Self> {
        if wrong_shape(maze.surface.n, output).is_some() {
            return None;
        }
        let printed: Vec<u8> = rows(output).flat_map(|row| row.trimmed()).copied().collect();
        let counts = maze.counts();
        let differs = |&cell: &usize| printed[cell] != glyph(maze.open[cell], counts[cell]);
        let wrong = (0..printed.len()).filter(differs).collect();
        Some(Self { counts, printed, wrong })
    }

    /// The first step, counted from 0, that enters a cell more often than the output says.
    pub(super) fn first_uncounted_step(&self, maze: &Maze) -> Option<(usize, Move)> {
        let count = |cell: &u8| if cell.is_ascii_digit() { cell - b'0' } else { 0 };
        let mut unspent: Vec<u8> = self.printed.iter().map(count).collect();
        maze.walk().enumerate().find(|(_, step)| {
            let count = &mut unspent[maze.surface.index(step.to.place)];
            let is_spent = *count == 0;
            *count = count.saturating_sub(1);
            is_spent
        })
    }

    fn printable(&self, cell: usize) -> u8 {
        if self.printed[cell].is_ascii_graphic() { self.printed[cell] } else { b'?' }
    }

    fn contrast(&self, maze: &Maze, place: Place) -> String {
        let cell = maze.surface.index(place);
        let expected = char::from(glyph(maze.open[cell], self.counts[cell]));
        let printed = match self.printed[cell] {
            plain if plain.is_ascii_graphic() => format!("`{}`", char::from(plain)),
            other => format!("the byte 0x{other:02X}"),
        };
        format!("{place}: the answer has `{expected}`, the output {printed}")
    }
}

fn rows(output: &[u8]) -> Lines<'_> {
    Lines::new(output.trim_ascii_end())
}

/// Says how the output differs from 6N rows of N characters, if it does.
fn wrong_shape(n: usize, output: &[u8]) -> Option<String> {
    let expected = format!("The answer has {} rows of length {n}", FACES * n);
    let row_count = rows(output).count();
    if row_count != FACES * n {
        return Some(format!("{expected}; the output's row count is {row_count}.\n"));
    }
    let row = rows(output).find(|row| row.trimmed().len() != n)?;
    let (number, length) = (row.number, row.trimmed().len());
    Some(format!("{expected}; row {number} of the output has length {length}.\n"))
}

pub(super) fn explain(maze: &Maze, output: &[u8]) -> Option<String> {
    let Some(difference) = Difference::new(maze, output) else {
        return wrong_shape(maze.surface.n, output);
    };
    let first_wrong = maze.surface.place(*difference.wrong.first()?);
    let steps = maze.walk().count();
    let (sentences, places) = match difference.first_uncounted_step(maze) {
        Some((taken, step)) => {
            let sentences = vec![
                format!(
                    "The counts part at step {}, {}.",
                    taken + 1,
                    position_in_walk(maze, taken)
                ),
                format!("It enters {}.", difference.contrast(maze, step.to.place)),
            ];
            let left_behind = step.crossing().map(|_| step.from.place);
            (sentences, left_behind.into_iter().chain([step.to.place]).collect())
        }
        None => {
            let mut sentences = vec![match steps {
                0 => "The start has walls on all four sides, so there is no step.".to_owned(),
                _ => "The output counts every step of the walk, but differs beyond that.".into(),
            }];
            sentences.push(format!("First at {}.", difference.contrast(maze, first_wrong)));
            sentences.extend(mirrored_wall(maze, &difference));
            (sentences, vec![first_wrong])
        }
    };
    let mut lines = vec![summary(maze, steps)];
    lines.extend(pictures(maze, &difference, &places));
    lines.extend(sentences);
    Some(lines.join("\n") + "\n")
}

/// Places a step by the latest crossing up to it.
fn position_in_walk(maze: &Maze, taken: usize) -> String {
    let steps = maze.walk().take(taken + 1).enumerate();
    let latest = steps.filter_map(|(at, step)| Some((taken - at, step.crossing()?))).last();
    let Some((since, border)) = latest else {
        return "before any edge is crossed".into();
    };
    let crossing = format!("crossing from {border}, to {}", border.across());
    match since {
        0 => format!("after {crossing}"),
        1 => format!("one step after {crossing}"),
        _ => format!("{since} steps after {crossing}"),
    }
}

/// Describes a wrong count on a cell that mirrors a wall across an edge from the walk.
fn mirrored_wall(maze: &Maze, difference: &Difference) -> Option<String> {
    let surface = maze.surface;
    let walked = [maze.start.place].into_iter().chain(maze.walk().map(|step| step.to.place));
    let mut poses = walked.flat_map(|place| Heading::ALL.map(|heading| place.facing(heading)));
    let exit = poses.find(|&pose| {
        let next = surface.ahead(pose).place;
        if next.face == pose.place.face || maze.is_open(next) {
            return false;
        }
        let mirror = surface.index(surface.mirrored_landing(pose));
        difference.counts[mirror] == 0 && matches!(difference.printed[mirror], b'1'..=b'9')
    })?;
    let border = Border { face: exit.place.face, side: exit.heading };
    Some(format!(
        "A wall blocks {border}, to {}; the output counts the cell at the mirrored index.",
        border.across()
    ))
}

/// The answer beside the output: whole nets, or close-ups of `places`.
fn pictures(maze: &Maze, difference: &Difference, places: &[Place]) -> Vec<String> {
    let n = maze.surface.n;
    let expected = |place| answer_cell(maze, &difference.counts, place);
    let printed = |place| {
        let cell = maze.surface.index(place);
        let mark = if difference.wrong.binary_search(&cell).is_ok() { b'*' } else { b' ' };
        [mark, difference.printable(cell)]
    };
    let picture = |title: String, paint: Paint| {
        let mut lines = vec![title];
        if n <= LARGEST_WHOLE_NET {
            lines.extend(net(n, paint));
        } else {
            lines.extend(places.iter().flat_map(|&place| close_up(n, place, paint)));
        }
        lines
    };
    let answer = picture("answer (arrow: start)".into(), &expected);
    let output = picture(format!("output (*: {} wrong)", difference.wrong.len()), &printed);
    let width = answer.iter().map(String::len).max().unwrap_or(0) + 6;
    side_by_side(&[answer, output], width)
}
