//! Takes items out of a list, and repairs the numbers that refer to them.

use std::ops::Range;

use super::document::Document;
use super::edits::Edits;
use super::list::{List, Span, spans_of};
use super::outline::{Fit, HEADER_WIDTH};

/// Some of a list's items, counted from 0.
#[derive(Default)]
pub struct Items {
    /// Ascending runs that do not touch, each with the number of items in the runs before it.
    runs: Vec<(Range<usize>, usize)>,
}

/// Collects ascending ranges.
impl FromIterator<Range<usize>> for Items {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        let mut items = Self::default();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            let before = items.below(usize::MAX);
            match items.runs.last_mut() {
                Some((last, _)) if last.end == range.start => last.end = range.end,
                _ => items.runs.push((range, before)),
            }
        }
        items
    }
}

impl Items {
    pub fn run(range: Range<usize>) -> Self {
        std::iter::once(range).collect()
    }

    /// The items of a list of `length` that are not in `kept`.
    pub fn outside(kept: Range<usize>, length: usize) -> Self {
        [0..kept.start, kept.end..length].into_iter().collect()
    }

    pub fn marked(marks: &[bool]) -> Self {
        (0..marks.len()).filter(|&item| marks[item]).map(|item| item..item + 1).collect()
    }

    /// How many of these items come before `item`.
    pub fn below(&self, item: usize) -> usize {
        let runs = &self.runs[..self.runs.partition_point(|(run, _)| run.start < item)];
        runs.last().map_or(0, |(run, before)| before + run.end.min(item) - run.start)
    }

    pub fn contains(&self, item: usize) -> bool {
        self.below(item + 1) > self.below(item)
    }

    pub fn len(&self) -> usize {
        self.below(usize::MAX)
    }

    /// The places of these items in a span with this `fit` to a list of `length`.
    pub fn fitted(&self, fit: Fit, length: usize) -> Self {
        let mut next_free = 0;
        let place = |(run, _): &(Range<usize>, usize)| match fit {
            Fit::Exact | Fit::Repeated(_) | Fit::Power => run.clone(),
            Fit::OneMore => run.start + 1..run.end + 1,
            Fit::Times(cells) => run.start * cells..run.end * cells,
            // The first item has no entry; if it goes, its successor loses its own.
            Fit::OneLess => {
                let start = run.start.saturating_sub(1).max(next_free);
                next_free = (start + run.len()).min(length - 1);
                start..next_free
            }
        };
        match fit {
            Fit::Repeated(rows) => {
                let in_row = |row: usize| {
                    self.runs
                        .iter()
                        .map(move |(run, _)| row * length + run.start..row * length + run.end)
                };
                (0..rows).flat_map(in_row).collect()
            }
            // Each lost item halves the row: the first keeps its end, the others its start.
            Fit::Power => {
                let (all, left) = (fit.length(length), fit.length(length - self.len()));
                Self::run(if self.contains(0) { 0..all - left } else { left..all })
            }
            _ => self.runs.iter().map(place).collect(),
        }
    }
}

/// What happens to a number that may be an index into the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Treat {
    Keep,
    /// It is lowered only if it is now too large.
    Clamp,
    /// It follows its item, or moves to a neighbour if that is gone.
    Renumber,
}

/// A guess at which numbers are indices. Masks have a bit for each column, from the left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Repair {
    /// The list's own items, and other long rows.
    pub rows: Treat,
    /// The numbers on short lone lines, such as `k` or a start vertex.
    pub scalars: Treat,
    pub scalar_mask: u8,
    /// The columns to renumber in other blocks, such as queries.
    pub record_mask: u8,
}

impl Repair {
    pub const ALL_COLUMNS: u8 = u8::MAX;
    pub const NONE: Self = Self {
        rows: Treat::Keep,
        scalars: Treat::Keep,
        scalar_mask: Self::ALL_COLUMNS,
        record_mask: 0,
    };
}

/// A number that may be an index.
pub struct Reference {
    pub token: usize,
    pub value: usize,
    pub treat: Treat,
}

