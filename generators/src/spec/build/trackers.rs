//! Keeps predicates true while the turns of their loops are made, one after another.

use casesmith_checkers::spec::components::Components;
use casesmith_checkers::spec::estimate::Truth;
use casesmith_checkers::spec::expr::{Cond, LoopId, NameId, Predicate};
use casesmith_checkers::spec::{Constraint, Domain, Int, Relation};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::wishes::Site;

/// The group of the values of a pair's first name for which the second has none left.
const EXHAUSTED: u64 = u64::MAX;

pub struct Tracker<'a> {
    pub line: usize,
    over: LoopId,
    /// Its names, in the order of the layout.
    pub names: Vec<NameId>,
    state: State<'a>,
}

enum State<'a> {
    Distinct {
        taken: Taken,
        among: Option<&'a Cond>,
        is_unordered: bool,
    },
    Ordered {
        relation: Relation,
        last: Option<Int>,
        outer: Domain,
    },
    /// With one name, each edge goes from the turn's own vertex. All vertices below `apart` are joined.
    Connected {
        components: Components,
        base: i64,
        first: i64,
        apart: usize,
    },
}

/// The values that are used up, each within a group, and ways past runs of them.
#[derive(Default)]
struct Taken {
    values: FxHashSet<(u64, Int)>,
    skips: FxHashMap<(u64, i64, Int), Int>,
}

impl Taken {
    /// The first value from `start` on, in steps of `step`, that is not taken.
    fn next_free(&mut self, group: u64, start: Int, step: i64) -> Int {
        let (mut value, mut passed) = (start, Vec::new());
        while self.values.contains(&(group, value.clone())) {
            let next = self
                .skips
                .get(&(group, step, value.clone()))
                .cloned()
                .unwrap_or_else(|| &value + step);
            passed.push(std::mem::replace(&mut value, next));
        }
        self.skips.extend(passed.into_iter().map(|from| ((group, step, from), value.clone())));
        value
    }
}

/// A number that stands for a sequence of numbers. Two sequences share one only by a fluke.
pub fn digest(numbers: impl Iterator<Item = i64>) -> u64 {
    numbers.fold(1, |sum: u64, number| {
        let mixed = (sum ^ number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9).rotate_left(31)
    })
}

fn group_of<'v>(values: impl Iterator<Item = &'v Int>) -> u64 {
    digest(values.map(|value| {
        value.small().unwrap_or_else(|| value.mod_floor(&Int::new(i64::MAX - 24)).saturated())
    }))
}

/// The name's present value, or for a string, a number that stands for it.
pub fn key(site: &Site, name: NameId) -> Option<Int> {
    if !site.spec.layout.names[name].is_text() {
        return site.get(name);
    }
    let text =
        site.estimator.input.text(&site.spec.layout, name, site.turn(site.home(name)).number)?;
    Some(Int::new(digest(text.iter().copied()) as i64))
}

impl<'a> Tracker<'a> {
    /// Starts to track one of a visit's `all` predicates, if it applies and can be tracked.
    pub fn start(site: &mut Site, constraint: &'a Constraint, all: &[&Constraint]) -> Option<Self> {
        let (layout, (over, predicate)) = (&*site.spec.layout, constraint.predicate()?);
        if constraint
            .cond
            .split_guard()
            .0
            .is_some_and(|guard| site.estimator.truth(guard) != Truth::True)
        {
            return None;
        }
        let (mut names, count) = (predicate.names().to_vec(), site.span(over).len);
        names.sort_unstable();
        let distinct =
            |among, is_unordered| State::Distinct { taken: Taken::default(), among, is_unordered };
        let connected = |vertices, base| State::Connected {
            components: Components::new(vertices),
            base,
            first: layout.loops[over].first,
            apart: 0,
        };
        let state = match predicate {
            Predicate::Distinct { among, .. } => distinct(among.as_deref(), false),
            Predicate::Permutation(_) => distinct(None, false),
            // The builder puts strings in order afterwards.
            &Predicate::Ordered(name, Relation::Less) if layout.names[name].is_text() => {
                distinct(None, false)
            }
            Predicate::Simple(_) => distinct(None, true),
            &Predicate::Ordered(name, relation) if !layout.names[name].is_text() => {
                let is_distinct = |other: &&Constraint| match other.predicate() {
                    Some((_, Predicate::Distinct { names, among: None })) => *names == [name],
                    other => {
                        matches!(other, Some((_, Predicate::Permutation(own))) if *own == name)
                    }
                };
                let strict =
                    if relation.rises() == Some(true) { Relation::Less } else { Relation::Greater };
                State::Ordered {
                    relation: if all.iter().any(is_distinct) { strict } else { relation },
                    last: None,
                    outer: site.outer_domain(name),
                }
            }
            Predicate::Connected { vertices, ends, .. } => {
                let vertices = site.estimator.estimate(vertices).exact()?.count();
                (vertices <= count + 1).then(|| connected(vertices, layout.names[ends[0]].base))?
            }
            &Predicate::Parents(name) => {
                connected(count + 1, layout.loops[over].first.min(layout.root_vertex(name, count)))
            }
            _ => return None,
        };
        Some(Self { line: constraint.line, over, names, state })
    }

