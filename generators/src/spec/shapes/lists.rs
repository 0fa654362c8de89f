//! Shapes of lists of numbers.

use casesmith_checkers::spec::{Int, Interval};

use crate::source::Source;
use crate::spec::random;

/// The numbers of buckets that libstdc++'s hash tables grow through.
const BUCKET_COUNTS: [i64; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061,
    712_697, 1_447_153,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListShape {
    Equal,
    TwoValues,
    Sorted,
    Reversed,
    NearlySorted,
    Zigzag,
    Peak,
    Runs,
    Palindrome,
    Outlier,
    Consecutive,
    Periodic,
    CollidingInCpp,
    CollidingInPython,
}

impl ListShape {
    /// Gives the shape to `values`, which have been drawn one by one from `bounds`.
    pub fn apply(self, values: &mut [Int], bounds: &Interval, source: &mut Source) {
        let count = values.len();
        if count == 0 {
            return;
        }
        let drawn = values.to_vec();
        let mut fill =
            |value: &mut dyn FnMut(usize) -> Int| (0..count).for_each(|at| values[at] = value(at));
        match self {
            Self::Equal => fill(&mut |_| drawn[0].clone()),
            Self::TwoValues => {
                let other = drawn
                    .iter()
                    .find(|value| **value != drawn[0])
                    .cloned()
                    .unwrap_or_else(|| random::within(source, bounds));
                fill(&mut |_| if source.chance(1, 2) { drawn[0].clone() } else { other.clone() });
            }
            Self::Sorted => values.sort(),
            Self::Reversed => values.sort_by(|a, b| b.cmp(a)),
            Self::NearlySorted => nearly_sorted(values, source),
            Self::Zigzag => {
                let (sorted, phase) = (sorted(drawn), source.below(2));
                fill(&mut |at| {
                    sorted[if at % 2 == phase { at / 2 } else { count - 1 - at / 2 }].clone()
                });
            }
            Self::Peak => peak(values, source),
            Self::Runs => {
                let (length, mut start) = (source.range(2..=2 + count.isqrt()), 0);
                fill(&mut |at| {
                    start = if source.chance(1, length) { at } else { start };
                    drawn[start].clone()
                });
            }
            Self::Palindrome => fill(&mut |at| drawn[at.min(count - 1 - at)].clone()),
            Self::Outlier => {
                let anywhere = source.below(count);
                let (place, near) =
                    (source.pick(&[0, count - 1, anywhere]), &drawn[0] + source.pick(&[-1, 1]));
                let odd = random::one_of(
                    source,
                    &[bounds.low.clone(), bounds.high.clone(), near, drawn[count - 1].clone()],
                )
                .clone();
                fill(&mut |at| if at == place { odd.clone() } else { drawn[0].clone() });
            }
            Self::Consecutive => consecutive(values, bounds, source),
            Self::Periodic => {
                let period = source.range(2..=2 + count.isqrt().min(6));
                fill(&mut |at| drawn[at % period].clone());
            }
            Self::CollidingInCpp => {
                let (buckets, keys) = colliding_multiples(count, bounds);
                fill(&mut |at| Int::new(buckets * (1 + at as i64 % keys)));
            }
            Self::CollidingInPython => {
                let keys = long_probe_sequence(count, bounds);
                fill(&mut |at| Int::new(keys.get(at).copied().unwrap_or(1)));
            }
        }
    }
}

fn sorted(mut values: Vec<Int>) -> Vec<Int> {
    values.sort();
    values
}

/// Sorted but for a swap, a rotation, or one reversed part.
fn nearly_sorted(values: &mut [Int], source: &mut Source) {
    values.sort();
    let (a, b) = (source.below(values.len()), source.below(values.len()));
    match source.below(4) {
        0 => values.swap(a, b),
        1 => values.swap(a, a.saturating_sub(1)),
        2 => values.rotate_left(a),
        _ => values[a.min(b)..=a.max(b)].reverse(),
    }
}

/// Rising and then falling, or the other way round.
fn peak(values: &mut [Int], source: &mut Source) {
    let (top, is_valley) = (values.len() / 2, source.chance(1, 3));
    let (first, second) = values.split_at_mut(top);
    first.sort();
    second.sort();
    if is_valley { first.reverse() } else { second.reverse() }
}

/// Numbers that follow one another, in any order, and sometimes with one gap.
fn consecutive(values: &mut [Int], bounds: &Interval, source: &mut Source) {
    let count = values.len();
    let start = values[0].clone().min(&bounds.high - (count as i64 - 1)).max(bounds.low.clone());
    let gap = if source.chance(1, 3) { source.below(count) } else { count };
    for (at, value) in values.iter_mut().enumerate() {
        *value = &start + &Int::from(at + usize::from(at >= gap)).mod_floor(&bounds.len());
    }
    match source.below(4) {
        0 => values.reverse(),
        1 => source.shuffle(values),
        _ => {}
    }
}

/// The largest number of buckets that a table reaches with only multiples of it, and how many those are.
fn colliding_multiples(count: usize, bounds: &Interval) -> (i64, i64) {
    let keys = |buckets: i64| (bounds.high.saturated() / buckets).min(buckets).min(count as i64);
    let reached = BUCKET_COUNTS
        .windows(2)
        .rfind(|pair| keys(pair[1]) > pair[0])
        .map_or(BUCKET_COUNTS[0], |pair| pair[1]);
    (reached, keys(reached).max(1))
}

/// Keys that fill the slots which CPython's `dict` probes, one after another, for the key 1.
fn long_probe_sequence(count: usize, bounds: &Interval) -> Vec<i64> {
    let filled = |slots: i64| slots / 3 + 2;
    let fits = |&slots: &i64| slots < bounds.high.saturated() && filled(slots) <= count as i64 / 2;
    let slots = (3..40).map(|bits| 1 << bits).take_while(fits).last().unwrap_or(8);
    let probes = std::iter::successors(Some(6), |slot| Some((5 * slot + 1) % slots));
    [slots + 1].into_iter().chain(probes).take(filled(slots) as usize).collect()
}
