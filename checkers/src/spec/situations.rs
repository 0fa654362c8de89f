//! The situations of a description, in its own names: bounds reached, ties, alternatives and shapes.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::constraint::{Constraint, Spec};
use super::estimate::{Estimator, Truth};
use super::eval::Evaluator;
use super::expr::{Cond, Expr, LoopId, NameId, Predicate};
use super::input::{Input, Span};
use super::int::Int;
use super::layout::{Layout, Name, NameKind, ROOT};
use super::resolve::{Description, Hint};
use super::syntax::Relation;
use crate::situation::{Situation, SituationSet};

/// A name with up to this many values has a situation for each.
const MOST_MEMBERS: usize = 6;
/// How many of the bounds of single values are paired with one another.
const MOST_PAIRED: usize = 8;

pub struct Observer {
    layout: Arc<Layout>,
    pub situations: Vec<Situation>,
    tests: Vec<Test>,
}

#[derive(PartialEq)]
enum Test {
    /// The condition holds in some turn of the loop.
    Some(LoopId, Cond),
    /// It holds in every turn of some span that has several.
    Every(LoopId, Cond),
    Values(NameId, ListFact),
    Edges([NameId; 2], GraphFact),
    Text(NameId, Vec<i64>),
    /// Each of these holds wherever it applies.
    Group(Vec<(LoopId, Arc<Cond>)>),
}

#[derive(Clone, Copy, PartialEq)]
enum ListFact {
    AllEqual,
    Repeats,
    AllDifferent,
    Rising,
    Falling,
    Palindrome,
}

#[derive(Clone, Copy, PartialEq)]
enum GraphFact {
    Path,
    Star,
    Loop,
    RepeatedEdge,
}

impl Observer {
    pub fn new(description: &Description) -> Self {
        let spec = &description.spec;
        let mut observer =
            Self { layout: spec.layout.clone(), situations: Vec::new(), tests: Vec::new() };
        observer.add_bounds(spec);
        for name in (0..spec.layout.names.len()).filter(|name| !spec.impossible.contains(name)) {
            observer.add_values(spec, name, &description.hints[name]);
            observer.add_list(spec, name);
        }
        spec.constraints.iter().for_each(|constraint| observer.add_graph(spec, constraint));
        for group in description.groups.iter().filter(|group| !group.constraints.is_empty()) {
            let conds = group.constraints.iter().map(|one| (one.scope, one.cond.clone())).collect();
            observer.add(format!("group {}", group.name), Test::Group(conds));
        }
        observer
    }

    fn add(&mut self, about: String, test: Test) {
        let signs = [
            (" - ", " minus "),
            ("<=", "le"),
            (">=", "ge"),
            ("!=", "ne"),
            ("=", "is"),
            ("<", "lt"),
            (">", "gt"),
            (" -", " minus "),
            ("+", "plus"),
            ("^", "e"),
        ];
        let spelled = signs
            .iter()
            .fold(about.replace("10^", "1e"), |text, (sign, word)| text.replace(sign, word));
        let words = spelled
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let mut name = Vec::from_iter(words).join("-");
        if self.tests.contains(&test) || self.situations.iter().any(|known| known.about == about) {
            return;
        } else if self.situations.iter().any(|known| known.name.eq_ignore_ascii_case(&name)) {
            name += &format!("-{}", self.situations.len());
        }
        self.situations.push(Situation { name, about });
        self.tests.push(test);
    }

    /// Adds that a condition holds somewhere, and for a list that it holds all through, unless the bounds decide it.
    fn add_cond(
        &mut self,
        spec: &Spec,
        about: &str,
        scope: LoopId,
        cond: Cond,
        may_be_all: bool,
    ) -> bool {
        if Estimator::new(spec).truth(&cond) != Truth::Open {
            return false;
        }
        let is_in_list = scope != ROOT
            && self.layout.tests().is_none_or(|(tests, is_certain)| tests != scope || !is_certain);
        if is_in_list && may_be_all {
            self.add(format!("all {about}"), Test::Every(scope, cond.clone()));
        }
        self.add(
            if is_in_list { format!("some {about}") } else { about.into() },
            Test::Some(scope, cond),
        );
        true
    }

