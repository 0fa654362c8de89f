//! A layout with its constraints, and what follows from them for each name.

use std::sync::Arc;

use super::domain::Domain;
use super::expr::{Cond, LoopId, NameId, Predicate};
use super::layout::Layout;

#[derive(Debug, Clone)]
pub struct Constraint {
    pub cond: Arc<Cond>,
    /// The loop in each of whose turns it holds.
    pub scope: LoopId,
    pub line: usize,
    /// How it reads, such as `k <= n`.
    pub text: String,
    /// How it reads when it is only just met, such as `k = n`, if it is a bound.
    pub when_tight: Option<String>,
    /// For each part of an `or`, how that reads.
    pub options: Vec<String>,
    /// Whether it only follows from another, so that no input needs checking against it.
    pub is_implied: bool,
    /// The same constraint as each of its subscripted values sees it, with the scope of each.
    pub views: Vec<(Arc<Cond>, LoopId)>,
}

impl Constraint {
    pub fn new(cond: Cond, scope: LoopId, line: usize, text: String) -> Self {
        let (when_tight, options, views) = Default::default();
        Self { cond: cond.into(), scope, line, text, when_tight, options, is_implied: false, views }
    }

    /// Its predicate with that one's loop, if it is one and nothing else but an `if`.
    pub fn predicate(&self) -> Option<(LoopId, &Predicate)> {
        match self.cond.split_guard().1 {
            Cond::Predicate(over, predicate) => Some((*over, predicate)),
            _ => None,
        }
    }
}

/// A constraint that bears on the value of one name.
#[derive(Debug, Clone)]
pub struct Rule {
    pub cond: Arc<Cond>,
    pub scope: LoopId,
    pub line: usize,
    pub has_total: bool,
    /// Whether it bears on the name only through the bounds or the count of others.
    pub is_indirect: bool,
    /// Whether the name's bounds already say all that it does.
    pub is_settled: bool,
}

#[derive(Debug, Clone)]
pub struct Spec {
    pub layout: Arc<Layout>,
    pub constraints: Vec<Constraint>,
    /// For each name, the constraints that bear on it.
    pub rules: Vec<Vec<Rule>>,
    /// For each name, a set with every value that it has in any legal input. It is never empty.
    pub bounds: Vec<Domain>,
    /// The names that no legal input has. Their bounds mean nothing.
    pub impossible: Vec<NameId>,
}
