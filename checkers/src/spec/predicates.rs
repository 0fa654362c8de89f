//! Checks of the predicates over a whole list, each in about linear time.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::components::Components;
use super::expr::{NameId, Predicate};
use super::geometry::{self, Point};
use super::input::{Input, Span};
use super::int::Int;
use super::layout::Layout;

pub const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// Why a predicate does not hold.
pub struct Breach {
    /// The turn that shows it, if one does.
    pub turn: Option<usize>,
    pub why: String,
}

fn breach(turn: impl Into<Option<usize>>, why: impl Into<String>) -> Option<Breach> {
    Some(Breach { turn: turn.into(), why: why.into() })
}

/// A value of any kind. Values of one name compare as the description means them to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key<'a> {
    Number(Int),
    Text(&'a [i64]),
}

impl<'a> Key<'a> {
    pub fn of(layout: &Layout, input: &'a Input, name: NameId, turn: usize) -> Option<Self> {
        if layout.names[name].is_text() {
            input.text(layout, name, turn).map(Self::Text)
        } else {
            input.get(name, turn).map(Self::Number)
        }
    }
}

/// A predicate's view of one span.
pub struct Turns<'a> {
    pub layout: &'a Layout,
    pub input: &'a Input,
    pub span: Span,
}

impl Turns<'_> {
    /// `counts` says which turns take part, and `vertices` is the value of a graph's first argument.
    pub fn breach(
        &self,
        predicate: &Predicate,
        counts: &mut dyn FnMut(usize) -> bool,
        vertices: &Int,
    ) -> Option<Breach> {
        let Self { layout, input, span } = *self;
        let key = |name, turn| Key::of(layout, input, name, turn);
        match *predicate {
            Predicate::Distinct { ref names, .. } => {
                let keys = |turn| {
                    Some((
                        turn,
                        names
                            .iter()
                            .map(|&name| key(name, turn))
                            .collect::<Option<SmallVec<[_; 2]>>>()?,
                    ))
                };
                breach(
                    first_repeat(span.turns().filter(|&turn| counts(turn)).filter_map(keys))?,
                    "this occurs twice",
                )
            }
            Predicate::Ordered(name, relation) => {
                let keys = span.turns().filter_map(|turn| Some((turn, key(name, turn)?)));
                let mut pairs = keys.clone().zip(keys.skip(1));
                let (_, (turn, _)) = pairs.find(|((_, a), (_, b))| !relation.holds(a.cmp(b)))?;
                breach(turn, "this is out of order")
            }
            Predicate::Permutation(name) => self.permutation(name),
            Predicate::Connected { ends, is_tree, .. } => {
                let base = layout.names[ends[0]].base;
                connection(input.pairs(ends, span.turns()), base, vertices, is_tree)
            }
            Predicate::Parents(name) => {
                let first = layout.loops[layout.names[name].home].first;
                let edge =
                    |(turn, parent)| (turn, [Int::new(first + (turn - span.start) as i64), parent]);
                let base = first.min(layout.root_vertex(name, span.len));
                connection(
                    input.values(name, span.turns()).map(edge),
                    base,
                    &(span.len + 1).into(),
                    true,
                )
            }
            Predicate::Simple(ends) => {
                let edges = input.pairs(ends, span.turns());
                if let Some((turn, _)) = edges.clone().find(|(_, [a, b])| a == b) {
                    return breach(turn, "this edge is a loop");
                }
                let ordered =
                    |(turn, [a, b]): (usize, [Int; 2])| (turn, if a < b { [a, b] } else { [b, a] });
                breach(first_repeat(edges.map(ordered))?, "this edge occurs twice")
            }
            Predicate::Acyclic(ends) => cycle(input.pairs(ends, span.turns())),
            Predicate::Balanced(name) => imbalance(input.values(name, span.turns())),
            Predicate::Polygon { axes: [x, y], is_convex, may_be_clockwise } => {
                let fault =
                    if is_convex { geometry::convexity_fault } else { geometry::simplicity_fault };
                // Swapping the axes mirrors the polygon.
                self.polygon([x, y], fault)
                    .filter(|_| !may_be_clockwise || self.polygon([y, x], fault).is_some())
            }
        }
    }

    fn permutation(&self, name: NameId) -> Option<Breach> {
        let (base, mut values) =
            (self.layout.names[name].base, self.input.values(name, self.span.turns()));
        let mut seen = vec![false; values.clone().count()];
        let last = base + seen.len() as i64 - 1;
        values.find_map(|(turn, value)| match offset(&value, base, seen.len()) {
            None => breach(turn, format!("this is not from {base} to {last}")),
            Some(at) if std::mem::replace(&mut seen[at], true) => breach(turn, "this occurs twice"),
            Some(_) => None,
        })
    }

    fn polygon(
        &self,
        axes: [NameId; 2],
        fault: fn(&[Point]) -> Option<(usize, &'static str)>,
    ) -> Option<Breach> {
        // A coordinate beyond this is out of its bounds too, and must only not overflow here.
        let most = geometry::MOST_COORDINATE;
        let point = |(turn, point): (usize, [Int; 2])| {
            (turn, point.map(|one| one.saturated().clamp(-most, most)))
        };
        let (turns, points): (Vec<_>, Vec<_>) =
            self.input.pairs(axes, self.span.turns()).map(point).unzip();
        if points.len() < 3 {
            return breach(None, "there are fewer than 3 corners");
        }
        fault(&points).and_then(|(at, why)| breach(turns[at], why))
    }
}

