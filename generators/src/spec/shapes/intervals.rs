//! Shapes of lists of intervals or range queries.

use casesmith_checkers::spec::{Int, Interval};

use crate::source::Source;
use crate::spec::random;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IntervalShape {
    /// Both ends are drawn alike.
    Random,
    Points,
    Whole,
    Nested,
    Touching,
    Same,
    /// Each starts at the lower bound or ends at the upper one.
    AtEnds,
}

impl IntervalShape {
    /// Makes an interval in `bounds` from each two `ends`, which have been drawn one by one.
    pub fn intervals(
        self,
        mut ends: Vec<Int>,
        bounds: &Interval,
        source: &mut Source,
    ) -> Vec<[Int; 2]> {
        let count = ends.len() / 2;
        if matches!(self, Self::Nested | Self::Touching) {
            ends.sort();
        }
        let (low, high, gap) = (&bounds.low, &bounds.high, source.below(2) as i64);
        let interval = |at: usize| {
            let (a, b) = (ends[2 * at].clone(), ends[2 * at + 1].clone());
            let [a, b] = match self {
                Self::Random => [a, b],
                Self::Points => [a.clone(), a],
                Self::Whole => {
                    [low + source.pick(&[0, 0, 0, 1]), high - source.pick(&[0, 0, 0, 1])]
                }
                Self::Nested => [ends[at].clone(), ends[2 * count - 1 - at].clone()],
                Self::Touching => {
                    [&ends[2 * at] + gap, ends[(2 * at + 2).min(2 * count - 1)].clone()]
                }
                Self::Same => [ends[0].clone(), ends[1].clone()],
                Self::AtEnds => [a, (*random::one_of(source, &[low, high])).clone()],
            };
            if a <= b { [a, b] } else { [b, a] }
        };
        let mut intervals = Vec::from_iter((0..count).map(interval));
        if source.chance(1, 2) {
            source.shuffle(&mut intervals);
        }
        intervals
    }
}
