//! Finds the values of one name that a constraint leaves.
//!
//! Where the name can be got by itself on one side, that is exact. Elsewhere the ends of its
//! interval are moved in by bisection, and values between them must still be tested.

use super::estimator::{Estimate, Estimator, MOST_LOOKAHEADS, Place, Truth};
use crate::spec::constraint::Rule;
use crate::spec::domain::{Domain, Interval};
use crate::spec::expr::{Cond, Expr, LoopId, NameId, Part, TotalKind};
use crate::spec::input::Turn;
use crate::spec::int::Int;
use crate::spec::syntax::{Operator, Relation};

pub struct Narrowed {
    pub domain: Domain,
    /// Whether some of its values may break the rule all the same.
    pub is_loose: bool,
    /// Whether the result could be another in the next turn of the name's loop.
    pub varies: bool,
}

/// One narrowing under way.
struct Narrowing<'e, 'a> {
    estimator: &'e mut Estimator<'a>,
    target: NameId,
    /// Whether bisection is worth its time.
    may_bisect: bool,
    is_loose: bool,
}

impl<'a> Estimator<'a> {
    /// Narrows `within` to the values of the name's present turn that may meet a rule. With
    /// `looks_ahead`, the names that come later are narrowed by their own rules first.
    pub fn narrow(
        &mut self,
        name: NameId,
        rule: &Rule,
        within: Domain,
        looks_ahead: bool,
    ) -> Narrowed {
        (self.lookaheads, self.varies) = (if looks_ahead { MOST_LOOKAHEADS } else { 0 }, false);
        self.targets.push(name);
        let (mut domain, mut is_loose) = (within, false);
        self.in_each_scope(name, rule.scope, &mut |estimator| {
            let mut narrowing =
                Narrowing { estimator, target: name, may_bisect: true, is_loose: false };
            let within = std::mem::take(&mut domain);
            domain = match rule.is_indirect {
                true => narrowing.bisect(&rule.cond, true, within),
                false => narrowing.cond(&rule.cond, true, within),
            };
            is_loose |= narrowing.is_loose;
        });
        self.targets.pop();
        self.lookaheads = 0;
        Narrowed { domain, is_loose, varies: self.varies }
    }

    /// Whether the name may have this value in its present turn, as far as the rule can tell.
    pub fn allows(&mut self, name: NameId, rule: &Rule, value: &Int) -> bool {
        let mut is_allowed = true;
        self.targets.push(name);
        self.supposing(name, Interval::point(value.clone()), |estimator| {
            estimator.in_each_scope(name, rule.scope, &mut |estimator| {
                estimator.lookaheads = MOST_LOOKAHEADS;
                is_allowed = is_allowed && estimator.truth(&rule.cond) != Truth::False;
            });
        });
        self.targets.pop();
        self.lookaheads = 0;
        is_allowed
    }

    /// Goes to each turn of `scope` that is sure to exist in the name's present turn.
    fn in_each_scope(&mut self, name: NameId, scope: LoopId, visit: &mut dyn FnMut(&mut Self)) {
        let home = self.layout.names[name].home;
        if self.layout.is_within(home, scope) {
            return visit(self);
        }
        let path = self.layout.path(home, scope);
        self.descend(&path, visit);
    }

    fn descend(&mut self, path: &[LoopId], visit: &mut dyn FnMut(&mut Self)) {
        let Some((&over, inner)) = path.split_first() else { return visit(self) };
        let present = self.places[over];
        let count = self.count(over);
        if let Some(span) = self.span(over) {
            for (position, number) in span.turns().enumerate() {
                self.places[over] = Place::At(Turn { number, position });
                self.descend(inner, visit);
            }
        } else if count.sure().is_some_and(|count| count.low > Int::ZERO) {
            self.places[over] = Place::Supposed;
            self.descend(inner, visit);
        }
        self.places[over] = present;
    }

    /// The interval of a name that is not made yet, as far as its simple rules tell.
    pub(super) fn look_ahead(&mut self, name: NameId) -> Interval {
        if self.lookaheads == 0 || self.targets.contains(&name) {
            return self.bounds[name].hull();
        }
        self.lookaheads -= 1;
        self.targets.push(name);
        let (mut domain, home) = (self.bounds[name].clone(), self.layout.names[name].home);
        for rule in self.rules[name]
            .iter()
            .filter(|rule| !(rule.is_settled || rule.has_total) && rule.scope == home)
        {
            let mut narrowing =
                Narrowing { estimator: self, target: name, may_bisect: false, is_loose: false };
            // An empty domain has no interval. Any part of one that is too wide is still right.
            domain = Some(narrowing.cond(&rule.cond, true, domain.clone()))
                .filter(|left| !left.is_empty())
                .unwrap_or(domain);
        }
        self.targets.pop();
        domain.hull()
    }

