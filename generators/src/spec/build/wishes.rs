//! What the builder asks of whoever steers it, and what it shows them.

use casesmith_checkers::spec::estimate::{Estimator, Place};
use casesmith_checkers::spec::expr::{LoopId, NameId};
use casesmith_checkers::spec::{Domain, Int, Span, Spec, Turn};

pub trait Wishes {
    /// The input is begun, or begun again after a dead end.
    fn begin(&mut self, site: &mut Site);

    /// A loop is visited, and each turn of `span` will get `names`.
    fn enter(&mut self, site: &mut Site, over: LoopId, span: Span, names: &[NameId]);

    /// The present turn of a loop is begun, or begun again.
    fn begin_turn(&mut self, site: &mut Site, over: LoopId);

    /// The value to come nearest to, within `domain`.
    fn value(&mut self, site: &mut Site, name: NameId, domain: &Domain) -> Int;

    /// The string to come nearest to, as code points. `retry` says how many have been refused.
    fn text(&mut self, site: &mut Site, name: NameId, lengths: &Domain, retry: u32) -> Vec<i64>;
}

/// The input so far, and the place in it that is being made.
pub struct Site<'a> {
    pub spec: &'a Spec,
    pub estimator: Estimator<'a>,
    /// For each loop, how often its present turn has come to a dead end.
    pub retries: Vec<u32>,
}

impl Site<'_> {
    pub fn home(&self, name: NameId) -> LoopId {
        self.spec.layout.names[name].home
    }

    #[inline]
    pub fn turn(&self, over: LoopId) -> Turn {
        self.estimator.turn(over).unwrap_or_default()
    }

    /// The turns that a loop has in the present turn of its parent.
    pub fn span(&self, over: LoopId) -> Span {
        self.estimator
            .input
            .span(over, self.turn(self.spec.layout.loops[over].parent).number)
            .unwrap_or_default()
    }

    /// How many turns the loop has yet to finish, the present one included.
    pub fn turns_left(&self, over: LoopId) -> usize {
        self.span(over).len.saturating_sub(self.turn(over).position).max(1)
    }

    /// The name's value in the present turn, if that is made.
    #[inline]
    pub fn get(&self, name: NameId) -> Option<Int> {
        self.estimator.input.get(name, self.estimator.turn(self.home(name))?.number)
    }

    /// The values that a name may have in some turn of the span that is entered next.
    pub fn outer_domain(&mut self, name: NameId) -> Domain {
        let home = self.home(name);
        let present = std::mem::replace(&mut self.estimator.places[home], Place::Supposed);
        let mut domain = self.spec.bounds[name].clone();
        for rule in self.spec.rules[name]
            .iter()
            .filter(|rule| !rule.is_settled && !rule.has_total && rule.scope == home)
        {
            let narrowed = self.estimator.narrow(name, rule, domain.clone(), true).domain;
            domain = if narrowed.is_empty() { domain } else { narrowed };
        }
        self.estimator.places[home] = present;
        domain
    }
}
