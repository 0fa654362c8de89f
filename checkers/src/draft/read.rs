//! Follows a layout through the samples.

use std::ops::{Range, RangeInclusive};

use super::column::{Column, decimals, is_quotable};
use super::layout::{Count, Ending, Layout, Node, Shape, Slot};

const MOST_KINDS: usize = 6;
/// How many values may stand singly on a line.
pub const MOST_SINGLES: usize = 8;

pub struct Line<'a> {
    pub text: &'a str,
    pub words: Vec<&'a str>,
}

/// What is read past the end, since an empty last line is easily lost.
static EMPTY: Line = Line { text: "", words: Vec::new() };

pub struct Sample<'a> {
    pub lines: Vec<Line<'a>>,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a str) -> Self {
        let words = |text: &'a str| text.split([' ', '\t']).filter(|word| !word.is_empty());
        let lines = text.trim_ascii_end().lines();
        Self { lines: lines.map(|text| Line { text, words: words(text).collect() }).collect() }
    }
}

/// A place in a sample.
#[derive(Clone)]
pub struct Cursor<'a> {
    lines: &'a [Line<'a>],
    pub at: usize,
    /// The line that each node read last.
    latest: Vec<&'a Line<'a>>,
}

impl<'a> Cursor<'a> {
    pub fn new(sample: &'a Sample<'a>) -> Self {
        Self { lines: &sample.lines, at: 0, latest: Vec::new() }
    }

    pub fn rest(&self) -> &'a [Line<'a>] {
        self.lines.get(self.at..).unwrap_or_default()
    }

    fn value(&self, slot: Slot) -> Option<usize> {
        self.latest.get(slot.node)?.words.get(slot.place)?.parse().ok()
    }

    pub fn count(&self, count: Count) -> Option<usize> {
        match count {
            Count::Fixed(count) => Some(count),
            Count::Of { slot, times, plus } => {
                self.value(slot)?.checked_mul(times)?.checked_add_signed(plus)
            }
        }
    }

    /// Reads the lines of a node, and shows each to `see`, which may refuse it.
    pub fn node(
        &mut self,
        number: usize,
        node: Node,
        see: &mut impl FnMut(&Self, usize, &'a Line<'a>) -> Option<()>,
    ) -> Option<()> {
        let turns = node.repeat.map_or(Some(1), |count| self.count(count))?;
        if self.at.checked_add(turns)? > self.lines.len() + 1 {
            return None;
        }
        self.latest.resize(self.latest.len().max(number + 1), &EMPTY);
        for _ in 0..turns {
            let line = self.rest().first().unwrap_or(&EMPTY);
            (self.latest[number], self.at) = (line, self.at + 1);
            let fits = match node.shape {
                Shape::Values { singles, list } => {
                    let length = list.map_or(Some(0), |count| self.count(count))?;
                    line.words.len().checked_sub(singles) == Some(length)
                }
                Shape::Kinds => line.words.len() <= MOST_SINGLES && is_key(line.words.first()?),
                Shape::Text => !line.words.is_empty(),
            };
            fits.then(|| see(self, number, line))??;
        }
        Some(())
    }

    /// Reads a whole sample, and gives the turns of its outermost `repeat`.
    pub fn all(
        &mut self,
        layout: &Layout,
        see: &mut impl FnMut(&Self, usize, &'a Line<'a>) -> Option<()>,
    ) -> Option<usize> {
        let mut block = |cursor: &mut Self, mut numbers: Range<usize>| {
            numbers.try_for_each(|number| cursor.node(number, layout.nodes[number], see))
        };
        let (first, ending) = layout.outer.unzip();
        let first = first.unwrap_or(layout.nodes.len());
        block(self, 0..first)?;
        let mut turns = 0;
        while match ending {
            None => false,
            Some(Ending::Counted) => turns < self.value(Slot { node: 0, place: 0 })?,
            Some(Ending::Line(last)) => self.rest().first()?.words != last,
            Some(Ending::End) => !self.rest().is_empty(),
        } {
            let start = self.at;
            block(self, first..layout.nodes.len())?;
            turns += (self.at > start).then_some(1)?;
        }
        let left = usize::from(matches!(ending, Some(Ending::Line(_))));
        (self.rest().len() == left).then_some(turns)
    }
}

