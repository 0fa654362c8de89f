//! Turns the constraints as they are written into single ones, each with its scope.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::anchor::{as_offset, own_names};
use super::kinds::decimals_limit;
use super::resolver::{Context, Resolver, Result};
use crate::spec::constraint::Constraint;
use crate::spec::error::{Result as SpecResult, SpecError};
use crate::spec::expr::{Cond, Part};
use crate::spec::int::Int;
use crate::spec::syntax::{Members, Operator, Relation, Statement, Term};

const MOST_CONSTRAINTS: usize = 2000;
const MOST_VIEWS: usize = 8;

/// One condition, with those under which it must hold.
#[derive(Clone)]
struct Clause {
    guards: Vec<Term>,
    body: Term,
}

/// Splits a condition at each `and`, under each `if` too.
fn clauses(term: &Term) -> Vec<Clause> {
    match term {
        Term::All(parts) => parts.iter().flat_map(clauses).collect(),
        Term::If(guard, then) => {
            let guarded = |clause: Clause| Clause {
                guards: [conjuncts(guard), clause.guards].concat(),
                ..clause
            };
            clauses(then).into_iter().map(guarded).collect()
        }
        body => vec![Clause { guards: Vec::new(), body: body.clone() }],
    }
}

fn conjuncts(term: &Term) -> Vec<Term> {
    if let Term::All(parts) = term {
        parts.iter().flat_map(conjuncts).collect()
    } else {
        vec![term.clone()]
    }
}

impl Clause {
    fn term(&self) -> Term {
        match &self.guards[..] {
            [] => self.body.clone(),
            [guard] => Term::If(guard.clone().into(), self.body.clone().into()),
            guards => Term::If(Term::All(guards.into()).into(), self.body.clone().into()),
        }
    }
}

/// The names that stand in the subscripts of a term.
fn in_subscripts(term: &Term) -> impl Iterator<Item = &str> {
    term.walk()
        .into_iter()
        .filter(|part| part.as_name().is_some())
        .flat_map(Term::parts)
        .flat_map(Term::names)
}

/// Adds `factor` times a term to a sum, whose parts are known by how they read. The constant is "".
fn add_linear(term: &Term, factor: i64, sum: &mut BTreeMap<String, Int>) {
    let (part, amount) = match term {
        Term::Binary(a, operator @ (Operator::Add | Operator::Subtract), b) => {
            add_linear(a, factor, sum);
            return add_linear(b, if *operator == Operator::Add { factor } else { -factor }, sum);
        }
        Term::Number { value, scale: 0, .. } => (String::new(), value * factor),
        other => (other.to_string(), Int::new(factor)),
    };
    let known = sum.entry(part).or_insert(Int::ZERO);
    *known = &*known + &amount;
}

impl Resolver {
    pub fn constraints(
        &mut self,
        statements: &[Statement],
        is_base: bool,
    ) -> SpecResult<Vec<Constraint>> {
        let mut constraints = Vec::new();
        for on_one_line in statements.chunk_by(|a, b| a.line == b.line) {
            let Statement { line, inside_if, .. } = on_one_line[0];
            let mut add = || {
                for clause in self.clauses_of_line(on_one_line) {
                    if is_base
                        && clause.guards.is_empty()
                        && let Some((names, ..)) = decimals_limit(&clause.body)?
                    {
                        names.into_iter().try_for_each(|name| self.id(name).map(drop))?;
                        continue;
                    } else if constraints.len() >= MOST_CONSTRAINTS {
                        return Err(format!(
                            "a description may have at most {MOST_CONSTRAINTS} single comparisons"
                        ));
                    }
                    let constraint = self.constraint(clause, line)?;
                    self.expect_plain_in_if(&constraint, inside_if, statements)?;
                    constraints.push(constraint);
                }
                Ok(())
            };
            add().map_err(|why| SpecError::at(line, why))?;
        }
        Ok(constraints)
    }

