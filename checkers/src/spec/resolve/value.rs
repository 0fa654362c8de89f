//! Looks up expressions.

use super::resolver::{Context, Resolver, Result};
use crate::spec::expr::{Expr, LoopId, NameId, Ref, Total, TotalKind};
use crate::spec::int::{Int, MOST_DIGITS};
use crate::spec::layout::{LoopKind, NameKind, ROOT};
use crate::spec::syntax::{Operator, Relation, Term, too_large};

/// The most digits after the point that an expression may come to.
const MOST_SCALE: u32 = 200;

/// An expression of any kind.
pub enum Value {
    Number(Number),
    /// A character of a string.
    Letter(Expr),
    Word(Expr, NameId),
    Text(Ref),
    Literal(String),
}

/// A number, held times ten to its `scale`.
#[derive(Clone)]
pub struct Number {
    pub expr: Expr,
    pub scale: u32,
}

impl Number {
    fn integer(expr: Expr) -> Self {
        Self { expr, scale: 0 }
    }

    /// The same number at a scale that is no less than its own.
    pub fn at(self, scale: u32) -> Expr {
        self.expr.with(Operator::Multiply, Expr::Constant(Int::power_of_ten(scale - self.scale)))
    }

    /// Drops the zeros at the end of a constant's decimals.
    fn reduced(mut self) -> Result<Self> {
        let ten = Int::new(10);
        while let (Some(value), 1..) =
            (self.expr.as_constant().filter(|value| value.mod_floor(&ten) == Int::ZERO), self.scale)
        {
            self = Self { expr: Expr::Constant(value.div_floor(&ten)), scale: self.scale - 1 };
        }
        if self.scale > MOST_SCALE
            || self
                .expr
                .as_constant()
                .is_some_and(|value| value.abs() >= Int::power_of_ten(MOST_DIGITS as u32))
        {
            return Err(too_large());
        }
        Ok(self)
    }
}

impl Resolver {
    pub fn value(&mut self, term: &Term, context: &mut Context) -> Result<Value> {
        Ok(Value::Number(match term {
            Term::Number { value, scale, .. } => {
                Number { expr: Expr::Constant(value.clone()), scale: *scale }
            }
            Term::Text(text) => return Ok(Value::Literal(text.clone())),
            Term::Name(name, subscripts) => return self.named(term, name, subscripts, context),
            Term::Negative(inner) => {
                let Number { expr, scale } = self.number(inner, context)?;
                Number { expr: Expr::constant(0_i64).with(Operator::Subtract, expr), scale }
            }
            Term::Bars(inner) => match self.value(inner, context)? {
                Value::Text(text) => Number::integer(Expr::Value(text)),
                Value::Number(number) => absolute(number),
                _ => {
                    return Err(format!(
                        "`{inner}` is no number and no whole string, so it has no `|{inner}|`"
                    ));
                }
            },
            Term::Binary(a, operator, b) => {
                let (a, b) = (self.number(a, context)?, self.number(b, context)?);
                arithmetic(a, *operator, b).map_err(|why| format!("in `{term}`, {why}"))?
            }
            Term::Call(function, arguments) if !term.is_condition() => {
                self.call(term, function, arguments, context)?
            }
            _ => {
                return Err(format!(
                    "`{term}` is a condition, not a value; `count({term})` counts where it holds"
                ));
            }
        }))
    }

    pub fn number(&mut self, term: &Term, context: &mut Context) -> Result<Number> {
        match self.value(term, context)? {
            Value::Number(number) => Ok(number),
            Value::Text(_) => Err(format!("`{term}` is a string; its length is `|{term}|`")),
            _ => Err(format!(
                "`{term}` is not a number; to count how often it is something, write `count({term} = \"x\")`"
            )),
        }
    }

    pub fn integer(&mut self, term: &Term, context: &mut Context) -> Result<Expr> {
        let Number { expr, scale: 0 } = self.number(term, context)? else {
            return Err(format!("`{term}` must be an integer here"));
        };
        Ok(expr)
    }

    fn named(
        &mut self,
        term: &Term,
        name: &str,
        subscripts: &[Term],
        context: &mut Context,
    ) -> Result<Value> {
        if let Some(index) = self.index(name, context)?.filter(|_| subscripts.is_empty()) {
            if let (Some(Expr::Index(over)), _) = index.split_offset() {
                context.loops.push(*over);
            }
            return Ok(Value::Number(Number::integer(index)));
        }
        let id = self.id(name)?;
        let subscripts = if context.pinned == Some(term) { &[] } else { subscripts };
        if matches!(term, Term::Name(_, written) if written.is_empty()) {
            context.bare.push(id);
        }
        let (mut outside, loops) = self.subscripted_loops(id, subscripts.len())?;
        let mut resolved = Vec::new();
        for (subscript, over) in subscripts.iter().zip(loops) {
            match self.integer(subscript, context)? {
                // A loop's own index picks its present turn.
                Expr::Index(own) if own == over && resolved.is_empty() => outside = over,
                expr => resolved.push(expr),
            }
        }
        context.loops.push(outside);
        let (own, value) = (&self.layout.names[id], Ref { name: id, subscripts: resolved });
        Ok(match own.kind {
            NameKind::Text { .. } => Value::Text(value),
            NameKind::Letter => Value::Letter(Expr::Value(value)),
            NameKind::Word(_) => Value::Word(Expr::Value(value), id),
            _ => Value::Number(Number { expr: Expr::Value(value), scale: own.scale() }),
        })
    }

