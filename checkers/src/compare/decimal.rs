//! Exact arithmetic on decimal numbers as they are written.

use std::collections::BTreeMap;

/// Exponents are capped at this size, far beyond the length of any token.
const LARGEST_EXPONENT: i64 = 1_000_000_000_000_000;

/// A decimal number of any length. Equal values have equal fields.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Decimal {
    negative: bool,
    /// The digits' values, with no zero at either end. Zero has none.
    digits: Vec<u8>,
    /// The power of ten of the last digit.
    exponent: i64,
}

/// Returns whether the text starts with a minus, and the text without its sign.
pub fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

/// Whether the text is one or more digits.
pub fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

fn parse_exponent(text: &[u8]) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    if !is_digits(digits) {
        return None;
    }
    let append =
        |size: i64, digit: &u8| (size * 10 + i64::from(digit - b'0')).min(LARGEST_EXPONENT);
    let size = digits.iter().fold(0, append);
    Some(if negative { -size } else { size })
}

impl Decimal {
    /// Reads digits with an optional sign, point and exponent.
    pub fn parse(token: &[u8]) -> Option<Self> {
        let (negative, unsigned) = split_sign(token);
        let mut parts = unsigned.splitn(2, |byte| matches!(byte, b'e' | b'E'));
        let mut halves = parts.next()?.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) = (halves.next()?, halves.next().unwrap_or_default());
        let exponent = parts.next().map_or(Some(0), parse_exponent)?;
        let mut digits = [whole, fraction].concat();
        if !is_digits(&digits) {
            return None;
        }
        digits.iter_mut().for_each(|digit| *digit -= b'0');
        let Some(first) = digits.iter().position(|&digit| digit != 0) else {
            return Some(Self::default());
        };
        let trailing_zeros = digits.iter().rev().take_while(|&&digit| digit == 0).count();
        digits.truncate(digits.len() - trailing_zeros);
        digits.drain(..first);
        let exponent = exponent + trailing_zeros as i64 - fraction.len() as i64;
        Some(Self { negative, digits, exponent })
    }

    /// Whether this number differs from `expected` by at most `eps * max(1, |expected|)`.
    pub fn is_within(&self, eps: &Self, expected: &Self) -> bool {
        let one = Self { negative: false, digits: vec![1], exponent: 0 };
        let is_below_one = expected.terms().next().is_none_or(|(power, _)| power < 0);
        let scale = if is_below_one { &one } else { expected };
        [1, -1].into_iter().all(|side| {
            let mut margin = Sum::default();
            for (shift, factor) in eps.terms() {
                scale
                    .terms()
                    .for_each(|(power, digit)| margin.add(power + shift, digit.abs() * factor));
            }
            self.terms().for_each(|(power, digit)| margin.add(power, side * digit));
            expected.terms().for_each(|(power, digit)| margin.add(power, -side * digit));
            !margin.is_negative()
        })
    }

    /// Each digit's power of ten and its signed value, from the highest power.
    fn terms(&self) -> impl Iterator<Item = (i64, i64)> {
        let sign = if self.negative { -1 } else { 1 };
        let powers = (self.exponent..self.exponent + self.digits.len() as i64).rev();
        powers.zip(self.digits.iter().map(move |&digit| sign * i64::from(digit)))
    }
}

/// A sum as a coefficient for each power of ten. It is sparse, so that `1e-999999` costs one entry.
#[derive(Default)]
struct Sum(BTreeMap<i64, i64>);

impl Sum {
    /// A total that no lower powers can outweigh. An `eps` has at most 17 digits, so a coefficient
    /// is at most 17 * 81 + 18.
    const DECISIVE: i64 = 10_000;

    fn add(&mut self, power: i64, coefficient: i64) {
        *self.0.entry(power).or_default() += coefficient;
    }

    fn is_negative(&self) -> bool {
        let (mut total, mut previous_power) = (0_i64, 0);
        for (&power, &coefficient) in self.0.iter().rev() {
            if total != 0 {
                for _ in power..previous_power {
                    total *= 10;
                    if total.abs() >= Self::DECISIVE {
                        return total < 0;
                    }
                }
            }
            total += coefficient;
            previous_power = power;
        }
        total < 0
    }
}