    /// Adds each bound that is only just met, alone and together with another.
    fn add_bounds(&mut self, spec: &Spec) {
        let mut single = Vec::<(&str, LoopId, Cond)>::new();
        for constraint in spec.constraints.iter().filter(|one| !one.is_implied) {
            if let Cond::Any(parts) = &*constraint.cond {
                for (part, about) in parts.iter().zip(&constraint.options) {
                    self.add_cond(spec, about, constraint.scope, part.clone(), false);
                }
            }
            let (Cond::Compare(a, relation, b), Some(about)) =
                (&*constraint.cond, &constraint.when_tight)
            else {
                continue;
            };
            let gap = i64::from(relation.is_strict())
                * if relation.rises() == Some(true) { 1 } else { -1 };
            let cond = Cond::Compare(a.clone().plus(gap), Relation::Equal, b.clone());
            let name = a.as_name().or(b.as_name());
            let is_scalar = |name: NameId| {
                self.layout.names[name].home == ROOT
                    || self
                        .layout
                        .tests()
                        .is_some_and(|tests| tests.0 == self.layout.names[name].home)
            };
            let (is_scalar, may_be_all) =
                (name.is_some_and(is_scalar), name.is_some_and(|name| !is_distinct(spec, name)));
            if self.add_cond(spec, about, constraint.scope, cond.clone(), may_be_all && !is_scalar)
                && is_scalar
            {
                single.push((about, constraint.scope, cond));
            }
        }
        single.truncate(MOST_PAIRED);
        for (place, (about, scope, cond)) in single.iter().enumerate() {
            for (other, _, other_cond) in
                single[place + 1..].iter().filter(|other| other.1 == *scope)
            {
                let both = Cond::All(vec![cond.clone(), other_cond.clone()]);
                let is_about_others = about.split(" = ").next() != other.split(" = ").next();
                if is_about_others && spec.allows(&both, *scope) {
                    self.add(format!("{about} and {other}"), Test::Some(*scope, both));
                }
            }
        }
    }

    /// Adds a name's special values: each of a few, 0, the signs, its hints, and ties with its neighbour.
    fn add_values(&mut self, spec: &Spec, id: NameId, hints: &[Hint]) {
        let (name, bounds) = (&spec.layout.names[id], &spec.bounds[id]);
        let compared = |relation, value: &Int| {
            Cond::Compare(Expr::name(id), relation, Expr::Constant(value.clone()))
        };
        let is_enumerated = matches!(name.kind, NameKind::Choice(_))
            || (!name.is_text() && bounds.len() <= MOST_MEMBERS.into());
        let is_inside = |value: &Int| {
            !name.is_number()
                || (value != bounds.low() && value != bounds.high())
                || bounds.pieces().len() > 1
        };
        let mut values = Vec::from_iter(bounds.members().take_while(|_| is_enumerated));
        values.extend(Some(Int::ZERO).filter(|_| name.is_number()));
        for hint in hints {
            match hint {
                Hint::Number(value) => values.push(value.clone()),
                Hint::Text(text) => {
                    let letters = text.chars().map(|letter| u32::from(letter).into()).collect();
                    self.add(format!("{} holds \"{text}\"", name.text), Test::Text(id, letters));
                }
            }
        }
        for value in values.iter().filter(|value| bounds.contains(value) && is_inside(value)) {
            let about = match name.kind {
                NameKind::Choice(_) => format!("lines like {}", name.show(value)),
                NameKind::Letter => format!("letters of {} = {}", name.text, name.show(value)),
                _ => format!("{} = {}", name.text, name.show(value)),
            };
            self.add_cond(
                spec,
                &about,
                name.home,
                compared(Relation::Equal, value),
                is_enumerated && !is_distinct(spec, id),
            );
        }
        if name.is_number() && *bounds.low() < Int::new(-1) && *bounds.high() > Int::ONE {
            for relation in [Relation::Less, Relation::Greater] {
                self.add_cond(
                    spec,
                    &format!("{} {} 0", name.text, relation.sign()),
                    name.home,
                    compared(relation, &Int::ZERO),
                    true,
                );
            }
        }
        let is_neighbour = |other: &Name| {
            other.is_number()
                && (other.home, other.line, other.scale()) == (name.home, name.line, name.scale())
        };
        if let Some(next) =
            spec.layout.names.get(id + 1).filter(|next| {
                name.is_number() && is_neighbour(next) && spec.bounds[id + 1] == *bounds
            })
        {
            let tie = Cond::Compare(Expr::name(id), Relation::Equal, Expr::name(id + 1));
            let is_stated = |one: &Constraint| {
                one.cond.bound_of(id).is_some_and(|(_, other)| other.as_name() == Some(id + 1))
            };
            if !spec.constraints.iter().any(is_stated) && spec.allows(&tie, name.home) {
                self.add_cond(
                    spec,
                    &format!("{} = {}", name.text, next.text),
                    name.home,
                    tie,
                    false,
                );
            }
        }
    }

