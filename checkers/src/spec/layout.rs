//! The shape of an input: its lines, its loops and its names.
//!
//! A *loop* is a `repeat`, a list or the letters of a string, and a *turn* is one round of it. Loops
//! with the same count in the same place are one loop, which the layout *visits* several times.

use super::expr::{Cond, Expr, LoopId, NameId, Total};
use super::int::Int;

/// The loop of the whole input, which has one turn.
pub const ROOT: LoopId = 0;

/// A place in [`Layout::branches`].
pub type BranchId = usize;

#[derive(Debug, Default)]
pub struct Layout {
    pub nodes: Vec<Node>,
    /// In the order in which an input first has them.
    pub names: Vec<Name>,
    pub loops: Vec<Loop>,
    /// The condition of each `if`, `else` and alternative.
    pub branches: Vec<Cond>,
    pub totals: Vec<Total>,
}

#[derive(Debug)]
pub enum Node {
    /// One line. If there are several alternatives, `choice` holds the number of the one taken.
    Line {
        choice: Option<NameId>,
        alternatives: Vec<Vec<Item>>,
    },
    Repeat {
        over: LoopId,
        count: Expr,
        ending: Ending,
        body: Vec<Node>,
    },
    If {
        branch: BranchId,
        body: Vec<Node>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Counted,
    /// The count is this name, which the input does not hold. The line follows the last turn.
    Line(NameId, String),
    /// The same, but the input ends after the last turn.
    End(NameId),
}

#[derive(Debug)]
pub enum Item {
    /// One word, or nothing at all.
    Literal(String),
    Value(NameId),
    List {
        over: LoopId,
        count: Expr,
        items: Vec<Item>,
    },
}

#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub kind: NameKind,
    /// The loop that has one value of it in each turn.
    pub home: LoopId,
    pub line: usize,
    /// For each place where the layout has it, the branches that lead there.
    pub places: Vec<Vec<BranchId>>,
    /// The first of its values as a vertex or a member of a permutation, which is 0 or 1.
    pub base: i64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NameKind {
    Integer,
    /// It is held times ten to the `most`, and written with from `fewest` to `most` decimals.
    Decimal {
        fewest: u32,
        most: u32,
    },
    /// One of these words, which are in order.
    Word(Vec<String>),
    /// A string. Its value is its length, and the next name is its letters.
    Text {
        takes_line: bool,
    },
    Letter,
    /// Which of a line's alternatives is taken. Each is given as it is written.
    Choice(Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    Repeat,
    /// A `repeat` whose turns are independent tests.
    Tests,
    List,
    Letters,
}

#[derive(Debug)]
pub struct Loop {
    pub kind: LoopKind,
    pub parent: LoopId,
    /// How many loops it is in, itself included and the root left out.
    pub depth: usize,
    /// The subscript of its first turn.
    pub first: i64,
    pub visits: Vec<Visit>,
}

#[derive(Debug)]
pub struct Visit {
    pub count: Expr,
    pub branches: Vec<BranchId>,
    pub line: usize,
}

impl Layout {
    /// Whether `inner` is `outer` or lies in it.
    pub fn is_within(&self, inner: LoopId, outer: LoopId) -> bool {
        self.ancestors(inner).any(|one| one == outer) || outer == ROOT
    }

    /// The loop and those that it lies in, the innermost first and without the root.
    pub fn ancestors(&self, inner: LoopId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(Some(inner), |&one| Some(self.loops[one].parent))
            .take_while(|&one| one != ROOT)
    }

    /// The loops inside `outer` down to `inner`, the outermost first.
    pub fn path(&self, outer: LoopId, inner: LoopId) -> Vec<LoopId> {
        let mut path: Vec<_> = self.ancestors(inner).take_while(|&one| one != outer).collect();
        path.reverse();
        path
    }

    pub fn names_in(&self, over: LoopId) -> impl Iterator<Item = NameId> {
        (0..self.names.len()).filter(move |&name| self.names[name].home == over)
    }

    pub fn loops_in(&self, parent: LoopId) -> impl Iterator<Item = LoopId> {
        (1..self.loops.len()).filter(move |&one| self.loops[one].parent == parent)
    }

    /// Whether every turn of its loop has the name.
    pub fn is_in_every_turn(&self, name: NameId) -> bool {
        let Name { home, places, .. } = &self.names[name];
        self.loops[*home].visits.iter().all(|visit| places.contains(&visit.branches))
    }

    /// The name that holds the letters of the string `text`, and their loop.
    pub fn letters_of(&self, text: NameId) -> (NameId, LoopId) {
        (text + 1, self.names[text + 1].home)
    }

    /// The vertex that is the root where `parent` gives the parents of `count` others.
    pub fn root_vertex(&self, parent: NameId, count: usize) -> i64 {
        match self.loops[self.names[parent].home].first {
            1 if self.names[parent].base == 0 => 0,
            first @ 2.. => first - 1,
            first => first + count as i64,
        }
    }

    /// The loop whose turns are, or may be, independent tests. The flag says whether it is certain.
    pub fn tests(&self) -> Option<(LoopId, bool)> {
        if let Some(stated) = self.loops.iter().position(|one| one.kind == LoopKind::Tests) {
            return Some((stated, true));
        }
        match &self.nodes[..] {
            [Node::Line { alternatives, .. }, Node::Repeat { over, count, .. }] => {
                match &alternatives[..] {
                    [items] if matches!(items[..], [Item::Value(name)] if count.as_name() == Some(name)) => {
                        Some((*over, false))
                    }
                    _ => None,
                }
            }
            [Node::Repeat { over, ending: Ending::Line(..) | Ending::End(_), .. }] => {
                Some((*over, false))
            }
            _ => None,
        }
    }
}

impl Name {
    pub fn is_number(&self) -> bool {
        matches!(self.kind, NameKind::Integer | NameKind::Decimal { .. })
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, NameKind::Text { .. })
    }

    /// Its value is held times ten to this.
    pub fn scale(&self) -> u32 {
        if let NameKind::Decimal { most, .. } = self.kind { most } else { 0 }
    }

    /// What its value is called: for a string, that is its length.
    pub fn label(&self) -> String {
        if self.is_text() { format!("|{}|", self.text) } else { self.text.clone() }
    }

    /// A value of it, as a description would have it.
    pub fn show(&self, value: &Int) -> String {
        match &self.kind {
            NameKind::Word(words) => format!("\"{}\"", words[value.count()]),
            NameKind::Choice(alternatives) => format!("`{}`", alternatives[value.count()]),
            NameKind::Letter => format!("\"{}\"", letter(value.saturated())),
            _ => {
                let mut text = Vec::new();
                value.write(self.scale(), 0, &mut text);
                String::from_utf8(text).expect("these are digits")
            }
        }
    }
}

/// The character with this code point.
pub fn letter(code: i64) -> char {
    code.try_into().ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}
