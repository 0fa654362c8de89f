//! Exact integers, which cost little while they fit in 64 bits.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

/// The most digits that a number in a description or an input may have.
pub const MOST_DIGITS: usize = 1001;
/// A power with more bits than this is not computed. A number of just this size stands in for it.
pub const MOST_BITS: u64 = 1 << 14;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Form);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Small(i64),
    /// It never holds a number that fits in the other form.
    Big(Arc<BigInt>),
}

impl Int {
    pub const ZERO: Self = Self::new(0);
    pub const ONE: Self = Self::new(1);

    #[inline]
    pub const fn new(value: i64) -> Self {
        Self(Form::Small(value))
    }

    #[inline]
    pub fn small(&self) -> Option<i64> {
        match self.0 {
            Form::Small(value) => Some(value),
            Form::Big(_) => None,
        }
    }

    /// The nearest `i64`.
    #[inline]
    pub fn saturated(&self) -> i64 {
        self.small().unwrap_or(if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    /// The nearest `usize`.
    pub fn count(&self) -> usize {
        self.saturated().max(0) as usize
    }

    /// Reads ASCII digits, of which there are at most [`MOST_DIGITS`].
    pub fn from_digits(digits: &[u8]) -> Self {
        match digits.len() {
            ..=18 => {
                Self::new(digits.iter().fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0')))
            }
            _ => BigInt::parse_bytes(digits, 10).expect("these are digits").into(),
        }
    }

    pub fn power_of_two(exponent: u64) -> Self {
        if exponent < 63 { Self::new(1 << exponent) } else { (BigInt::from(1) << exponent).into() }
    }

    pub fn power_of_ten(exponent: u32) -> Self {
        Self::new(10).pow(exponent.into())
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Form::Small(value) => *value < 0,
            Form::Big(value) => value.sign() == Sign::Minus,
        }
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// How many bits its absolute value has.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Form::Small(value) => (u64::BITS - value.unsigned_abs().leading_zeros()).into(),
            Form::Big(value) => value.bits(),
        }
    }

    /// Divides by a number other than 0, and rounds down.
    #[inline]
    pub fn div_floor(&self, other: &Self) -> Self {
        let small = |a: i64, b| a.checked_div(b).map(|_| Integer::div_floor(&a, &b));
        self.combine(other, small, |a, b| a.div_floor(&b))
    }

    pub fn div_ceil(&self, other: &Self) -> Self {
        -&(-self).div_floor(other)
    }

    /// The remainder of [`Self::div_floor`], which has the sign of the divisor.
    #[inline]
    pub fn mod_floor(&self, other: &Self) -> Self {
        let small = |a: i64, b| a.checked_rem(b).map(|_| a.mod_floor(&b));
        self.combine(other, small, |a, b| a.mod_floor(&b))
    }

    pub fn gcd(&self, other: &Self) -> Self {
        let small = |a: i64, b: i64| a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok();
        self.combine(other, small, |a, b| a.gcd(&b))
    }

    /// Raises it to a power. See [`MOST_BITS`].
    pub fn pow(&self, exponent: u64) -> Self {
        let is_odd = exponent % 2 == 1;
        if self.bits() <= 1 {
            return if exponent == 0 {
                Self::ONE
            } else if is_odd {
                self.clone()
            } else {
                self.abs()
            };
        }
        if (self.bits() - 1).saturating_mul(exponent) >= MOST_BITS {
            let huge = Self::power_of_two(MOST_BITS);
            return if self.is_negative() && is_odd { -&huge } else { huge };
        }
        match self.small().and_then(|base| base.checked_pow(exponent as u32)) {
            Some(power) => Self::new(power),
            None => Self::from(self.big().pow(exponent as u32)).limited(),
        }
    }

    /// The nearest number that is no further from 0 than 2 to the [`MOST_BITS`].
    pub fn limited(self) -> Self {
        match (self.bits() > MOST_BITS, self.is_negative()) {
            (false, _) => self,
            (true, false) => Self::power_of_two(MOST_BITS),
            (true, true) => -&Self::power_of_two(MOST_BITS),
        }
    }

    /// Appends it as a decimal number with `scale` digits after the point, less any zeros at the
    /// end beyond the first `fewest` digits.
    pub fn write(&self, scale: u32, fewest: u32, text: &mut Vec<u8>) {
        if let (Some(value), 0) = (self.small(), scale) {
            return text.extend(itoa::Buffer::new().format(value).as_bytes());
        }
        let digits = format!("{:0>1$}", self.abs().to_string(), scale as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - scale as usize);
        let fraction = &fraction[..fraction.trim_end_matches('0').len().max(fewest as usize)];
        let sign = if self.is_negative() { "-" } else { "" };
        let point = if fraction.is_empty() { "" } else { "." };
        text.extend([sign, whole, point, fraction].iter().flat_map(|part| part.bytes()));
    }

    fn big(&self) -> BigInt {
        match &self.0 {
            Form::Small(value) => (*value).into(),
            Form::Big(value) => BigInt::clone(value),
        }
    }

    #[inline]
    fn combine(
        &self,
        other: &Self,
        small: impl Fn(i64, i64) -> Option<i64>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        match self.small().zip(other.small()).and_then(|(a, b)| small(a, b)) {
            Some(result) => Self::new(result),
            None => self.combine_big(other, big),
        }
    }

    #[cold]
    fn combine_big(&self, other: &Self, big: fn(BigInt, BigInt) -> BigInt) -> Self {
        big(self.big(), other.big()).into()
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        i64::try_from(&value).map_or_else(|_| Self(Form::Big(value.into())), Self::new)
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(value: i64) -> Self {
        Self::new(value)
    }
}

impl From<usize> for Int {
    #[inline]
    fn from(value: usize) -> Self {
        i64::try_from(value).map_or_else(|_| BigInt::from(value).into(), Self::new)
    }
}

impl From<char> for Int {
    fn from(letter: char) -> Self {
        Self::new(u32::from(letter).into())
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $checked:ident) => {
        impl $trait for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                self.combine(other, i64::$checked, BigInt::$method)
            }
        }

        impl $trait<i64> for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: i64) -> Int {
                self.$method(&Int::new(other))
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Form::Small(a), Form::Small(b)) => a.cmp(b),
            (Form::Big(a), Form::Big(b)) => a.cmp(b),
            (Form::Big(a), Form::Small(_)) => a.sign().cmp(&Sign::NoSign),
            (Form::Small(_), Form::Big(b)) => Sign::NoSign.cmp(&b.sign()),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Small(value) => fmt::Display::fmt(value, f),
            Form::Big(value) => fmt::Display::fmt(value, f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_agrees_with_128_bits_around_the_edge_of_64() {
        let edges = [i64::MIN, i64::MIN + 1, -7, -1, 0, 1, 2, 7, i64::MAX];
        for (a, b) in edges.iter().flat_map(|&a| edges.map(|b| (a, b))) {
            let (x, y, a, b) = (&Int::new(a), &Int::new(b), i128::from(a), i128::from(b));
            let mut pairs =
                vec![(x + y, a + b), (x - y, a - b), (x * y, a * b), (x.gcd(y), a.gcd(&b))];
            if b != 0 {
                pairs.push((x.div_floor(y), Integer::div_floor(&a, &b)));
                pairs.push((x.mod_floor(y), a.mod_floor(&b)));
            }
            for (found, expected) in pairs {
                assert_eq!(found, BigInt::from(expected).into(), "{a} {b}");
                assert_eq!(found.cmp(x), expected.cmp(&a));
            }
        }
    }

    #[test]
    fn decimals_are_written_with_as_few_digits_as_allowed() {
        for (value, scale, fewest, expected) in
            [(-5, 2, 0, "-0.05"), (100, 2, 0, "1"), (100, 2, 1, "1.0"), (0, 3, 3, "0.000")]
        {
            let mut text = Vec::new();
            Int::new(value).write(scale, fewest, &mut text);
            assert_eq!(text, expected.as_bytes());
        }
    }
}