    /// The clauses of one line. A range such as `1 <= i <= n` there limits the others' index.
    fn clauses_of_line(&self, statements: &[Statement]) -> Vec<Clause> {
        let terms = Vec::from_iter(
            statements.iter().map(|statement| self.declared.with_subscripts(&statement.term)),
        );
        let indices =
            Vec::from_iter(terms.iter().flat_map(in_subscripts).filter(|name| !self.is_name(name)));
        let (mut ranges, mut all) = (Vec::new(), Vec::new());
        for (statement, term) in statements.iter().zip(&terms) {
            let may_be_range = |name: &str| {
                indices.contains(&name) && (statement.is_trailing || !self.declared.is_index(name))
            };
            if term.names().any(may_be_range) && in_subscripts(term).next().is_none() {
                ranges.push(term);
            } else {
                all.extend(clauses(term));
            }
        }
        for clause in &mut all {
            let term = clause.term();
            let is_own = |range: &&&Term| {
                range
                    .names()
                    .any(|name| !self.is_name(name) && in_subscripts(&term).any(|own| own == name))
            };
            clause.guards.extend(ranges.iter().filter(is_own).flat_map(|range| conjuncts(range)));
        }
        all
    }

    fn constraint(&mut self, mut clause: Clause, line: usize) -> Result<Constraint> {
        let body = self.normalised(&clause.body);
        clause.guards.retain(|guard| !self.goes_without_saying(guard, &body));
        self.simplify_all_pairs(&mut clause)?;
        let written = clause.term();
        if let Term::In(subject, Members::Class(_)) = &mut clause.body
            && let Term::Name(name, subscripts) = &mut **subject
            && subscripts.is_empty()
        {
            *name = Self::letters_name(name);
        }
        let term = self.normalised(&clause.term());
        let (cond, scope) = self.anchored(&term, None)?;
        let mut views: Vec<(Arc<Cond>, _)> = Vec::new();
        if Part::Cond(&cond).any(&self.layout.totals, &mut |part| {
            part.refs().any(|value| !value.subscripts.is_empty())
        }) {
            for pinned in own_names(&term)
                .into_iter()
                .filter(|name| !name.parts().is_empty())
                .take(MOST_VIEWS)
            {
                let is_new = |(view, _): &(Cond, _)| {
                    *view != cond && views.iter().all(|(known, _)| **known != *view)
                };
                let view = self.anchored(&term, Some(pinned)).ok().filter(is_new);
                views.extend(view.map(|(view, scope)| (view.into(), scope)));
            }
        }
        let shown = |term: &Term| self.without_plain_indices(term, &written).to_string();
        let options = if let Term::Any(parts) = &written {
            parts.iter().map(shown).collect()
        } else {
            Vec::new()
        };
        let when_tight = when_tight(&self.without_plain_indices(&written, &written));
        Ok(Constraint {
            views,
            options,
            when_tight,
            ..Constraint::new(cond, scope, line, shown(&written))
        })
    }

    /// Writes `a[i]` as `a`, where the index does nothing but go through that one list.
    fn without_plain_indices(&self, term: &Term, whole: &Term) -> Term {
        let subscripted = Vec::from_iter(
            whole
                .walk()
                .into_iter()
                .filter(|part| part.as_name().is_some() && !part.parts().is_empty()),
        );
        let is_index = |subscript: &&Term| matches!(subscript, Term::Name(name, more) if more.is_empty() && !self.is_name(name));
        let index_uses = whole.names().filter(|name| !self.is_name(name)).count();
        let is_plain = subscripted
            .iter()
            .all(|one| one.parts() == subscripted[0].parts() && one.parts().iter().all(is_index))
            && subscripted.iter().map(|one| one.parts().len()).sum::<usize>() == index_uses
            && subscripted
                .first()
                .is_some_and(|first| first.parts().windows(2).all(|pair| pair[0] != pair[1]));
        match term {
            _ if !is_plain => term.clone(),
            Term::Name(name, _) => Term::name(name),
            other => other.map_parts(&mut |part| self.without_plain_indices(part, whole)),
        }
    }

    /// Whether a guard only says that the subscripts in `body` exist.
    fn goes_without_saying(&self, guard: &Term, body: &Term) -> bool {
        let Term::Compare(a, relation, b) = guard else { return false };
        let Some(rises) = relation.rises() else { return false };
        let (lower, upper) = if rises { (a, b) } else { (b, a) };
        let is_at_least = |terms: &[(&Term, i64)]| {
            let mut sum = BTreeMap::new();
            terms
                .iter()
                .chain(&[(&**upper, 1), (&**lower, -1)])
                .for_each(|&(term, factor)| add_linear(term, factor, &mut sum));
            let constant = sum.remove("").unwrap_or(Int::ZERO);
            sum.values().all(|amount| *amount == Int::ZERO)
                && constant >= Int::new(relation.is_strict().into())
        };
        own_names(body).into_iter().any(|term| {
            let loops = term.as_name().and_then(|name| {
                self.subscripted_loops(self.id(name).ok()?, term.parts().len()).ok()
            });
            term.parts().into_iter().zip(loops.unwrap_or_default().1).any(|(subscript, over)| {
                let first = Term::integer(self.layout.loops[over].first);
                let is_within_last = |last: &Term| is_at_least(&[(last, -1), (subscript, 1)]);
                as_offset(subscript).is_some_and(|(index, _)| !self.is_name(index))
                    && (is_at_least(&[(subscript, -1), (&first, 1)])
                        || self.lasts[over].as_ref().is_some_and(is_within_last))
            })
        })
    }

