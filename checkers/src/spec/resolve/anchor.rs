//! Ties the indices of a constraint to loops.
//!
//! `a[i] != a[i+1]` then holds in each turn of a's list, and reads `a != a[index + 1]`. An index
//! that finds no loop of its own, as j in `a[i] < a[j]`, goes through all subscripts by itself.

use super::resolver::{Context, Resolver, Result};
use crate::spec::expr::{Cond, Expr, LoopId, NameId};
use crate::spec::int::Int;
use crate::spec::syntax::{Operator, Relation, Term};

/// The most indices of one constraint that go through all subscripts by themselves.
const MOST_FREE: usize = 2;

/// Splits a term such as `i + 1` into its name and its constant.
pub fn as_offset(term: &Term) -> Option<(&str, Int)> {
    match term {
        Term::Name(name, subscripts) if subscripts.is_empty() => Some((name, Int::ZERO)),
        Term::Binary(a, operator, b) => match (&**a, operator, &**b) {
            (rest, Operator::Add, Term::Number { value, scale: 0, .. })
            | (Term::Number { value, scale: 0, .. }, Operator::Add, rest) => {
                as_offset(rest).map(|(name, offset)| (name, &offset + value))
            }
            (rest, Operator::Subtract, Term::Number { value, scale: 0, .. }) => {
                as_offset(rest).map(|(name, offset)| (name, &offset - value))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether a term is worked out over the turns of a loop, with indices of its own.
fn has_own_turns(term: &Term) -> bool {
    match term {
        Term::Call(function, arguments) => match &**function {
            "min" | "max" => arguments.len() == 1,
            other => !matches!(other, "gcd" | "abs" | "prime"),
        },
        other => matches!(other, Term::Where(..)),
    }
}

/// The names in a term, but for those in its totals and predicates.
fn outer_names(term: &Term) -> Vec<&Term> {
    let inner = term.parts().into_iter().filter(|part| !has_own_turns(part)).flat_map(outer_names);
    term.as_name().map(|_| term).into_iter().chain(inner).collect()
}

/// The same for a whole constraint, which may itself be a predicate.
pub fn own_names(term: &Term) -> Vec<&Term> {
    if has_own_turns(term) { Vec::new() } else { outer_names(term) }
}

impl Resolver {
    /// Whether a name in a subscript is an index that the constraint itself brings in.
    pub fn is_free(&self, name: &str, context: &Context) -> bool {
        let is_named_once = self.indices.iter().filter(|(own, _)| own == name).count() == 1;
        !self.is_name(name) && !is_named_once && context.indices.iter().all(|(own, _)| own != name)
    }

    /// Ties each free index of `term` to a loop where it can. Returns the others, each with the
    /// loop whose subscripts it goes through.
    pub fn anchor(&self, term: &Term, context: &mut Context) -> Result<Vec<(String, LoopId)>> {
        let names = if term.is_condition() && has_own_turns(term) {
            outer_names(term)
        } else {
            own_names(term)
        };
        self.anchor_names(&names, context)
    }

    fn anchor_names(
        &self,
        names: &[&Term],
        context: &mut Context,
    ) -> Result<Vec<(String, LoopId)>> {
        let (mut loops, mut bare, mut subscripted) =
            (context.loops.clone(), Vec::new(), Vec::new());
        for term in names {
            let Term::Name(name, subscripts) = term else { continue };
            loops.extend(
                self.indices
                    .iter()
                    .filter(|(own, _)| own == name && !self.is_free(name, context))
                    .map(|(_, over)| *over)
                    .take(1),
            );
            if !self.is_name(name) {
                continue;
            }
            let id = self.id(name)?;
            let (outside, own) = self.subscripted_loops(id, subscripts.len())?;
            loops.push(outside);
            bare.extend(subscripts.is_empty().then_some(id));
            subscripted.extend(
                subscripts
                    .iter()
                    .zip(own)
                    .filter_map(|(subscript, over)| Some((id, as_offset(subscript)?, over))),
            );
        }
        // The name that is read last goes first, since the constraint can be checked there.
        subscripted.sort_by_key(|(id, ..)| std::cmp::Reverse(*id));
        let mut free: Vec<(String, LoopId)> = Vec::new();
        for may_be_free in [false, true] {
            for (id, (index, offset), over) in &subscripted {
                if !self.is_free(index, context) {
                    continue;
                }
                let is_taken = context
                    .indices
                    .iter()
                    .any(|(_, expr)| expr.split_offset().0 == Some(&Expr::Index(*over)));
                let is_apart = |other: &NameId| {
                    self.layout.names[*other].home == *over
                        && !self.are_written_together(*id, *other)
                };
                loops.push(*over);
                let variable = if !is_taken
                    && !bare.iter().any(is_apart)
                    && self.innermost(&loops).is_some()
                {
                    Expr::Index(*over)
                } else if loops.pop().is_some() && may_be_free {
                    free.push(((*index).into(), *over));
                    Expr::Free(free.len() - 1)
                } else {
                    continue;
                };
                context.indices.push(((*index).into(), variable.plus(-offset)));
            }
        }
        if free.len() > MOST_FREE {
            return Err("this constraint has too many indices to check; leave it to a validator beside the description".into());
        }
        let in_subscripts = names
            .iter()
            .flat_map(|term| term.parts())
            .flat_map(own_names)
            .filter_map(Term::as_name);
        match in_subscripts.into_iter().find(|name| self.is_free(name, context)) {
            Some(index) => Err(format!(
                "`{index}` is not in the layout. As an index, it must stand alone in some subscript, as in a[{index}] or a[{index}+1]"
            )),
            None => Ok(free),
        }
    }

    /// Makes one subscripted name stand for its present value. Returns the subscripts that must
    /// then be their loops' indices.
    fn pin<'t>(&self, term: &'t Term, context: &mut Context) -> Option<Vec<(LoopId, &'t Term)>> {
        let Term::Name(name, subscripts) = term else { return None };
        let id = self.id(name).ok()?;
        let mut demands = Vec::new();
        for (subscript, over) in
            subscripts.iter().zip(self.subscripted_loops(id, subscripts.len()).ok()?.1)
        {
            match as_offset(subscript).filter(|(index, _)| self.is_free(index, context)) {
                Some((index, offset)) => {
                    context.indices.push((index.into(), Expr::Index(over).plus(-&offset)))
                }
                None => demands.push((over, subscript)),
            }
        }
        context.loops.push(self.layout.names[id].home);
        context.pinned = Some(term);
        Some(demands)
    }

    /// Looks up a whole constraint, as the `pinned` name sees it if there is one. Gives its scope too.
    pub fn anchored(&mut self, term: &Term, pinned: Option<&Term>) -> Result<(Cond, LoopId)> {
        let mut context = Context::default();
        let demands = pinned.and_then(|pinned| self.pin(pinned, &mut context)).unwrap_or_default();
        let free = self.anchor_names(&own_names(term), &mut context)?;
        let mut guards = Vec::new();
        for (over, subscript) in demands {
            let subscript = self.integer(subscript, &mut context)?;
            guards.extend(
                (subscript != Expr::Index(over))
                    .then(|| Cond::Compare(Expr::Index(over), Relation::Equal, subscript)),
            );
        }
        let cond = self.cond(term, &mut context)?.under(guards);
        let apart =
            context.bare.iter().flat_map(|&a| context.bare.iter().map(move |&b| [a, b])).find(
                |&[a, b]| {
                    let homes = [a, b].map(|name| self.layout.names[name].home);
                    self.innermost(&homes).is_none() || !self.are_written_together(a, b)
                },
            );
        if let Some([a, b]) = apart.map(|pair| pair.map(|name| &self.layout.names[name].text)) {
            return Err(format!(
                "`{a}` and `{b}` are in different lists, so this could hold place by place or for all pairs. For the first, write `{a}[i]` and `{b}[i]`; for the second, use `min` and `max` of them"
            ));
        }
        let scope = self
            .innermost(&context.loops)
            .ok_or("this mixes lists that are not in one another; give each name its subscripts")?;
        Ok((
            free.into_iter().rev().fold(cond, |cond, (_, over)| Cond::ForEach(over, cond.into())),
            scope,
        ))
    }
}