impl List {
    /// Deletes the items from every span and lowers the counts.
    pub fn remove(&self, document: &Document<'_>, items: &Items, edits: &mut Edits) {
        for &count in &self.counts {
            edits.set(document, count, self.length - items.len());
        }
        for (span, fit) in &self.spans {
            for (run, _) in items.fitted(*fit, self.length).runs {
                span.delete(document, run, edits);
            }
        }
    }

    /// The tokens of each span that has one token for an item.
    pub fn rows<'a>(
        &'a self,
        document: &'a Document<'_>,
    ) -> impl Iterator<Item = (Range<usize>, Fit)> + 'a {
        self.spans.iter().filter_map(|(span, fit)| {
            let tokens = document.tokens_within(span.lines());
            match span {
                Span::Tokens { lines, skipped } if lines.len() == 1 => {
                    Some((tokens.start + skipped..tokens.end, *fit))
                }
                Span::Lines(lines)
                    if lines.clone().all(|line| document.tokens_on(line).len() == 1) =>
                {
                    Some((tokens, *fit))
                }
                _ => None,
            }
        })
    }

    /// The numbers that `repair` takes for indices.
    pub fn references(&self, document: &Document<'_>, repair: Repair) -> Vec<Reference> {
        let outline = &self.outline;
        let announces = |token| outline.blocks.iter().any(|block| block.count == Some(token));
        let counts = outline.variables.iter().filter(|variable| {
            announces(variable.token)
                || variable.value > 3 && !spans_of(document, outline, **variable).is_empty()
        });
        let counts: Vec<_> =
            counts.map(|variable| variable.token).chain(self.counts.iter().copied()).collect();
        let own = |line| self.spans.iter().any(|(span, _)| span.lines().contains(&line));

        let mut references = Vec::new();
        let mut collect = |line, treat, mask: u8| {
            if treat == Treat::Keep {
                return;
            }
            for (column, token) in document.tokens_on(line).enumerate() {
                if mask >> column.min(7) & 1 == 1
                    && let Some(value) = document.natural(token)
                    && value <= self.length
                    && !counts.contains(&token)
                {
                    references.push(Reference { token, value, treat });
                }
            }
        };
        for &line in &outline.lone_lines {
            match own(line) || document.tokens_on(line).len() > HEADER_WIDTH {
                true => collect(line, repair.rows, Repair::ALL_COLUMNS),
                false => collect(line, repair.scalars, repair.scalar_mask),
            }
        }
        for block in &outline.blocks {
            let (treat, mask) = match own(block.lines.start) {
                true => (repair.rows, Repair::ALL_COLUMNS),
                false => (Treat::Renumber, repair.record_mask),
            };
            // The lines of an adjacency list start with their own length.
            let counts_itself = |line| {
                let mut tokens = document.tokens_on(line);
                tokens.next().and_then(|first| document.natural(first)) == Some(tokens.len())
            };
            let mask =
                mask & !u8::from(block.lines.len() > 1 && block.lines.clone().all(counts_itself));
            block.lines.clone().for_each(|line| collect(line, treat, mask));
        }
        references
    }

    /// Repairs references to the list for the loss of `items`.
    pub fn repair(
        &self,
        document: &Document<'_>,
        items: &Items,
        repair: Repair,
        edits: &mut Edits,
    ) {
        let references = self.references(document, repair);
        let has = |value| references.iter().any(|reference| reference.value == value);
        let lowest = usize::from(!has(0));
        // A half-open range may start at 0 and still end at the length.
        let highest =
            (self.length - items.len()).saturating_sub(usize::from(has(0) && !has(self.length)));
        for Reference { token, value, treat } in references {
            // This is an item's new index, whether indices count from 0 or from 1.
            let moved = if treat == Treat::Renumber { value - items.below(value) } else { value };
            let repaired = moved.min(highest).max(lowest);
            if repaired != value {
                edits.set(document, token, repaired);
            }
        }
    }
}
