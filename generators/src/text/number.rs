//! A token as a number that keeps its form when its value changes.

use std::fmt;

/// A plainly written integer or decimal. Longer ones than fit here are shrunk as strings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    /// The digits without the point.
    pub units: i128,
    pub decimals: u32,
}

impl Number {
    pub fn parse(word: &[u8]) -> Option<Self> {
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        if digits.len() > 30 {
            return None;
        }
        let mut halves = digits.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) = (halves.next()?, halves.next());
        if whole.is_empty() || whole.len() > 1 && whole[0] == b'0' || fraction == Some(b"") {
            return None;
        }
        let fraction = fraction.unwrap_or_default();
        let append = |units, &byte| Some(units * 10 + i128::from(char::from(byte).to_digit(10)?));
        let units = whole.iter().chain(fraction).try_fold(0, append)?;
        let units = if digits.len() < word.len() { -units } else { units };
        Some(Self { units, decimals: fraction.len() as u32 })
    }

    pub fn integer(self) -> Option<i128> {
        (self.decimals == 0).then_some(self.units)
    }

    /// Changes the digits and keeps the number of decimals, since a validator may insist on it.
    pub fn with_units(self, units: i128) -> Self {
        Self { units, ..self }
    }

    pub fn with_whole(self, whole: i128) -> Self {
        self.with_units(whole * 10i128.pow(self.decimals))
    }

    pub fn whole(self) -> i128 {
        self.units / 10i128.pow(self.decimals)
    }

    pub fn nearer_zero(self, by: i128) -> Self {
        self.with_units(self.units - self.units.signum() * by)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.decimals == 0 {
            return write!(f, "{}", self.units);
        }
        let (sign, width) = (if self.units < 0 { "-" } else { "" }, self.decimals as usize);
        let fraction = self.units.abs() % 10i128.pow(self.decimals);
        write!(f, "{sign}{}.{fraction:0width$}", self.whole().abs())
    }
}
