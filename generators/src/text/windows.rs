//! The first passes on a large input, which keep one short run of a list and drop all the rest.
//!
//! Dropping a half leaves a candidate that takes half as long to judge as the input did. A window
//! is cheap to build and to judge, and most failures show in one.

use std::ops::Range;
use std::sync::Arc;

use super::batch;
use super::cuts;
use super::document::Document;
use super::edits::Edits;
use super::graph;
use super::list::{Span, lists};
use super::plan::Plan;
use super::removal::Items;

/// The length in bytes from which an input is cut by windows.
const LARGE: usize = 1 << 16;
/// The factor from one prefix's length to the next, and the number of windows that tile a list.
const FACTOR: usize = 8;

/// The lengths of the prefixes that are tried on a list, the shortest first.
fn prefix_lengths(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(FACTOR), |prefix| prefix.checked_mul(FACTOR))
        .take_while(move |&prefix| prefix <= length / FACTOR)
}

type Keep = Arc<dyn Fn(&Document<'_>, Range<usize>) -> Edits + Send + Sync>;

/// The lists of an input, each as its length and a way to keep only a run of it.
#[derive(Default)]
struct Targets(Vec<(usize, Keep)>);

impl Targets {
    /// Adds a list, unless it is too short for a window to gain much.
    fn add(
        &mut self,
        length: usize,
        keep: impl Fn(&Document<'_>, Range<usize>) -> Edits + Send + Sync + 'static,
    ) {
        if length >= FACTOR * FACTOR {
            self.0.push((length, Arc::new(keep)));
        }
    }

    /// Plans the prefixes of every list, the shortest first.
    fn plan_prefixes(&self, plan: &mut Plan) {
        let longest = self.0.iter().map(|&(length, _)| length).max().unwrap_or(0);
        for prefix in prefix_lengths(longest) {
            for (_, keep) in self.0.iter().filter(|(length, _)| prefix <= length / FACTOR) {
                let keep = keep.clone();
                plan.add(1, move |document, _| keep(document, 0..prefix));
            }
        }
    }

    /// Plans windows that tile each list. Together they are as long as the list.
    fn plan_tiles(self, plan: &mut Plan) {
        for (length, keep) in self.0 {
            plan.add_chunks(length, FACTOR, move |document, run| keep(document, run));
        }
    }
}

/// Keeps a window of the tests, of a list, or of lines or tokens that nothing counts.
pub fn of_lists(document: &Document<'_>, plan: &mut Plan) {
    if document.text.len() < LARGE {
        return;
    }
    let mut targets = Targets::default();
    for split in batch::splits(document) {
        let tests = split.test_count();
        targets.add(tests, move |document, run| {
            split.without(document, &[0..run.start, run.end..tests])
        });
    }
    let lists = lists(document);
    for list in cuts::distinct(&lists) {
        targets.add(list.length, move |document, run| {
            let mut edits = Edits::default();
            list.remove(document, &Items::outside(run, list.length), &mut edits);
            edits
        });
    }
    if targets.0.is_empty() {
        add_uncounted(document, &mut targets);
    }
    targets.plan_prefixes(plan);
    targets.plan_tiles(plan);

    // These change numbers all over the input, so only their prefixes are cheap enough.
    let mut repaired = Targets::default();
    for list in lists.iter().filter(|list| list.length >= FACTOR * FACTOR) {
        for adjustment in cuts::adjustments(document, list, &lists) {
            let list = list.clone();
            repaired.add(list.length, move |document, run| {
                cuts::cut(document, &list, &Items::outside(run, list.length), adjustment)
            });
        }
    }
    repaired.plan_prefixes(plan);
}

fn add_uncounted(document: &Document<'_>, targets: &mut Targets) {
    let width = |line: &usize| document.tokens_on(*line).len();
    let widest = document.lines().max_by_key(width);
    let row = widest.map(|line| (Span::Tokens { lines: line..line + 1, skipped: 0 }, width(&line)));
    for (span, length) in
        row.into_iter().chain([(Span::Lines(document.lines()), document.lines().len())])
    {
        targets.add(length, move |document, run| {
            let mut edits = Edits::default();
            for lost in [0..run.start, run.end..length].into_iter().filter(|lost| !lost.is_empty())
            {
                span.delete(document, lost, &mut edits);
            }
            edits
        });
    }
}

/// Keeps a connected part of a tree, whose edges cannot go without their vertices.
pub fn of_trees(document: &Document<'_>, plan: &mut Plan) {
    if document.text.len() < LARGE {
        return;
    }
    let mut targets = Targets::default();
    for tree in graph::trees(document) {
        targets.add(tree.vertex_count(), move |document, run| tree.keep_first(document, run.end));
    }
    targets.plan_prefixes(plan);
}