    /// Turns `if i < j then a[i] != a[j]` into `distinct(a)`, which takes linear time.
    fn simplify_all_pairs(&self, clause: &mut Clause) -> Result<()> {
        let Term::Compare(a, Relation::Unequal, b) = &clause.body else { return Ok(()) };
        let (Some(name), [i], [j]) =
            (a.as_name().filter(|_| a.as_name() == b.as_name()), &a.parts()[..], &b.parts()[..])
        else {
            return Ok(());
        };
        let is_free = |index: &&Term| {
            index.as_name().is_some_and(|name| self.is_free(name, &Context::default()))
        };
        if i == j || ![*i, *j].iter().all(is_free) {
            return Ok(());
        }
        let sets_apart = |guard: &Term| match guard {
            Term::Compare(x, Relation::Less | Relation::Greater | Relation::Unequal, y) => {
                [[&**x, &**y], [&**y, &**x]].contains(&[*i, *j])
            }
            _ => false,
        };
        let is_in_list = self.is_text(name) && self.depth(self.id(name)?) > 0;
        match &clause.guards[..] {
            [] => {
                return Err(format!(
                    "`{}` fails where {i} = {j}; write `distinct({name})`",
                    clause.body
                ));
            }
            [guard] if sets_apart(guard) && is_in_list => {
                return Err(format!(
                    "this could be about whole strings or about the characters of each. For the first, write `distinct({name})`; for the second, `distinct({name}[i])`"
                ));
            }
            [guard] if sets_apart(guard) => {
                *clause = Clause {
                    guards: Vec::new(),
                    body: Term::Call("distinct".into(), vec![Term::name(name)]),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses a constraint in an `if` block whose names occur outside that block too.
    fn expect_plain_in_if(
        &self,
        constraint: &Constraint,
        inside_if: Option<usize>,
        all: &[Statement],
    ) -> Result<()> {
        let Some((branch, condition)) = inside_if.and_then(|line| self.ifs.get(&line)) else {
            return Ok(());
        };
        let names = Part::Cond(&constraint.cond).names(&self.layout.totals);
        // It may stand in each of the blocks that have one of its names.
        let is_alike = |other: &&Statement| {
            clauses(&self.declared.with_subscripts(&other.term))
                .iter()
                .any(|clause| clause.term().to_string() == constraint.text)
        };
        let others = all
            .iter()
            .filter(is_alike)
            .filter_map(|other| Some(self.ifs.get(&other.inside_if?)?.0));
        let branches = Vec::from_iter(others.chain([*branch]));
        let is_inside = |&name: &usize| {
            self.layout.names[name]
                .places
                .iter()
                .all(|place| place.iter().any(|one| branches.contains(one)))
        };
        if names.iter().any(is_inside) {
            return Ok(());
        }
        let text = &constraint.text;
        Err(format!(
            "`{text}` could hold only in this block or everywhere. For the first, write `if {condition} then {text}` outside the block; for the second, only move it out"
        ))
    }
}

/// How a bound reads when it is only just met.
fn when_tight(term: &Term) -> Option<String> {
    let Term::Compare(a, relation, b) = term else { return None };
    let (own, relation, bound) =
        if a.is_constant() { (b, relation.flipped(), a) } else { (a, *relation, b) };
    let step = if relation.rises()? { -1 } else { 1 };
    Some(match &**bound {
        _ if !relation.is_strict() => format!("{own} = {bound}"),
        Term::Number { value, scale: 0, .. } if value.bits() < 20 => {
            format!("{own} = {}", value + step)
        }
        _ => format!("{own} = {bound} {} 1", if step < 0 { '-' } else { '+' }),
    })
}
