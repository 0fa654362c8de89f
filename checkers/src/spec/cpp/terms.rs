//! Expressions and conditions, as C++ over the runtime's `Int` and `Truth`.

use std::sync::Arc;

use super::literals::{self, character, number, quoted, ranges};
use super::names::Names;
use crate::spec::expr::{
    Cond, Expr, LoopId, NameId, Part, Predicate, Ref, TextOperand, Total, TotalKind,
};
use crate::spec::int::Int;
use crate::spec::layout::{Layout, NameKind, letter};
use crate::spec::pattern::Pattern;
use crate::spec::syntax::{Operator, Relation};

pub struct Terms<'a> {
    layout: &'a Layout,
    names: &'a Names,
    /// The patterns that have been referred to.
    patterns: Vec<Arc<Pattern>>,
    /// How many `ForEach` are around what is being written.
    free: usize,
}

/// How tightly an expression's outermost operator binds in C++.
fn binding(expr: &Expr) -> u8 {
    match expr {
        Expr::Binary(_, Operator::Add | Operator::Subtract, _) => 1,
        Expr::Binary(_, Operator::Multiply | Operator::Divide | Operator::Remainder, _) => 2,
        _ => 3,
    }
}

fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Equal => "==",
        Relation::Unequal => "!=",
        Relation::AtLeast => ">=",
        Relation::Greater => ">",
    }
}

impl<'a> Terms<'a> {
    pub fn new(layout: &'a Layout, names: &'a Names) -> Self {
        Self { layout, names, patterns: Vec::new(), free: 0 }
    }

    pub fn pattern_declarations(&self) -> impl Iterator<Item = String> {
        self.patterns.iter().zip(1..).map(|(pattern, number)| {
            format!("const Pattern PATTERN_{number} = {};", literals::pattern(pattern))
        })
    }

    /// Declares the variable for a loop's present turn.
    pub fn parameter(&self, over: LoopId) -> String {
        let own = &self.names.loops[over];
        format!("{}& {}", own.turn_type, own.variable)
    }

    /// The turn with these subscripts. The loops further out are at their present turns.
    pub fn turn(&mut self, over: LoopId, subscripts: &[Expr]) -> String {
        match subscripts.split_last() {
            None => self.names.loops[over].variable.clone(),
            Some((last, outer)) => format!("{}[{}]", self.list(over, outer), self.expr(last)),
        }
    }

    /// The loop's turns, in the turn of its parent that has these subscripts.
    pub fn list(&mut self, over: LoopId, subscripts: &[Expr]) -> String {
        let parent = self.turn(self.layout.loops[over].parent, subscripts);
        format!("{parent}.{}", self.names.loops[over].field)
    }

    pub fn field(&mut self, name: NameId, subscripts: &[Expr]) -> String {
        let turn = self.turn(self.layout.names[name].home, subscripts);
        format!("{turn}.{}", self.names.fields[name])
    }

    fn value(&mut self, name: NameId, subscripts: &[Expr]) -> String {
        let (layout, mut value) = (self.layout, self.field(name, subscripts));
        if layout.names[name].is_text() {
            value += ".length()";
        }
        let loops = layout.ancestors(layout.names[name].home);
        for ((place, subscript), over) in subscripts.iter().enumerate().rev().zip(loops) {
            if self.may_be_undefined(subscript) {
                let list = self.list(over, &subscripts[..place]);
                value = format!("if_defined({list}, {}, {value})", self.expr(subscript));
            }
        }
        value
    }

    fn may_be_undefined(&self, expr: &Expr) -> bool {
        Part::Expr(expr).any(&self.layout.totals, &mut |part| match part {
            Part::Expr(Expr::Binary(
                _,
                Operator::Divide | Operator::Remainder | Operator::Power,
                right,
            )) => right.as_constant().is_none_or(|right| *right <= Int::ZERO),
            _ => false,
        })
    }

