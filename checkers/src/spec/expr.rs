//! Expressions and conditions whose names have been looked up. Every value is an integer: a
//! decimal is scaled, a character is its code point, and a word of a set is its place there.

use std::sync::Arc;

use super::domain::Domain;
use super::int::Int;
use super::pattern::Pattern;
use super::syntax::{Operator, Relation};

pub type NameId = usize;
pub type LoopId = usize;
pub type TotalId = usize;

/// A value of a name. The subscripts are those of its innermost loops; the others are at their
/// present turns.
#[derive(Debug, Clone, PartialEq)]
pub struct Ref {
    pub name: NameId,
    pub subscripts: Vec<Expr>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Constant(Int),
    Value(Ref),
    /// The subscript of a loop's present turn.
    Index(LoopId),
    /// The variable of a [`Cond::ForEach`], by how many of those are outside it.
    Free(usize),
    Abs(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    Total(TotalId),
    /// 1 if the condition holds, and otherwise 0.
    Indicator(Box<Cond>),
    /// 1 if the present turn has the name, and otherwise 0.
    Has(NameId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TotalKind {
    Sum,
    Min,
    Max,
    /// The sum over the turns before the present one.
    Before,
}

/// A figure over the turns of a loop. Turns in which `body` has no value are skipped.
#[derive(Debug, Clone, PartialEq)]
pub struct Total {
    pub kind: TotalKind,
    pub over: LoopId,
    pub body: Expr,
}

#[derive(Debug, Clone, PartialEq)]
pub enum TextOperand {
    Name(Ref),
    Literal(Vec<i64>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cond {
    Compare(Expr, Relation, Expr),
    In(Expr, Domain),
    Prime(Expr),
    Texts(TextOperand, Relation, TextOperand),
    Matches(Ref, Arc<Pattern>),
    /// A predicate over the turns of a loop.
    Predicate(LoopId, Predicate),
    All(Vec<Cond>),
    Any(Vec<Cond>),
    Not(Box<Cond>),
    If(Box<Cond>, Box<Cond>),
    /// It holds with a new variable at every subscript that the loop has anywhere.
    ForEach(LoopId, Box<Cond>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Predicate {
    Distinct {
        names: Vec<NameId>,
        among: Option<Box<Cond>>,
    },
    /// Each value has this relation to the next.
    Ordered(NameId, Relation),
    Permutation(NameId),
    Connected {
        vertices: Expr,
        ends: [NameId; 2],
        is_tree: bool,
    },
    Parents(NameId),
    Simple([NameId; 2]),
    Acyclic([NameId; 2]),
    /// It names a string's letters.
    Balanced(NameId),
    Polygon {
        axes: [NameId; 2],
        is_convex: bool,
        may_be_clockwise: bool,
    },
}

impl Predicate {
    pub fn names(&self) -> &[NameId] {
        match self {
            Self::Distinct { names, .. } => names,
            Self::Ordered(name, _)
            | Self::Permutation(name)
            | Self::Parents(name)
            | Self::Balanced(name) => std::slice::from_ref(name),
            Self::Connected { ends, .. }
            | Self::Simple(ends)
            | Self::Acyclic(ends)
            | Self::Polygon { axes: ends, .. } => ends,
        }
    }
}

impl Operator {
    /// Gives the result, unless it divides by 0 or has a negative exponent.
    #[inline]
    pub fn apply(self, a: &Int, b: &Int) -> Option<Int> {
        Some(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder if *b == Int::ZERO => return None,
            Self::Divide => a.div_floor(b),
            Self::Remainder => a.mod_floor(b),
            Self::Power if b.is_negative() => return None,
            Self::Power => {
                let is_odd = b.mod_floor(&Int::new(2)) == Int::ONE;
                a.pow(b.small().map_or(u64::MAX - u64::from(!is_odd), |small| small as u64))
            }
            Self::Min => a.min(b).clone(),
            Self::Max => a.max(b).clone(),
            Self::Gcd => a.gcd(b),
        })
    }
}

impl Expr {
    pub fn constant(value: impl Into<Int>) -> Self {
        Self::Constant(value.into())
    }

    /// The name's value at the present turn.
    pub fn name(name: NameId) -> Self {
        Self::Value(Ref { name, subscripts: Vec::new() })
    }

    /// The name, if this is its value at the present turn.
    #[inline]
    pub fn as_name(&self) -> Option<NameId> {
        match self {
            Self::Value(Ref { name, subscripts }) if subscripts.is_empty() => Some(*name),
            _ => None,
        }
    }

    pub fn as_constant(&self) -> Option<&Int> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }

    /// Applies an operator, and works out what is constant.
    pub fn with(self, operator: Operator, other: Self) -> Self {
        let both = self.as_constant().zip(other.as_constant());
        if let Some(value) = both.and_then(|(a, b)| operator.apply(a, b)) {
            return Self::Constant(value.limited());
        }
        match (operator, other.as_constant()) {
            (Operator::Add, Some(amount)) => self.plus(amount.clone()),
            (Operator::Subtract, Some(amount)) => self.plus(-amount),
            (Operator::Multiply, Some(factor)) if *factor == Int::ONE => self,
            _ => Self::Binary(self.into(), operator, other.into()),
        }
    }

    pub fn plus(self, amount: impl Into<Int>) -> Self {
        let (rest, offset) = self.split_offset();
        let offset = &offset + &amount.into();
        match rest {
            None => Self::Constant(offset),
            Some(rest) if offset == Int::ZERO => rest.clone(),
            Some(rest) => {
                Self::Binary(rest.clone().into(), Operator::Add, Self::Constant(offset).into())
            }
        }
    }

    /// Splits it into what varies and the constant that is added to that.
    pub fn split_offset(&self) -> (Option<&Self>, Int) {
        match self {
            Self::Constant(value) => (None, value.clone()),
            Self::Binary(rest, Operator::Add, offset)
                if let Some(offset) = offset.as_constant() =>
            {
                (Some(rest), offset.clone())
            }
            other => (Some(other), Int::ZERO),
        }
    }
}

impl Cond {
    pub fn all(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    /// Makes it hold only where all of `guards` do.
    pub fn under(self, mut guards: Vec<Self>) -> Self {
        match self {
            _ if guards.is_empty() => self,
            Self::If(own, then) => {
                guards.push(*own);
                then.under(guards)
            }
            plain => Self::If(Self::all(guards).into(), plain.into()),
        }
    }

    /// Splits it into its `if`, if it has one, and what must hold then.
    pub fn split_guard(&self) -> (Option<&Self>, &Self) {
        match self {
            Self::If(guard, then) => (Some(guard), then),
            plain => (None, plain),
        }
    }

    /// The relation and the other side, if it compares the name's present value with something.
    pub fn bound_of(&self, name: NameId) -> Option<(Relation, &Expr)> {
        match self {
            Self::Compare(own, relation, other) if own.as_name() == Some(name) => {
                Some((*relation, other))
            }
            Self::Compare(other, relation, own) if own.as_name() == Some(name) => {
                Some((relation.flipped(), other))
            }
            _ => None,
        }
    }
}

/// An expression or a condition.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Expr(&'a Expr),
    Cond(&'a Cond),
}

impl<'a> From<&'a Expr> for Part<'a> {
    fn from(expr: &'a Expr) -> Self {
        Self::Expr(expr)
    }
}

impl<'a> From<&'a Cond> for Part<'a> {
    fn from(cond: &'a Cond) -> Self {
        Self::Cond(cond)
    }
}

impl<'a> Part<'a> {
    /// Whether `test` holds for it or for anything in it, the bodies of `totals` included.
    pub fn any(self, totals: &'a [Total], test: &mut impl FnMut(Self) -> bool) -> bool {
        if test(self) {
            return true;
        }
        let mut has = |part: Self| part.any(totals, test);
        if self.refs().any(|value| value.subscripts.iter().any(|subscript| has(subscript.into()))) {
            return true;
        }
        match self {
            Self::Expr(Expr::Abs(inner)) => has(Self::Expr(inner)),
            Self::Expr(Expr::Binary(a, _, b)) => has(Self::Expr(a)) || has(Self::Expr(b)),
            Self::Expr(Expr::Total(id)) => has(Self::Expr(&totals[*id].body)),
            Self::Cond(Cond::Compare(a, _, b)) => has(a.into()) || has(b.into()),
            Self::Cond(Cond::In(inner, _) | Cond::Prime(inner)) => has(inner.into()),
            Self::Cond(Cond::Predicate(_, Predicate::Connected { vertices, .. })) => {
                has(vertices.into())
            }
            Self::Cond(Cond::All(parts) | Cond::Any(parts)) => {
                parts.iter().any(|part| has(part.into()))
            }
            Self::Cond(Cond::If(a, b)) => has(Self::Cond(a)) || has(Self::Cond(b)),
            Self::Expr(Expr::Indicator(inner))
            | Self::Cond(
                Cond::Not(inner)
                | Cond::ForEach(_, inner)
                | Cond::Predicate(_, Predicate::Distinct { among: Some(inner), .. }),
            ) => has(Self::Cond(inner)),
            _ => false,
        }
    }

    /// The values that it refers to itself, and not through a part.
    pub fn refs(self) -> impl Iterator<Item = &'a Ref> {
        let of = |operand: &'a TextOperand| match operand {
            TextOperand::Name(value) => Some(value),
            TextOperand::Literal(_) => None,
        };
        let both = match self {
            Self::Expr(Expr::Value(value)) | Self::Cond(Cond::Matches(value, _)) => {
                [Some(value), None]
            }
            Self::Cond(Cond::Texts(a, _, b)) => [of(a), of(b)],
            _ => [None, None],
        };
        both.into_iter().flatten()
    }

    /// Every name in it, with repeats.
    pub fn names(self, totals: &'a [Total]) -> Vec<NameId> {
        let mut names = Vec::new();
        self.any(totals, &mut |part| {
            names.extend(part.refs().map(|value| value.name));
            match part {
                Self::Expr(Expr::Has(name)) => names.push(*name),
                Self::Cond(Cond::Predicate(_, predicate)) => names.extend(predicate.names()),
                _ => {}
            }
            false
        });
        names
    }

    /// Whether it has the name's value at the present turn.
    pub fn mentions(self, totals: &'a [Total], name: NameId) -> bool {
        self.any(
            totals,
            &mut |part| matches!(part, Self::Expr(expr) if expr.as_name() == Some(name)),
        )
    }

    pub fn has_total(self) -> bool {
        // The search ends at the first total, so it needs none of their bodies.
        self.any(&[], &mut |part| matches!(part, Self::Expr(Expr::Total(_))))
    }
}
