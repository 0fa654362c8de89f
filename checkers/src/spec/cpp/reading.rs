//! Writes the function that reads the input, line for line as the layout has it.

use super::code::Code;
use super::literals::{braced, character, number, quoted, ranges};
use super::terms::Terms;
use crate::spec::constraint::Spec;
use crate::spec::expr::{Expr, LoopId, NameId};
use crate::spec::layout::{Ending, Item, NameKind, Node};

pub fn write(spec: &Spec, terms: &mut Terms, code: &mut Code) {
    code.line("// The bounds here follow from the constraints, and keep the arithmetic in range.");
    code.block("void read_input(Input& input) {", "}", |code| {
        Reading { spec, terms }.nodes(&spec.layout.nodes, code);
        code.line("end_file();");
    });
}

struct Reading<'a, 'b> {
    spec: &'a Spec,
    terms: &'a mut Terms<'b>,
}

impl Reading<'_, '_> {
    fn nodes(&mut self, nodes: &[Node], code: &mut Code) {
        for node in nodes {
            match node {
                Node::Line { choice: None, alternatives } => self.line(&alternatives[0], code),
                Node::Line { choice: Some(choice), alternatives } => {
                    self.one_of(*choice, alternatives, code)
                }
                Node::If { branch, body } => {
                    let cond = self.terms.cond(&self.spec.layout.branches[*branch]);
                    code.block(format!("if (holds({cond})) {{"), "}", |code| {
                        self.nodes(body, code)
                    });
                }
                Node::Repeat { over, count, ending: Ending::Counted, body } => {
                    code.block(self.counted(*over, count), "});", |code| self.nodes(body, code))
                }
                Node::Repeat { over, ending: Ending::Line(count, last), body, .. } => {
                    self.until(*over, *count, &quoted(last), body, code)
                }
                Node::Repeat { over, ending: Ending::End(count), body, .. } => {
                    self.until(*over, *count, "nullptr", body, code)
                }
            }
        }
    }

    /// The opening of a loop whose count is known.
    fn counted(&mut self, over: LoopId, count: &Expr) -> String {
        let (list, count) = (self.terms.list(over, &[]), self.terms.expr(count));
        format!("repeat({list}, {count}, [&]({}) {{", self.terms.parameter(over))
    }

    fn until(&mut self, over: LoopId, count: NameId, last: &str, body: &[Node], code: &mut Code) {
        let list = self.terms.list(over, &[]);
        let opening =
            format!("repeat_until({list}, {last}, [&]({}) {{", self.terms.parameter(over));
        code.block(opening, "});", |code| self.nodes(body, code));
        let (field, label) = (self.terms.field(count, &[]), self.label(count));
        code.line(format!("set_count({field}, {list}.length(), {label}, {});", self.bounds(count)));
    }

    fn one_of(&mut self, choice: NameId, alternatives: &[Vec<Item>], code: &mut Code) {
        let name = &self.spec.layout.names[choice];
        let forms = Vec::from_iter((0..alternatives.len()).map(|number| name.show(&number.into())));
        let (turn, field) = (self.terms.turn(name.home, &[]), self.terms.field(choice, &[]));
        let opening = format!("read_one_of({turn}, {field}, {}, {{", quoted(&forms.join(" or ")));
        code.block(opening, "});", |code| {
            for items in alternatives {
                code.block("[&] {", "},", |code| self.line(items, code));
            }
        });
    }

    fn line(&mut self, items: &[Item], code: &mut Code) {
        self.items(items, code);
        code.line("end_line();");
    }

    fn items(&mut self, items: &[Item], code: &mut Code) {
        for item in items {
            match item {
                Item::Literal(word) if word.is_empty() => {}
                Item::Literal(word) => code.line(format!("read_literal({});", quoted(word))),
                Item::Value(name) => code.line(self.value(*name)),
                Item::List { over, count, items } => {
                    code.block(self.counted(*over, count), "});", |code| self.items(items, code))
                }
            }
        }
    }

    fn value(&mut self, name: NameId) -> String {
        let target = format!("{}, {}", self.terms.field(name, &[]), self.label(name));
        let bounds = self.bounds(name);
        match &self.spec.layout.names[name].kind {
            NameKind::Text { takes_line } => {
                let letters = self.bounds(self.spec.layout.letters_of(name).0);
                format!("read_string({target}, {}, {bounds}, {letters});", extent(*takes_line))
            }
            NameKind::Word(words) => {
                let extent = extent(words.iter().any(|word| word.contains(' ')));
                let words = braced(words.iter().map(|word| quoted(word)));
                format!("read_word({target}, {extent}, {words}, {bounds});")
            }
            NameKind::Decimal { fewest, most } => {
                format!("read_decimal({target}, {fewest}, {most}, {bounds});")
            }
            _ => format!("read_integer({target}, {bounds});"),
        }
    }

    fn label(&self, name: NameId) -> String {
        quoted(&self.spec.layout.names[name].text)
    }

    fn bounds(&self, name: NameId) -> String {
        match self.spec.layout.names[name].kind {
            _ if self.spec.impossible.contains(&name) => "{}".into(),
            NameKind::Letter => ranges(&self.spec.bounds[name], character),
            _ => ranges(&self.spec.bounds[name], number),
        }
    }
}

fn extent(takes_line: bool) -> &'static str {
    if takes_line { "REST_OF_LINE" } else { "ONE_WORD" }
}