    /// What a name stands for, if it is an index.
    fn index(&self, name: &str, context: &Context) -> Result<Option<Expr>> {
        if let Some((_, index)) = context.indices.iter().rfind(|(own, _)| own == name) {
            return Ok(Some(index.clone()));
        }
        let mut loops = self.indices.iter().filter(|(own, _)| own == name).map(|(_, over)| *over);
        match loops.next() {
            Some(first) if loops.any(|other| other != first) => {
                Err(format!("several repeats have `as {name}`; give each its own name"))
            }
            first => Ok(first.map(Expr::Index)),
        }
    }

    fn call(
        &mut self,
        term: &Term,
        function: &str,
        arguments: &[Term],
        context: &mut Context,
    ) -> Result<Number> {
        match (function, arguments) {
            ("abs", [inner]) => self.number(inner, context).map(absolute),
            ("min" | "max" | "gcd", [first, _, ..]) => {
                let operator = [Operator::Min, Operator::Max, Operator::Gcd]
                    .into_iter()
                    .find(|one| one.sign() == function);
                let first = self.number(first, context)?;
                arguments[1..].iter().try_fold(first, |so_far, next| {
                    arithmetic(
                        so_far,
                        operator.expect("it is one of these"),
                        self.number(next, context)?,
                    )
                })
            }
            ("sum" | "min" | "max", [body]) => {
                let kind = match function {
                    "sum" => TotalKind::Sum,
                    "min" => TotalKind::Min,
                    _ => TotalKind::Max,
                };
                let (number, inner) =
                    self.in_turns(body, context, |this, body, inner| this.number(body, inner))?;
                let over = self.loop_of(term, &inner, context)?;
                Ok(Number { expr: self.total(kind, over, number.expr), scale: number.scale })
            }
            ("count" | "before", [_] | [_, _]) => {
                let counted = self.counted(arguments)?;
                let (body, inner) = self.in_turns(&counted, context, Self::one_if_there)?;
                let over = self.loop_of(term, &inner, context)?;
                Ok(Number::integer(match function {
                    "count" => self.total(TotalKind::Sum, over, body),
                    _ => self.before(over, body, context),
                }))
            }
            ("decimals", _) => {
                Err("`decimals(x) <= 6` must be a constraint by itself, outside any `if` or group"
                    .into())
            }
            _ => Err(format!("`{term}` has the wrong number of arguments")),
        }
    }

    /// What `count` with these arguments counts: a name, or a condition.
    fn counted(&self, arguments: &[Term]) -> Result<Term> {
        let [subject, wanted] = arguments else { return Ok(arguments[0].clone()) };
        let is_letter = matches!(wanted, Term::Text(text) if text.chars().count() == 1);
        let Term::Name(name, subscripts) = subject else {
            return Ok(subject.compare(Relation::Equal, wanted));
        };
        if !self.is_text(name) {
            return Ok(subject.compare(Relation::Equal, wanted));
        }
        let is_in_list = self.depth(self.id(name)?) > 0;
        if is_letter && !(is_in_list && self.single_letters.contains(name)) {
            if !subscripts.is_empty() {
                return Err(format!(
                    "leave out the subscript: `count({name}, {wanted})` is that of each string, and `min` and `max` of it go over all"
                ));
            }
            return Ok(Term::name(&Self::letters_name(name)).compare(Relation::Equal, wanted));
        } else if !is_in_list {
            return Err(format!(
                "`count` finds single characters in a string; to ask for a longer part, use `{name} matches`"
            ));
        }
        Ok(subject.compare(Relation::Equal, wanted))
    }

    /// 1 in each turn that has a name, or in which a condition holds.
    fn one_if_there(&mut self, counted: &Term, context: &mut Context) -> Result<Expr> {
        if counted.is_condition() {
            return Ok(Expr::Indicator(self.cond(counted, context)?.into()));
        }
        self.plain_name(counted, context).map(Expr::Has)
    }

    /// The name that a term is, at its present turn.
    pub fn plain_name(&mut self, term: &Term, context: &mut Context) -> Result<NameId> {
        let name = match self.value(term, context)? {
            Value::Text(value) => Expr::Value(value).as_name(),
            Value::Number(Number { expr, .. }) | Value::Letter(expr) | Value::Word(expr, _) => {
                expr.as_name()
            }
            Value::Literal(_) => None,
        };
        name.filter(|_| term.as_name().is_some())
            .ok_or_else(|| format!("expected a plain name, found `{term}`"))
    }