    fn add_list(&mut self, spec: &Spec, id: NameId) {
        let name = &spec.layout.names[id];
        let is_in = |wanted: fn(&Predicate) -> bool| predicates_of(spec, id).any(wanted);
        let is_tests = self.layout.tests().is_some_and(|(tests, _)| {
            tests == name.home && self.layout.loops_in(tests).next().is_some()
        });
        let is_free = !is_in(|one| {
            !matches!(
                one,
                Predicate::Distinct { .. } | Predicate::Permutation(_) | Predicate::Ordered(..)
            )
        });
        if name.home == ROOT
            || is_tests
            || !is_free
            || name.is_text()
            || matches!(name.kind, NameKind::Choice(_))
            || spec.bounds[id].len() == Int::ONE
        {
            return;
        }
        let has_neighbours =
            spec.constraints.iter().any(|one| !one.views.is_empty() && one.scope == name.home);
        let (may_tie, is_unordered) = (
            !is_distinct(spec, id) && !has_neighbours,
            !is_in(|one| matches!(one, Predicate::Ordered(..))) && !has_neighbours,
        );
        let (text, is_letters) = (&name.text, name.kind == NameKind::Letter);
        let facts = [
            (
                may_tie,
                ListFact::AllEqual,
                if is_letters {
                    format!("{text} repeats one letter")
                } else {
                    format!("all {text} equal")
                },
            ),
            (may_tie && name.is_number(), ListFact::Repeats, format!("two {text} equal")),
            (may_tie && name.is_number(), ListFact::AllDifferent, format!("all {text} different")),
            (is_unordered, ListFact::Rising, format!("{text} sorted")),
            (is_unordered, ListFact::Falling, format!("{text} in reverse order")),
            (
                is_unordered && may_tie && is_letters,
                ListFact::Palindrome,
                format!("{text} a palindrome"),
            ),
        ];
        facts
            .into_iter()
            .filter(|fact| fact.0)
            .for_each(|(_, fact, about)| self.add(about, Test::Values(id, fact)));
    }

    fn add_graph(&mut self, spec: &Spec, constraint: &Constraint) {
        let (ends, is_tree) = match constraint.predicate() {
            Some((_, &Predicate::Connected { ends, is_tree, .. })) => (ends, is_tree),
            Some((_, &Predicate::Simple(ends) | &Predicate::Acyclic(ends))) => (ends, false),
            Some((_, &Predicate::Parents(name))) => ([name; 2], true),
            _ => return,
        };
        let has = |wanted: fn(&Predicate) -> bool| predicates_of(spec, ends[0]).any(wanted);
        let may_repeat = !is_tree
            && !has(|one| matches!(one, Predicate::Simple(_) | Predicate::Distinct { .. }));
        let may_loop = may_repeat
            && spec.allows(
                &Cond::Compare(Expr::name(ends[0]), Relation::Equal, Expr::name(ends[1])),
                self.layout.names[ends[0]].home,
            );
        let [u, v] = ends.map(|end| &spec.layout.names[end].text);
        let names = if u == v { u.clone() } else { format!("{u} {v}") };
        let facts = [
            (true, GraphFact::Path, "a path"),
            (true, GraphFact::Star, "a star"),
            (may_loop, GraphFact::Loop, "with a loop"),
            (may_repeat, GraphFact::RepeatedEdge, "with a repeated edge"),
        ];
        facts.into_iter().filter(|fact| fact.0).for_each(|(_, fact, what)| {
            self.add(format!("edges {names} {what}"), Test::Edges(ends, fact))
        });
    }

    pub fn observe(&self, input: &Input) -> SituationSet {
        (0..self.tests.len()).filter(|&number| self.passes(&self.tests[number], input)).collect()
    }

