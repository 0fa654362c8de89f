//! The tolerances that numbers are held to.

use super::decimal::{Decimal, is_digits, split_sign};
use super::number;

/// How far a number in the output is from the one in the answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FloatError {
    pub absolute: f64,
    /// The error as a share of the answer. It is infinite where only the answer is zero.
    pub relative: f64,
    /// Whether, here or elsewhere in the output, one integer passed for another.
    pub changes_integer: bool,
}

impl FloatError {
    /// Takes the worse of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            absolute: self.absolute.max(other.absolute),
            relative: self.relative.max(other.relative),
            changes_integer: self.changes_integer || other.changes_integer,
        }
    }

    pub(super) fn between(expected: f64, found: f64) -> Self {
        let absolute = (found - expected).abs();
        Self { absolute, relative: ratio(absolute, expected.abs()), changes_integer: false }
    }
}

fn ratio(part: f64, whole: f64) -> f64 {
    if part == 0.0 { 0.0 } else { part / whole }
}

/// The largest errors allowed. A number passes if it is within either.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bounds {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Bounds {
    /// The largest absolute error that passes for this answer.
    pub fn largest_error(self, expected: f64) -> f64 {
        self.absolute.unwrap_or(0.0).max(self.relative.unwrap_or(0.0) * expected.abs())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tolerance {
    /// Numbers are compared as text.
    None,
    /// Every number is compared in double precision, as Kattis's default validator does.
    Kattis(Bounds),
    /// Integers must be equal, and other numbers within this absolute or relative error. Both are
    /// decided on the decimal digits, with no rounding.
    Eps(f64),
}

/// What a token of the answer is compared as.
pub enum Expected {
    Text,
    Integer,
    Real(f64),
}

/// A number's token and its nearest double.
type Written<'a> = (&'a [u8], f64);

impl Tolerance {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::None => Bounds::default(),
            Self::Kattis(bounds) => bounds,
            Self::Eps(eps) => Bounds { absolute: Some(eps), relative: Some(eps) },
        }
    }

    /// Decides what a token of the answer is compared as.
    pub fn classify(self, token: &[u8]) -> Expected {
        let (_, unsigned) = split_sign(token);
        match self {
            Self::None => Expected::Text,
            Self::Eps(_) if is_digits(unsigned) => match unsigned {
                // Digits with a leading zero are a string, such as a row of bits.
                [b'0', _, ..] => Expected::Text,
                _ => Expected::Integer,
            },
            _ => number::parse(token).map_or(Expected::Text, Expected::Real),
        }
    }

    /// Whether the output's number is close enough to the answer's.
    pub fn allows(self, (answer, expected): Written<'_>, (output, found): Written<'_>) -> bool {
        let bound = self.bounds().largest_error(expected);
        match self {
            Self::Eps(eps) if is_borderline(expected, found, bound) => {
                let exact = |token| Decimal::parse(token).expect("a finite double is a decimal");
                exact(output).is_within(&exact(format!("{eps:e}").as_bytes()), &exact(answer))
            }
            _ => (found - expected).abs() <= bound,
        }
    }

    /// The share of the more forgiving bound that an error takes up.
    pub fn share_used(self, error: FloatError) -> f64 {
        let Bounds { absolute, relative } = self.bounds();
        let share = |error, bound: Option<f64>| bound.map_or(f64::INFINITY, |b| ratio(error, b));
        share(error.absolute, absolute).min(share(error.relative, relative))
    }
}

/// Whether the error is so near the `bound` that rounding to doubles may put it on the wrong side.
pub fn is_borderline(expected: f64, found: f64, bound: f64) -> bool {
    let rounding =
        [expected.abs(), found.abs(), bound].map(|size| 1e-15 * size).iter().sum::<f64>() + 1e-300;
    let error = (found - expected).abs();
    // An error that overflows says nothing about its side of a bound that is nearly as large.
    (error.min(f64::MAX) - bound).abs() <= rounding || bound.is_infinite()
}
