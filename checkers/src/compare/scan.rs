//! The verdicts. Each scan skips equal bytes and applies its rules only where the texts differ.

use super::decimal::{Decimal, is_digits, split_sign};
use super::number;
use super::rules::TokenRules;
use super::tolerance::{Expected, FloatError};

/// What is left of the two texts.
#[derive(Debug, Clone, Copy)]
pub struct Rests<'a> {
    pub answer: &'a [u8],
    pub output: &'a [u8],
}

impl<'a> Rests<'a> {
    fn after(self, bytes: usize) -> Self {
        self.map(|text| &text[bytes..])
    }

    pub fn map(self, cut: impl Fn(&'a [u8]) -> &'a [u8]) -> Self {
        Self { answer: cut(self.answer), output: cut(self.output) }
    }

    /// How many bytes the two start with in common.
    pub fn shared(self) -> usize {
        let (answer_words, output_words) = (self.answer.as_chunks().0, self.output.as_chunks().0);
        let mut shared = 0;
        for (&left, &right) in answer_words.iter().zip(output_words) {
            let difference = u64::from_le_bytes(left) ^ u64::from_le_bytes(right);
            if difference != 0 {
                return shared + difference.trailing_zeros() as usize / 8;
            }
            shared += 8;
        }
        let tail = self.after(shared);
        shared + tail.answer.iter().zip(tail.output).take_while(|(a, b)| a == b).count()
    }
}

/// Whether the byte is white space. Unlike `u8::is_ascii_whitespace`, this counts the vertical
/// tab, as C and Kattis do.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn skip(text: &[u8], skipped: impl Fn(u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|&&byte| skipped(byte)).count()..]
}

pub fn skip_space(text: &[u8]) -> &[u8] {
    skip(text, is_space)
}

/// Skips white space within a line.
pub fn skip_blanks(text: &[u8]) -> &[u8] {
    skip(text, |byte| byte != b'\n' && is_space(byte))
}

fn skip_token(text: &[u8]) -> &[u8] {
    skip(text, |byte| !is_space(byte))
}

/// The token that `text` starts with, which is empty at white space.
pub fn first_token(text: &[u8]) -> &[u8] {
    &text[..text.len() - skip_token(text).len()]
}

/// The length of the token that `text` ends with.
pub fn last_token_length(text: &[u8]) -> usize {
    text.iter().rev().take_while(|&&byte| !is_space(byte)).count()
}

pub fn exact<'a>(answer: &'a [u8], output: &'a [u8]) -> Option<Rests<'a>> {
    let texts = Rests { answer, output };
    (answer != output).then(|| texts.after(texts.shared()))
}

pub fn lines<'a>(answer: &'a [u8], output: &'a [u8]) -> Option<Rests<'a>> {
    let mut rests = Rests { answer, output };
    loop {
        let differing = rests.after(rests.shared());
        rests = differing.map(skip_blanks);
        match (rests.answer.first(), rests.output.first()) {
            (Some(b'\n'), Some(b'\n')) => {}
            (None, None | Some(b'\n')) | (Some(b'\n'), None) => {
                rests = rests.map(skip_space);
                return (rests.answer != rests.output).then_some(rests);
            }
            _ => return Some(differing),
        }
    }
}

pub fn tokens<'a>(
    rules: &TokenRules,
    answer: &'a [u8],
    output: &'a [u8],
    largest_error: &mut Option<FloatError>,
) -> Option<Rests<'a>> {
    let ends_token = |text: &[u8]| text.first().is_none_or(|&byte| is_space(byte));
    let mut rests = Rests { answer, output };
    loop {
        let shared = rests.shared();
        let differing = rests.after(shared);
        if differing.answer.is_empty() && differing.output.is_empty() {
            return None;
        }
        let (answer_ends, output_ends) =
            (ends_token(differing.answer), ends_token(differing.output));
        let begun = match answer_ends && output_ends {
            true => 0,
            false => last_token_length(&rests.answer[..shared]),
        };
        if begun == 0 && (answer_ends || output_ends) {
            rests = differing.map(skip_space);
            if rules.space_change_sensitive {
                return Some(differing);
            } else if rests.answer.is_empty() != rests.output.is_empty() {
                return Some(rests);
            }
            continue;
        }
        rests = rests.after(shared - begun);
        let pair = rests.map(first_token);
        if !accepts(rules, pair, largest_error) {
            return Some(rests);
        }
        rests.answer = &rests.answer[pair.answer.len()..];
        rests.output = &rests.output[pair.output.len()..];
    }
}

/// Judges two tokens that are not the same bytes.
fn accepts(rules: &TokenRules, pair: Rests<'_>, largest_error: &mut Option<FloatError>) -> bool {
    let tolerance = rules.tolerance;
    match tolerance.classify(pair.answer) {
        Expected::Text => !rules.case_sensitive && pair.answer.eq_ignore_ascii_case(pair.output),
        Expected::Integer => Decimal::parse(pair.answer) == Decimal::parse(pair.output),
        Expected::Real(expected) => {
            let Some(found) = number::parse(pair.output) else { return false };
            let error = FloatError::between(expected, found);
            let allowed = tolerance.allows((pair.answer, expected), (pair.output, found));
            let worse = |largest| tolerance.share_used(error) > tolerance.share_used(largest);
            let changes_integer = largest_error.is_some_and(|so_far| so_far.changes_integer)
                || allowed && are_different_integers(pair);
            let largest = largest_error.filter(|&so_far| allowed && !worse(so_far));
            *largest_error = Some(FloatError { changes_integer, ..largest.unwrap_or(error) });
            allowed
        }
    }
}

fn are_different_integers(pair: Rests<'_>) -> bool {
    let is_integer = |token| is_digits(split_sign(token).1);
    is_integer(pair.answer)
        && is_integer(pair.output)
        && Decimal::parse(pair.answer) != Decimal::parse(pair.output)
}
