//! Puts a mismatch into words.

use super::decimal::Decimal;
use super::number;
use super::outcome::Position;
use super::scan::{Rests, first_token, is_space, last_token_length, skip_blanks, skip_space};
use super::tolerance::{Expected, FloatError, Tolerance, is_borderline};
use crate::text::{BYTE_ORDER_MARK, describe};

/// The characters that show as nothing or as a space, yet are part of a token.
const INVISIBLE: [&[u8]; 4] = [b"\0", BYTE_ORDER_MARK, "\u{a0}".as_bytes(), "\u{200b}".as_bytes()];

/// How many characters of a token are shown.
const SHOWN: usize = 32;

/// Says why the texts do not match at `at`.
pub fn explain(tolerance: Tolerance, answer: &[u8], output: &[u8], at: Rests<'_>) -> String {
    let begun = |text: &[u8], rest: &[u8]| last_token_length(&text[..text.len() - rest.len()]);
    let begun = begun(answer, at.answer).min(begun(output, at.output));
    let from_token = Rests {
        answer: &answer[answer.len() - at.answer.len() - begun..],
        output: &output[output.len() - at.output.len() - begun..],
    };
    let (whole, pair) = (Rests { answer, output }, from_token.map(first_token));

    if without_space(from_token.answer).eq(without_space(from_token.output)) {
        return displaced(whole, at)
            .unwrap_or_else(|| format!("only white space differs: {}", characters(from_token)));
    }
    if visible(from_token.answer).eq(visible(from_token.output)) {
        return format!("the only difference is invisible: {}", characters(from_token));
    }
    if pair.answer.is_empty() || pair.output.is_empty() || pair.answer == pair.output {
        return layout(whole, at);
    }
    if visible(pair.answer).eq(visible(pair.output)) {
        return format!("an invisible character differs: {}", characters(from_token));
    }
    match tolerance.classify(pair.answer) {
        Expected::Text => words(pair),
        Expected::Integer => integers(pair),
        Expected::Real(expected) => reals(pair, expected, tolerance),
    }
}

/// Shows the two tokens. Long ones are shown from just before their first difference.
fn excerpts(pair: Rests<'_>) -> (String, String) {
    let shared = &pair.answer[..pair.shared()];
    let lead = if shared.iter().all(u8::is_ascii_graphic) { SHOWN / 2 } else { SHOWN / 8 };
    let from = if shared.len() > lead * 3 / 2 { shared.len() - lead } else { 0 };
    (excerpt(pair.answer, from), excerpt(pair.output, from))
}

fn words(pair: Rests<'_>) -> String {
    let (expected, found) = excerpts(pair);
    let same_letters = pair.answer.eq_ignore_ascii_case(pair.output);
    let note = if same_letters { ", which differs only in letter case" } else { "" };
    format!("expected `{expected}`, found `{found}`{note}")
}

fn without_space(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|&&byte| !is_space(byte))
}

fn visible(mut text: &[u8]) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        loop {
            let (&byte, rest) = text.split_first()?;
            if !byte.is_ascii_graphic()
                && let Some(rest) = INVISIBLE.iter().find_map(|mark| text.strip_prefix(*mark))
            {
                text = rest;
                continue;
            }
            text = rest;
            if !is_space(byte) {
                return Some(byte);
            }
        }
    })
}

/// Says where plain spaces and line breaks have moved the next character, if they have. In a grid
/// that is a cell in the wrong place, and no matter of formatting.
fn displaced(whole: Rests<'_>, at: Rests<'_>) -> Option<String> {
    let next = |text: &[u8], rest: &[u8]| {
        let gap = rest.iter().position(|byte| !matches!(byte, b' ' | b'\n'))?;
        Some((rest[gap], Position::within(text, text.len() - rest.len() + gap)))
    };
    let ((byte, due), (other, is)) =
        (next(whole.answer, at.answer)?, next(whole.output, at.output)?);
    if byte != other || !byte.is_ascii_graphic() || (due.line, due.column) == (is.line, is.column) {
        return None;
    }
    let place = |at: Position| match due.line == is.line {
        true => format!("column {}", at.column),
        false => format!("line {}, column {}", at.line, at.column),
    };
    Some(format!(
        "the spacing puts `{}` at {} instead of {}",
        char::from(byte),
        place(is),
        place(due)
    ))
}

