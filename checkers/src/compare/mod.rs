//! Whether an output matches an answer, and if not, where.

mod flags;
mod number;
mod reason;
mod scan;

pub use number::FloatError;
use number::Tolerance;

/// How an output is held to an answer. White space is space, tab, LF, CR, VT and FF.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Comparison {
    /// Ignores white space at the end of a line, and blank lines at the very end.
    Lines,
    Exact,
    /// Kattis's default output validator, as the 2025-09 problem package format defines it.
    Tokens(TokenRules),
}

/// The flags of a token comparison; [`Comparison::from_kattis_flags`] makes one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TokenRules {
    case_sensitive: bool,
    space_change_sensitive: bool,
    tolerance: Tolerance,
}

#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// The first difference that counts; `None` is a pass.
    pub mismatch: Option<Mismatch>,
    /// The error of the number that came nearest to the tolerance, or broke it. `None` without a
    /// tolerance, or if every number was written as in the answer.
    pub largest_error: Option<FloatError>,
}

/// The positions are those of the first differing byte, or of the start of a differing token.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub answer: Position,
    pub output: Position,
    /// One short clause of printable ASCII.
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// In bytes, from 0.
    pub offset: usize,
    /// From 1.
    pub line: usize,
    /// In bytes, from 1.
    pub column: usize,
}

impl Position {
    fn within(text: &[u8], offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        Self { offset, line, column: 1 + offset - line_start }
    }
}

impl Comparison {
    /// Case-sensitive tokens, with no tolerance.
    pub const TOKENS: Self = Self::Tokens(TokenRules {
        case_sensitive: true,
        space_change_sensitive: false,
        tolerance: Tolerance::NONE,
    });

    /// Takes time linear in the two lengths.
    pub fn compare(&self, answer: &[u8], output: &[u8]) -> Outcome {
        let mut outcome = Outcome::default();
        if answer == output {
            return outcome;
        }
        let parting = match self {
            Self::Lines => scan::lines(answer, output),
            Self::Exact => scan::exact(answer, output),
            Self::Tokens(rules) => scan::tokens(rules, answer, output, &mut outcome.largest_error),
        };
        outcome.mismatch = parting.map(|parting| Mismatch {
            answer: Position::within(answer, answer.len() - parting.answer.len()),
            output: Position::within(output, output.len() - parting.output.len()),
            reason: reason::explain(self, answer, output, parting),
        });
        outcome
    }
}
