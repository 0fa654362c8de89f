//! Floating-point tokens and the tolerance that they are held to.

/// Rust's parser caps an exponent near 65,536, which is exact only for fewer digits than that.
const LONGEST_NUMBER: usize = 50_000;

/// Reads a decimal number with an optional sign, point and exponent. Anything else is text: `inf`,
/// `nan`, hexadecimal, and a number too large for a double.
pub fn parse(token: &[u8]) -> Option<f64> {
    if token.len() > LONGEST_NUMBER {
        return None;
    }
    // Rust's grammar is Kattis's, plus the words for values that are not finite.
    let value = str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())?;
    let mut significand = token.iter().take_while(|byte| !matches!(byte, b'e' | b'E'));
    // A number too small for a double is still not zero.
    let underflows = value == 0.0 && significand.any(|byte| matches!(byte, b'1'..=b'9'));
    Some(if underflows { 0f64.next_up().copysign(value) } else { value })
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FloatError {
    pub absolute: f64,
    /// Infinite where the answer is zero and the output is not.
    pub relative: f64,
}

impl FloatError {
    pub(super) fn between(expected: f64, found: f64) -> Self {
        let absolute = (found - expected).abs();
        Self { absolute, relative: ratio(absolute, expected.abs()) }
    }
}

fn ratio(part: f64, whole: f64) -> f64 {
    if part == 0.0 { 0.0 } else { part / whole }
}

/// A number passes if it is within either bound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Tolerance {
    pub const NONE: Self = Self { absolute: None, relative: None };

    /// The value of an answer's token, if it is to be compared as a number.
    pub fn number(self, token: &[u8]) -> Option<f64> {
        if self == Self::NONE { None } else { parse(token) }
    }

    pub fn allows(self, expected: f64, found: f64) -> bool {
        let error = (found - expected).abs();
        self.absolute.is_some_and(|bound| error <= bound)
            || self.relative.is_some_and(|bound| error <= bound * expected.abs())
    }

    /// How much of the more forgiving bound an error takes up.
    pub fn share_used(self, error: FloatError) -> f64 {
        let share = |error, bound: Option<f64>| bound.map_or(f64::INFINITY, |b| ratio(error, b));
        share(error.absolute, self.absolute).min(share(error.relative, self.relative))
    }
}
