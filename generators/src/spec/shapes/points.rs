//! Shapes of lists of points, and polygons.

use std::cmp::Ordering;

use casesmith_checkers::spec::geometry::{Point, turn};

use crate::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PointShape {
    Line,
    NearlyLine,
    Lattice,
    Corners,
    Convex,
}

/// The least and the greatest value of each coordinate.
pub type Frame = [[i64; 2]; 2];

/// A number from 0 to `most`, which is not negative.
fn up_to(most: i64, source: &mut Source) -> i64 {
    let bits = (u128::from(source.word()) << 32) | u128::from(source.word());
    ((bits * (most as u128 + 1)) >> 64) as i64
}

/// Stretches points by a whole factor, and moves them to somewhere in the frame.
fn placed(mut points: Vec<Point>, frame: Frame, source: &mut Source) -> Vec<Point> {
    let ends = |axis: usize| {
        let values = points.iter().map(|point| point[axis]);
        (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
    };
    let (ends, room) = ([ends(0), ends(1)], frame.map(|[low, high]| high - low));
    let most = (0..2)
        .map(|axis| room[axis] / (ends[axis].1 - ends[axis].0).max(1))
        .min()
        .unwrap_or(1)
        .max(1);
    let any = 1 + up_to(most - 1, source);
    let factor = source.pick(&[1, 1, most, any]);
    for (axis, (least, greatest)) in ends.into_iter().enumerate() {
        let slack = (room[axis] - factor * (greatest - least)).max(0);
        let (at_zero, anywhere) = ((-frame[axis][0]).clamp(0, slack), up_to(slack, source));
        let start = frame[axis][0] + source.pick(&[0, slack, at_zero, at_zero, anywhere]);
        points.iter_mut().for_each(|point| point[axis] = start + factor * (point[axis] - least));
    }
    points
}

impl PointShape {
    pub fn points(self, count: usize, frame: Frame, source: &mut Source) -> Vec<Point> {
        let (side, direction) =
            (count.isqrt() + 1, source.pick(&[[1, 0], [0, 1], [1, 1], [1, -1], [2, 1], [3, -2]]));
        let mut points = match self {
            Self::Line | Self::NearlyLine => placed(
                (0..count as i64).map(|step| direction.map(|one| one * step)).collect(),
                frame,
                source,
            ),
            Self::Lattice => {
                let mut all = Vec::from_iter(
                    (0..side * side).map(|cell| [(cell / side) as i64, (cell % side) as i64]),
                );
                source.shuffle(&mut all);
                placed(all[..count].into(), frame, source)
            }
            Self::Corners => (0..count)
                .map(|_| {
                    frame.map(|[low, high]| source.pick(&[low, low, low + 1, high - 1, high, high]))
                })
                .collect(),
            Self::Convex => convex_polygon(count, frame, source),
        };
        if self == Self::NearlyLine && count > 0 {
            points[source.below(count)][source.below(2)] += source.pick(&[-1, 1]);
        }
        if source.chance(1, 2) {
            source.shuffle(&mut points);
        }
        points
    }
}

/// A strictly convex polygon, counter-clockwise. It may be too large for the frame.
pub fn convex_polygon(count: usize, frame: Frame, source: &mut Source) -> Vec<Point> {
    let room = frame.iter().map(|[low, high]| high - low).min().unwrap_or(0);
    let is_roomy = room / 8 > (count as i64).pow(2);
    let pairs = count.div_ceil(2) + if is_roomy { source.below(count + 1) } else { 0 };
    // Each side has a direction of its own, and the shortest such sides make the smallest polygon.
    let mut sides = Vec::new();
    for length in 1.. {
        let upper_half = (1 - length..=length).map(|x: i64| [x, length - x.abs()]);
        sides.extend(upper_half.filter(|&[x, y]| gcd(x.abs(), y) == 1));
        if sides.len() >= pairs + if is_roomy { count } else { 0 } {
            break;
        }
    }
    if is_roomy {
        source.shuffle(&mut sides);
    }
    sides.truncate(pairs.max(2));
    sides.sort_by(|&a, &b| turn([0, 0], a, b).reverse());
    let stretch = |side: &Point| {
        let factor = if is_roomy { source.range(1..=3) as i64 } else { 1 };
        side.map(|one| one * factor)
    };
    let sides = Vec::from_iter(sides.iter().map(stretch));
    let round = sides.iter().copied().chain(sides.iter().map(|side| side.map(|one| -one)));
    let corners = round
        .scan([0, 0], |at, side| Some(std::mem::replace(at, [at[0] + side[0], at[1] + side[1]])));
    // Any of a convex polygon's corners make a convex polygon too.
    let mut is_kept = Vec::from_iter((0..2 * sides.len()).map(|place| place < count));
    source.shuffle(&mut is_kept);
    placed(corners.zip(is_kept).filter(|pair| pair.1).map(|pair| pair.0).collect(), frame, source)
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Joins points into a simple polygon, counter-clockwise: along the lower ones, and back along the
/// upper. A point that occurs twice is moved first.
pub fn simple_polygon(mut points: Vec<Point>, frame: Frame, source: &mut Source) -> Vec<Point> {
    let count = points.len();
    for round in 0..40 {
        points.sort_unstable();
        points.dedup();
        if points.len() == count {
            break;
        }
        let (known, reach) = (points.clone(), 1_i64 << (round * 2).min(60));
        let mut near = |_| {
            let beside = source.pick(&known);
            [0, 1].map(|axis| {
                let (low, high) = (
                    (beside[axis] - reach).max(frame[axis][0]),
                    (beside[axis] + reach).min(frame[axis][1]),
                );
                low + up_to((high - low).max(0), source)
            })
        };
        points.extend((known.len()..count).map(&mut near));
    }
    let [first, ref between @ .., last] = points[..] else { return points };
    // Points on the line from the first to the last go with the side that has no others.
    let has_upper = between.iter().any(|&point| turn(first, last, point).is_gt());
    let is_lower = |point: &Point| {
        turn(first, last, *point)
            .then(if has_upper { Ordering::Less } else { Ordering::Greater })
            .is_lt()
    };
    let (lower, upper): (Vec<_>, Vec<_>) = between.iter().copied().partition(is_lower);
    [first].into_iter().chain(lower).chain([last]).chain(upper.into_iter().rev()).collect()
}