    /// Looks up what is worked out anew in each turn of a loop, and gives its context too.
    pub fn in_turns<T>(
        &mut self,
        body: &Term,
        outer: &Context,
        resolve: impl FnOnce(&mut Self, &Term, &mut Context) -> Result<T>,
    ) -> Result<(T, Context)> {
        if let Some(shared) = body.names().find(|name| {
            outer.indices.iter().any(|(own, expr)| own == name && !self.is_own_index(own, expr))
        }) {
            return Err(format!(
                "`{shared}` cannot be an index both inside and outside `{body}`; leave out the subscript inside"
            ));
        }
        let mut inner = Context { indices: outer.indices.clone(), ..Context::default() };
        if let Some((free, _)) = self.anchor(body, &mut inner)?.first() {
            return Err(format!(
                "`{free}` needs a list of its own to go over in `{body}`; use one index for each list"
            ));
        }
        Ok((resolve(self, body, &mut inner)?, inner))
    }

    /// Whether `name` stands for the index of the `repeat` that names it.
    fn is_own_index(&self, name: &str, expr: &Expr) -> bool {
        self.indices.iter().any(|(own, over)| own == name && *expr == Expr::Index(*over))
    }

    /// The loop that a total or predicate goes over. Its parent becomes part of the `outer` context.
    pub fn loop_of(&self, term: &Term, inner: &Context, outer: &mut Context) -> Result<LoopId> {
        match self.innermost(&inner.loops) {
            Some(ROOT) => Err(format!(
                "`{term}` needs a list or a `repeat` to go over, and its names occur only once"
            )),
            Some(over) => {
                outer.loops.push(self.layout.loops[over].parent);
                Ok(over)
            }
            None => Err(format!(
                "the names of `{term}` are in lists of different lengths; put them in one list or `repeat`"
            )),
        }
    }

    fn total(&mut self, kind: TotalKind, over: LoopId, body: Expr) -> Expr {
        let (total, totals) = (Total { kind, over, body }, &mut self.layout.totals);
        let known = totals.iter().position(|other| *other == total);
        totals.extend(known.is_none().then_some(total));
        Expr::Total(known.unwrap_or(totals.len() - 1))
    }

    /// Counts over the earlier turns of the `repeat` around `over`, or of `over` if there is none.
    fn before(&mut self, mut over: LoopId, mut body: Expr, context: &mut Context) -> Expr {
        let is_repeat = |one: &LoopId| matches!(self.layout.loops[*one].kind, LoopKind::Repeat);
        let outer = self.layout.ancestors(over).find(is_repeat).unwrap_or(over);
        while over != outer {
            (body, over) = (self.total(TotalKind::Sum, over, body), self.layout.loops[over].parent);
        }
        context.loops.pop();
        context.loops.push(over);
        self.total(TotalKind::Before, over, body)
    }
}

fn absolute(Number { expr, scale }: Number) -> Number {
    Number {
        expr: expr
            .as_constant()
            .map(|value| Expr::Constant(value.abs()))
            .unwrap_or(Expr::Abs(expr.into())),
        scale,
    }
}

fn arithmetic(a: Number, operator: Operator, b: Number) -> Result<Number> {
    let (common, exponent) = (a.scale.max(b.scale), b.expr.as_constant().and_then(Int::small));
    let number = match operator {
        Operator::Multiply => {
            Number { scale: a.scale + b.scale, expr: a.expr.with(operator, b.expr) }
        }
        Operator::Divide | Operator::Remainder if exponent == Some(0) => {
            return Err("it divides by 0".into());
        }
        Operator::Divide => Number::integer(a.at(common).with(operator, b.at(common))),
        Operator::Power if b.scale > 0 => return Err("the exponent must be an integer".into()),
        Operator::Power => match exponent {
            Some(negative @ -100..0) if a.scale == 0 && a.expr == Expr::constant(10_i64) => {
                Number { expr: Expr::constant(1_i64), scale: -negative as u32 }
            }
            Some(..0) => {
                return Err(
                    "only 10 may have a negative exponent; write the number with a point".into()
                );
            }
            Some(small @ ..=100) => {
                Number { scale: a.scale * small as u32, expr: a.expr.with(operator, b.expr) }
            }
            _ if a.scale > 0 => return Err("a decimal needs a small, fixed exponent".into()),
            _ => Number::integer(a.expr.with(operator, b.expr)),
        },
        Operator::Gcd if common > 0 => return Err("`gcd` takes integers".into()),
        _ => Number { expr: a.at(common).with(operator, b.at(common)), scale: common },
    };
    number.reduced()
}
