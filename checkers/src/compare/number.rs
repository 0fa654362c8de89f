//! Tokens as floating-point numbers.

/// The longest token that is read as a double. Rust's parser caps an exponent near 65,536, which
/// is exact only for fewer digits than that.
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
