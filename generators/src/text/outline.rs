//! Guesses at which numbers of a test announce which of its lines.

use std::ops::Range;
use std::sync::Arc;

use super::batch;
use super::document::Document;

/// The most tokens of a header. A wider line is data, and announces nothing but its own length.
pub const HEADER_WIDTH: usize = 6;

/// How many items a count of `n` stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Exact,
    /// The edges of a tree, or the parents of all vertices but the first.
    OneLess,
    /// The coefficients of a polynomial.
    OneMore,
    /// The rows of a table that is written flat, each of this many cells.
    Times(usize),
    /// The columns of such a table, which has this many rows.
    Repeated(usize),
    /// Two to the power of `n`.
    Power,
}

impl Fit {
    pub const COMMON: [Self; 4] = [Self::Exact, Self::OneLess, Self::OneMore, Self::Times(2)];

    pub fn length(self, count: usize) -> usize {
        match self {
            Self::Exact => count,
            Self::OneLess => count.saturating_sub(1),
            Self::OneMore => count + 1,
            Self::Times(other) | Self::Repeated(other) => count.saturating_mul(other),
            Self::Power => 1 << count.min(31),
        }
    }

    fn oddness(self) -> usize {
        match self {
            Self::Exact => 0,
            Self::OneLess => 2,
            _ => 8,
        }
    }
}

/// Lines that the token `count` announces, one record on each.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    pub count: Option<usize>,
    pub fit: Fit,
    pub lines: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Variable {
    pub line: usize,
    pub token: usize,
    pub value: usize,
}

/// One reading of a test: each of its lines stands alone or belongs to a block.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub lone_lines: Vec<usize>,
    pub blocks: Vec<Block>,
    /// The numbers on lone lines that could be counts.
    pub variables: Vec<Variable>,
}

/// The likeliest readings of each test in the document.
pub fn outlines(document: &Document<'_>) -> Vec<Arc<Outline>> {
    let width = |line| document.tokens_on(line).len();
    let changes = document.lines().skip(1).filter(|&line| width(line) != width(line - 1));
    let changes: Vec<_> = changes.collect();
    let read = |lines: Range<usize>| {
        let (path, found) = (Outline::default(), Vec::new());
        Search { document, changes: &changes, lines, limit: 0, steps_left: 20_000, path, found }
            .run()
    };
    batch::scopes(document).into_iter().flat_map(read).map(Arc::new).collect()
}

/// A depth-first search, deepened step by step, for the readings that take the least explaining.
struct Search<'a> {
    document: &'a Document<'a>,
    /// The lines that have another number of tokens than the line before.
    changes: &'a [usize],
    lines: Range<usize>,
    limit: usize,
    steps_left: usize,
    path: Outline,
    found: Vec<(usize, Outline)>,
}

impl Search<'_> {
    const KEPT: usize = 6;
    /// How much odder than the best reading another may be.
    const MARGIN: usize = 9;
    const ODDEST: usize = 200;

    fn run(mut self) -> Vec<Outline> {
        while self.found.is_empty() && self.limit < Self::ODDEST {
            self.limit += 10;
            self.extend(self.lines.start, 0);
        }
        let Some(best) = self.found.iter().map(|(cost, _)| *cost).min() else {
            // No count fits: a first line, and records up to the end.
            self.add_lone_line(self.lines.start);
            let lines = self.lines.start + 1..self.lines.end;
            self.path.blocks.push(Block { count: None, fit: Fit::Exact, lines });
            return vec![self.path];
        };
        let first_found = std::mem::take(&mut self.found);
        self.limit = best + Self::MARGIN;
        self.extend(self.lines.start, 0);
        let mut found = if self.steps_left == 0 { first_found } else { self.found };
        found.sort_by_key(|(cost, _)| *cost);
        found.into_iter().take(Self::KEPT).map(|(_, outline)| outline).collect()
    }

    fn extend(&mut self, line: usize, cost: usize) {
        if cost > self.limit || self.steps_left == 0 {
            return;
        }
        self.steps_left -= 1;
        if line == self.lines.end {
            return self.found.push((cost, self.path.clone()));
        }
        let known = self.path.variables.len();
        for index in 0..known {
            let variable = self.path.variables[index];
            for fit in Fit::COMMON {
                let lines = line..line + fit.length(variable.value);
                if !lines.is_empty() && lines.end <= self.lines.end {
                    let (end, oddness) = (lines.end, self.block_oddness(variable, &lines));
                    self.path.blocks.push(Block { count: Some(variable.token), fit, lines });
                    self.extend(end, cost + oddness + fit.oddness());
                    self.path.blocks.pop();
                }
            }
        }
        let oddness = self.lone_oddness(line);
        self.add_lone_line(line);
        self.extend(line + 1, cost + oddness);
        self.path.lone_lines.pop();
        self.path.variables.truncate(known);
    }

    fn block_oddness(&self, count: Variable, lines: &Range<usize>) -> usize {
        let next_change = self.changes.get(self.changes.partition_point(|&at| at <= lines.start));
        let ragged = next_change.is_some_and(|&change| change < lines.end);
        let reused = self.path.blocks.iter().any(|block| block.count == Some(count.token));
        // Small numbers fit by chance, above all those in a row of data.
        let in_data =
            count.line > self.lines.start + 1 && self.document.tokens_on(count.line).len() > 1;
        // An array and a few other lines may add up to its length.
        let starts_with_row = self.document.tokens_on(lines.start).len() == count.value;
        6 + (8 + 8 * usize::from(starts_with_row)) * usize::from(ragged)
            + 3 * usize::from(reused)
            + 4 * usize::from(in_data)
    }

    fn lone_oddness(&self, line: usize) -> usize {
        let tokens = self.document.tokens_on(line);
        let length = match tokens.len() {
            1 => self.document.word(tokens.start).len(),
            several => several,
        };
        let announced = self.path.variables.iter().any(|variable| variable.value == length);
        if announced || tokens.len() == 1 || tokens.len() > HEADER_WIDTH { 6 } else { 9 }
    }

    fn add_lone_line(&mut self, line: usize) {
        self.path.lone_lines.push(line);
        let tokens = self.document.tokens_on(line);
        let width = if tokens.len() <= HEADER_WIDTH { tokens.len() } else { 0 };
        let variable = |token| Some(Variable { line, token, value: self.document.natural(token)? });
        self.path.variables.extend(tokens.take(width).filter_map(variable));
    }
}
