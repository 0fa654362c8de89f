//! The bounds that follow from predicates, patterns and counts.

use crate::spec::bounds::{Bounds, is_finite};
use crate::spec::constraint::Constraint;
use crate::spec::expr::{Cond, Expr, LoopId, NameId, Part, Predicate};
use crate::spec::int::Int;
use crate::spec::layout::{Layout, Visit};
use crate::spec::pattern::ANY_NUMBER;
use crate::spec::predicates::BRACKETS;
use crate::spec::syntax::{Operator, Relation};
use crate::spec::validate::depends_on_turn;

/// Sets the names that count from 0, going by the `written` bounds.
pub fn set_bases(layout: &mut Layout, written: &Bounds, constraints: &[&Constraint]) {
    let allows_zero = |name: &NameId| {
        is_finite(written.domains[*name].low()) && *written.domains[*name].low() <= Int::ZERO
    };
    let mut from_zero = Vec::from_iter((0..layout.names.len()).filter(allows_zero));
    for (_, predicate) in constraints.iter().filter_map(|constraint| constraint.predicate()) {
        if matches!(predicate, Predicate::Connected { .. })
            && predicate.names().iter().any(allows_zero)
        {
            from_zero.extend(predicate.names());
        }
    }
    from_zero.into_iter().for_each(|name| layout.names[name].base = 0);
}

/// That each string is not empty, unless something `written` says how short it may be.
pub fn nonempty_strings(
    layout: &Layout,
    written: &Bounds,
    constraints: &[Constraint],
) -> Vec<Constraint> {
    let has_pattern = |name| {
        constraints.iter().any(
            |constraint| matches!(&*constraint.cond, Cond::Matches(text, _) if text.name == name),
        )
    };
    let open = (0..layout.names.len()).filter(|&name| {
        layout.names[name].is_text()
            && !is_finite(written.domains[name].low())
            && !has_pattern(name)
    });
    let of = |id: NameId| {
        let name = &layout.names[id];
        let cond = Cond::Compare(Expr::name(id), Relation::AtLeast, Expr::constant(1_i64));
        let when_tight = Some(format!("{} = 1", name.label()));
        Constraint {
            when_tight,
            ..Constraint::new(cond, name.home, name.line, format!("{} >= 1", name.label()))
        }
    };
    open.map(of).collect()
}

/// Adds what follows from the layout and from `constraints`.
pub fn add(layout: &Layout, constraints: &mut Vec<Constraint>) {
    let mut implier =
        Implier { layout, all: constraints.clone(), source: (0, String::new(), None) };
    for (over, own) in layout.loops.iter().enumerate() {
        for visit in own.visits.iter().filter(|visit| visit.count.as_constant().is_none()) {
            implier.source = (visit.line, "a count is not negative".into(), None);
            implier.of_visit(over, visit, Relation::AtLeast, Expr::constant(0_i64));
        }
    }
    // A count of pairs rests on the bounds of the values, so those come first.
    for imply in [Implier::of_values, Implier::of_counts] {
        for constraint in constraints.iter() {
            implier.source = (
                constraint.line,
                constraint.text.clone(),
                constraint.cond.split_guard().0.cloned(),
            );
            imply(&mut implier, constraint);
        }
    }
    *constraints = implier.all;
}

struct Implier<'a> {
    layout: &'a Layout,
    all: Vec<Constraint>,
    /// The line, text and guard of the constraint that others now follow from.
    source: (usize, String, Option<Cond>),
}