fn is_key(word: &str) -> bool {
    is_quotable(word) && (word.len() == 1 || decimals(word).is_none())
}

/// A layout with the values that the samples give it.
pub struct Reading<'a> {
    pub layout: Layout<'a>,
    /// They are in the order of the layout.
    pub columns: Vec<Column<'a>>,
    /// For each node, the first word and the width of each of its kinds of lines.
    pub kinds: Vec<Vec<(&'a str, usize)>>,
    /// For each sample, the turns of the outermost `repeat`.
    pub turns: Vec<usize>,
}

impl<'a> Reading<'a> {
    pub fn new(layout: Layout<'a>, samples: &'a [Sample<'a>]) -> Option<Self> {
        let kinds = vec![Vec::new(); layout.nodes.len()];
        let mut reading =
            Self { layout: layout.clone(), columns: Vec::new(), kinds, turns: Vec::new() };
        for sample in samples {
            let turns = Cursor::new(sample)
                .all(&layout, &mut |cursor, node, line| reading.add_line(cursor, node, line))?;
            reading.turns.push(turns);
        }
        reading.columns.sort_by_key(|column| (column.slot.node, column.key, column.slot.place));
        reading.kinds.iter_mut().for_each(|kinds| kinds.sort_unstable());
        let is_seen = |(node, own): (usize, &Node)| match own.shape {
            Shape::Values { singles, list } => {
                reading.of_node(node).count() == singles + usize::from(list.is_some())
            }
            Shape::Kinds => reading.kinds[node].windows(2).any(|pair| pair[0].1 != pair[1].1),
            Shape::Text => reading.of_node(node).count() == 1,
        };
        layout.nodes.iter().enumerate().all(is_seen).then_some(reading)
    }

    /// The columns of a node, each with its number.
    pub fn of_node(&self, node: usize) -> impl Iterator<Item = (usize, &Column<'a>)> {
        self.columns.iter().enumerate().filter(move |(_, column)| column.slot.node == node)
    }

    fn add_line(&mut self, cursor: &Cursor, node: usize, line: &'a Line<'a>) -> Option<()> {
        let (key, words, singles) = match self.layout.nodes[node].shape {
            Shape::Values { singles, .. } => (None, &line.words[..], singles),
            Shape::Text => (None, std::slice::from_ref(&line.text), 1),
            Shape::Kinds => {
                let (kinds, (&key, words)) = (&mut self.kinds[node], line.words.split_first()?);
                match kinds.iter().find(|kind| kind.0 == key) {
                    None if kinds.len() < MOST_KINDS => kinds.push((key, words.len())),
                    Some(kind) if kind.1 == words.len() => {}
                    _ => return None,
                }
                (Some(key), words, words.len())
            }
        };
        let (alone, list) = words.split_at(singles);
        let parts = alone.chunks(1).chain((!list.is_empty()).then_some(list));
        for (place, values) in parts.enumerate() {
            let column = self.column(Slot { node, place }, key, place == singles);
            column.values.extend(values);
            let (fewest, most) = column.widths.clone().into_inner();
            column.widths = fewest.min(values.len())..=most.max(values.len());
            let holds = |slot: Slot, test: fn(&str, usize) -> bool| {
                cursor.value(slot).is_some_and(|size| values.iter().all(|word| test(word, size)))
            };
            column.lengths.retain(|&slot| holds(slot, |word, size| word.len() == size));
            column.ceilings.retain(|&slot| {
                holds(slot, |word, size| word.parse().is_ok_and(|value: usize| value <= size))
            });
        }
        Some(())
    }

    fn column(&mut self, slot: Slot, key: Option<&'a str>, is_list: bool) -> &mut Column<'a> {
        let known = self.columns.iter().position(|column| column.slot == slot && column.key == key);
        let number = known.unwrap_or_else(|| {
            let ceilings = self.layout.sizes(slot.node);
            let (lengths, values) = (ceilings.clone(), Vec::new());
            let widths = RangeInclusive::new(usize::MAX, 0);
            self.columns.push(Column { slot, key, is_list, values, widths, ceilings, lengths });
            self.columns.len() - 1
        });
        &mut self.columns[number]
    }
}
