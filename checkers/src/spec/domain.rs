//! Sets of integers: one interval, or a union of them.

use smallvec::{SmallVec, smallvec};

use super::int::Int;

/// The integers from `low` to `high`, both included.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Interval {
    pub low: Int,
    pub high: Int,
}

impl Interval {
    #[inline]
    pub fn new(low: impl Into<Int>, high: impl Into<Int>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    #[inline]
    pub fn point(value: Int) -> Self {
        Self { low: value.clone(), high: value }
    }

    /// The least interval that holds all of `values`, of which there is at least one.
    pub fn around(values: impl IntoIterator<Item = Int>) -> Self {
        values
            .into_iter()
            .map(Self::point)
            .reduce(|all, one| all.hull(&one))
            .expect("there is a value")
    }

    #[inline]
    pub fn as_point(&self) -> Option<&Int> {
        (self.low == self.high).then_some(&self.low)
    }

    #[inline]
    pub fn contains(&self, value: &Int) -> bool {
        self.low <= *value && *value <= self.high
    }

    pub fn len(&self) -> Int {
        &(&self.high - &self.low) + 1
    }

    /// The member nearest to `value`.
    #[inline]
    pub fn clamp(&self, value: Int) -> Int {
        if value < self.low {
            self.low.clone()
        } else if value > self.high {
            self.high.clone()
        } else {
            value
        }
    }

    /// The largest absolute value in it.
    pub fn magnitude(&self) -> Int {
        self.low.abs().max(self.high.abs())
    }

    pub fn hull(&self, other: &Self) -> Self {
        Self::new((&self.low).min(&other.low).clone(), (&self.high).max(&other.high).clone())
    }

    pub fn negated(&self) -> Self {
        Self::new(-&self.high, -&self.low)
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        Self::new(&self.low + &other.low, &self.high + &other.high)
    }

    pub fn times(&self, other: &Self) -> Self {
        if !self.low.is_negative() && !other.low.is_negative() {
            return Self::new(
                (&self.low * &other.low).limited(),
                (&self.high * &other.high).limited(),
            );
        }
        self.corners(other, |a, b| (a * b).limited())
    }

    /// The values of a function that is monotone in each of its arguments.
    pub fn corners(&self, other: &Self, function: impl Fn(&Int, &Int) -> Int) -> Self {
        let ends =
            [&self.low, &self.high].map(|a| [function(a, &other.low), function(a, &other.high)]);
        Self::around(ends.into_iter().flatten())
    }
}

/// Intervals in rising order, with a gap between each two.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Domain(SmallVec<[Interval; 1]>);

impl From<Interval> for Domain {
    #[inline]
    fn from(interval: Interval) -> Self {
        if interval.low <= interval.high { Self(smallvec![interval]) } else { Self::default() }
    }
}

impl FromIterator<Interval> for Domain {
    fn from_iter<I: IntoIterator<Item = Interval>>(intervals: I) -> Self {
        let mut all: SmallVec<[Interval; 2]> =
            intervals.into_iter().filter(|piece| piece.low <= piece.high).collect();
        all.sort_by(|a, b| a.low.cmp(&b.low));
        let mut pieces = SmallVec::<[Interval; 1]>::new();
        for piece in all {
            match pieces.last_mut() {
                Some(last) if piece.low <= &last.high + 1 => *last = last.hull(&piece),
                _ => pieces.push(piece),
            }
        }
        Self(pieces)
    }
}

impl Domain {
    #[inline]
    pub fn pieces(&self) -> &[Interval] {
        &self.0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The least member of a domain that is not empty.
    #[inline]
    pub fn low(&self) -> &Int {
        &self.0[0].low
    }

    /// The greatest member of a domain that is not empty.
    #[inline]
    pub fn high(&self) -> &Int {
        &self.0[self.0.len() - 1].high
    }

    #[inline]
    pub fn hull(&self) -> Interval {
        Interval::new(self.low().clone(), self.high().clone())
    }

    pub fn len(&self) -> Int {
        self.0.iter().fold(Int::ZERO, |sum, piece| &sum + &piece.len())
    }

    #[inline]
    pub fn contains(&self, value: &Int) -> bool {
        match &self.0[..] {
            [only] => only.contains(value),
            _ => self.at_or_above(value).as_ref() == Some(value),
        }
    }

    /// The least member that is at least `value`.
    pub fn at_or_above(&self, value: &Int) -> Option<Int> {
        let piece = self.0.get(self.0.partition_point(|piece| piece.high < *value))?;
        Some(value.max(&piece.low).clone())
    }

    /// The greatest member that is at most `value`.
    pub fn at_or_below(&self, value: &Int) -> Option<Int> {
        let piece = &self.0[self.0.partition_point(|piece| piece.low <= *value).checked_sub(1)?];
        Some(value.min(&piece.high).clone())
    }

    /// The member nearest to `value`, of a domain that is not empty. A tie goes to the lower one.
    #[inline]
    pub fn nearest(&self, value: Int) -> Int {
        if let [only] = &self.0[..] {
            return only.clamp(value);
        }
        let around = [self.at_or_below(&value), self.at_or_above(&value)];
        around
            .into_iter()
            .flatten()
            .min_by_key(|member| (member - &value).abs())
            .expect("it is not empty")
    }

    /// The member with `rank` others below it, or the last one.
    pub fn nth(&self, mut rank: Int) -> Int {
        for piece in &self.0 {
            let member = &piece.low + &rank;
            if member <= piece.high {
                return member;
            }
            rank = &rank - &piece.len();
        }
        self.high().clone()
    }

    /// The members in rising order.
    pub fn members(&self) -> impl Iterator<Item = Int> {
        let first = self.0.first().map(|piece| piece.low.clone());
        std::iter::successors(first, |member| self.at_or_above(&(member + 1)))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let (mut pieces, mut mine, mut theirs) = (SmallVec::new(), 0, 0);
        while let (Some(a), Some(b)) = (self.0.get(mine), other.0.get(theirs)) {
            let (low, high) = ((&a.low).max(&b.low), (&a.high).min(&b.high));
            if low <= high {
                pieces.push(Interval::new(low.clone(), high.clone()));
            }
            if a.high < b.high { mine += 1 } else { theirs += 1 }
        }
        Self(pieces)
    }

    pub fn within(&self, low: impl Into<Int>, high: impl Into<Int>) -> Self {
        self.intersection(&Interval::new(low, high).into())
    }

    pub fn union(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    /// Its members that `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let starts =
            [self.low().clone()].into_iter().chain(other.0.iter().map(|piece| &piece.high + 1));
        let ends = other.0.iter().map(|piece| &piece.low - 1).chain([self.high().clone()]);
        self.intersection(&starts.zip(ends).map(|(low, high)| Interval { low, high }).collect())
    }

    /// The union of what `change` makes of each piece.
    pub fn map(&self, change: impl Fn(&Interval) -> Interval) -> Self {
        match &self.0[..] {
            [only] => change(only).into(),
            pieces => pieces.iter().map(change).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_bits(bits: u8) -> Domain {
        (0..8_i64)
            .filter(|bit| bits >> bit & 1 == 1)
            .map(|bit| Interval::point(bit.into()))
            .collect()
    }

    #[test]
    fn set_operations_agree_with_bits() {
        for (a, b) in (0..=255).flat_map(|a| (0..=255).step_by(5).map(move |b| (a, b))) {
            assert_eq!(of_bits(a).intersection(&of_bits(b)), of_bits(a & b));
            assert_eq!(of_bits(a).union(&of_bits(b)), of_bits(a | b));
            assert_eq!(of_bits(a).without(&of_bits(b)), of_bits(a & !b));
            assert_eq!(of_bits(a).members().count(), a.count_ones() as usize);
        }
    }
}
