//! Works out which constraints bear on each name, and the bounds that follow from them all.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use super::constraint::{Constraint, Rule, Spec};
use super::domain::{Domain, Interval};
use super::error::{Result, SpecError};
use super::estimate::{Estimator, Place, Truth};
use super::expr::{Cond, Expr, LoopId, NameId, Part};
use super::int::{Int, MOST_DIGITS};
use super::layout::{BranchId, Layout, NameKind, ROOT};
use super::pattern::possible_letters;
use super::syntax::Relation;

/// A name starts with every value of up to this many bits, which is far more than it may end with.
const START_BITS: u64 = 4096;
/// Two constraints can push each other's bounds along for ever, as `a < b` and `b < a` do.
const MOST_ROUNDS: usize = 40;
/// How much work the bounds of one description may take, in steps of an estimator.
const MOST_STEPS: u64 = 3_000_000;
/// A name with up to this many values is split into cases where that gives another its bounds.
const MOST_CASES: usize = 64;

pub struct Bounds {
    pub domains: Vec<Domain>,
    pub impossible: Vec<NameId>,
}

/// Whether a bound is a real one, and not what is left of the start.
pub fn is_finite(bound: &Int) -> bool {
    bound.abs() < Int::power_of_ten(MOST_DIGITS as u32)
}

impl Spec {
    /// Fails if the constraints are seen to leave no input.
    pub(super) fn new(layout: Arc<Layout>, constraints: Vec<Constraint>) -> Result<Self> {
        let Bounds { domains, impossible } = bounds(&layout, &constraints)?;
        let mut rules = rules(&layout, &constraints);
        let mut estimator = Estimator::of(&layout, &[], Cow::Borrowed(&domains));
        for (name, rule) in rules
            .iter_mut()
            .enumerate()
            .flat_map(|(name, rules)| rules.iter_mut().map(move |rule| (name, rule)))
        {
            let is_alone = !Part::Cond(&rule.cond).any(&layout.totals, &mut |part| match part {
                Part::Expr(expr @ Expr::Value(_)) => expr.as_name() != Some(name),
                Part::Expr(expr) => {
                    !matches!(expr, Expr::Constant(_) | Expr::Abs(_) | Expr::Binary(..))
                }
                Part::Cond(cond) => {
                    matches!(cond, Cond::Texts(..) | Cond::Matches(..) | Cond::Predicate(..))
                }
            });
            if is_alone && rule.scope == layout.names[name].home && !impossible.contains(&name) {
                let narrowed = estimator.narrow(name, rule, domains[name].clone(), false);
                rule.is_settled = !narrowed.is_loose && narrowed.domain == domains[name];
            }
        }
        Ok(Self { layout, constraints, rules, bounds: domains, impossible })
    }
}

impl Spec {
    /// Whether the bounds leave room for a condition to hold in every turn of a loop that has some.
    pub(super) fn allows(&self, cond: &Cond, scope: LoopId) -> bool {
        let parts =
            if let Cond::All(parts) = cond { &parts[..] } else { std::slice::from_ref(cond) };
        let more = parts.iter().map(|part| Constraint::new(part.clone(), scope, 0, String::new()));
        let is_alone = |one: &&Constraint| self.layout.is_within(scope, one.scope);
        let all = Vec::from_iter(self.constraints.iter().filter(is_alone).cloned().chain(more));
        let excludes = |part: &Cond| {
            matches!(part, Cond::Compare(a, Relation::Equal, b) if all.iter().any(|one| {
                a.as_name().and_then(|name| one.cond.bound_of(name)).is_some_and(|(relation, other)| other == b && !relation.holds(Ordering::Equal))
            }))
        };
        !parts.iter().any(excludes)
            && propagate(&self.layout, &all, &mut 0)
                .is_some_and(|bounds| bounds.impossible.len() <= self.impossible.len())
    }
}

/// Finds the bounds, or else the fewest lines that clash.
pub fn bounds(layout: &Layout, constraints: &[Constraint]) -> Result<Bounds> {
    let mut steps = 0;
    if let Some(bounds) = propagate(layout, constraints, &mut steps) {
        return Ok(bounds);
    }
    let mut lines = Vec::from_iter(constraints.iter().map(|constraint| constraint.line));
    lines.sort_unstable();
    lines.dedup();
    for line in lines.clone() {
        let others =
            constraints.iter().filter(|other| other.line != line && lines.contains(&other.line));
        if steps < MOST_STEPS
            && propagate(layout, &Vec::from_iter(others.cloned()), &mut steps).is_none()
        {
            lines.retain(|&other| other != line);
        }
    }
    // A predicate limits its loop's count by the bounds of its names, so those share the blame.
    let blamed = constraints.iter().filter(|one| lines.contains(&one.line));
    let predicates = blamed.filter_map(Constraint::predicate).map(|(_, predicate)| predicate);
    let names = Vec::from_iter(predicates.flat_map(|predicate| predicate.names().to_vec()));
    let is_bound = |one: &&Constraint| names.iter().any(|&name| one.cond.bound_of(name).is_some());
    lines.extend(constraints.iter().filter(is_bound).map(|one| one.line));
    lines.sort_unstable();
    lines.dedup();
    let what =
        if lines.len() == 1 { "this line" } else { "all of these lines; loosen one of them" };
    Err(SpecError::across(lines, format!("no input can meet {what}")))
}