    /// The present values of its names, with `value` for `name`, if the others are all made.
    fn values(&self, site: &Site, name: NameId, value: &Int) -> Option<SmallVec<[Int; 2]>> {
        self.names
            .iter()
            .map(|&own| if own == name { Some(value.clone()) } else { key(site, own) })
            .collect()
    }

    /// Narrows a domain to what keeps the order, and leaves room for the turns to come.
    pub fn limit(&self, site: &Site, domain: Domain) -> Domain {
        let State::Ordered { relation, last, outer } = &self.state else { return domain };
        let gap = i64::from(relation.is_strict());
        let is_every_turn = site.spec.layout.is_in_every_turn(self.names[0]);
        let room =
            Int::new(if is_every_turn { gap * (site.turns_left(self.over) as i64 - 1) } else { 0 });
        if relation.rises() == Some(true) {
            domain.within(
                last.as_ref().map_or(outer.low().clone(), |last| last + gap),
                outer.nth((&(&outer.len() - &room) - 1).max(Int::ZERO)),
            )
        } else {
            domain.within(
                outer.nth(room),
                last.as_ref().map_or(outer.high().clone(), |last| last - gap),
            )
        }
    }

    /// The first value from `start` on, in steps of `step`, that is not used up.
    pub fn next_free(&mut self, site: &Site, name: NameId, start: Int, step: i64) -> Int {
        let values = self.values(site, name, &start).filter(|_| self.names.last() == Some(&name));
        let State::Distinct { taken, .. } = &mut self.state else { return start };
        match values {
            Some(values) => {
                taken.next_free(group_of(values[..values.len() - 1].iter()), start, step)
            }
            None if self.names.len() == 2 && self.names[0] == name => {
                taken.next_free(EXHAUSTED, start, step)
            }
            None => start,
        }
    }

    /// The vertices of the present edge, counted from 0, if `name` has this value.
    fn edge(&self, site: &Site, name: NameId, value: &Int) -> Option<[usize; 2]> {
        let State::Connected { components, base, first, .. } = &self.state else { return None };
        let ends = match &self.values(site, name, value)?[..] {
            [a, b] => [a.small()?, b.small()?],
            parent => [first + site.turn(self.over).position as i64, parent[0].small()?],
        };
        let [a, b] = ends.map(|end| {
            usize::try_from(end - base).ok().filter(|&vertex| vertex < components.vertices())
        });
        Some([a?, b?])
    }

    pub fn accepts(&mut self, site: &Site, name: NameId, value: &Int) -> bool {
        let edge = self.edge(site, name, value);
        let values = matches!(self.state, State::Distinct { .. })
            .then(|| self.values(site, name, value))
            .flatten();
        match (&mut self.state, edge, values.as_ref().and_then(|values| values.split_last())) {
            (State::Distinct { taken, .. }, _, Some((last, others))) => {
                !taken.values.contains(&(group_of(others.iter()), last.clone()))
            }
            (State::Connected { components, .. }, Some([a, b]), _) => {
                site.turns_left(self.over) >= components.count()
                    || components.root(a) != components.root(b)
            }
            _ => true,
        }
    }

    /// Vertices of which one is in another component than any given vertex, if there are two.
    pub fn suggestions(&mut self) -> Vec<Int> {
        let State::Connected { components, base, apart, .. } = &mut self.state else {
            return Vec::new();
        };
        while *apart + 1 < components.vertices() && components.root(*apart) == components.root(0) {
            *apart += 1;
        }
        vec![Int::new(*base + *apart as i64), Int::new(*base)]
    }

    /// Notes that `name` has no value left beside the one before it. Returns whether that is news.
    pub fn exhaust(&mut self, site: &Site, name: NameId) -> bool {
        match (&mut self.state, &self.names[..]) {
            (State::Distinct { taken, .. }, &[first, second])
                if second == name && site.home(first) == self.over =>
            {
                site.get(first).is_some_and(|value| taken.values.insert((EXHAUSTED, value)))
            }
            _ => false,
        }
    }

    /// Takes in the present turn, which is finished.
    pub fn commit(&mut self, site: &mut Site) {
        let name = self.names[self.names.len() - 1];
        let Some(value) = key(site, name) else { return };
        let edge = self.edge(site, name, &value);
        let values = matches!(self.state, State::Distinct { .. })
            .then(|| self.values(site, name, &value))
            .flatten();
        match &mut self.state {
            State::Ordered { last, .. } => *last = Some(value),
            State::Connected { components, .. } => drop(edge.map(|[a, b]| components.join(a, b))),
            State::Distinct { taken, among, is_unordered } => {
                let Some(values) = values.filter(|_| {
                    among.is_none_or(|among| site.estimator.truth(among) != Truth::False)
                }) else {
                    return;
                };
                if *is_unordered {
                    taken.values.insert((group_of(values[1..].iter()), values[0].clone()));
                }
                taken.values.insert((group_of(values[..values.len() - 1].iter()), value));
            }
        }
    }
}
