//! The operators, on intervals.

use crate::spec::domain::Interval;
use crate::spec::int::Int;
use crate::spec::syntax::Operator;

/// An interval that holds every result. The flag says whether every pair of operands has one.
pub fn apply(a: &Interval, operator: Operator, b: &Interval) -> Option<(Interval, bool)> {
    if let (Some(a), Some(b)) = (a.as_point(), b.as_point()) {
        return operator.apply(a, b).map(|result| (Interval::point(result.limited()), true));
    }
    let is_divisor = !b.contains(&Int::ZERO);
    Some(match operator {
        Operator::Add => (a.plus(b), true),
        Operator::Subtract => (a.plus(&b.negated()), true),
        Operator::Multiply => (a.times(b), true),
        Operator::Min => (a.corners(b, |a, b| a.min(b).clone()), true),
        Operator::Max => (a.corners(b, |a, b| a.max(b).clone()), true),
        Operator::Divide => (by_sign(b, |b| a.corners(b, Int::div_floor))?, is_divisor),
        Operator::Remainder => (by_sign(b, |b| remainder(a, b))?, is_divisor),
        Operator::Power if b.high.is_negative() => return None,
        Operator::Power => (
            power(a, &Interval::new(b.low.clone().max(Int::ZERO), b.high.clone())),
            !b.low.is_negative(),
        ),
        Operator::Gcd => {
            let limits = [a, b]
                .into_iter()
                .filter(|side| !side.contains(&Int::ZERO))
                .map(Interval::magnitude);
            let positive = limits.min().map(|most| Interval::new(Int::ONE, most));
            (
                positive
                    .unwrap_or_else(|| Interval::new(Int::ZERO, a.magnitude().max(b.magnitude()))),
                true,
            )
        }
    })
}

pub fn absolute(of: &Interval) -> Interval {
    Interval::new(of.clamp(Int::ZERO).abs(), of.magnitude())
}

/// Joins the results for the negative and the positive part of a divisor.
fn by_sign(divisor: &Interval, result: impl Fn(&Interval) -> Interval) -> Option<Interval> {
    let Interval { low, high } = divisor.clone();
    let parts = [
        Interval::new(low.clone(), high.clone().min(Int::new(-1))),
        Interval::new(low.max(Int::ONE), high),
    ];
    parts.iter().filter(|part| part.low <= part.high).map(result).reduce(|a, b| a.hull(&b))
}

/// The divisor has one sign.
fn remainder(a: &Interval, divisor: &Interval) -> Interval {
    match divisor.as_point() {
        Some(by) if a.low.div_floor(by) == a.high.div_floor(by) => {
            Interval::new(a.low.mod_floor(by), a.high.mod_floor(by))
        }
        _ if divisor.low.is_negative() => Interval::new(&divisor.low + 1, Int::ZERO),
        _ if a.low.is_negative() => Interval::new(Int::ZERO, &divisor.high - 1),
        _ if a.high < divisor.low => a.clone(),
        _ => Interval::new(Int::ZERO, (&divisor.high - 1).min(a.high.clone())),
    }
}

/// The exponent is not negative.
fn power(base: &Interval, exponent: &Interval) -> Interval {
    let raise = |base: &Int, exponent: &Int| {
        Operator::Power.apply(base, exponent).expect("the exponent is not negative")
    };
    let sizes = absolute(base).corners(exponent, raise);
    match exponent.as_point() {
        _ if !base.low.is_negative() => sizes,
        Some(fixed) if fixed.mod_floor(&Int::new(2)) == Int::ZERO => sizes,
        Some(_) => base.corners(exponent, raise),
        None => sizes.hull(&sizes.negated()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::domain::Domain;

    #[test]
    fn the_interval_holds_every_result() {
        use Operator::{Add, Divide, Gcd, Max, Min, Multiply, Power, Remainder, Subtract};
        let all = Vec::from_iter(
            (-3..=3_i64).flat_map(|low| (low..=4).map(move |high| Interval::new(low, high))),
        );
        for operator in [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Gcd] {
            for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
                let estimate = apply(a, operator, b);
                for x in Domain::from(a.clone()).members() {
                    for y in Domain::from(b.clone()).members() {
                        let is_right = match operator.apply(&x, &y) {
                            Some(result) => {
                                estimate.as_ref().is_some_and(|(range, _)| range.contains(&result))
                            }
                            None => estimate.as_ref().is_none_or(|(_, is_total)| !is_total),
                        };
                        assert!(is_right, "{x} {operator:?} {y} in {a:?} {b:?}: {estimate:?}");
                    }
                }
            }
        }
    }
}
