//! Writes the function that checks each constraint in every turn of its scope.

use super::code::Code;
use super::literals::quoted;
use super::terms::Terms;
use crate::spec::constraint::{Constraint, Spec};
use crate::spec::expr::LoopId;
use crate::spec::layout::ROOT;

pub fn write(spec: &Spec, terms: &mut Terms, code: &mut Code) {
    let written = Vec::from_iter(spec.constraints.iter().filter(|one| !one.is_implied));
    let groups = written.chunk_by(|a, b| (a.line, a.scope) == (b.line, b.scope));
    code.block("void check_constraints(const Input& input) {", "}", |code| {
        for (place, group) in groups.enumerate() {
            if place > 0 {
                code.line("");
            }
            code.line(format!("// Line {} of the description.", group[0].line));
            let checks = Vec::from_iter(group.iter().map(|one| check(one, terms)));
            in_every_turn(&spec.layout.path(ROOT, group[0].scope), &checks, terms, code);
        }
    });
}

fn check(constraint: &Constraint, terms: &mut Terms) -> String {
    let (guard, then) = constraint.cond.split_guard();
    let guard = guard.map(|guard| format!("if (holds({})) ", terms.cond(guard)));
    let (then, text) = (terms.cond(then), quoted(&constraint.text));
    format!("{}require({then}, {text});", guard.unwrap_or_default())
}

fn in_every_turn(path: &[LoopId], checks: &[String], terms: &mut Terms, code: &mut Code) {
    let Some((&over, inner)) = path.split_first() else {
        return checks.iter().for_each(|check| code.line(check));
    };
    let opening = format!("for (const {} : {}) {{", terms.parameter(over), terms.list(over, &[]));
    code.block(opening, "}", |code| in_every_turn(inner, checks, terms, code));
}