    fn passes(&self, test: &Test, input: &Input) -> bool {
        let (layout, mut place) = (&*self.layout, Evaluator::new(&self.layout));
        let spans = |name: NameId, has: &dyn Fn(Span) -> bool| {
            input.spans(layout.names[name].home).any(|(_, span)| has(span))
        };
        match test {
            Test::Some(scope, cond) => place
                .find(input, &layout.path(ROOT, *scope), &mut |place| {
                    place.holds(input, cond).filter(|&holds| holds)
                })
                .is_some(),
            Test::Every(scope, cond) => {
                let mut in_every_turn = |place: &mut Evaluator| {
                    let (span, mut count) = (place.span(input, *scope)?, 0);
                    let holds = |number| {
                        place.enter(*scope, span, number);
                        place.holds(input, cond).inspect(|_| count += 1) != Some(false)
                    };
                    (span.turns().all(holds) && count > 1).then_some(())
                };
                place
                    .find(
                        input,
                        &layout.path(ROOT, layout.loops[*scope].parent),
                        &mut in_every_turn,
                    )
                    .is_some()
            }
            &Test::Values(name, fact) => spans(name, &|span| {
                list_has(input.values(name, span.turns()).map(|(_, value)| value), fact)
            }),
            &Test::Edges(ends, fact) => spans(ends[0], &|span| {
                let own = |turn: usize| {
                    Int::new(
                        layout.loops[layout.names[ends[0]].home].first + (turn - span.start) as i64,
                    )
                };
                let edges = input
                    .pairs(ends, span.turns())
                    .map(|(turn, [a, b])| if ends[0] == ends[1] { [own(turn), b] } else { [a, b] });
                graph_has(edges, fact)
            }),
            Test::Text(name, part) => (0..input.turns(layout.names[*name].home))
                .filter_map(|turn| input.text(layout, *name, turn))
                .any(|text| {
                    part.is_empty() || text.windows(part.len()).any(|window| window == part)
                }),
            Test::Group(conds) => conds.iter().all(|(scope, cond)| {
                place
                    .find(input, &layout.path(ROOT, *scope), &mut |place| {
                        place.holds(input, cond).filter(|&holds| !holds)
                    })
                    .is_none()
            }),
        }
    }
}

fn predicates_of(spec: &Spec, name: NameId) -> impl Iterator<Item = &Predicate> {
    spec.constraints
        .iter()
        .filter_map(|one| Some(one.predicate()?.1))
        .filter(move |predicate| predicate.names().contains(&name))
}

fn is_distinct(spec: &Spec, name: NameId) -> bool {
    predicates_of(spec, name).any(|predicate| match predicate {
        Predicate::Distinct { names, among } => names.len() == 1 && among.is_none(),
        Predicate::Ordered(_, relation) => relation.is_strict(),
        other => matches!(other, Predicate::Permutation(_) | Predicate::Polygon { .. }),
    })
}

fn list_has(values: impl Iterator<Item = Int> + Clone, fact: ListFact) -> bool {
    let pairs = || values.clone().zip(values.clone().skip(1));
    let varies = || pairs().any(|(a, b)| a != b);
    let repeats = || {
        let mut seen = FxHashSet::default();
        values.clone().any(|value| !seen.insert(value))
    };
    let has_several = |count: usize| values.clone().nth(count - 1).is_some();
    match fact {
        ListFact::AllEqual => has_several(2) && !varies(),
        ListFact::Repeats => repeats(),
        ListFact::AllDifferent => has_several(2) && !repeats(),
        ListFact::Rising => has_several(3) && pairs().all(|(a, b)| a <= b) && varies(),
        ListFact::Falling => has_several(3) && pairs().all(|(a, b)| a >= b) && varies(),
        ListFact::Palindrome => {
            let all = Vec::from_iter(values.clone());
            all.iter().eq(all.iter().rev()) && varies()
        }
    }
}

fn graph_has(mut edges: impl Iterator<Item = [Int; 2]> + Clone, fact: GraphFact) -> bool {
    let count = edges.clone().count();
    match fact {
        GraphFact::Loop => edges.any(|[a, b]| a == b),
        GraphFact::RepeatedEdge => {
            let mut seen = FxHashSet::default();
            edges.any(|[a, b]| !seen.insert(if a < b { [a, b] } else { [b, a] }))
        }
        GraphFact::Star => {
            let first = edges.clone().next().filter(|_| count >= 3);
            first
                .into_iter()
                .flatten()
                .any(|centre| edges.clone().all(|ends| ends.contains(&centre)))
        }
        GraphFact::Path => {
            let mut degrees = FxHashMap::<Int, u8>::default();
            let mut is_low = |end| {
                let degree = degrees.entry(end).or_default();
                *degree += 1;
                *degree <= 2
            };
            count >= 3 && edges.flatten().all(&mut is_low) && degrees.len() == count + 1
        }
    }
}
