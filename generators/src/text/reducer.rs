//! The order of the passes over a text, and what makes one text smaller than another.

use super::document::Document;
use super::plan::{COARSE, FINE, MEDIUM, Plan};
use super::{batch, cuts, graph, grid, joint, letters, numbers, windows};
use crate::reduce::{Candidates, PassKind, Reducer, Weight};

/// Shrinks any text below 4 GiB. Its candidates may be illegal, so the gate must run a validator.
#[derive(Debug, Clone, Copy, Default)]
pub struct TextReducer;

type Pass = fn(&Document<'_>, &mut Plan);

/// The passes that keep only a small part of a large input.
const BIG_CUTS: &[Pass] = &[windows::of_lists, windows::of_trees];

/// The usual passes. A pass runs to its end, and a fine one is costly while the input is large. So
/// the cheap passes come first, and come again after each pass that may have cleared their way.
const USUAL: &[Pass] = &[
    cuts::tidy,
    |document, plan| batch::drop_tests(document, plan, MEDIUM),
    |document, plan| cuts::uncounted(document, plan, 2..=2),
    |document, plan| cuts::plain(document, plan, 2..=8),
    |document, plan| graph::drop_vertices(document, plan, COARSE),
    |document, plan| cuts::with_repairs(document, plan, COARSE),
    |document, plan| cuts::plain(document, plan, MEDIUM),
    |document, plan| graph::drop_vertices(document, plan, MEDIUM),
    |document, plan| cuts::with_repairs(document, plan, 2..=8),
    numbers::lower_together,
    |document, plan| cuts::plain(document, plan, MEDIUM),
    |document, plan| cuts::with_repairs(document, plan, MEDIUM),
    |document, plan| batch::drop_tests(document, plan, FINE),
    |document, plan| cuts::plain(document, plan, FINE),
    |document, plan| graph::drop_vertices(document, plan, FINE),
    |document, plan| cuts::with_repairs(document, plan, FINE),
    cuts::pairs,
    cuts::line_and_count,
    |document, plan| cuts::uncounted(document, plan, FINE),
    numbers::lower_together,
    letters::simplify,
    numbers::lower_singly,
];

/// The passes that change several things at once in a small input, the cheapest first.
const LAST_RESORTS: &[Pass] = &[
    grid::merge_lines,
    grid::drop_row_and_column,
    grid::drop_line_and_move_marker,
    grid::drop_line_and_change_cell,
    joint::try_small_values,
    joint::lower_in_ratio,
];

fn passes() -> impl Iterator<Item = (PassKind, Pass)> {
    let of_kind = |kind, passes: &'static [Pass]| passes.iter().map(move |&pass| (kind, pass));
    of_kind(PassKind::Restarting, BIG_CUTS)
        .chain(of_kind(PassKind::Resuming, USUAL))
        .chain(of_kind(PassKind::LastResort, LAST_RESORTS))
}

fn pass_at(index: usize) -> (PassKind, Pass) {
    passes().nth(index).expect("the index is below the number of passes")
}

impl Reducer for TextReducer {
    type Input = Vec<u8>;

    /// Ranks by the number of tokens, then by having a final newline, then by length.
    fn weight(&self, input: &Vec<u8>) -> Weight {
        let sizes =
            [Document::count_tokens(input), usize::from(!input.ends_with(b"\n")), input.len()];
        sizes.map(|size| size as u64).into()
    }

    /// Prefers the text that is earlier in the dictionary, which has lower numbers and letters.
    fn wins_tie(&self, candidate: &Vec<u8>, best: &Vec<u8>) -> bool {
        let difference = candidate.iter().zip(best).find(|(new, old)| new != old);
        difference.is_some_and(|(&new, &old)| letters::plainness(new) < letters::plainness(old))
    }

    fn print(&self, input: &Vec<u8>) -> Vec<u8> {
        input.clone()
    }

    fn pass_count(&self) -> usize {
        passes().count()
    }

    fn pass_kind(&self, pass: usize) -> PassKind {
        pass_at(pass).0
    }

    fn propose<'a>(&'a self, pass: usize, input: &'a Vec<u8>) -> Candidates<'a, Vec<u8>> {
        let Some(document) = Document::new(input) else { return Box::new(std::iter::empty()) };
        let (_, add_candidates) = pass_at(pass);
        let mut plan = Plan::default();
        add_candidates(&document, &mut plan);
        Box::new(plan.candidates(document))
    }
}