impl Implier<'_> {
    fn push(&mut self, cond: Cond, scope: LoopId, mut guards: Vec<Cond>) {
        let (line, text, guard) = self.source.clone();
        guards.extend(guard);
        self.all.push(Constraint {
            is_implied: true,
            ..Constraint::new(cond.under(guards), scope, line, text)
        });
    }

    fn of_name(&mut self, name: NameId, relation: Relation, bound: Expr) {
        self.push(
            Cond::Compare(Expr::name(name), relation, bound),
            self.layout.names[name].home,
            Vec::new(),
        );
    }

    fn guards(&self, visit: &Visit) -> Vec<Cond> {
        visit.branches.iter().map(|&branch| self.layout.branches[branch].clone()).collect()
    }

    fn of_visit(&mut self, over: LoopId, visit: &Visit, relation: Relation, bound: Expr) {
        self.push(
            Cond::Compare(visit.count.clone(), relation, bound),
            self.layout.loops[over].parent,
            self.guards(visit),
        );
    }

    fn of_count(&mut self, over: LoopId, relation: Relation, bound: &Expr) {
        self.layout.loops[over]
            .visits
            .iter()
            .for_each(|visit| self.of_visit(over, visit, relation, bound.clone()));
    }

    /// Bounds a name by `first` and by its loop's count plus `beyond`.
    fn up_to_count(&mut self, name: NameId, first: i64, beyond: i64) {
        let over = self.layout.names[name].home;
        self.of_name(name, Relation::AtLeast, Expr::constant(first));
        let visits = &self.layout.loops[over].visits;
        let last = visits
            .iter()
            .map(|visit| visit.count.clone())
            .reduce(|a, b| if a == b { a } else { a.with(Operator::Max, b) });
        self.of_name(name, Relation::AtMost, last.expect("a loop has a visit").plus(beyond));
    }

    fn of_values(&mut self, constraint: &Constraint) {
        let layout = self.layout;
        match constraint.cond.split_guard().1 {
            Cond::Matches(text, pattern)
                if text.subscripts.is_empty()
                    && constraint.scope == layout.names[text.name].home =>
            {
                let ((letters, over), (shortest, longest)) =
                    (layout.letters_of(text.name), pattern.lengths());
                self.push(Cond::In(Expr::name(letters), pattern.letters()), over, Vec::new());
                self.of_name(text.name, Relation::AtLeast, Expr::constant(shortest));
                if longest < ANY_NUMBER {
                    self.of_name(text.name, Relation::AtMost, Expr::constant(longest));
                }
            }
            Cond::Predicate(over, predicate) if constraint.scope == layout.loops[*over].parent => {
                self.of_predicate(*over, predicate)
            }
            Cond::Compare(..) => {
                if let Some((name, relation)) = self.as_order(constraint) {
                    let over = layout.names[name].home;
                    self.push(
                        Cond::Predicate(over, Predicate::Ordered(name, relation)),
                        layout.loops[over].parent,
                        Vec::new(),
                    );
                }
            }
            _ => {}
        }
    }

    /// The name and its relation to its next value, if the constraint is like `a[i] < a[i+1]`.
    fn as_order(&self, constraint: &Constraint) -> Option<(NameId, Relation)> {
        self.layout
            .names_in(constraint.scope)
            .filter(|&name| self.layout.is_in_every_turn(name))
            .find_map(|name| {
                let (relation, Expr::Value(other)) = constraint.cond.bound_of(name)? else {
                    return None;
                };
                let is_at = |step: i64| {
                    other.name == name
                        && other.subscripts == [Expr::Index(constraint.scope).plus(step)]
                };
                relation.rises()?;
                [(1, relation), (-1, relation.flipped())]
                    .into_iter()
                    .find(|(step, _)| is_at(*step))
                    .map(|(_, relation)| (name, relation))
            })
    }

    fn of_predicate(&mut self, over: LoopId, predicate: &Predicate) {
        let base = self.layout.names[predicate.names()[0]].base;
        match *predicate {
            Predicate::Permutation(name) => self.up_to_count(name, base, base - 1),
            Predicate::Parents(name) => {
                let first = self.layout.loops[over].first.min(self.layout.root_vertex(name, 1));
                self.up_to_count(name, first, first);
                self.of_name(name, Relation::Unequal, Expr::Index(over));
            }
            Predicate::Connected { ref vertices, ends, is_tree } => {
                // An end alone is no edge, so it is only bounded where the other comes with it.
                if self.layout.names[ends[0]].places == self.layout.names[ends[1]].places {
                    for end in ends {
                        self.of_name(end, Relation::AtLeast, Expr::constant(base));
                        self.of_name(end, Relation::AtMost, vertices.clone().plus(base - 1));
                    }
                }
                let is_whole = ends.iter().all(|&end| self.layout.is_in_every_turn(end));
                self.of_count(
                    over,
                    if is_tree && is_whole { Relation::Equal } else { Relation::AtLeast },
                    &vertices.clone().plus(-1_i64),
                );
                if is_tree {
                    self.of_name(ends[0], Relation::Unequal, Expr::name(ends[1]));
                }
            }
            Predicate::Simple([u, v]) | Predicate::Acyclic([u, v]) => {
                self.of_name(u, Relation::Unequal, Expr::name(v))
            }
            Predicate::Polygon { .. } => {
                self.of_count(over, Relation::AtLeast, &Expr::constant(3_i64))
            }
            Predicate::Balanced(letters) => {
                let is_bracket = |letter: Int| {
                    BRACKETS.as_flattened().iter().any(|&bracket| letter == bracket.into())
                };
                let has_only_brackets = self.all.iter().any(|other| {
                    matches!(&*other.cond, Cond::In(own, class) if own.as_name() == Some(letters) && class.members().all(is_bracket))
                });
                if has_only_brackets {
                    let parity =
                        Expr::name(letters - 1).with(Operator::Remainder, Expr::constant(2_i64));
                    self.push(
                        Cond::Compare(parity, Relation::Equal, Expr::constant(0_i64)),
                        self.layout.loops[over].parent,
                        Vec::new(),
                    );
                }
            }
            Predicate::Distinct { .. } | Predicate::Ordered(..) => {}
        }
    }

    /// Bounds the count of a loop whose turns must all differ.
    fn of_counts(&mut self, constraint: &Constraint) {
        let order = self
            .as_order(constraint)
            .map(|(name, relation)| (constraint.scope, Predicate::Ordered(name, relation)));
        let own = constraint
            .predicate()
            .filter(|(over, _)| constraint.scope == self.layout.loops[*over].parent);
        let Some((over, predicate)) = own.map(|(over, own)| (over, own.clone())).or(order) else {
            return;
        };
        let names = Vec::from_iter(
            predicate.names().iter().copied().filter(|&name| self.layout.names[name].home == over),
        );
        if !names
            .iter()
            .all(|&name| self.layout.is_in_every_turn(name) && !self.layout.names[name].is_text())
        {
            return;
        }
        let times = |a: Expr, b: Expr| a.with(Operator::Multiply, b);
        let most = match predicate {
            Predicate::Distinct { among: None, .. }
            | Predicate::Ordered(_, Relation::Less | Relation::Greater) => names
                .iter()
                .map(|&name| self.spread(&[name]))
                .collect::<Option<Vec<_>>>()
                .and_then(|all| all.into_iter().reduce(times)),
            Predicate::Simple(ends) => self.spread(&ends).map(|all| {
                times(all.clone(), all.plus(-1_i64)).with(Operator::Divide, Expr::constant(2_i64))
            }),
            _ => None,
        };
        most.inspect(|most| self.of_count(over, Relation::AtMost, most));
    }

    /// How many values lie between the bounds that these names have from outside their loop.
    fn spread(&self, names: &[NameId]) -> Option<Expr> {
        let end = |is_upper, widen| {
            let ends = names
                .iter()
                .map(|&name| outer_bound(self.layout, &self.all, name, is_upper))
                .collect::<Option<Vec<_>>>()?;
            ends.into_iter().reduce(|a, b| if a == b { a } else { a.with(widen, b) })
        };
        let spread = end(true, Operator::Max)?
            .with(Operator::Subtract, end(false, Operator::Min)?)
            .plus(1_i64);
        Some(spread.with(Operator::Max, Expr::constant(0_i64)))
    }
}

