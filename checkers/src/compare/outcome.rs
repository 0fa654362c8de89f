//! The result of a comparison.

use super::tolerance::FloatError;

/// The verdict of a comparison, with the largest error that it met.
#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// The first difference that counts; `None` is a pass.
    pub mismatch: Option<Mismatch>,
    /// The error of the number that came nearest to the tolerance, or broke it. It is `None` if
    /// every number that the tolerance applies to was written as in the answer.
    pub largest_error: Option<FloatError>,
}

/// A difference, placed at its first byte or at the start of its token.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub answer: Position,
    pub output: Position,
    /// One short clause of printable ASCII.
    pub reason: String,
}

/// A place in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// The number of bytes before it.
    pub offset: usize,
    /// The line, counted from 1.
    pub line: usize,
    /// The byte within the line, counted from 1.
    pub column: usize,
}

impl Position {
    pub(super) fn within(text: &[u8], offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        Self { offset, line, column: 1 + offset - line_start }
    }
}