/// Names the first two characters that differ.
fn characters(texts: Rests<'_>) -> String {
    let shared = texts.shared();
    let continues = |text: &[u8], at: usize| text.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    let inside = |&at: &usize| continues(texts.answer, at) && continues(texts.output, at);
    let at = (shared.saturating_sub(3)..=shared).rev().find(|at| !inside(at)).unwrap_or(shared);
    let name = |text: &[u8]| match &text[at..] {
        [] => "the end of the output".into(),
        [0, ..] => "a NUL byte".into(),
        rest => describe(rest),
    };
    format!("expected {}, found {}", name(texts.answer), name(texts.output))
}

/// Describes a mismatch at which at least one side has white space or has ended.
fn layout(whole: Rests<'_>, at: Rests<'_>) -> String {
    let next = at.map(skip_space).map(first_token);
    let (expected, found) = (excerpt(next.answer, 0), excerpt(next.output, 0));
    let line_ends = |text| skip_blanks(text).starts_with(b"\n");
    match (line_ends(at.answer), line_ends(at.output)) {
        _ if next.output.is_empty() => format!("the output ends early: expected `{expected}`"),
        _ if next.answer.is_empty() => format!("the output goes on too long: found `{found}`"),
        (false, true) => format!("the line ends early: expected `{expected}`"),
        (true, false) => format!("the line goes on too long: found `{found}`"),
        _ => displaced(whole, at)
            .unwrap_or_else(|| format!("white space differs: {}", characters(at))),
    }
}

fn integers(pair: Rests<'_>) -> String {
    if Decimal::parse(pair.output).is_none() {
        return not_a_number(pair);
    }
    let (answer, output) = number_excerpts(pair);
    format!(
        "expected {answer}, found {output}: the answer is written as an integer, so the \
         tolerance does not apply"
    )
}

fn number_excerpts(pair: Rests<'_>) -> (String, String) {
    match pair.shared() < SHOWN {
        true => (excerpt(pair.answer, 0), excerpt(pair.output, 0)),
        false => excerpts(pair),
    }
}

fn not_a_number(pair: Rests<'_>) -> String {
    let (answer, output) = number_excerpts(pair);
    format!("expected {answer}, found `{output}`, which is not a finite decimal number")
}

fn reals(pair: Rests<'_>, expected: f64, tolerance: Tolerance) -> String {
    let Some(found) = number::parse(pair.output) else { return not_a_number(pair) };
    let (answer, output) = number_excerpts(pair);
    let bounds = tolerance.bounds();
    let limit = match (bounds.absolute, bounds.relative) {
        (Some(absolute), Some(relative)) if absolute != relative => {
            format!("tolerances {absolute:e} and {relative:e}")
        }
        (Some(both), Some(_)) => format!("tolerance {both:e}"),
        (Some(absolute), None) => format!("absolute tolerance {absolute:e}"),
        (None, relative) => format!("relative tolerance {:e}", relative.unwrap_or_default()),
    };
    let error = FloatError::between(expected, found);
    let mut errors =
        shown_over(error.absolute, bounds.absolute).map(|shown| format!("absolute error {shown}"));
    if expected != 0.0 {
        let both = errors.zip(shown_over(error.relative, bounds.relative));
        errors = both.map(|(absolute, relative)| format!("{absolute}, relative {relative}"));
    }
    let mut note = "";
    if is_borderline(expected, found, bounds.largest_error(expected)) {
        match tolerance {
            // The verdict came from the digits, and the doubles' error is mostly rounding.
            Tolerance::Eps(_) => errors = None,
            _ => note = " (in double precision, as Kattis computes it)",
        }
    }
    match errors {
        Some(errors) => {
            format!("expected {answer}, found {output}: {errors}, over the {limit}{note}")
        }
        None => {
            format!("expected {answer}, found {output}: the error is just over the {limit}{note}")
        }
    }
}

/// Shows an error to three significant digits, or to as many more as put it visibly over the
/// `bound`. Returns `None` if no number of digits does.
fn shown_over(error: f64, bound: Option<f64>) -> Option<String> {
    let rounded = |decimals: usize| format!("{error:.decimals$e}").parse().unwrap_or(error);
    let shown = (2..=16).map(rounded).find(|&shown| bound.is_none_or(|bound| shown > bound))?;
    Some(format!("{shown:e}"))
}

/// The token from the byte `from` on, escaped and capped.
fn excerpt(token: &[u8], from: usize) -> String {
    let mut shown = String::from(if from > 0 { "..." } else { "" });
    for &byte in &token[from..] {
        if shown.len() >= SHOWN {
            return shown + "...";
        } else if byte.is_ascii_graphic() {
            shown.push(byte.into());
        } else {
            shown += &format!("\\x{byte:02X}");
        }
    }
    shown
}