/// A bound that holds for all of a name's values in one span, directly or through its neighbours.
pub fn outer_bound(
    layout: &Layout,
    constraints: &[Constraint],
    name: NameId,
    is_upper: bool,
) -> Option<Expr> {
    let (over, mut waiting, mut bounds) = (layout.names[name].home, vec![name], Vec::<Expr>::new());
    let mut place = 0;
    while let Some(&name) = waiting.get(place) {
        place += 1;
        for (relation, bound) in constraints
            .iter()
            .filter(|one| one.scope == over)
            .filter_map(|one| one.cond.bound_of(name))
        {
            let is_there = |name: NameId| {
                layout.names[name].places.iter().any(|place| {
                    layout.names[waiting[0]]
                        .places
                        .iter()
                        .all(|own| place.iter().all(|branch| own.contains(branch)))
                })
            };
            if relation == Relation::Unequal
                || relation.rises() == Some(!is_upper)
                || !Part::Expr(bound).names(&layout.totals).into_iter().all(is_there)
            {
                continue;
            } else if !depends_on_turn(layout, bound, over) {
                let gap = i64::from(relation.is_strict());
                bounds.extend(
                    Some(bound.clone().plus(if is_upper { -gap } else { gap }))
                        .filter(|bound| !bounds.contains(bound)),
                );
            } else if let Some(neighbour) =
                bound.as_name().filter(|neighbour| !waiting.contains(neighbour))
            {
                waiting.push(neighbour);
            }
        }
    }
    bounds
        .into_iter()
        .take(4)
        .reduce(|a, b| a.with(if is_upper { Operator::Min } else { Operator::Max }, b))
}
