//! The ways to compare an output with an answer.

use super::outcome::{Mismatch, Outcome, Position};
use super::rules::{Notation, TokenRules};
use super::tolerance::Tolerance;
use super::{reason, scan};

/// How an output is held to an answer. White space is space, tab, LF, CR, VT and FF.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Comparison {
    /// Ignores white space at the end of a line, and blank lines at the very end.
    Lines,
    /// Requires the same bytes.
    Exact,
    /// Compares token by token. With Kattis's flags this is Kattis's default output validator, as
    /// the 2025-09 problem package format defines it.
    Tokens(TokenRules),
}

impl Comparison {
    /// Case-sensitive tokens, with no tolerance.
    pub const TOKENS: Self = Self::Tokens(TokenRules::PLAIN);

    /// Compares by tokens. With `eps`, a number passes within that absolute or relative error,
    /// except that an integer in the answer must be matched exactly.
    ///
    /// # Panics
    /// Panics if `eps` is negative or not finite.
    pub fn tokens(eps: Option<f64>, ignore_case: bool) -> Self {
        Self::TOKENS.with(eps, ignore_case)
    }

    /// Lays the options of [`Self::tokens`] over this comparison. `eps` replaces any tolerance,
    /// and other settings stay. Either option turns `Lines` and `Exact` into tokens; with neither,
    /// nothing changes.
    ///
    /// # Panics
    /// Panics if `eps` is negative or not finite.
    pub fn with(self, eps: Option<f64>, ignore_case: bool) -> Self {
        if eps.is_none() && !ignore_case {
            return self;
        }
        let mut rules = match self {
            Self::Tokens(rules) => rules,
            Self::Lines | Self::Exact => TokenRules::PLAIN,
        };
        rules.case_sensitive &= !ignore_case;
        if let Some(eps) = eps {
            assert!(eps.is_finite() && eps >= 0.0, "eps must be finite and 0 or more, not {eps}");
            rules.tolerance = Tolerance::Eps(eps.abs());
            rules.notation = Notation::Tokens;
        }
        Self::Tokens(rules)
    }

    /// Whether numbers are compared by value, under `eps` or one of Kattis's tolerances.
    pub fn has_tolerance(&self) -> bool {
        matches!(self, Self::Tokens(rules) if rules.tolerance != Tolerance::None)
    }

    /// Compares the two texts, in time linear in their lengths.
    pub fn compare(&self, answer: &[u8], output: &[u8]) -> Outcome {
        let mut outcome = Outcome::default();
        if answer == output {
            return outcome;
        }
        let (difference, tolerance) = match self {
            Self::Lines => (scan::lines(answer, output), Tolerance::None),
            Self::Exact => (scan::exact(answer, output), Tolerance::None),
            Self::Tokens(rules) => {
                (scan::tokens(rules, answer, output, &mut outcome.largest_error), rules.tolerance)
            }
        };
        outcome.mismatch = difference.map(|rests| Mismatch {
            answer: Position::within(answer, answer.len() - rests.answer.len()),
            output: Position::within(output, output.len() - rests.output.len()),
            reason: reason::explain(tolerance, answer, output, rests),
        });
        outcome
    }
}
