//! Files of several tests: announced by a count, closed by a line of zeros, or just ending.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::document::Document;
use super::edits::Edits;
use super::plan::{Parts, Plan, levels};

/// How many ways to split a file are kept.
const SPLITS: usize = 3;

/// How many tests are looked into at a time. As they shrink, others become the largest.
const OPEN_TESTS: usize = 16;

/// The number of lines above which a header that announces them all hardly does so by chance.
const LONGER_THAN_CHANCE: usize = 50;

/// A header line and what follows it: as many lines as some of its first numbers add up to.
#[derive(Clone, Copy)]
struct Section {
    /// A bit for each of the header's tokens that counts lines.
    counts: u8,
    /// The number of further lines, the header included.
    fixed: usize,
}

impl Section {
    fn all() -> impl Iterator<Item = Self> {
        let with = |counts| [1, 2, 0, 3, 4, 5].map(|fixed| Self { counts, fixed });
        [0b000, 0b001, 0b010, 0b100, 0b011, 0b101, 0b110].into_iter().flat_map(with)
    }

    fn length(self, document: &Document<'_>, header: usize) -> Option<usize> {
        let mut length = self.fixed;
        for column in (0..3).filter(|column| self.counts >> column & 1 == 1) {
            length += document.natural(document.tokens_on(header).nth(column)?)?;
        }
        (length > 0).then_some(length)
    }
}

/// One way to cut a file into tests.
pub struct Split {
    /// The token that announces the number of tests.
    count: Option<usize>,
    /// The first line of each test, and the end of the last.
    edges: Vec<u32>,
}

impl Split {
    pub fn is_counted(&self) -> bool {
        self.count.is_some()
    }

    pub fn test_count(&self) -> usize {
        self.edges.len() - 1
    }

    /// The lines of each test.
    pub fn tests(&self) -> impl Iterator<Item = Range<usize>> {
        self.edges.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    /// Deletes runs of tests, and lowers the count.
    pub fn without(&self, document: &Document<'_>, runs: &[Range<usize>]) -> Edits {
        let mut edits = Edits::default();
        for run in runs {
            edits.delete(
                document.line_bytes(self.edges[run.start] as usize..self.edges[run.end] as usize),
            );
        }
        if let Some(count) = self.count {
            edits.set(
                document,
                count,
                self.test_count() - runs.iter().map(Range::len).sum::<usize>(),
            );
        }
        edits
    }
}

/// Whether `count` tests that consist of `sections` could take up exactly `lines` lines.
fn may_fill(sections: &[Section], count: usize, lines: usize) -> bool {
    let fewest = count * sections.iter().map(|section| section.fixed.max(1)).sum::<usize>();
    fewest == lines || fewest < lines && sections.iter().any(|section| section.counts != 0)
}

/// Cuts `lines` into tests that each consist of `sections`, with headers alike in every test.
fn cut(
    document: &Document<'_>,
    lines: Range<usize>,
    sections: &[Section],
    steps_left: &mut usize,
) -> Option<Vec<u32>> {
    let (mut edges, mut line, mut widths) = (vec![lines.start as u32], lines.start, [None; 2]);
    while line < lines.end {
        for (section, width) in sections.iter().zip(&mut widths) {
            *steps_left = steps_left.checked_sub(1)?;
            let found = lines.contains(&line).then(|| document.tokens_on(line).len())?;
            if *width.get_or_insert(found) != found {
                return None;
            }
            line += section.length(document, line)?;
        }
        edges.push(line as u32);
    }
    (line == lines.end).then_some(edges)
}

/// The likeliest ways to cut the file into tests, the simplest first.
pub fn splits(document: &Document<'_>) -> Vec<Split> {
    let end = document.lines().end;
    if end < 3 {
        return Vec::new();
    }
    let announced = (document.tokens_on(0).len() == 1).then(|| document.natural(0)).flatten();
    let closed = document.tokens_on(end - 1).all(|token| document.natural(token) == Some(0));
    let mut splits: Vec<Split> = Vec::new();
    let mut search = |count: Option<usize>, lines: Range<usize>| {
        // A short file may be read many times over, and a long one only a few times.
        let mut steps_left = 4 * end + 28 * end.min(100_000) + 20_000;
        let singles = Section::all().map(|section| vec![section]);
        let doubles = Section::all().flat_map(|a| Section::all().map(move |b| vec![a, b]));
        // Without a count to confirm a split, only the simple ones are believable.
        for sections in singles.chain(doubles.take_while(|_| count.is_some())) {
            if splits.len() < SPLITS
                && count.is_none_or(|count| may_fill(&sections, count, lines.len()))
                && let Some(edges) = cut(document, lines.clone(), &sections, &mut steps_left)
                && count.map_or(closed || edges.len() > 2, |count| edges.len() == count + 1)
                && splits.iter().all(|split| split.edges != edges)
            {
                splits.push(Split { count: count.map(|_| 0), edges });
            }
        }
        !splits.is_empty()
    };
    let is_counted = announced.is_some_and(|count| count < end && search(announced, 1..end));
    // An edge list under its header would otherwise pass for a file of one-line tests.
    let is_one_test = end > LONGER_THAN_CHANCE
        && Section::all().any(|section| section.length(document, 0) == Some(end));
    if closed || !(is_counted || is_one_test) {
        search(None, 0..end - usize::from(closed));
    }
    splits
}

/// The ranges of lines that may each hold one test: the whole file, and its largest tests.
pub fn scopes(document: &Document<'_>) -> Vec<Range<usize>> {
    let splits = splits(document);
    let tests = splits.iter().flat_map(Split::tests);
    let tests = tests.filter(|test| document.tokens_within(test.clone()).len() > 1);
    let mut scopes = largest(tests, |test| document.line_bytes(test.clone()).len());
    scopes.push(document.lines());
    scopes
}

/// The few largest of `items`, in their own order.
pub fn largest<T>(items: impl Iterator<Item = T>, size: impl Fn(&T) -> usize) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    let mut smallest = None;
    for item in items {
        if smallest.is_none_or(|smallest| size(&item) > smallest) {
            kept.push(item);
        }
        if kept.len() > OPEN_TESTS {
            let least = (0..kept.len()).min_by_key(|&at| (size(&kept[at]), Reverse(at)));
            smallest = least.map(|at| size(&kept.remove(at)));
        }
    }
    kept
}

/// Drops chunks of tests.
pub fn drop_tests(document: &Document<'_>, plan: &mut Plan, parts: Parts) {
    let splits: Vec<_> = splits(document).into_iter().map(Arc::new).collect();
    for level in levels(parts, document.lines().len()) {
        for split in &splits {
            let split = Arc::clone(split);
            plan.add_chunks(split.test_count(), level, move |document, chunk| {
                split.without(document, &[chunk])
            });
        }
    }
}
