//! The values of one input, with a column for each name.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::expr::{LoopId, NameId};
use super::int::Int;
use super::layout::{Layout, ROOT};

// The two least values of a cell stand for something else.
const EMPTY: i64 = i64::MIN;
const LARGE: i64 = i64::MIN + 1;

/// The turns that a loop has in one turn of its parent. Turns are numbered through the whole input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub len: usize,
}

impl Span {
    #[inline]
    pub fn turns(self) -> Range<usize> {
        self.start..self.start + self.len
    }
}

/// One turn of a loop.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Turn {
    pub number: usize,
    /// How many turns of its span come before it.
    pub position: usize,
}

#[derive(Debug, Clone)]
pub struct Input {
    /// For each name, its value in each turn of its loop.
    columns: Vec<Vec<i64>>,
    /// The values that no cell can hold.
    large: FxHashMap<(NameId, usize), Int>,
    /// For each loop, its span in each turn of its parent.
    spans: Vec<Vec<Option<Span>>>,
    /// For each loop, how many turns have been numbered.
    turns: Vec<usize>,
}

impl Input {
    pub fn new(layout: &Layout) -> Self {
        let mut turns = vec![0; layout.loops.len()];
        turns[ROOT] = 1;
        Self {
            columns: vec![Vec::new(); layout.names.len()],
            large: FxHashMap::default(),
            spans: vec![Vec::new(); layout.loops.len()],
            turns,
        }
    }

    #[inline]
    pub fn get(&self, name: NameId, turn: usize) -> Option<Int> {
        match *self.columns[name].get(turn)? {
            EMPTY => None,
            LARGE => Some(self.large[&(name, turn)].clone()),
            value => Some(Int::new(value)),
        }
    }

    #[inline]
    pub fn set(&mut self, name: NameId, turn: usize, value: Int) {
        let cell = value.small().filter(|&small| small > LARGE).unwrap_or_else(|| {
            self.large.insert((name, turn), value);
            LARGE
        });
        put(&mut self.columns[name], turn, cell, EMPTY);
    }

    pub fn clear(&mut self, name: NameId, turn: usize) {
        put(&mut self.columns[name], turn, EMPTY, EMPTY);
    }

    #[inline]
    pub fn span(&self, over: LoopId, parent_turn: usize) -> Option<Span> {
        *self.spans[over].get(parent_turn)?
    }

    pub fn set_span(&mut self, over: LoopId, parent_turn: usize, span: Option<Span>) {
        put(&mut self.spans[over], parent_turn, span, None);
    }

    /// Gives a loop `len` new turns.
    pub fn open_span(&mut self, over: LoopId, parent_turn: usize, len: usize) -> Span {
        let span = Span { start: self.turns[over], len };
        self.turns[over] += len;
        self.set_span(over, parent_turn, Some(span));
        span
    }

    /// Changes the length of the span that was opened last.
    pub fn resize_span(&mut self, over: LoopId, parent_turn: usize, span: Span) {
        self.turns[over] = span.start + span.len;
        self.set_span(over, parent_turn, Some(span));
    }

    /// How many turns of the loop have been numbered.
    pub fn turns(&self, over: LoopId) -> usize {
        self.turns[over]
    }

    /// Every span of the loop, with the turn of its parent.
    pub fn spans(&self, over: LoopId) -> impl Iterator<Item = (usize, Span)> {
        self.spans[over].iter().enumerate().filter_map(|(turn, span)| Some((turn, (*span)?)))
    }

    /// The name's values in these turns, each with its turn.
    pub fn values(
        &self,
        name: NameId,
        turns: Range<usize>,
    ) -> impl Iterator<Item = (usize, Int)> + Clone {
        turns.filter_map(move |turn| Some((turn, self.get(name, turn)?)))
    }

    /// The values of two names in the turns that have both, each pair with its turn.
    pub fn pairs(
        &self,
        [a, b]: [NameId; 2],
        turns: Range<usize>,
    ) -> impl Iterator<Item = (usize, [Int; 2])> + Clone {
        turns.filter_map(move |turn| Some((turn, [self.get(a, turn)?, self.get(b, turn)?])))
    }

    /// The code points of a string, if it is there in whole.
    pub fn text(&self, layout: &Layout, name: NameId, turn: usize) -> Option<&[i64]> {
        let (letters, over) = layout.letters_of(name);
        let span = self.span(over, turn)?;
        if span.len == 0 {
            return Some(&[]);
        }
        self.columns[letters].get(span.turns()).filter(|cells| cells[span.len - 1] > LARGE)
    }

    /// Gives a string its length and its letters.
    pub fn set_text(
        &mut self,
        layout: &Layout,
        name: NameId,
        turn: usize,
        text: impl IntoIterator<Item = i64>,
    ) {
        let (letters, over) = layout.letters_of(name);
        let (start, column) = (self.turns[over], &mut self.columns[letters]);
        column.resize(start, EMPTY);
        column.extend(text);
        let len = column.len() - start;
        self.open_span(over, turn, len);
        self.set(name, turn, len.into());
    }
}

#[inline]
fn put<T: Clone>(column: &mut Vec<T>, at: usize, value: T, filler: T) {
    if at == column.len() {
        return column.push(value);
    } else if at > column.len() {
        column.resize(at + 1, filler);
    }
    column[at] = value;
}
