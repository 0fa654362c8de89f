//! The exact value of expressions and conditions on an input.

use super::expr::{Cond, Expr, LoopId, Predicate, Ref, TextOperand, Total, TotalId, TotalKind};
use super::input::{Input, Span, Turn};
use super::int::Int;
use super::layout::Layout;
use super::predicates::{Breach, Turns, is_prime};
use super::syntax::Operator;

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// The input lacks something in it, so a condition says nothing here.
    Missing,
    /// It divides by 0 or has a negative exponent, so a comparison is false.
    Undefined,
}

/// A total over the first turns of a span, which is kept so that no turn is added twice.
#[derive(Clone)]
struct Running {
    start: usize,
    done: usize,
    figure: Result<Int, Gap>,
}

/// A place in an input, at which expressions are worked out.
pub struct Evaluator<'a> {
    pub layout: &'a Layout,
    /// The present turn of each loop.
    pub turns: Vec<Turn>,
    free: Vec<i64>,
    running: Vec<Option<Running>>,
    longest: Vec<Option<usize>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self::at(layout, vec![Turn::default(); layout.loops.len()])
    }

    pub fn at(layout: &'a Layout, turns: Vec<Turn>) -> Self {
        Self { layout, turns, free: Vec::new(), running: Vec::new(), longest: Vec::new() }
    }

    /// Drops the totals so far, since more of the input has been filled in.
    pub fn forget(&mut self) {
        self.running.clear();
    }

    /// The loop's turns in the present turn of its parent.
    #[inline]
    pub fn span(&self, input: &Input, over: LoopId) -> Option<Span> {
        input.span(over, self.turns[self.layout.loops[over].parent].number)
    }

    #[inline]
    pub fn enter(&mut self, over: LoopId, span: Span, number: usize) {
        self.turns[over] = Turn { number, position: number - span.start };
    }

    /// Goes to each turn at the end of `path`, a chain of loops, until `visit` finds something.
    pub fn find<T>(
        &mut self,
        input: &Input,
        path: &[LoopId],
        visit: &mut impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let Some((&over, inner)) = path.split_first() else { return visit(self) };
        let span = self.span(input, over)?;
        span.turns().find_map(|number| {
            self.enter(over, span, number);
            self.find(input, inner, visit)
        })
    }

    /// The turn that holds a value, if its subscripts exist.
    #[inline]
    pub fn turn_of(&mut self, input: &Input, value: &Ref) -> Result<usize, Gap> {
        self.locate(input, self.layout.names[value.name].home, &value.subscripts)
    }

    fn locate(&mut self, input: &Input, over: LoopId, subscripts: &[Expr]) -> Result<usize, Gap> {
        let Some((last, outer)) = subscripts.split_last() else {
            return Ok(self.turns[over].number);
        };
        let own = &self.layout.loops[over];
        let span = input.span(over, self.locate(input, own.parent, outer)?).ok_or(Gap::Missing)?;
        let position = usize::try_from((&self.value(input, last)? - own.first).saturated());
        position
            .ok()
            .filter(|&position| position < span.len)
            .map(|position| span.start + position)
            .ok_or(Gap::Missing)
    }

    pub fn value(&mut self, input: &Input, expr: &Expr) -> Result<Int, Gap> {
        Ok(match expr {
            Expr::Constant(value) => value.clone(),
            Expr::Value(value) => {
                input.get(value.name, self.turn_of(input, value)?).ok_or(Gap::Missing)?
            }
            Expr::Index(over) => {
                Int::new(self.layout.loops[*over].first + self.turns[*over].position as i64)
            }
            Expr::Free(level) => Int::new(self.free[*level]),
            Expr::Abs(inner) => self.value(input, inner)?.abs(),
            Expr::Binary(a, operator, b) => {
                let (a, b) = self.both(input, a, b)?;
                operator.apply(&a, &b).ok_or(Gap::Undefined)?
            }
            Expr::Total(id) => self.total(input, *id)?,
            Expr::Indicator(cond) => Int::new(self.holds(input, cond).ok_or(Gap::Missing)?.into()),
            Expr::Has(name) => Int::new(
                input.get(*name, self.turns[self.layout.names[*name].home].number).is_some().into(),
            ),
        })
    }

    /// The values of both. If one is missing and the other undefined, they count as missing.
    #[inline]
    fn both(&mut self, input: &Input, a: &Expr, b: &Expr) -> Result<(Int, Int), Gap> {
        match (self.value(input, a), self.value(input, b)) {
            (Ok(a), Ok(b)) => Ok((a, b)),
            (Err(Gap::Missing), _) | (_, Err(Gap::Missing)) => Err(Gap::Missing),
            _ => Err(Gap::Undefined),
        }
    }

    fn total(&mut self, input: &Input, id: TotalId) -> Result<Int, Gap> {
        let Total { kind, over, ref body } = self.layout.totals[id];
        let (span, present) = (self.span(input, over).ok_or(Gap::Missing)?, self.turns[over]);
        let (operator, of_none, wanted) = match kind {
            TotalKind::Sum => (Operator::Add, Ok(Int::ZERO), span.len),
            TotalKind::Before => (Operator::Add, Ok(Int::ZERO), present.position),
            TotalKind::Min => (Operator::Min, Err(Gap::Missing), span.len),
            TotalKind::Max => (Operator::Max, Err(Gap::Missing), span.len),
        };
        self.running.resize(self.layout.totals.len(), None);
        let kept =
            self.running[id].take().filter(|kept| kept.start == span.start && kept.done <= wanted);
        let Running { done, mut figure, .. } =
            kept.unwrap_or(Running { start: span.start, done: 0, figure: of_none });
        for number in span.start + done..span.start + wanted {
            self.enter(over, span, number);
            figure = match (figure, self.value(input, body)) {
                (Err(Gap::Undefined), _) | (_, Err(Gap::Undefined)) => Err(Gap::Undefined),
                (Ok(so_far), Ok(value)) => operator.apply(&so_far, &value).ok_or(Gap::Undefined),
                (so_far, value) => so_far.or(value),
            };
        }
        self.turns[over] = present;
        self.running[id] =
            Some(Running { start: span.start, done: wanted, figure: figure.clone() });
        figure
    }

    /// Whether the condition holds, or `None` if that rests on something that the input lacks.
    pub fn holds(&mut self, input: &Input, cond: &Cond) -> Option<bool> {
        let decided =
            |result: Result<bool, Gap>| (result != Err(Gap::Missing)).then_some(result == Ok(true));
        match cond {
            Cond::Compare(a, relation, b) => {
                decided(self.both(input, a, b).map(|(a, b)| relation.holds(a.cmp(&b))))
            }
            Cond::In(expr, domain) => {
                decided(self.value(input, expr).map(|value| domain.contains(&value)))
            }
            Cond::Prime(expr) => decided(self.value(input, expr).map(|value| is_prime(&value))),
            Cond::Texts(a, relation, b) => {
                Some(relation.holds(self.operand(input, a)?.cmp(self.operand(input, b)?)))
            }
            Cond::Matches(value, pattern) => Some(pattern.matches(self.text(input, value)?)),
            Cond::Predicate(over, predicate) => {
                Some(self.breach(input, *over, predicate)?.is_none())
            }
            Cond::All(parts) => either(false, parts.iter().map(|part| self.holds(input, part))),
            Cond::Any(parts) => either(true, parts.iter().map(|part| self.holds(input, part))),
            Cond::Not(inner) => self.holds(input, inner).map(|holds| !holds),
            Cond::If(guard, then) => match self.holds(input, guard) {
                Some(false) => Some(true),
                Some(true) => self.holds(input, then),
                None => self.holds(input, then).filter(|&holds| holds),
            },
            Cond::ForEach(over, body) => {
                self.longest.resize(self.layout.loops.len(), None);
                let longest = || input.spans(*over).map(|(_, span)| span.len).max().unwrap_or(0);
                let (first, count) = (
                    self.layout.loops[*over].first,
                    *self.longest[*over].get_or_insert_with(longest),
                );
                let fails_at = |subscript| {
                    self.free.push(subscript);
                    let holds = self.holds(input, body);
                    self.free.pop();
                    holds == Some(false)
                };
                Some(!(first..first + count as i64).any(fails_at))
            }
        }
    }

    /// Checks a predicate, unless the input lacks its loop.
    pub fn breach(
        &mut self,
        input: &Input,
        over: LoopId,
        predicate: &Predicate,
    ) -> Option<Option<Breach>> {
        let (span, present) = (self.span(input, over)?, self.turns[over]);
        let vertices = match predicate {
            Predicate::Connected { vertices, .. } => match self.value(input, vertices) {
                Err(Gap::Missing) => return None,
                value => value.unwrap_or(Int::new(-1)),
            },
            _ => Int::ZERO,
        };
        let turns = Turns { layout: self.layout, input, span };
        let mut counts = |number| {
            let Predicate::Distinct { among: Some(among), .. } = predicate else { return true };
            self.enter(over, span, number);
            self.holds(input, among) == Some(true)
        };
        let breach = turns.breach(predicate, &mut counts, &vertices);
        self.turns[over] = present;
        Some(breach)
    }

    pub fn text<'i>(&mut self, input: &'i Input, value: &Ref) -> Option<&'i [i64]> {
        input.text(self.layout, value.name, self.turn_of(input, value).ok()?)
    }

    fn operand<'i>(&mut self, input: &'i Input, operand: &'i TextOperand) -> Option<&'i [i64]> {
        match operand {
            TextOperand::Name(value) => self.text(input, value),
            TextOperand::Literal(text) => Some(text),
        }
    }
}

/// Gives `decisive` if any part is that, and otherwise its opposite if every part is known.
fn either(decisive: bool, parts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(!decisive);
    for part in parts {
        match part {
            Some(value) if value == decisive => return part,
            Some(_) => {}
            None => result = None,
        }
    }
    result
}
