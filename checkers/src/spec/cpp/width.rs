//! Chooses the integer type in which no arithmetic of a validator overflows.
//!
//! It goes by the bounds of single values only. An illegal input has no more than those in common
//! with a legal one, and it must not be accepted because a total wraps round.

use crate::spec::constraint::Spec;
use crate::spec::domain::Interval;
use crate::spec::estimate::arithmetic;
use crate::spec::expr::{Cond, Expr, NameId, Part, TotalKind};
use crate::spec::int::Int;

/// No list in memory has more turns than this.
const MOST_TURNS: i64 = i32::MAX as i64;

#[derive(Clone, Copy)]
pub enum Width {
    Bits64,
    Bits128,
    Unlimited,
}

pub fn of(spec: &Spec) -> Width {
    let layout = &*spec.layout;
    let written = spec.constraints.iter().filter(|one| !one.is_implied).map(|one| &*one.cond);
    let counts = layout.loops.iter().flat_map(|one| &one.visits).map(|visit| &visit.count);
    let values = (0..layout.names.len()).map(|name| of_name(spec, name).magnitude().bits());
    let mut bits = values.max().unwrap_or(0);
    for whole in written.chain(&layout.branches).map(Part::Cond).chain(counts.map(Part::Expr)) {
        whole.any(&layout.totals, &mut |part| {
            let own = match part {
                Part::Expr(expr) => interval(spec, expr),
                Part::Cond(Cond::In(_, domain)) if !domain.is_empty() => domain.hull(),
                Part::Cond(_) => return false,
            };
            bits = bits.max(own.magnitude().bits());
            false
        });
    }
    // One bit is to spare, for the steps within reading and dividing.
    match bits {
        ..=62 => Width::Bits64,
        63..=126 => Width::Bits128,
        _ => Width::Unlimited,
    }
}

fn of_name(spec: &Spec, name: NameId) -> Interval {
    if spec.impossible.contains(&name) { zero() } else { spec.bounds[name].hull() }
}

fn zero() -> Interval {
    Interval::point(Int::ZERO)
}

fn interval(spec: &Spec, expr: &Expr) -> Interval {
    match expr {
        Expr::Constant(value) => Interval::point(value.clone()),
        Expr::Value(value) => of_name(spec, value.name),
        Expr::Index(over) => {
            let (first, turns) = (spec.layout.loops[*over].first, most_turns(spec, *over));
            Interval::new(first, &turns + first)
        }
        Expr::Free(_) => Interval::new(Int::ZERO, MOST_TURNS),
        Expr::Abs(inner) => arithmetic::absolute(&interval(spec, inner)),
        Expr::Binary(a, operator, b) => {
            arithmetic::apply(&interval(spec, a), *operator, &interval(spec, b))
                .map_or_else(zero, |(result, _)| result)
        }
        Expr::Total(id) => {
            let total = &spec.layout.totals[*id];
            let term = interval(spec, &total.body);
            match total.kind {
                TotalKind::Min | TotalKind::Max => term,
                TotalKind::Sum | TotalKind::Before => {
                    term.times(&Interval::new(Int::ZERO, most_turns(spec, total.over)))
                }
            }
        }
        Expr::Indicator(_) | Expr::Has(_) => Interval::new(Int::ZERO, Int::ONE),
    }
}

fn most_turns(spec: &Spec, over: usize) -> Int {
    // A count with a total in it could lead back to this loop.
    let most = |count: &Expr| match Part::Expr(count).has_total() {
        true => MOST_TURNS,
        false => interval(spec, count).high.saturated().clamp(0, MOST_TURNS),
    };
    Int::new(
        spec.layout.loops[over].visits.iter().map(|visit| most(&visit.count)).max().unwrap_or(1),
    )
}
