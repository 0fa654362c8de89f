//! What is known while a description's names are looked up.

use std::collections::BTreeMap;

use super::kinds::Declared;
use crate::spec::expr::{Expr, LoopId, NameId};
use crate::spec::layout::{BranchId, Layout, NameKind, ROOT};
use crate::spec::syntax::{Members, Term};

pub type Result<T> = std::result::Result<T, String>;

/// How the letters of a string are looked up. No written name can end so.
const LETTERS: &str = "[]";

pub struct Resolver {
    pub layout: Layout,
    pub declared: Declared,
    pub kinds: BTreeMap<String, NameKind>,
    pub ids: BTreeMap<String, NameId>,
    /// For each name, the lists and repeats that are written around it, by loop and visit.
    pub written_in: Vec<Vec<(LoopId, usize)>>,
    /// For each loop, how its last subscript is written.
    pub lasts: Vec<Option<Term>>,
    /// Each name after `as`, with its loop.
    pub indices: Vec<(String, LoopId)>,
    /// Each `if` and `else`, by its line, with how its condition is written.
    pub ifs: BTreeMap<usize, (BranchId, Term)>,
    /// The names of the strings that are one letter long.
    pub single_letters: Vec<String>,
}

/// The state of looking up one expression or condition.
#[derive(Default, Clone)]
pub struct Context {
    /// What each index stands for.
    pub indices: Vec<(String, Expr)>,
    /// The loops whose present turns it uses.
    pub loops: Vec<LoopId>,
    /// The names that it uses without subscripts, outside any total.
    pub bare: Vec<NameId>,
    /// One subscripted name that stands for its present value. It is only ever compared by address.
    pub pinned: Option<*const Term>,
}

impl Resolver {
    /// Brings a term into the form in which it is looked up: `a_i` becomes `a[i]`, and a string
    /// whose subscript picks a character becomes the name of its letters.
    pub fn normalised(&self, term: &Term) -> Term {
        self.with_letters(&self.declared.with_subscripts(term), false)
    }

    fn with_letters(&self, term: &Term, is_whole: bool) -> Term {
        let is_long = |term: &Term| matches!(term, Term::Text(text) if text.chars().count() != 1);
        let parts_are_whole = match term {
            Term::Bars(_) | Term::Matches(..) => true,
            Term::Compare(a, _, b) => is_long(a) || is_long(b),
            Term::In(_, Members::Listed(members)) => members.iter().any(is_long),
            Term::Call(function, _) => function == "count",
            _ => false,
        };
        match term.map_parts(&mut |part| self.with_letters(part, parts_are_whole)) {
            Term::Name(name, subscripts) if !subscripts.is_empty() && self.is_text(&name) => {
                let is_letter = !self.single_letters.contains(&name) && !is_whole;
                let has_room =
                    self.ids.get(&name).is_some_and(|&id| subscripts.len() <= self.depth(id));
                Term::Name(if is_letter || !has_room { name + LETTERS } else { name }, subscripts)
            }
            other => other,
        }
    }

    pub fn is_text(&self, name: &str) -> bool {
        matches!(self.kinds.get(name), Some(NameKind::Text { .. }))
    }

    /// The name by which the letters of a string are looked up.
    pub fn letters_name(name: &str) -> String {
        format!("{name}{LETTERS}")
    }

    pub fn is_name(&self, name: &str) -> bool {
        self.declared.has(name.trim_end_matches(LETTERS))
    }

    pub fn depth(&self, name: NameId) -> usize {
        self.layout.loops[self.layout.names[name].home].depth
    }

    pub fn id(&self, name: &str) -> Result<NameId> {
        let plain = name.trim_end_matches(LETTERS);
        if let Some(&id) = self.ids.get(name) {
            return Ok(id);
        } else if self.declared.has(plain) {
            return Err(format!(
                "`{plain}` is read later than here; a count or an `if` can only use what comes before it"
            ));
        }
        let is_product = plain.chars().count() > 1
            && plain.chars().all(|letter| self.declared.has(&letter.to_string()));
        let alike = self.declared.names().find(|known| known.eq_ignore_ascii_case(plain));
        let advice = match alike {
            Some(known) => format!("names keep their case, so write `{known}`"),
            None if is_product => format!(
                "for a product, write `{}`",
                Vec::from_iter(plain.chars().map(String::from)).join("*")
            ),
            None => format!("it has {:.200}", Vec::from_iter(self.declared.names()).join(", ")),
        };
        Err(format!("the layout has no `{plain}`; {advice}"))
    }

    /// The loops that a name's subscripts stand for, the outermost first, and the one outside them.
    pub fn subscripted_loops(
        &self,
        name: NameId,
        subscripts: usize,
    ) -> Result<(LoopId, Vec<LoopId>)> {
        let own = &self.layout.names[name];
        let path = self.layout.path(ROOT, own.home);
        let Some(outside) = path.len().checked_sub(subscripts) else {
            return Err(match path.len() {
                0 => format!(
                    "`{0}` is one value, so it takes no subscript; a list is written `{0}[n]` in the layout",
                    own.text
                ),
                most => format!("`{}` takes at most {most} subscripts", own.text),
            });
        };
        Ok((path[..outside].last().copied().unwrap_or(ROOT), path[outside..].into()))
    }

    /// The innermost of some loops, if each lies in the next.
    pub fn innermost(&self, loops: &[LoopId]) -> Option<LoopId> {
        let deepest =
            loops.iter().copied().max_by_key(|&one| self.layout.loops[one].depth).unwrap_or(ROOT);
        loops.iter().all(|&one| self.layout.is_within(deepest, one)).then_some(deepest)
    }

    /// Whether a value of each name stands in one turn of the same written list or `repeat`.
    pub fn are_written_together(&self, a: NameId, b: NameId) -> bool {
        let outer = |name: NameId| match self.layout.names[name].kind {
            NameKind::Letter => self.layout.names[name - 1].home,
            _ => self.layout.names[name].home,
        };
        let Some(shared) = [outer(a), outer(b)]
            .into_iter()
            .min_by_key(|&one| self.layout.loops[one].depth)
            .filter(|&one| one != ROOT)
        else {
            return true;
        };
        self.written_in[a]
            .iter()
            .any(|visit| visit.0 == shared && self.written_in[b].contains(visit))
    }
}
