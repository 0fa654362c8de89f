//! Estimates of sums, minima and maxima over loops that are partly made.

use super::estimator::{Estimate, Estimator, Place, Running};
use crate::spec::domain::Interval;
use crate::spec::expr::{LoopId, Part, Total, TotalId, TotalKind};
use crate::spec::input::{Span, Turn};
use crate::spec::int::Int;

impl Estimator<'_> {
    /// Drops the running totals over the loops in `outer`, whose turns are made or changed anew.
    /// With `is_included`, those over `outer` itself go too.
    pub fn forget(&mut self, outer: LoopId, is_included: bool) {
        for (running, total) in self.running.iter_mut().zip(&self.layout.totals) {
            if self.layout.is_within(total.over, outer) && (is_included || total.over != outer) {
                *running = None;
            }
        }
    }

    pub(super) fn total(&mut self, id: TotalId) -> Estimate {
        let Total { kind, over, ref body } = self.layout.totals[id];
        let others = self.other_turns(id);
        if kind == TotalKind::Before || !self.is_in_turn(over) {
            return others;
        }
        let own = self.estimate(body);
        join(kind, others, own)
    }

    /// Whether the estimate stands in one of the turns that the loop has here.
    pub(super) fn is_in_turn(&self, over: LoopId) -> bool {
        match self.places[over] {
            Place::At(turn) => {
                self.span(over).is_some_and(|span| span.turns().contains(&turn.number))
            }
            Place::Supposed => self.places[self.layout.loops[over].parent] != Place::Anywhere,
            Place::Anywhere => false,
        }
    }

    /// The total without the present turn.
    pub(super) fn other_turns(&mut self, id: TotalId) -> Estimate {
        let Total { kind, over, .. } = self.layout.totals[id];
        let is_in_turn = self.is_in_turn(over);
        if is_in_turn {
            self.look_at(over);
        }
        let count = self.count(over);
        let Some(all) = count.interval() else { return Estimate::Absent };
        let figure = match (self.span(over), self.turn(over).filter(|_| is_in_turn)) {
            (Some(span), Some(turn)) if kind == TotalKind::Before => {
                self.first_turns(id, span, turn.position)
            }
            (Some(span), Some(turn)) => {
                let later =
                    self.unmade_turns(id, &Interval::point((span.len - turn.position - 1).into()));
                join(kind, self.first_turns(id, span, turn.position), later)
            }
            _ if kind == TotalKind::Before => {
                self.unmade_turns(id, &Interval::new(Int::ZERO, (&all.high - 1).max(Int::ZERO)))
            }
            (Some(span), None) => self.first_turns(id, span, span.len),
            (None, _) => {
                self.unmade_turns(id, &all.plus(&Interval::point(Int::new(-i64::from(is_in_turn)))))
            }
        };
        match figure {
            Estimate::Surely(interval) if !count.is_sure() => Estimate::Perhaps(interval),
            other => other,
        }
    }

    /// The total over the first `wanted` turns of a span.
    fn first_turns(&mut self, id: TotalId, span: Span, wanted: usize) -> Estimate {
        let (layout, present) = (self.layout, self.places[self.layout.totals[id].over]);
        let Total { kind, over, ref body } = layout.totals[id];
        let rests_on_supposition = self.supposed.iter().any(|&(name, ..)| {
            !layout.is_within(layout.names[name].home, over)
                && Part::Expr(body).mentions(&layout.totals, name)
        });
        let is_usable = |kept: &Running| {
            kept.start == span.start && kept.done <= wanted && !rests_on_supposition
        };
        let of_none = Running { start: span.start, done: 0, figure: of_no_turn(kind) };
        let Running { done, mut figure, .. } =
            self.running[id].take().filter(is_usable).unwrap_or(of_none);
        // What is kept must not rest on a look ahead, which may take a supposition into account.
        let lookaheads = std::mem::take(&mut self.lookaheads);
        for position in done..wanted {
            self.places[over] = Place::At(Turn { number: span.start + position, position });
            figure = join(kind, figure, self.estimate(body));
        }
        (self.places[over], self.lookaheads) = (present, lookaheads);
        if !rests_on_supposition {
            self.running[id] =
                Some(Running { start: span.start, done: wanted, figure: figure.clone() });
        }
        figure
    }

    /// The total over some number of turns of which nothing is made.
    fn unmade_turns(&mut self, id: TotalId, count: &Interval) -> Estimate {
        let Total { kind, over, ref body } = self.layout.totals[id];
        if count.high <= Int::ZERO {
            return of_no_turn(kind);
        }
        let present = std::mem::replace(&mut self.places[over], Place::Anywhere);
        // Another turn need not take the branches that the present one does.
        let taken = std::mem::take(&mut self.taken);
        let one = self.estimate(body);
        (self.places[over], self.taken) = (present, taken);
        match (kind, one.interval()) {
            (_, None) => of_no_turn(kind),
            (TotalKind::Sum | TotalKind::Before, Some(_)) => {
                Estimate::Surely(as_addend(&one).times(count))
            }
            (TotalKind::Min | TotalKind::Max, Some(interval)) => {
                Estimate::new(interval.clone(), one.is_sure() && count.low > Int::ZERO)
            }
        }
    }
}

fn of_no_turn(kind: TotalKind) -> Estimate {
    match kind {
        TotalKind::Sum | TotalKind::Before => Estimate::Surely(Interval::point(Int::ZERO)),
        TotalKind::Min | TotalKind::Max => Estimate::Absent,
    }
}

/// What a turn adds to a sum, which is 0 if it lacks the value.
fn as_addend(turn: &Estimate) -> Interval {
    let zero = Interval::point(Int::ZERO);
    match turn {
        Estimate::Surely(interval) => interval.clone(),
        Estimate::Perhaps(interval) => interval.hull(&zero),
        Estimate::Absent | Estimate::Undefined => zero,
    }
}

/// Adds more turns to a total.
fn join(kind: TotalKind, so_far: Estimate, more: Estimate) -> Estimate {
    let (a, b) = match (so_far.interval(), more.interval()) {
        _ if so_far == Estimate::Undefined || more == Estimate::Undefined => {
            return Estimate::Undefined;
        }
        (Some(sum), _) if matches!(kind, TotalKind::Sum | TotalKind::Before) => {
            return Estimate::new(sum.plus(&as_addend(&more)), so_far.is_sure());
        }
        (Some(a), Some(b)) => (a, b),
        (None, _) if matches!(kind, TotalKind::Min | TotalKind::Max) => return more,
        _ => return so_far,
    };
    let pick =
        |a: &Int, b: &Int| if kind == TotalKind::Min { a.min(b).clone() } else { a.max(b).clone() };
    let mut interval = Interval::new(pick(&a.low, &b.low), pick(&a.high, &b.high));
    for (own, other) in [(a, &more), (b, &so_far)] {
        if !other.is_sure() {
            interval = interval.hull(own);
        }
    }
    Estimate::new(interval, so_far.is_sure() || more.is_sure())
}
