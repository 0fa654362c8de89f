//! The pass that makes strings and grids plainer.

use std::sync::Arc;

use super::document::Document;
use super::edits::Edits;
use super::number::Number;
use super::plan::{FINE, Plan, levels};

/// Orders bytes from the plainest. A grid's empty cell, `.`, comes before its walls.
pub fn plainness(byte: u8) -> u8 {
    match byte {
        b'.' => b'!',
        b'!' => b'.',
        other => other,
    }
}

/// The plainest byte of the same kind.
fn first_of_kind(byte: u8) -> u8 {
    match byte {
        b'a'..=b'z' => b'a',
        b'A'..=b'Z' => b'A',
        b'0'..=b'9' => b'0',
        _ => b'.',
    }
}

fn rewrite(document: &Document<'_>, offsets: &[usize], to: impl Fn(u8) -> u8) -> Edits {
    let mut edits = Edits::default();
    for &at in offsets.iter().filter(|&&at| to(document.text[at]) != document.text[at]) {
        edits.replace(at..at + 1, &[to(document.text[at])]);
    }
    edits
}

/// Replaces runs of letters, and each letter everywhere, by plainer ones.
pub fn simplify(document: &Document<'_>, plan: &mut Plan) {
    if document.is_huge() {
        return;
    }
    let strings = document.tokens().filter(|&token| Number::parse(document.word(token)).is_none());
    let offsets: Arc<Vec<_>> = Arc::new(strings.flat_map(|token| document.bytes(token)).collect());
    let mut used = [false; 256];
    offsets.iter().for_each(|&at| used[usize::from(document.text[at])] = true);
    let mut alphabet: Vec<u8> = (0..=u8::MAX).filter(|&byte| used[usize::from(byte)]).collect();
    alphabet.sort_by_key(|&byte| plainness(byte));
    let Some(&plainest) = alphabet.first() else { return };

    // Runs become the first letter of their kind, or the plainest that is known to be allowed.
    for level in levels(FINE, offsets.len()) {
        for fill in [None, Some(plainest), alphabet.get(1).copied()] {
            let offsets = offsets.clone();
            plan.add_chunks(offsets.len(), level, move |document, chunk| {
                rewrite(document, &offsets[chunk], |byte| fill.unwrap_or(first_of_kind(byte)))
            });
        }
    }
    // A letter changes everywhere at once, which keeps equal letters equal.
    for from in alphabet {
        let offsets = offsets.clone();
        plan.add(if from.is_ascii_alphanumeric() { 5 } else { 1 }, move |document, step| {
            rewrite(document, &offsets, |byte| {
                if byte == from { first_of_kind(from) + step as u8 } else { byte }
            })
        });
    }
}
