//! Says whether an input is legal, and if not, where and why.

use std::fmt;

use super::constraint::{Constraint, Spec};
use super::eval::{Evaluator, Gap};
use super::expr::{Cond, Expr, LoopId, NameId, Part, Ref, TotalKind};
use super::input::Input;
use super::layout::{Layout, NameKind, ROOT, letter};
use super::read::{Misfit, Reader, Spacing};
use super::syntax::Relation;
use crate::text::describe;

const MOST_SHOWN: usize = 4;

/// The first place where an input is illegal. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// A constraint that does not hold.
struct Broken {
    /// The values that it rests on, each with its turn. The last of them in the text is blamed.
    values: Vec<(NameId, usize)>,
    message: String,
}

impl Spec {
    /// Reads a legal input. Unless `is_exact`, what editors and people do to a file is forgiven.
    pub fn parse(&self, text: &[u8], is_exact: bool) -> Result<Input, Violation> {
        if is_exact {
            return self.parse_with(text, Spacing::Exact);
        }
        let may_end_in_blanks =
            self.layout.names.iter().any(|name| name.kind == NameKind::Text { takes_line: true });
        self.parse_with(text, Spacing::Forgiving).or_else(|violation| match may_end_in_blanks {
            true => self.parse_with(text, Spacing::Trimming),
            false => Err(violation),
        })
    }

    fn parse_with(&self, text: &[u8], spacing: Spacing) -> Result<Input, Violation> {
        let mut reader = Reader::new(self, text, spacing);
        let misfit = reader.read().err();
        let is_checkable = |constraint: &&Constraint| {
            !constraint.is_implied && (misfit.is_none() || !needs_whole_loop(&constraint.cond))
        };
        let checked = self.constraints.iter().filter(is_checkable);
        let broken = Vec::from_iter(
            checked.filter_map(|constraint| self.explain(&reader.input, constraint)),
        );
        if misfit.is_none() && broken.is_empty() {
            return Ok(reader.input);
        }
        reader = Reader::new(self, text, spacing);
        reader.watched = broken
            .iter()
            .flat_map(|broken| &broken.values)
            .map(|&(name, turn)| (name, turn, None))
            .collect();
        let _ = reader.read();
        let mut offsets = reader.watched.iter().map(|watched| watched.2);
        let located = broken.into_iter().map(|Broken { values, message }| {
            let offset = offsets.by_ref().take(values.len()).flatten().max();
            Misfit { offset: offset.unwrap_or(text.trim_ascii_end().len()), message }
        });
        let first = located.chain(misfit.map(|misfit| *misfit)).min_by_key(|misfit| misfit.offset);
        let Misfit { offset, message } = first.expect("something is wrong");
        let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |newline| newline + 1);
        Err(Violation {
            line: 1 + memchr::memchr_iter(b'\n', &text[..offset]).count(),
            column: 1 + String::from_utf8_lossy(&text[line_start..offset]).chars().count(),
            message,
        })
    }

    /// The first constraint that the input breaks.
    pub fn first_broken(&self, input: &Input) -> Option<&Constraint> {
        let checked = self.constraints.iter().filter(|constraint| !constraint.is_implied);
        checked
            .into_iter()
            .find(|constraint| failing_place(&self.layout, input, constraint).is_some())
    }

    fn explain(&self, input: &Input, constraint: &Constraint) -> Option<Broken> {
        let layout = &*self.layout;
        let mut place = failing_place(layout, input, constraint)?;
        let rule = format!("`{}` (line {} of the description)", constraint.text, constraint.line);
        if let Some((over, predicate)) = constraint.predicate() {
            let breach = place.breach(input, over, predicate)??;
            let turn = breach.turn.or(place.span(input, over)?.turns().last());
            let values = turn.map(|turn| (predicate.names()[0], turn)).into_iter().collect();
            return Some(Broken {
                values,
                message: format!("{rule} does not hold: {}", breach.why),
            });
        }
        let mut facts = Facts { place: &mut place, input, values: Vec::new(), shown: Vec::new() };
        facts.gather(Part::Cond(&constraint.cond));
        let Facts { values, mut shown, .. } = facts;
        shown.dedup();
        shown.truncate(MOST_SHOWN);
        let facts =
            if shown.is_empty() { String::new() } else { format!(": {}", shown.join(", ")) };
        Some(Broken { values, message: format!("{rule} does not hold{facts}") })
    }
}

fn needs_whole_loop(cond: &Cond) -> bool {
    Part::Cond(cond).any(&[], &mut |part| {
        matches!(part, Part::Expr(Expr::Total(_)) | Part::Cond(Cond::Predicate(..)))
    })
}

/// Finds the first turn in which a constraint is false.
fn failing_place<'a>(
    layout: &'a Layout,
    input: &Input,
    constraint: &Constraint,
) -> Option<Evaluator<'a>> {
    let (mut place, path) = (Evaluator::new(layout), layout.path(ROOT, constraint.scope));
    let found = match plain_bound(layout, constraint) {
        // The bound is worked out once for a whole list.
        Some((name, relation, bound)) => place.find(input, &path[..path.len() - 1], &mut |place| {
            let (span, bound) = (place.span(input, constraint.scope)?, place.value(input, bound));
            let is_outside = |value| {
                bound.as_ref().map_or_else(
                    |gap| *gap == Gap::Undefined,
                    |bound| !relation.holds(Ord::cmp(&value, bound)),
                )
            };
            let (turn, _) =
                input.values(name, span.turns()).find(|(_, value)| is_outside(value.clone()))?;
            place.enter(constraint.scope, span, turn);
            Some(())
        }),
        None => place.find(input, &path, &mut |place| {
            (place.holds(input, &constraint.cond) == Some(false)).then_some(())
        }),
    };
    found.map(|()| place)
}

