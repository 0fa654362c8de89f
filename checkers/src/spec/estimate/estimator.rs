//! The state of an estimate, and the intervals of expressions and the truth of conditions in it.

use std::borrow::Cow;

use super::arithmetic;
use crate::spec::constraint::{Rule, Spec};
use crate::spec::domain::{Domain, Interval};
use crate::spec::eval::Evaluator;
use crate::spec::expr::{Cond, Expr, LoopId, NameId, Part, Ref};
use crate::spec::input::{Input, Span, Turn};
use crate::spec::int::Int;
use crate::spec::layout::{BranchId, Layout, ROOT};
use crate::spec::predicates::is_prime;
use crate::spec::syntax::Relation;

/// How many names that are not made yet may be narrowed to narrow one that is being made.
pub(super) const MOST_LOOKAHEADS: u32 = 24;

/// Where the estimate stands in one loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// In no turn in particular.
    Anywhere,
    /// In one turn, which exists but of which nothing is made.
    Supposed,
    At(Turn),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Estimate {
    /// The input lacks something in the expression.
    Absent,
    /// It divides by 0 or has a negative exponent.
    Undefined,
    /// It has a value, and that is in this interval.
    Surely(Interval),
    /// If it has a value, that is in this interval.
    Perhaps(Interval),
}

impl Estimate {
    pub(super) fn new(interval: Interval, is_sure: bool) -> Self {
        if is_sure { Self::Surely(interval) } else { Self::Perhaps(interval) }
    }

    pub fn sure(self) -> Option<Interval> {
        if let Self::Surely(interval) = self { Some(interval) } else { None }
    }

    pub fn interval(&self) -> Option<&Interval> {
        match self {
            Self::Surely(interval) | Self::Perhaps(interval) => Some(interval),
            Self::Absent | Self::Undefined => None,
        }
    }

    pub fn is_sure(&self) -> bool {
        matches!(self, Self::Surely(_))
    }

    /// The value, if it is known.
    pub fn exact(self) -> Option<Int> {
        self.sure().filter(|interval| interval.low == interval.high).map(|interval| interval.low)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    True,
    False,
    /// It rests on something that the input lacks, so it says nothing.
    Vacuous,
    /// It is not known yet.
    Open,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl Truth {
    fn negated(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            other => other,
        }
    }

    /// Gives `decisive` if any part is that, and its opposite if every part is.
    fn either(decisive: Self, parts: impl Iterator<Item = Self>) -> Self {
        let mut result = decisive.negated();
        for part in parts {
            if part == decisive {
                return part;
            } else if part == Self::Open || (part == Self::Vacuous && result != Self::Open) {
                result = part;
            }
        }
        result
    }
}

/// Why a subscripted value is not known.
enum Unknown {
    NotYet,
    Never,
}

/// A total over the first turns of a span.
#[derive(Clone)]
pub(super) struct Running {
    pub start: usize,
    pub done: usize,
    pub figure: Estimate,
}

pub struct Estimator<'a> {
    pub layout: &'a Layout,
    pub(super) rules: &'a [Vec<Rule>],
    pub bounds: Cow<'a, [Domain]>,
    pub input: Input,
    pub places: Vec<Place>,
    /// Branches that are supposed to be taken.
    pub taken: Vec<BranchId>,
    /// Values that are supposed, each in the place that its loop had then.
    pub(super) supposed: Vec<(NameId, Place, Interval)>,
    /// The names that are being narrowed, the first one first.
    pub(super) targets: Vec<NameId>,
    /// How many more names may be narrowed on the way to the first target.
    pub(super) lookaheads: u32,
    /// Whether anything has been looked at that differs between the turns of the first target.
    pub(super) varies: bool,
    /// Whether the lists in the present turn are finished, so that predicates can be checked.
    pub is_finished: bool,
    /// How many expressions have been worked out, as a measure of effort.
    pub steps: u64,
    free: Vec<i64>,
    pub(super) running: Vec<Option<Running>>,
}