/// How far `value` is above `base`, if it is among the `count` numbers from there.
fn offset(value: &Int, base: i64, count: usize) -> Option<usize> {
    usize::try_from(value.small()?.checked_sub(base)?).ok().filter(|&at| at < count)
}

fn first_repeat<K: Hash + Eq>(mut keys: impl Iterator<Item = (usize, K)>) -> Option<usize> {
    let mut seen = FxHashSet::default();
    keys.find_map(|(turn, key)| (!seen.insert(key)).then_some(turn))
}

fn connection(
    edges: impl Iterator<Item = (usize, [Int; 2])> + Clone,
    base: i64,
    vertices: &Int,
    is_tree: bool,
) -> Option<Breach> {
    let count = edges.clone().count();
    if *vertices > (count + 1).into()
        || vertices.is_negative()
        || (is_tree && *vertices != (count + 1).into())
    {
        return breach(None, format!("there are {count} edges for {vertices} vertices"));
    }
    let mut components = Components::new(vertices.count());
    for (turn, ends) in edges {
        let [Some(a), Some(b)] = ends.map(|end| offset(&end, base, components.vertices())) else {
            return breach(
                turn,
                format!("the vertices go from {base} to {}", vertices + (base - 1)),
            );
        };
        if !components.join(a, b) && is_tree {
            return breach(turn, "this edge closes a cycle");
        }
    }
    let first = (components.count() > 1).then(|| components.root(0))?;
    let apart = (0..components.vertices()).find(|&vertex| components.root(vertex) != first)?;
    breach(None, format!("there is no path from {base} to {}", base + apart as i64))
}

/// Finds an edge of a directed cycle, by removing vertices that no edge enters.
fn cycle(edges: impl Iterator<Item = (usize, [Int; 2])>) -> Option<Breach> {
    let mut numbers = FxHashMap::default();
    let mut number = |end| {
        let next = numbers.len();
        *numbers.entry(end).or_insert(next)
    };
    let mut edges = Vec::from_iter(edges.map(|(turn, ends)| (ends.map(&mut number), turn)));
    edges.sort_unstable();
    let mut entering = vec![0_usize; numbers.len()];
    edges.iter().for_each(|([_, to], _)| entering[*to] += 1);
    let mut free = Vec::from_iter((0..entering.len()).filter(|&vertex| entering[vertex] == 0));
    while let Some(vertex) = free.pop() {
        let leaving = edges[edges.partition_point(|([from, _], _)| *from < vertex)..].iter();
        for ([_, to], _) in leaving.take_while(|([from, _], _)| *from == vertex) {
            entering[*to] -= 1;
            free.extend(Some(*to).filter(|&to| entering[to] == 0));
        }
    }
    // Each vertex that is left has an edge from another, so going back along those ends on a cycle.
    let mut back = vec![None; entering.len()];
    for &([from, to], turn) in edges.iter().filter(|([from, _], _)| entering[*from] > 0) {
        back[to] = Some((from, turn));
    }
    let start = back.iter().copied().flatten().next();
    let (_, turn) = std::iter::successors(start, |(from, _)| back[*from]).nth(back.len())?;
    breach(turn, "this edge is on a cycle")
}

fn imbalance(letters: impl Iterator<Item = (usize, Int)>) -> Option<Breach> {
    let mut open = Vec::new();
    for (turn, letter) in letters {
        for [opener, closer] in BRACKETS {
            if letter == opener.into() {
                open.push((turn, closer));
            } else if letter == closer.into()
                && open.pop().is_none_or(|(_, expected)| expected != closer)
            {
                return breach(turn, "this bracket closes none of its kind");
            }
        }
    }
    breach(open.pop()?.0, "this bracket is never closed")
}

/// Whether a number below 2^63 is prime, by the Miller-Rabin test with bases that suffice there.
pub fn is_prime(number: &Int) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Some(number @ 2..) = number.small().and_then(|small| u128::try_from(small).ok()) else {
        return false;
    };
    if let Some(&base) = BASES.iter().find(|&&base| number % base == 0) {
        return number == base;
    }
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    BASES.iter().all(|&base| {
        let step = |power: u128, bit: u32| {
            power * power % number * if odd >> bit & 1 == 1 { base } else { 1 } % number
        };
        let power = (0..=odd.ilog2()).rev().fold(1, step);
        let mut squares = std::iter::successors(Some(power), |power| Some(power * power % number))
            .take(twos as usize);
        power == 1 || squares.any(|square| square == number - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division_and_with_known_large_cases() {
        for number in -3..5000 {
            assert_eq!(
                is_prime(&Int::new(number)),
                number > 1 && (2..number).all(|by| number % by != 0)
            );
        }
        assert!(is_prime(&Int::new((1 << 61) - 1)) && is_prime(&Int::new(i64::MAX - 24)));
        assert!(!is_prime(&Int::new(3_825_123_056_546_413_051)));
    }
}
