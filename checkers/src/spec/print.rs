//! Writes an input as the exact bytes that a judge would hold.

use super::expr::{LoopId, NameId};
use super::input::{Input, Turn};
use super::layout::{Ending, Item, Layout, NameKind, Node, letter};
use crate::spec::eval::Evaluator;

pub struct Printer<'a> {
    input: &'a Input,
    place: Evaluator<'a>,
    /// Whether decimals get all their digits, and not only as many as they need.
    pub pads_decimals: bool,
    pub text: Vec<u8>,
    is_line_begun: bool,
}

impl Layout {
    pub fn print(&self, input: &Input, pads_decimals: bool) -> Vec<u8> {
        let mut printer = Printer {
            pads_decimals,
            ..Printer::at(self, input, vec![Turn::default(); self.loops.len()])
        };
        printer.nodes(&self.nodes);
        printer.text
    }
}

impl<'a> Printer<'a> {
    /// Makes a printer for a part of the input, with each loop at one of `turns`.
    pub fn at(layout: &'a Layout, input: &'a Input, turns: Vec<Turn>) -> Self {
        Self {
            input,
            place: Evaluator::at(layout, turns),
            pads_decimals: false,
            text: Vec::new(),
            is_line_begun: false,
        }
    }

    pub fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line { choice, alternatives } => {
                    let taken = choice.and_then(|choice| self.input.get(choice, self.turn(choice)));
                    self.is_line_begun = false;
                    self.items(&alternatives[taken.map_or(0, |taken| taken.count())]);
                    self.text.push(b'\n');
                }
                Node::If { branch, body } => {
                    if self.place.holds(self.input, &self.place.layout.branches[*branch])
                        == Some(true)
                    {
                        self.nodes(body);
                    }
                }
                Node::Repeat { over, ending, body, .. } => {
                    self.each_turn(*over, |printer| printer.nodes(body));
                    if let Ending::Line(_, last) = ending {
                        self.text.extend(last.bytes().chain([b'\n']));
                    }
                }
            }
        }
    }

    #[inline]
    fn turn(&self, name: NameId) -> usize {
        self.place.turns[self.place.layout.names[name].home].number
    }

    fn each_turn(&mut self, over: LoopId, print: impl Fn(&mut Self)) {
        let span = self.place.span(self.input, over).unwrap_or_default();
        for number in span.turns() {
            self.place.enter(over, span, number);
            print(self);
        }
    }

    #[inline]
    fn space(&mut self) {
        if std::mem::replace(&mut self.is_line_begun, true) {
            self.text.push(b' ');
        }
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Literal(word) if word.is_empty() => {}
                Item::Literal(word) => {
                    self.space();
                    self.text.extend(word.bytes());
                }
                Item::List { over, items, .. } => {
                    self.each_turn(*over, |printer| printer.items(items))
                }
                Item::Value(name) => {
                    self.space();
                    self.value(*name);
                }
            }
        }
    }

    #[inline]
    fn value(&mut self, name: NameId) {
        let (layout, turn) = (self.place.layout, self.turn(name));
        let Some(value) = self.input.get(name, turn) else { return };
        match layout.names[name].kind {
            NameKind::Word(ref words) => self.text.extend(words[value.count()].bytes()),
            NameKind::Text { .. } => {
                for &code in self.input.text(layout, name, turn).unwrap_or_default() {
                    self.text.extend(letter(code).encode_utf8(&mut [0; 4]).bytes());
                }
            }
            NameKind::Decimal { fewest, most } => {
                value.write(most, if self.pads_decimals { most } else { fewest }, &mut self.text);
            }
            _ => value.write(0, 0, &mut self.text),
        }
    }
}