/// The parts of a constraint that compares each value of a list with one thing from outside it.
fn plain_bound<'a>(
    layout: &Layout,
    constraint: &'a Constraint,
) -> Option<(NameId, Relation, &'a Expr)> {
    let scope = Some(constraint.scope).filter(|&scope| scope != ROOT)?;
    layout.names_in(scope).find_map(|name| {
        let (relation, bound) = constraint.cond.bound_of(name)?;
        (!depends_on_turn(layout, bound, scope)).then_some((name, relation, bound))
    })
}

/// Whether an expression could differ between the turns of one span.
pub fn depends_on_turn(layout: &Layout, expr: &Expr, over: LoopId) -> bool {
    Part::Expr(expr).any(&layout.totals, &mut |part| match part {
        Part::Expr(Expr::Index(own)) => *own == over,
        Part::Expr(Expr::Has(name)) => layout.is_within(layout.names[*name].home, over),
        _ => part.refs().any(|value| layout.is_within(layout.names[value.name].home, over)),
    })
}

/// Gathers the values that a broken constraint rests on.
struct Facts<'a, 'b> {
    place: &'b mut Evaluator<'a>,
    input: &'b Input,
    values: Vec<(NameId, usize)>,
    shown: Vec<String>,
}

impl Facts<'_, '_> {
    fn gather(&mut self, part: Part) {
        match part {
            Part::Expr(Expr::Value(value)) => self.value(value, false),
            Part::Expr(total @ Expr::Total(id)) => {
                let layout = self.place.layout;
                let Ok(figure) = self.place.value(self.input, total) else { return };
                let (over, names) =
                    (layout.totals[*id].over, Part::Expr(total).names(&layout.totals));
                let scale =
                    names.iter().map(|&name| &layout.names[name]).find(|name| name.scale() > 0);
                self.shown.push(format!(
                    "it comes to {}",
                    scale.map_or(figure.to_string(), |name| name.show(&figure))
                ));
                let is_open = layout.totals[*id].kind == TotalKind::Before;
                let turns = self
                    .place
                    .span(self.input, over)
                    .filter(|_| !is_open)
                    .unwrap_or_default()
                    .turns();
                let last = |name| {
                    Some((name, turns.clone().rfind(|&turn| self.input.get(name, turn).is_some())?))
                };
                let own =
                    layout.names_in(over).filter(|name| names.contains(name)).filter_map(last);
                self.values.extend(own.last().or(layout.names_in(over).filter_map(last).last()));
            }
            Part::Expr(Expr::Abs(inner)) => self.gather(Part::Expr(inner)),
            Part::Expr(Expr::Binary(a, _, b)) => {
                [a, b].into_iter().for_each(|side| self.gather(Part::Expr(side)))
            }
            Part::Cond(Cond::Compare(a, _, b)) => {
                [a, b].into_iter().for_each(|side| self.gather(side.into()))
            }
            Part::Cond(Cond::In(inner, _) | Cond::Prime(inner)) => self.gather(inner.into()),
            Part::Cond(Cond::All(parts) | Cond::Any(parts)) => {
                parts.iter().for_each(|part| self.gather(part.into()))
            }
            Part::Cond(Cond::If(a, b)) => {
                [a, b].into_iter().for_each(|side| self.gather(Part::Cond(side)))
            }
            Part::Cond(Cond::Not(inner)) => self.gather(Part::Cond(inner)),
            other => other.refs().for_each(|value| self.value(value, true)),
        }
    }

    fn value(&mut self, value: &Ref, is_whole_text: bool) {
        let layout = self.place.layout;
        let Ok(turn) = self.place.turn_of(self.input, value) else { return };
        let Some(found) =
            self.input.get(value.name, turn).filter(|_| !self.values.contains(&(value.name, turn)))
        else {
            return;
        };
        self.values.push((value.name, turn));
        let name = &layout.names[value.name];
        let shown = match &name.kind {
            _ if is_whole_text => {
                let text = self.input.text(layout, value.name, turn).unwrap_or_default();
                format!(
                    "{} is \"{}\"",
                    name.text,
                    String::from_iter(text.iter().take(40).map(|&code| letter(code)))
                )
            }
            NameKind::Letter => format!(
                "{} has {}",
                name.text,
                describe(letter(found.saturated()).to_string().as_bytes())
            ),
            _ => {
                let position =
                    self.input.spans(name.home).find(|(_, span)| span.turns().contains(&turn));
                let subscript = position
                    .map(|(_, span)| layout.loops[name.home].first + (turn - span.start) as i64);
                let subscript =
                    subscript.filter(|_| !name.is_text()).map(|subscript| format!("[{subscript}]"));
                format!(
                    "{}{} is {:.60}",
                    name.label(),
                    subscript.unwrap_or_default(),
                    name.show(&found)
                )
            }
        };
        self.shown.push(shown);
    }
}