impl<'a> Estimator<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self::of(&spec.layout, &spec.rules, Cow::Borrowed(&spec.bounds))
    }

    pub(in crate::spec) fn of(
        layout: &'a Layout,
        rules: &'a [Vec<Rule>],
        bounds: Cow<'a, [Domain]>,
    ) -> Self {
        let mut places = vec![Place::Anywhere; layout.loops.len()];
        places[ROOT] = Place::At(Turn::default());
        Self {
            layout,
            rules,
            bounds,
            input: Input::new(layout),
            places,
            taken: Vec::new(),
            supposed: Vec::new(),
            targets: Vec::new(),
            lookaheads: 0,
            varies: false,
            is_finished: false,
            steps: 0,
            free: Vec::new(),
            running: vec![None; layout.totals.len()],
        }
    }

    /// The present turn of a loop, if it is a real one.
    #[inline]
    pub fn turn(&self, over: LoopId) -> Option<Turn> {
        if let Place::At(turn) = self.places[over] { Some(turn) } else { None }
    }

    /// The present turn of each loop, for an exact evaluation.
    pub fn turns(&self) -> Vec<Turn> {
        (0..self.places.len()).map(|over| self.turn(over).unwrap_or_default()).collect()
    }

    /// Works something out with the name's present value supposed to be in `interval`.
    #[inline]
    pub fn supposing<T>(
        &mut self,
        name: NameId,
        interval: Interval,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.suppose(name, interval);
        let result = work(self);
        self.end_supposition();
        result
    }

    #[inline]
    pub(in crate::spec) fn suppose(&mut self, name: NameId, interval: Interval) {
        self.supposed.push((name, self.places[self.layout.names[name].home], interval));
    }

    #[inline]
    pub(in crate::spec) fn end_supposition(&mut self) {
        self.supposed.pop();
    }

    /// Notes a look at something that differs between the turns of a loop.
    #[inline]
    pub(super) fn look_at(&mut self, over: LoopId) {
        self.varies |=
            self.targets.first().is_some_and(|&target| self.layout.names[target].home == over);
    }

    /// The loop's turns in the present turn of its parent, if they are made.
    pub(super) fn span(&self, over: LoopId) -> Option<Span> {
        self.input.span(over, self.turn(self.layout.loops[over].parent)?.number)
    }

    /// The fewest turns that a loop can have in the present turn of its parent.
    pub fn least_count(&mut self, over: LoopId) -> Int {
        self.lookaheads = MOST_LOOKAHEADS;
        let count = self.count(over);
        self.lookaheads = 0;
        count.interval().map_or(Int::ZERO, |count| count.low.clone())
    }

    /// How many turns a loop has in the present turn of its parent.
    pub fn count(&mut self, over: LoopId) -> Estimate {
        let own = &self.layout.loops[over];
        if let Some(span) = self.span(over) {
            self.look_at(own.parent);
            return Estimate::Surely(Interval::point(span.len.into()));
        }
        let (mut all, mut is_sure) = (None::<Interval>, self.places[over] == Place::Supposed);
        for visit in &own.visits {
            let reached = self.reaches(&visit.branches);
            let count = self.estimate(&visit.count);
            let Some(interval) =
                count.interval().filter(|_| matches!(reached, Truth::True | Truth::Open))
            else {
                continue;
            };
            is_sure |= reached == Truth::True && count.is_sure();
            all = Some(all.map_or_else(|| interval.clone(), |all| all.hull(interval)));
        }
        let least = Int::new((self.places[over] == Place::Supposed).into());
        all.map_or(Estimate::Absent, |all| {
            Estimate::new(Interval::new(all.low.max(least.clone()), all.high.max(least)), is_sure)
        })
    }

    /// Whether all these branches are taken.
    fn reaches(&mut self, branches: &[BranchId]) -> Truth {
        let of = |branch: &BranchId| match self.taken.contains(branch) {
            true => Truth::True,
            false => self.truth(&self.layout.branches[*branch]),
        };
        Truth::either(Truth::False, branches.iter().map(of))
    }

    /// Whether the present turn has a name that is not made yet.
    pub fn will_have(&mut self, name: NameId) -> Truth {
        match &self.layout.names[name].places[..] {
            [only] if only.is_empty() => Truth::True,
            places => {
                Truth::either(Truth::True, places.iter().map(|branches| self.reaches(branches)))
            }
        }
    }

    pub fn estimate(&mut self, expr: &Expr) -> Estimate {
        self.steps += 1;
        let point = |value| Estimate::Surely(Interval::point(value));
        match expr {
            Expr::Constant(value) => point(value.clone()),
            Expr::Value(value) if value.subscripts.is_empty() => self.present(value.name),
            Expr::Value(value) => self.subscripted(value),
            Expr::Free(level) => match self.free.get(*level) {
                Some(&subscript) => point(Int::new(subscript)),
                None => Estimate::Surely(Interval::new(Int::ZERO, u32::MAX as usize)),
            },
            Expr::Index(over) => {
                self.look_at(*over);
                let first = Int::new(self.layout.loops[*over].first);
                if let Some(turn) = self.turn(*over) {
                    return point(&first + turn.position as i64);
                }
                let most = self
                    .count(*over)
                    .interval()
                    .map_or(Int::ONE, |count| count.high.clone().max(Int::ONE));
                Estimate::Surely(Interval::new(first.clone(), &(&first + &most) - 1))
            }
            Expr::Abs(inner) => {
                let inner = self.estimate(inner);
                inner.interval().map_or(inner.clone(), |interval| {
                    Estimate::new(arithmetic::absolute(interval), inner.is_sure())
                })
            }
            Expr::Binary(a, operator, b) => {
                let (a, b) = (self.estimate(a), self.estimate(b));
                let (Some(x), Some(y)) = (a.interval(), b.interval()) else {
                    return no_value(&a, &b);
                };
                let is_sure = a.is_sure() && b.is_sure();
                match arithmetic::apply(x, *operator, y) {
                    Some((interval, is_total)) => Estimate::new(interval, is_sure && is_total),
                    None if is_sure => Estimate::Undefined,
                    None => Estimate::Perhaps(Interval::point(Int::ZERO)),
                }
            }
            Expr::Total(id) => self.total(*id),
            Expr::Indicator(cond) => match self.truth(cond) {
                Truth::Vacuous => Estimate::Absent,
                Truth::Open => Estimate::Perhaps(Interval::new(Int::ZERO, Int::ONE)),
                truth => point(Int::new((truth == Truth::True).into())),
            },
            Expr::Has(name) => match self.present(*name) {
                Estimate::Surely(_) => point(Int::ONE),
                Estimate::Perhaps(_) => Estimate::Surely(Interval::new(Int::ZERO, Int::ONE)),
                Estimate::Absent | Estimate::Undefined => point(Int::ZERO),
            },
        }
    }

    /// The largest absolute value that an expression can have, wherever it stands.
    pub fn magnitude(&mut self, expr: &Expr) -> Int {
        self.estimate(expr).interval().map_or(Int::ZERO, Interval::magnitude)
    }

    /// The name's value in the present turn.
    fn present(&mut self, name: NameId) -> Estimate {
        let home = self.layout.names[name].home;
        let place = self.places[home];
        if let Some((.., interval)) =
            self.supposed.iter().rfind(|one| (one.0, one.1) == (name, place))
        {
            return Estimate::Surely(interval.clone());
        }
        if let Some(value) = self.turn(home).and_then(|turn| self.input.get(name, turn.number)) {
            self.look_at(home);
            return Estimate::Surely(Interval::point(value));
        }
        match self.will_have(name) {
            Truth::True => Estimate::Surely(self.look_ahead(name)),
            Truth::Open => Estimate::Perhaps(self.bounds[name].hull()),
            Truth::False | Truth::Vacuous => Estimate::Absent,
        }
    }

    fn subscripted(&mut self, value: &Ref) -> Estimate {
        self.varies = true;
        let turn = self.locate(self.layout.names[value.name].home, &value.subscripts);
        match turn.and_then(|turn| self.input.get(value.name, turn).ok_or(Unknown::NotYet)) {
            Ok(value) => Estimate::Surely(Interval::point(value)),
            Err(Unknown::Never) => Estimate::Absent,
            Err(Unknown::NotYet) => Estimate::Perhaps(self.bounds[value.name].hull()),
        }
    }

    /// The turn of a loop that these subscripts lead to.
    fn locate(&mut self, over: LoopId, subscripts: &[Expr]) -> Result<usize, Unknown> {
        let Some((last, outer)) = subscripts.split_last() else {
            return self.turn(over).map(|turn| turn.number).ok_or(Unknown::NotYet);
        };
        let own = &self.layout.loops[over];
        let parent = self.locate(own.parent, outer)?;
        let span = self.input.span(over, parent).ok_or(Unknown::NotYet)?;
        let subscript = self.estimate(last).exact().ok_or(Unknown::NotYet)?;
        let position = usize::try_from((&subscript - own.first).saturated()).ok();
        position
            .filter(|&position| position < span.len)
            .map(|position| span.start + position)
            .ok_or(Unknown::Never)
    }

    pub fn truth(&mut self, cond: &Cond) -> Truth {
        match cond {
            Cond::Compare(a, relation, b) => {
                let (a, b) = (self.estimate(a), self.estimate(b));
                match (&a, &b) {
                    (Estimate::Surely(a), Estimate::Surely(b)) => compare(a, *relation, b),
                    (Estimate::Absent, _) | (_, Estimate::Absent) => Truth::Vacuous,
                    (Estimate::Perhaps(_), _) | (_, Estimate::Perhaps(_)) => Truth::Open,
                    _ => Truth::False,
                }
            }
            Cond::In(expr, domain) => self.test(expr, |interval| match interval.as_point() {
                Some(value) => domain.contains(value).into(),
                None => match domain.intersection(&interval.clone().into()).pieces() {
                    [] => Truth::False,
                    [whole] if whole == interval => Truth::True,
                    _ => Truth::Open,
                },
            }),
            Cond::Prime(expr) => self.test(expr, |interval| match interval.as_point() {
                Some(value) => is_prime(value).into(),
                None if interval.high <= Int::ONE => Truth::False,
                None => Truth::Open,
            }),
            Cond::All(parts) => {
                Truth::either(Truth::False, parts.iter().map(|part| self.truth(part)))
            }
            Cond::Any(parts) => {
                Truth::either(Truth::True, parts.iter().map(|part| self.truth(part)))
            }
            Cond::Not(inner) => self.truth(inner).negated(),
            Cond::If(guard, then) => match self.truth(guard) {
                Truth::False => Truth::True,
                guard => {
                    Truth::either(Truth::True, [guard.negated(), self.truth(then)].into_iter())
                }
            },
            Cond::ForEach(over, body) => {
                let fails = self
                    .subscripts_of(*over)
                    .any(|free| self.with_free(free, |this| this.truth(body)) == Truth::False);
                if fails { Truth::False } else { Truth::Open }
            }
            Cond::Predicate(..) if !self.is_finished => Truth::Open,
            Cond::Texts(..) | Cond::Matches(..) | Cond::Predicate(..) => self.exactly(cond),
        }
    }

    fn test(&mut self, expr: &Expr, test: impl FnOnce(&Interval) -> Truth) -> Truth {
        match self.estimate(expr) {
            Estimate::Surely(interval) => test(&interval),
            Estimate::Perhaps(_) => Truth::Open,
            Estimate::Absent => Truth::Vacuous,
            Estimate::Undefined => Truth::False,
        }
    }

    /// Decides a condition on whole strings or lists, once they are made.
    fn exactly(&mut self, cond: &Cond) -> Truth {
        self.varies = true;
        let layout = self.layout;
        let starts = |value: &Ref| {
            layout.ancestors(layout.names[value.name].home).nth(value.subscripts.len())
        };
        let parent = if let Cond::Predicate(over, _) = cond {
            Some(layout.loops[*over].parent)
        } else {
            None
        };
        let mut loops = Part::Cond(cond).refs().filter_map(starts).chain(parent);
        if !self.free.is_empty() || loops.any(|over| self.turn(over).is_none()) {
            return Truth::Open;
        }
        Evaluator::at(layout, self.turns())
            .holds(&self.input, cond)
            .map_or(Truth::Open, Truth::from)
    }

    /// The subscripts that a free index goes through: those of the loop's present span.
    fn subscripts_of(&mut self, over: LoopId) -> std::ops::Range<i64> {
        self.varies = true;
        let first = self.layout.loops[over].first;
        first..first + self.span(over).map_or(0, |span| span.len as i64)
    }

    fn with_free<T>(&mut self, subscript: i64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.free.push(subscript);
        let result = work(self);
        self.free.pop();
        result
    }
}

/// What an operation gives of which one side has no value.
fn no_value(a: &Estimate, b: &Estimate) -> Estimate {
    match (a, b) {
        (Estimate::Absent, _) | (_, Estimate::Absent) => Estimate::Absent,
        (Estimate::Perhaps(_), _) | (_, Estimate::Perhaps(_)) => {
            Estimate::Perhaps(Interval::point(Int::ZERO))
        }
        _ => Estimate::Undefined,
    }
}

fn compare(a: &Interval, relation: Relation, b: &Interval) -> Truth {
    let always = |relation: Relation| match relation.rises() {
        Some(true) => relation.holds(a.high.cmp(&b.low)),
        Some(false) => relation.holds(a.low.cmp(&b.high)),
        None if relation == Relation::Equal => a.low == a.high && a == b,
        None => a.high < b.low || b.high < a.low,
    };
    if always(relation) {
        Truth::True
    } else if always(relation.negated()) {
        Truth::False
    } else {
        Truth::Open
    }
}