    pub fn expr(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Constant(value) => number(value),
            Expr::Value(Ref { name, subscripts }) => self.value(*name, subscripts),
            Expr::Index(over) => format!("Int({}.index)", self.turn(*over, &[])),
            Expr::Free(level) => format!("subscript{}", level + 1),
            Expr::Abs(inner) => format!("absolute({})", self.expr(inner)),
            Expr::Binary(a, operator, b) => self.binary(a, *operator, b, binding(expr)),
            Expr::Total(id) => self.total(&self.layout.totals[*id]),
            Expr::Indicator(cond) => format!("one_if({})", self.cond(cond)),
            Expr::Has(name) => format!("one_if_present({})", self.value(*name, &[])),
        }
    }

    fn binary(&mut self, a: &Expr, operator: Operator, b: &Expr, own: u8) -> String {
        let (left, right) = self.sides(a, b);
        let function = match operator {
            Operator::Power => "power",
            Operator::Min => "least",
            Operator::Max => "greatest",
            Operator::Gcd => "gcd_of",
            _ => {
                let left = if binding(a) < own { format!("({left})") } else { left };
                let right = if binding(b) <= own { format!("({right})") } else { right };
                return match right.strip_prefix('-') {
                    Some(size) if operator == Operator::Add && b.as_constant().is_some() => {
                        format!("{left} - {size}")
                    }
                    _ => format!("{left} {} {right}", operator.sign()),
                };
            }
        };
        format!("{function}({left}, {right})")
    }

    /// The two sides of an operator, of which at least one is an `Int` to the compiler.
    fn sides(&mut self, a: &Expr, b: &Expr) -> (String, String) {
        let left = match (a, b) {
            (Expr::Constant(value), Expr::Constant(_)) => format!("Int({})", number(value)),
            (Expr::Constant(value), _) => self.writer_beside(b)(value),
            _ => self.expr(a),
        };
        (left, b.as_constant().map(self.writer_beside(a)).unwrap_or_else(|| self.expr(b)))
    }

    /// How to write the constants that stand beside an expression.
    fn writer_beside(&self, expr: &Expr) -> fn(&Int) -> String {
        match expr {
            Expr::Value(value) if self.layout.names[value.name].kind == NameKind::Letter => {
                character
            }
            _ => number,
        }
    }

    fn lambda(&self, over: LoopId, result: &str) -> String {
        format!("[&](const {}) {{ return {result}; }}", self.parameter(over))
    }

    fn total(&mut self, Total { kind, over, body }: &Total) -> String {
        let (list, body) = (self.list(*over, &[]), self.expr(body));
        let term = self.lambda(*over, &body);
        match kind {
            TotalKind::Sum => format!("sum_over({list}, {term})"),
            TotalKind::Min => format!("min_over({list}, {term})"),
            TotalKind::Max => format!("max_over({list}, {term})"),
            TotalKind::Before => format!("sum_before({list}, {}, {term})", self.turn(*over, &[])),
        }
    }

    pub fn cond(&mut self, cond: &Cond) -> String {
        match cond {
            Cond::Compare(a, relation, b) => {
                let (a, b) = self.sides(a, b);
                format!("{a} {} {b}", sign(*relation))
            }
            Cond::In(expr, domain) => {
                format!("is_in({}, {})", self.expr(expr), ranges(domain, self.writer_beside(expr)))
            }
            Cond::Prime(expr) => format!("is_prime({})", self.expr(expr)),
            Cond::Texts(a, relation, b) => {
                format!("order_of({}, {}) {} 0", self.text(a), self.text(b), sign(*relation))
            }
            Cond::Matches(value, pattern) => {
                self.patterns.push(pattern.clone());
                let number = self.patterns.len();
                let text = self.field(value.name, &value.subscripts);
                format!("matches(spelling({text}), PATTERN_{number})")
            }
            Cond::Predicate(over, predicate) => self.predicate(*over, predicate),
            Cond::All(parts) => self.joined(parts, " && ", true),
            Cond::Any(parts) => self.joined(parts, " || ", false),
            Cond::Not(inner) => format!("!({})", self.cond(inner)),
            Cond::If(guard, then) => format!("!({}) || {}", self.cond(guard), self.part(then)),
            Cond::ForEach(over, body) => {
                self.free += 1;
                let lambda = format!("[&](Int subscript{}) {{ return ", self.free);
                let body = self.cond(body);
                self.free -= 1;
                let turn_type = &self.names.loops[*over].turn_type;
                format!("for_every_subscript<{turn_type}>({lambda}{body}; }})")
            }
        }
    }

    /// A condition as a part of `&&` or `||`.
    fn part(&mut self, cond: &Cond) -> String {
        match cond {
            Cond::All(_) | Cond::Any(_) | Cond::If(..) => format!("({})", self.cond(cond)),
            _ => self.cond(cond),
        }
    }

    fn joined(&mut self, parts: &[Cond], sign: &str, of_none: bool) -> String {
        if parts.is_empty() {
            return format!("truth({of_none})");
        }
        Vec::from_iter(parts.iter().map(|part| self.part(part))).join(sign)
    }

    fn text(&mut self, operand: &TextOperand) -> String {
        let text = match operand {
            TextOperand::Name(value) => self.field(value.name, &value.subscripts),
            TextOperand::Literal(codes) => {
                format!("U{}", quoted(&String::from_iter(codes.iter().map(|&code| letter(code)))))
            }
        };
        format!("spelling({text})")
    }

    fn predicate(&mut self, over: LoopId, predicate: &Predicate) -> String {
        let (layout, names, list) = (self.layout, self.names, self.list(over, &[]));
        let members = |own: &[NameId]| {
            let member = |&name: &NameId| {
                format!("&{}::{}", names.loops[over].turn_type, names.fields[name])
            };
            Vec::from_iter(own.iter().map(member)).join(", ")
        };
        let own = members(predicate.names());
        let table = format!("table_of({list}, {own})");
        let base = layout.names[predicate.names()[0]].base;
        match predicate {
            Predicate::Distinct { among: None, .. } => format!("is_distinct({table})"),
            Predicate::Distinct { among: Some(among), .. } => {
                let among = self.cond(among);
                format!("is_distinct(table_where({list}, {}, {own}))", self.lambda(over, &among))
            }
            Predicate::Ordered(_, Relation::Less) => format!("is_increasing({table})"),
            Predicate::Ordered(..) => format!("is_sorted({table})"),
            Predicate::Permutation(_) => format!("is_permutation_from({base}, {table})"),
            Predicate::Connected { vertices, is_tree, .. } => {
                let function = if *is_tree { "is_tree" } else { "is_connected" };
                format!("{function}({}, {base}, {table})", self.expr(vertices))
            }
            Predicate::Parents(name) => {
                let first = layout.loops[over].first.min(layout.root_vertex(*name, 0));
                format!(
                    "is_tree({list}.length() + 1, {first}, table_of({list}, &Turn::index, {own}))"
                )
            }
            Predicate::Simple(_) => format!("is_simple_graph({table})"),
            Predicate::Acyclic(_) => format!("is_acyclic({table})"),
            Predicate::Balanced(_) => format!("is_balanced({table})"),
            &Predicate::Polygon { axes: [x, y], is_convex, may_be_clockwise } => {
                let function = if is_convex { "is_convex" } else { "is_polygon" };
                if !may_be_clockwise {
                    return format!("{function}({table})");
                }
                // Swapping the axes mirrors the polygon.
                format!(
                    "({function}({table}) || {function}(table_of({list}, {})))",
                    members(&[y, x])
                )
            }
        }
    }
}
