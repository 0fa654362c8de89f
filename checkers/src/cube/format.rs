//! The text of inputs and answers.

use super::maze::{Hand, LARGEST_N, Maze};
use super::surface::{FACES, Heading, Pose, Surface};
use crate::text::{InputError, Line, Lines};

const PASSAGE: u8 = b'0';
pub(super) const WALL: u8 = b'#';
const HAND: &str = "`L` or `R`, the hand that follows the wall";

pub(super) fn parse(text: &[u8]) -> Result<Maze, InputError> {
    let mut lines = Lines::new(text);
    let n = lines.expect("N, the side of the cube")?.count("N", 1..=LARGEST_N)? as usize;
    let surface = Surface { n };
    let mut open = Vec::with_capacity(surface.cell_count());
    let mut start = None;
    for row in 0..FACES * n {
        let name = format_args!("row {} of face {} (N is {n})", row % n + 1, row / n + 1);
        let line = lines.expect(name)?;
        let cells = line.trimmed();
        // No early exit, so that the compiler can check many cells at once.
        let plain = cells.iter().fold(true, |all, &c| all & ((c == PASSAGE) | (c == WALL)));
        if !plain || cells.len() != n {
            if cells.is_empty() || hand_of(cells).is_some() {
                return Err(line.error(0, name.to_string()));
            }
            read_unusual_row(line, surface, row, &mut start)?;
        }
        open.extend(cells.iter().map(|&cell| cell != WALL));
    }
    let line = lines.expect(HAND)?;
    let letter = line.raw.trim_ascii();
    let indent = line.trimmed().len() - letter.len();
    let hand = hand_of(&letter[..letter.len().min(1)])
        .ok_or_else(|| line.error(indent, format!("{HAND}, after {} rows", FACES * n)))?;
    if letter.len() > 1 {
        return Err(line.error(indent + 1, "the end of the line after the hand's letter"));
    }
    let start = start.ok_or_else(|| InputError {
        found: "none".into(),
        ..line.error(0, "a start (`^`, `>`, `v` or `<`) in the rows above")
    })?;
    lines.finish("the end of the file after the hand")?;
    Ok(Maze { surface, open, start, hand })
}

fn hand_of(text: &[u8]) -> Option<Hand> {
    Hand::ALL.into_iter().find(|hand| text == [hand.letter()])
}

/// Takes the start from a row, or says what is wrong with the row.
fn read_unusual_row(
    line: Line<'_>,
    surface: Surface,
    row: usize,
    start: &mut Option<Pose>,
) -> Result<(), InputError> {
    let (cells, n) = (line.trimmed(), surface.n);
    for (column, &cell) in cells.iter().enumerate().take(n) {
        if cell == PASSAGE || cell == WALL {
            continue;
        }
        let Some(heading) = Heading::ALL.into_iter().find(|heading| heading.glyph() == cell) else {
            return Err(line.error(column, "`0`, `#` or a start (`^`, `>`, `v` or `<`)"));
        };
        if let Some(first) = start.replace(surface.place(row * n + column).facing(heading)) {
            let first_line = surface.index(first.place) / n + 2;
            let expected = format!("`0` or `#` (the start is already on line {first_line})");
            return Err(line.error(column, expected));
        }
    }
    if cells.len() < n {
        return Err(line.error(cells.len(), format!("a row of {n} cells")));
    }
    if cells.len() > n {
        return Err(line.error(n, format!("the end of the row (N is {n})")));
    }
    Ok(())
}

pub(super) fn print(maze: &Maze) -> Vec<u8> {
    let n = maze.surface.n;
    let mut text = format!("{n}\n").into_bytes();
    let start = maze.surface.index(maze.start.place);
    let start_at = text.len() + start + start / n;
    text.reserve(maze.open.len() + FACES * n + 2);
    for row in maze.open.chunks(n) {
        text.extend(row.iter().map(|&open| glyph(open, 0)));
        text.push(b'\n');
    }
    text[start_at] = maze.start.heading.glyph();
    text.extend([maze.hand.letter(), b'\n']);
    text
}

/// A cell of the answer.
#[inline]
pub(super) fn glyph(open: bool, count: u8) -> u8 {
    if open { PASSAGE + count } else { WALL }
}

pub(super) fn answer(maze: &Maze, counts: &[u8]) -> Vec<u8> {
    let n = maze.surface.n;
    let mut text = Vec::with_capacity(counts.len() + FACES * n);
    for (open, counts) in maze.open.chunks(n).zip(counts.chunks(n)) {
        text.extend(open.iter().zip(counts).map(|(&open, &count)| glyph(open, count)));
        text.push(b'\n');
    }
    text
}
