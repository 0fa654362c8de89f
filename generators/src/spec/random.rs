//! Random integers of any size. Case IDs rest on these, so they never change.

use casesmith_checkers::spec::{Domain, Int, Interval};

use crate::source::Source;

/// A number from 0 to below `count`, which is positive.
pub fn below(source: &mut Source, count: &Int) -> Int {
    if let Some(small @ ..=0xFF_FFFF) = count.small() {
        return source.below(small as usize).into();
    }
    let mut bits = || (u64::from(source.word()) << 32) | u64::from(source.word());
    if let Some(small) = count.small() {
        return Int::new(((u128::from(bits()) * small as u128) >> 64) as i64);
    }
    let step = Int::power_of_two(62);
    (0..count.bits() / 62 + 2)
        .fold(Int::ZERO, |sum, _| &(&sum * &step) + (bits() >> 2) as i64)
        .mod_floor(count)
}

pub fn within(source: &mut Source, interval: &Interval) -> Int {
    &interval.low + &below(source, &interval.len())
}

/// Any member, each as likely as the others.
pub fn member(source: &mut Source, domain: &Domain) -> Int {
    match domain.pieces() {
        [only] => within(source, only),
        _ => domain.nth(below(source, &domain.len())),
    }
}

/// A number from 0 to `most`, with each count of bits as likely as the others.
pub fn of_any_magnitude(source: &mut Source, most: &Int) -> Int {
    let Some(bits) = (source.range(0..=most.bits() as usize) as u64).checked_sub(1) else {
        return Int::ZERO;
    };
    let least = Int::power_of_two(bits);
    within(source, &Interval::new(least.clone(), (&(&least + &least) - 1).min(most.clone())))
}

/// One of `items`, which are not empty.
pub fn one_of<'a, T>(source: &mut Source, items: &'a [T]) -> &'a T {
    &items[source.below(items.len())]
}