    /// Narrows `within` to the values for which a condition may be true.
    pub(in crate::spec) fn narrow_to_cond(
        &mut self,
        name: NameId,
        cond: &Cond,
        within: Domain,
    ) -> Domain {
        Narrowing { estimator: self, target: name, may_bisect: true, is_loose: false }
            .cond(cond, true, within)
    }
}

impl Narrowing<'_, '_> {
    /// Whether the target bears on it, by its value or as the count of a loop that it goes over.
    fn is_in(&self, part: Part) -> bool {
        let (layout, target) = (self.estimator.layout, self.target);
        part.any(&layout.totals, &mut |part| match part {
            Part::Expr(Expr::Total(id)) => layout.loops[layout.totals[*id].over]
                .visits
                .iter()
                .any(|visit| Part::Expr(&visit.count).mentions(&layout.totals, target)),
            Part::Expr(expr) => expr.as_name() == Some(target),
            Part::Cond(_) => false,
        })
    }

    /// Keeps the values for which `cond` may be `wanted`, or may say nothing.
    fn cond(&mut self, cond: &Cond, wanted: bool, within: Domain) -> Domain {
        if within.is_empty() {
            return within;
        } else if !self.is_in(cond.into()) {
            return if self.estimator.truth(cond) == Truth::from(!wanted) {
                Domain::default()
            } else {
                within
            };
        }
        let confined = match cond {
            Cond::Compare(a, relation, b) => {
                self.comparison(a, if wanted { *relation } else { relation.negated() }, b, &within)
            }
            Cond::In(expr, members) if wanted => self.confine(expr, members, &within),
            Cond::In(expr, members) => {
                (expr.as_name() == Some(self.target)).then(|| within.without(members))
            }
            Cond::Not(inner) => Some(self.cond(inner, !wanted, within.clone())),
            Cond::All(parts) => {
                Some(self.parts(parts.iter().map(|part| (part, wanted)), wanted, &within))
            }
            Cond::Any(parts) => {
                Some(self.parts(parts.iter().map(|part| (part, wanted)), !wanted, &within))
            }
            Cond::If(guard, then) => Some(self.parts(
                [(&**guard, !wanted), (&**then, wanted)].into_iter(),
                !wanted,
                &within,
            )),
            // Testing a few values is cheaper than narrowing by each subscript.
            Cond::ForEach(..) => {
                self.is_loose = true;
                Some(within.clone())
            }
            _ => None,
        };
        confined.unwrap_or_else(|| self.bisect(cond, wanted, within))
    }

    /// Keeps the values that all the parts leave, or that any does.
    fn parts<'c>(
        &mut self,
        parts: impl Iterator<Item = (&'c Cond, bool)>,
        needs_all: bool,
        within: &Domain,
    ) -> Domain {
        let mut domain = if needs_all { within.clone() } else { Domain::default() };
        for (part, wanted) in parts {
            if needs_all {
                domain = self.cond(part, wanted, domain);
            } else if domain != *within {
                domain = domain.union(&self.cond(part, wanted, within.clone()));
            }
        }
        domain
    }

    fn comparison(
        &mut self,
        a: &Expr,
        relation: Relation,
        b: &Expr,
        within: &Domain,
    ) -> Option<Domain> {
        let (own, relation, other) = match (self.is_in(a.into()), self.is_in(b.into())) {
            (true, false) => (a, relation, b),
            (false, true) => (b, relation.flipped(), a),
            _ => return None,
        };
        let other = match self.estimator.estimate(other) {
            Estimate::Surely(other) => other,
            Estimate::Undefined => return None,
            Estimate::Absent | Estimate::Perhaps(_) => return Some(within.clone()),
        };
        let all = self
            .estimator
            .supposing(self.target, within.hull(), |estimator| estimator.estimate(own));
        let Interval { low, high } = all.sure()?;
        let (all, gap) = (
            Domain::from(Interval::new(low.clone(), high.clone())),
            i64::from(relation.is_strict()),
        );
        let allowed = match relation.rises() {
            Some(true) => all.within(low, &other.high - gap),
            Some(false) => all.within(&other.low + gap, high),
            None if relation == Relation::Equal => all.intersection(&other.into()),
            None if other.as_point().is_some() => all.without(&other.into()),
            None => all.clone(),
        };
        if allowed == all { Some(within.clone()) } else { self.confine(own, &allowed, within) }
    }

