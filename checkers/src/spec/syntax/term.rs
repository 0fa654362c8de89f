//! Expressions and conditions, as they are written.

use std::cmp::Ordering;
use std::fmt;

use crate::spec::int::Int;

pub const PREDICATES: [&str; 12] = [
    "distinct",
    "sorted",
    "increasing",
    "permutation",
    "tree",
    "connected",
    "simple",
    "acyclic",
    "balanced",
    "convex",
    "polygon",
    "prime",
];
pub const FUNCTIONS: [&str; 8] = ["min", "max", "gcd", "abs", "sum", "count", "before", "decimals"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    #[inline]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }

    /// The relation with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            symmetric => symmetric,
        }
    }

    /// The relation that holds just when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    /// Whether the left side is the lower one, if either is.
    pub fn rises(self) -> Option<bool> {
        match self {
            Self::Less | Self::AtMost => Some(true),
            Self::AtLeast | Self::Greater => Some(false),
            Self::Equal | Self::Unequal => None,
        }
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Less | Self::Greater)
    }

    pub fn sign(self) -> &'static str {
        ["<", "<=", "=", "!=", ">=", ">"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

impl Operator {
    pub fn sign(self) -> &'static str {
        ["+", "-", "*", "/", "%", "^", "min", "max", "gcd"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    /// A number, times ten to its `scale`.
    Number {
        value: Int,
        scale: u32,
        written: String,
    },
    Text(String),
    /// A name with its subscripts.
    Name(String, Vec<Term>),
    Negative(Box<Term>),
    Bars(Box<Term>),
    Binary(Box<Term>, Operator, Box<Term>),
    Call(String, Vec<Term>),
    Compare(Box<Term>, Relation, Box<Term>),
    In(Box<Term>, Members),
    Matches(Box<Term>, String),
    All(Vec<Term>),
    Any(Vec<Term>),
    Not(Box<Term>),
    If(Box<Term>, Box<Term>),
    Where(Box<Term>, Box<Term>),
}

/// What follows `in`.
#[derive(Debug, Clone, PartialEq)]
pub enum Members {
    Listed(Vec<Term>),
    /// A class of characters, with its brackets.
    Class(String),
}

impl Term {
    pub fn integer(value: i64) -> Self {
        Self::Number { value: value.into(), scale: 0, written: value.to_string() }
    }

    pub fn name(name: &str) -> Self {
        Self::Name(name.into(), Vec::new())
    }

    pub fn compare(&self, relation: Relation, other: &Self) -> Self {
        Self::Compare(self.clone().into(), relation, other.clone().into())
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number { .. } | Self::Text(_) => Vec::new(),
            Self::Name(_, parts) | Self::Call(_, parts) | Self::All(parts) | Self::Any(parts) => {
                parts.iter().collect()
            }
            Self::In(part, Members::Listed(members)) => {
                [&**part].into_iter().chain(members).collect()
            }
            Self::Negative(part)
            | Self::Bars(part)
            | Self::Not(part)
            | Self::Matches(part, _)
            | Self::In(part, _) => {
                vec![part]
            }
            Self::Binary(a, _, b) | Self::Compare(a, _, b) | Self::If(a, b) | Self::Where(a, b) => {
                vec![a, b]
            }
        }
    }

    /// The same term with `change` applied to each of its parts.
    pub fn map_parts(&self, change: &mut impl FnMut(&Self) -> Self) -> Self {
        let mut term = self.clone();
        let parts: Vec<&mut Self> = match &mut term {
            Self::Number { .. } | Self::Text(_) => Vec::new(),
            Self::Name(_, parts) | Self::Call(_, parts) | Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().collect()
            }
            Self::In(part, Members::Listed(members)) => {
                [&mut **part].into_iter().chain(members).collect()
            }
            Self::Negative(part)
            | Self::Bars(part)
            | Self::Not(part)
            | Self::Matches(part, _)
            | Self::In(part, _) => {
                vec![part]
            }
            Self::Binary(a, _, b) | Self::Compare(a, _, b) | Self::If(a, b) | Self::Where(a, b) => {
                vec![a, b]
            }
        };
        parts.into_iter().for_each(|part| *part = change(part));
        term
    }

    /// The term and all that is in it, outer ones first.
    pub fn walk(&self) -> Vec<&Self> {
        let (mut all, mut waiting) = (Vec::new(), vec![self]);
        while let Some(term) = waiting.pop() {
            all.push(term);
            waiting.extend(term.parts().into_iter().rev());
        }
        all
    }

    /// The names in it, in the order in which they are written.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.walk().into_iter().filter_map(Self::as_name)
    }

    /// Its name if it is one, with or without subscripts.
    pub fn as_name(&self) -> Option<&str> {
        if let Self::Name(name, _) = self { Some(name) } else { None }
    }

    pub fn is_constant(&self) -> bool {
        self.names().next().is_none()
    }

    pub fn is_condition(&self) -> bool {
        match self {
            Self::Call(name, _) => PREDICATES.contains(&&**name),
            _ => self.precedence() <= 4,
        }
    }

    fn precedence(&self) -> u8 {
        match self {
            Self::If(..) | Self::Where(..) => 0,
            Self::Any(_) => 1,
            Self::All(_) => 2,
            Self::Not(_) => 3,
            Self::Compare(..) | Self::In(..) | Self::Matches(..) => 4,
            Self::Binary(_, Operator::Add | Operator::Subtract, _) => 5,
            Self::Binary(_, Operator::Power, _) => 8,
            Self::Binary(..) => 6,
            Self::Negative(_) => 7,
            _ => 9,
        }
    }

    /// Shows it in brackets if it binds less tightly than `least`.
    fn shown(&self, least: u8) -> String {
        if self.precedence() < least { format!("({self})") } else { self.to_string() }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = self.precedence();
        let joined = |parts: &[Self], least, between| {
            Vec::from_iter(parts.iter().map(|part| part.shown(least))).join(between)
        };
        match self {
            Self::Number { written, .. } => f.write_str(written),
            Self::Text(text) => write!(f, "\"{}\"", text.replace('"', "\\\"")),
            Self::Name(name, subscripts) if subscripts.is_empty() => f.write_str(name),
            Self::Name(name, subscripts) => write!(f, "{name}[{}]", joined(subscripts, 0, "][")),
            Self::Negative(part) => write!(f, "-{}", part.shown(own)),
            Self::Bars(part) => write!(f, "|{part}|"),
            Self::Binary(a, Operator::Power, b) => {
                write!(f, "{}^{}", a.shown(own + 1), b.shown(own - 1))
            }
            Self::Binary(a, Operator::Multiply, b) => {
                write!(f, "{}*{}", a.shown(own), b.shown(own + 1))
            }
            Self::Binary(a, operator, b) => {
                write!(f, "{} {} {}", a.shown(own), operator.sign(), b.shown(own + 1))
            }
            Self::Call(name, arguments) => write!(f, "{name}({})", joined(arguments, 0, ", ")),
            Self::Compare(a, relation, b) => write!(f, "{a} {} {b}", relation.sign()),
            Self::In(part, Members::Class(class)) => write!(f, "{part} in {class}"),
            Self::In(part, Members::Listed(members)) => {
                write!(f, "{part} in {{{}}}", joined(members, 0, ", "))
            }
            Self::Matches(part, pattern) => {
                write!(f, "{part} matches {}", Self::Text(pattern.clone()))
            }
            Self::All(parts) => f.write_str(&joined(parts, own, " and ")),
            Self::Any(parts) => f.write_str(&joined(parts, own, " or ")),
            Self::Not(part) => write!(f, "not {}", part.shown(own)),
            Self::If(condition, then) => write!(f, "if {} then {then}", condition.shown(1)),
            Self::Where(call, condition) => write!(f, "{call} where {condition}"),
        }
    }
}