fn rules(layout: &Layout, constraints: &[Constraint]) -> Vec<Vec<Rule>> {
    let mut rules: Vec<Vec<Rule>> = vec![Vec::new(); layout.names.len()];
    let mut with_totals = Vec::new();
    for constraint in constraints.iter().filter(|constraint| constraint.predicate().is_none()) {
        for (cond, scope) in
            [(constraint.cond.clone(), constraint.scope)].iter().chain(&constraint.views)
        {
            let has_total = Part::Cond(cond).has_total();
            let rule = Rule {
                cond: cond.clone(),
                scope: *scope,
                line: constraint.line,
                has_total,
                is_indirect: false,
                is_settled: false,
            };
            let names = bearing_on(layout, cond);
            let is_in_line = |&name: &NameId| {
                let home = layout.names[name].home;
                layout.is_within(home, rule.scope) || layout.is_within(rule.scope, home)
            };
            names
                .iter()
                .copied()
                .filter(is_in_line)
                .for_each(|name| rules[name].push(rule.clone()));
            with_totals.extend(has_total.then_some((rule, names)));
        }
    }
    // With `sum(a) = m` and `a <= k`, the sum bears on k too.
    for (rule, names) in with_totals {
        let plain = names.iter().flat_map(|&name| &rules[name]).filter(|other| !other.has_total);
        let mut others = Vec::from_iter(plain.flat_map(|other| bearing_on(layout, &other.cond)));
        others.sort_unstable();
        others.dedup();
        let is_outside =
            |other: &NameId| !names.contains(other) && layout.names[*other].home == rule.scope;
        for other in others.into_iter().filter(is_outside) {
            rules[other].push(Rule { is_indirect: true, ..rule.clone() });
        }
    }
    rules
}

/// The names whose present values a condition has, and those that count the loops of its totals.
fn bearing_on(layout: &Layout, cond: &Cond) -> Vec<NameId> {
    let mut names = Vec::new();
    Part::Cond(cond).any(&layout.totals, &mut |part| {
        match part {
            Part::Expr(Expr::Total(id)) => {
                let visits = &layout.loops[layout.totals[*id].over].visits;
                names.extend(
                    visits.iter().flat_map(|visit| Part::Expr(&visit.count).names(&layout.totals)),
                );
            }
            Part::Expr(expr) => names.extend(expr.as_name()),
            Part::Cond(_) => {}
        }
        false
    });
    names.sort_unstable();
    names.dedup();
    names
}

fn start(kind: &NameKind) -> Domain {
    let most = Int::power_of_two(START_BITS);
    match kind {
        NameKind::Word(all) | NameKind::Choice(all) => {
            Interval::new(Int::ZERO, all.len() - 1).into()
        }
        NameKind::Letter => possible_letters(),
        _ => Interval::new(-&most, most).into(),
    }
}

/// Narrows every name by its rules until nothing changes. Gives `None` if no input is left.
fn propagate(layout: &Layout, constraints: &[Constraint], steps: &mut u64) -> Option<Bounds> {
    let rules = rules(layout, constraints);
    let domains = Vec::from_iter(layout.names.iter().map(|name| start(&name.kind)));
    let mut propagation =
        Propagation { estimator: Estimator::of(layout, &rules, domains.into()), rules: &rules };
    let mut impossible = Vec::new();
    for round in 0..MOST_ROUNDS.max(2 * layout.names.len()) {
        let mut has_changed = false;
        // Going both ways carries a bound along a chain in one round.
        let order = (0..layout.names.len())
            .map(|name| if round % 2 == 0 { name } else { layout.names.len() - 1 - name });
        for name in order {
            let domain =
                if impossible.contains(&name) { continue } else { propagation.narrowed(name) };
            has_changed |= domain != propagation.estimator.bounds[name];
            impossible.extend(domain.is_empty().then_some(name));
            let bounds = &mut propagation.estimator.bounds.to_mut()[name];
            *bounds = if domain.is_empty() {
                Interval::point(bounds.nearest(Int::ZERO)).into()
            } else {
                domain
            };
        }
        if !has_changed || propagation.estimator.steps > MOST_STEPS {
            break;
        }
    }
    let is_lost = impossible.iter().any(|&name| propagation.is_in_every_input(name));
    let mut at_top = constraints.iter().filter(|constraint| constraint.scope == ROOT);
    let is_broken =
        at_top.any(|constraint| propagation.estimator.truth(&constraint.cond) == Truth::False);
    *steps += propagation.estimator.steps;
    (!is_lost && !is_broken)
        .then(|| Bounds { domains: propagation.estimator.bounds.into_owned(), impossible })
}

