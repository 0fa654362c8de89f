//! Exact tests of polygons, whose coordinates are at most [`MOST_COORDINATE`] from 0.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

/// It keeps a cross product within 128 bits.
pub const MOST_COORDINATE: i64 = 1_000_000_000_000_000_000;

pub type Point = [i64; 2];

/// Positive if the way from `a` through `b` to `c` turns left, and 0 if it is straight.
pub fn turn(a: Point, b: Point, c: Point) -> Ordering {
    let from_a = |to: Point| [0, 1].map(|axis| i128::from(to[axis]) - i128::from(a[axis]));
    let (b, c) = (from_a(b), from_a(c));
    (b[0] * c[1]).cmp(&(b[1] * c[0]))
}

fn corner(points: &[Point], at: usize) -> [Point; 3] {
    [points.len() - 1, 0, 1].map(|step| points[(at + step) % points.len()])
}

/// Finds a corner that keeps three or more points from being a strictly convex polygon,
/// counter-clockwise.
pub fn convexity_fault(points: &[Point]) -> Option<(usize, &'static str)> {
    let mut lowest = 0;
    for at in 0..points.len() {
        let [before, here, after] = corner(points, at);
        lowest += u32::from(here < before && here < after);
        if turn(before, here, after).is_le() {
            return Some((at, "the boundary does not turn left here"));
        } else if lowest > 1 {
            return Some((at, "the boundary goes round more than once"));
        }
    }
    None
}

/// A side from its lesser end to its greater one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side {
    left: Point,
    right: Point,
    /// The number of the corner that it starts at.
    number: usize,
}

/// From the lowest to the highest, among sides that the sweep line meets and that do not cross.
impl Ord for Side {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.left > other.left {
            return other.cmp(self).reverse();
        }
        let height = |point| turn(self.left, self.right, point).reverse();
        height(other.left).then_with(|| height(other.right)).then(self.number.cmp(&other.number))
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Side {
    fn touches(&self, other: &Self) -> bool {
        let straddles = |line: &Self, side: &Self| {
            let [a, b] = [side.left, side.right].map(|end| turn(line.left, line.right, end));
            a != b || a.is_eq()
        };
        self.left <= other.right
            && other.left <= self.right
            && straddles(self, other)
            && straddles(other, self)
    }
}

/// Finds a corner that keeps three or more points from being a simple polygon, counter-clockwise.
/// It sweeps a line over the sides, as Shamos and Hoey do.
pub fn simplicity_fault(points: &[Point]) -> Option<(usize, &'static str)> {
    let count = points.len();
    let mut order = Vec::from_iter(0..count);
    order.sort_unstable_by_key(|&at| (points[at], at));
    if let Some(pair) = order.windows(2).find(|pair| points[pair[0]] == points[pair[1]]) {
        return Some((pair[1], "this corner occurs twice"));
    }
    let doubles_back = |&at: &usize| {
        let [before, here, after] = corner(points, at);
        turn(before, here, after).is_eq() && (before < here) == (after < here)
    };
    if let Some(at) = (0..count).find(doubles_back) {
        return Some((at, "the boundary doubles back here"));
    }
    let side = |number: usize| {
        let (a, b) = (points[number], points[(number + 1) % count]);
        Side { left: a.min(b), right: a.max(b), number }
    };
    let clash = |a: Option<&Side>, b: Option<&Side>| {
        let (a, b) = (a?, b?);
        let are_neighbours = [1, count - 1].contains(&a.number.abs_diff(b.number));
        (!are_neighbours && a.touches(b))
            .then_some((a.number.max(b.number), "the side from this corner touches another"))
    };
    let mut met = BTreeSet::new();
    for &at in &order {
        let mut sides = [side((at + count - 1) % count), side(at)];
        sides.sort_by_key(|side| side.left == points[at]);
        for side in sides {
            let starts = side.left == points[at];
            met.remove(&side);
            let (below, above) =
                (met.range(..side).next_back(), met.range((Excluded(side), Unbounded)).next());
            let fault = if starts {
                clash(below, Some(&side)).or(clash(Some(&side), above))
            } else {
                clash(below, above)
            };
            if fault.is_some() {
                return fault;
            }
            met.extend(starts.then_some(side));
        }
    }
    let [before, lowest, after] = corner(points, order[0]);
    turn(before, lowest, after).is_lt().then_some((0, "the corners go clockwise"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tests every side against every corner and every other side.
    fn is_simple_by_brute_force(points: &[Point]) -> bool {
        let count = points.len();
        let ends = |at: usize| (points[at], points[(at + 1) % count]);
        let lies_on = |p: Point, (a, b): (Point, Point)| {
            turn(a, b, p).is_eq() && a.min(b) <= p && p <= a.max(b)
        };
        let crosses = |(a, b): (Point, Point), (c, d): (Point, Point)| {
            let are_opposite = |x: Ordering, y: Ordering| x.is_ne() && x == y.reverse();
            are_opposite(turn(a, b, c), turn(a, b, d)) && are_opposite(turn(c, d, a), turn(c, d, b))
        };
        let area: i64 = (0..count).map(ends).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum();
        let is_clear = |i: usize, j: usize| {
            let is_own_end = j == i || j == (i + 1) % count;
            (is_own_end || !lies_on(points[j], ends(i))) && !crosses(ends(i), ends(j))
        };
        area > 0 && (0..count).all(|i| (0..count).all(|j| is_clear(i, j)))
    }

    #[test]
    fn the_sweep_agrees_with_brute_force_on_a_small_lattice() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut simple, mut convex) = (0, 0);
        for _ in 0..200_000 {
            let points = Vec::from_iter(
                (0..random.usize(3..9)).map(|_| [random.i64(0..5), random.i64(0..5)]),
            );
            let is_simple = is_simple_by_brute_force(&points);
            assert_eq!(simplicity_fault(&points).is_none(), is_simple, "{points:?}");
            let turns_left = (0..points.len())
                .map(|at| corner(&points, at))
                .all(|[a, b, c]| turn(a, b, c).is_gt());
            assert_eq!(convexity_fault(&points).is_none(), is_simple && turns_left, "{points:?}");
            simple += u32::from(is_simple);
            convex += u32::from(is_simple && turns_left);
        }
        assert!(convex > 1000 && simple > convex + 1000, "{simple} {convex}");
    }
}