    /// Keeps the values for which `expr` may be in `allowed`, if it can be undone step by step.
    fn confine(&mut self, expr: &Expr, allowed: &Domain, within: &Domain) -> Option<Domain> {
        match expr {
            _ if expr.as_name() == Some(self.target) => Some(within.intersection(allowed)),
            Expr::Abs(inner) => {
                let sizes = allowed.without(
                    &Interval::new(allowed.pieces().first()?.low.clone(), Int::new(-1)).into(),
                );
                self.confine(inner, &sizes.union(&sizes.map(Interval::negated)), within)
            }
            Expr::Binary(a, operator, b) => {
                let is_left = self.is_in(Part::Expr(a));
                let (own, other) = if is_left { (a, b) } else { (b, a) };
                let other = (!self.is_in(Part::Expr(other)))
                    .then(|| self.estimator.estimate(other))?
                    .sure()?;
                let undone = match operator {
                    Operator::Add => allowed.map(|piece| piece.plus(&other.negated())),
                    Operator::Subtract if is_left => allowed.map(|piece| piece.plus(&other)),
                    Operator::Subtract => allowed.map(|piece| other.plus(&piece.negated())),
                    Operator::Multiply => {
                        let factor = other.as_point().filter(|factor| **factor > Int::ZERO)?;
                        allowed.map(|piece| {
                            Interval::new(piece.low.div_ceil(factor), piece.high.div_floor(factor))
                        })
                    }
                    _ => return None,
                };
                self.confine(own, &undone, within)
            }
            Expr::Total(id) => {
                let layout = self.estimator.layout;
                let total = &layout.totals[*id];
                let is_own_turn = layout.is_within(layout.names[self.target].home, total.over)
                    && self.estimator.is_in_turn(total.over);
                if total.kind != TotalKind::Sum || !is_own_turn {
                    return None;
                }
                let others = self.estimator.other_turns(*id).sure()?;
                let supposed = within.hull();
                let own = self
                    .estimator
                    .supposing(self.target, supposed, |estimator| estimator.estimate(&total.body));
                let is_counted = own.is_sure() || matches!(total.body, Expr::Indicator(_));
                is_counted.then(|| {
                    self.confine(
                        &total.body,
                        &allowed.map(|piece| piece.plus(&others.negated())),
                        within,
                    )
                })?
            }
            // A condition that says nothing adds nothing, as a false one does.
            Expr::Indicator(cond) => {
                Some(match [Int::ZERO, Int::ONE].map(|value| allowed.contains(&value)) {
                    [true, true] => within.clone(),
                    [false, false] => Domain::default(),
                    [_, wanted] => self.cond(cond, wanted, within.clone()),
                })
            }
            _ => None,
        }
    }

    /// Moves both ends of `within` past the values for which `cond` cannot be `wanted`.
    fn bisect(&mut self, cond: &Cond, wanted: bool, within: Domain) -> Domain {
        self.is_loose = true;
        if !self.may_bisect || within.is_empty() {
            return within;
        }
        let lookaheads = self.estimator.lookaheads;
        let mut is_possible = |interval: Interval| {
            self.estimator.lookaheads = lookaheads;
            self.estimator.supposing(self.target, interval, |estimator| estimator.truth(cond))
                != Truth::from(!wanted)
        };
        let Some(low) = first_possible(within.hull(), &mut is_possible) else {
            return Domain::default();
        };
        let mirrored = Interval::new(-within.high(), -&low);
        let high = first_possible(mirrored, &mut |interval| is_possible(interval.negated()));
        high.map_or_else(Domain::default, |high| within.within(low, -&high))
    }
}

/// Finds the least `x` for which the part of `whole` up to `x` is possible.
fn first_possible(whole: Interval, is_possible: &mut dyn FnMut(Interval) -> bool) -> Option<Int> {
    if is_possible(Interval::point(whole.low.clone())) {
        return Some(whole.low);
    } else if !is_possible(whole.clone()) {
        return None;
    }
    let Interval { low: mut impossible, high: mut possible } = whole;
    while &possible - &impossible > Int::ONE {
        let middle = between(&impossible, &possible);
        if is_possible(Interval::new(&impossible + 1, middle.clone())) {
            possible = middle
        } else {
            impossible = middle
        }
    }
    Some(possible)
}

/// A number strictly between two others. It halves their magnitudes before their distance.
fn between(low: &Int, high: &Int) -> Int {
    if low.is_negative() {
        return if *high > Int::ZERO { Int::ZERO } else { -&between(&-high, &-low) };
    }
    match high.bits() - low.bits() {
        ..3 => (low + high).div_floor(&Int::new(2)),
        gap => Int::power_of_two(low.bits() + gap / 2),
    }
}