struct Propagation<'a> {
    estimator: Estimator<'a>,
    rules: &'a [Vec<Rule>],
}

impl Propagation<'_> {
    fn is_in_every_input(&mut self, name: NameId) -> bool {
        let (layout, estimator) = (self.estimator.layout, &mut self.estimator);
        let mut loops = layout.ancestors(layout.names[name].home);
        estimator.will_have(name) == Truth::True
            && loops
                .all(|over| estimator.count(over).sure().is_some_and(|count| count.low > Int::ZERO))
    }

    /// The values that the name's rules leave it, wherever the layout has it.
    fn narrowed(&mut self, name: NameId) -> Domain {
        let layout = self.estimator.layout;
        let (places, home) = (&layout.names[name].places, layout.names[name].home);
        layout.ancestors(home).for_each(|over| self.estimator.places[over] = Place::Supposed);
        let in_places = places.iter().map(|branches| {
            self.estimator.taken.clone_from(branches);
            self.in_branches(name, branches, 0)
        });
        let domain = in_places.reduce(|all, one| all.union(&one)).unwrap_or_default();
        self.estimator.taken.clear();
        layout.ancestors(home).for_each(|over| self.estimator.places[over] = Place::Anywhere);
        domain
    }

    /// Narrows the name, supposing what the branches say of the names before it, from `next` on.
    fn in_branches(&mut self, name: NameId, branches: &[BranchId], next: NameId) -> Domain {
        let layout = self.estimator.layout;
        let conds = branches.iter().map(|&branch| &layout.branches[branch]);
        let Some(switch) = conds
            .clone()
            .flat_map(|cond| bearing_on(layout, cond))
            .filter(|&other| (next..name).contains(&other))
            .min()
        else {
            return self.by_cases(name);
        };
        let values = conds.fold(self.estimator.bounds[switch].clone(), |values, cond| {
            self.estimator.narrow_to_cond(switch, cond, values)
        });
        if values.is_empty() {
            return values;
        }
        self.supposing(switch, values, |this| this.in_branches(name, branches, switch + 1))
    }

    fn supposing(
        &mut self,
        name: NameId,
        values: Domain,
        work: impl FnOnce(&mut Self) -> Domain,
    ) -> Domain {
        // A name that may be absent can have none of its values.
        if self.estimator.will_have(name) != Truth::True {
            return work(self);
        }
        self.estimator.suppose(name, values.hull());
        let domain = work(self);
        self.estimator.end_supposition();
        domain
    }

    /// Narrows the name, once for each value of any name that picks among its `if` constraints.
    fn by_cases(&mut self, name: NameId) -> Domain {
        let (layout, mut domain) =
            (self.estimator.layout, self.by_rules(name, self.estimator.bounds[name].clone()));
        let guards = self.rules[name].iter().filter_map(|rule| rule.cond.split_guard().0);
        let mut switches = Vec::from_iter(guards.flat_map(|guard| bearing_on(layout, guard)));
        switches.sort_unstable();
        switches.dedup();
        for switch in switches {
            let values = self.estimator.bounds[switch].clone();
            let is_outside = switch != name
                && layout.is_within(layout.names[name].home, layout.names[switch].home);
            if is_outside && values.len() <= MOST_CASES.into() && self.estimator.steps < MOST_STEPS
            {
                let case = |value| {
                    self.supposing(switch, Interval::point(value).into(), |this| {
                        this.by_rules(name, domain.clone())
                    })
                };
                domain =
                    values.members().map(case).fold(Domain::default(), |all, one| all.union(&one));
            }
        }
        domain
    }

    fn by_rules(&mut self, name: NameId, mut domain: Domain) -> Domain {
        for rule in self.rules[name].iter().filter(|rule| !rule.is_indirect) {
            if self.estimator.steps < 2 * MOST_STEPS {
                domain = self.estimator.narrow(name, rule, domain, false).domain;
            }
        }
        domain
    }
}
