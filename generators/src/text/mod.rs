//! Shrinking contest input of unknown format. Each pass guesses at the structure and proposes
//! edits that would keep the input legal if the guess is right; a validator sorts them out.

mod batch;
mod cuts;
mod document;
mod graph;
mod letters;
mod list;
mod numbers;
mod outline;
mod plan;
mod removal;
mod rows;

use std::ops::RangeInclusive;

use crate::reduce::{Candidates, Reducer, Weight};
use document::Document;
use plan::Plan;

/// Shrinks any text. Its candidates may be illegal, so the gate must run a validator.
#[derive(Debug, Clone, Copy, Default)]
pub struct TextReducer;

/// Into how many parts a pass cuts each list; it tries every power of two in the range.
type Parts = RangeInclusive<usize>;

const COARSE: Parts = 2..=4;
const MEDIUM: Parts = 2..=32;
const FINE: Parts = 2..=usize::MAX;

type Pass = fn(&Document<'_>, &mut Plan);

/// A pass runs to its end, and a fine one is dear while the input is large. So the cheap passes
/// come first, and come again after each pass that may have cleared their way.
const PASSES: &[Pass] = &[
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

impl Reducer for TextReducer {
    type Input = Vec<u8>;

    /// Fewer tokens, then fewer bytes, then earlier in the dictionary: lower numbers and letters.
    fn weight(&self, input: &Vec<u8>) -> Weight {
        let tokens = input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count();
        let sizes = [tokens, usize::from(!input.ends_with(b"\n")), input.len()];
        let word = |bytes: &[u8]| {
            bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(letters::plainness(byte)))
        };
        sizes.into_iter().map(|size| size as u64).chain(input.chunks(8).map(word)).collect()
    }

    fn print(&self, input: &Vec<u8>) -> Vec<u8> {
        input.clone()
    }

    fn pass_count(&self) -> usize {
        PASSES.len()
    }

    fn propose<'a>(&'a self, pass: usize, input: &'a Vec<u8>) -> Candidates<'a, Vec<u8>> {
        let document = Document::new(input);
        let mut plan = Plan::default();
        PASSES[pass](&document, &mut plan);
        Box::new(plan.candidates(document))
    }
}
