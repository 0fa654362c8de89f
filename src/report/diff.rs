//! The answer beside the output, around the first place where they differ.

use casesmith_checkers::compare::{Mismatch, Position};
use similar::{Algorithm, DiffOp};

use super::text::{self, BAD, paint};
use crate::units;

const CONTEXT: usize = 2;
/// How many bytes of a line are shown.
const SHOWN: usize = 36;
/// A diff is quadratic at worst, so it sees only this many lines.
const DIFF_WINDOW: usize = 40;

struct Side<'a> {
    /// Up to [`CONTEXT`] lines before the one that differs, nearest first.
    before: Vec<&'a [u8]>,
    /// The lines from the one that differs.
    onward: Vec<&'a [u8]>,
    at: Position,
}

impl<'a> Side<'a> {
    fn new(text: &'a [u8], at: Position) -> Self {
        let (before, onward) = text.split_at((at.offset + 1 - at.column).min(text.len()));
        let onward = onward.split_inclusive(|&byte| byte == b'\n').take(DIFF_WINDOW);
        Self {
            before: before.rsplit(|&byte| byte == b'\n').skip(1).take(CONTEXT).collect(),
            onward: onward.map(|line| line.strip_suffix(b"\n").unwrap_or(line)).collect(),
            at,
        }
    }

    /// The width of the column of line numbers.
    fn digits(&self) -> usize {
        (self.at.line + CONTEXT).to_string().len().max(5)
    }

    /// How many bytes are cut from the start of each line. Lines that fit are shown from their start; others from a little before the difference.
    fn margin(&self) -> usize {
        if self.at.column < SHOWN - 4 { 0 } else { self.at.column - SHOWN / 2 }
    }

    fn cut(&self, line: &[u8], end: usize) -> String {
        let margin = self.margin();
        let shown = text::escape(&line[margin.min(line.len())..end.min(line.len())]);
        format!("{}{shown}", if margin > 0 { "..." } else { "" })
    }

    /// Draws one row. Row [`CONTEXT`] is the line that differs.
    fn row(&self, row: usize) -> Option<String> {
        let digits = self.digits();
        let line = match row.checked_sub(CONTEXT) {
            Some(after) => self.onward.get(after),
            None => self.before.get(CONTEXT - 1 - row),
        };
        let Some(line) = line else {
            return (row == CONTEXT).then(|| format!("{:digits$} | (the end)", ""));
        };
        let end = self.margin() + SHOWN;
        let more = if line.len() > end { "..." } else { "" };
        Some(format!("{:>digits$} | {}{more}", self.at.line + row - CONTEXT, self.cut(line, end)))
    }

    fn marker(&self) -> String {
        let digits = self.digits();
        let lead =
            self.onward.first().map_or(0, |line| text::width(&self.cut(line, self.at.column - 1)));
        format!("{:digits$} | {}{}", "", " ".repeat(lead), paint(BAD, "^"))
    }
}

pub fn side_by_side(answer: &[u8], output: &[u8], mismatch: &Mismatch) -> String {
    let sides = [Side::new(answer, mismatch.answer), Side::new(output, mismatch.output)];
    let heading = |side: &Side, title| " ".repeat(side.digits() + 3) + title;
    let mut rows = vec![vec![heading(&sides[0], "expected"), heading(&sides[1], "actual")]];
    for row in 0..=2 * CONTEXT {
        let cells = sides.each_ref().map(|side| side.row(row));
        if cells.iter().any(Option::is_some) {
            rows.push(cells.map(Option::unwrap_or_default).into());
        }
        if row == CONTEXT {
            rows.push(sides.each_ref().map(Side::marker).into());
        }
    }
    text::table(&rows) + &shifted_lines(&sides).unwrap_or_default()
}

/// Says so when the rest matches once lines are added or dropped here.
fn shifted_lines(sides: &[Side; 2]) -> Option<String> {
    let [answer, output] = sides
        .each_ref()
        .map(|side| side.onward.iter().map(|l| l.trim_ascii_end()).collect::<Vec<_>>());
    let (what, lines, matching) =
        match similar::capture_diff_slices(Algorithm::Myers, &answer, &output)[..] {
            [DiffOp::Delete { old_len, .. }, DiffOp::Equal { len, .. }, ..] => {
                ("missing", old_len, len)
            }
            [DiffOp::Insert { new_len, .. }, DiffOp::Equal { len, .. }, ..] => {
                ("extra", new_len, len)
            }
            _ => return None,
        };
    let lines = units::count(lines, &format!("{what} line"));
    (matching >= 15.min(answer.len().min(output.len())).max(2))
        .then(|| format!("  With {lines} here, the next {matching} lines match.\n"))
}
