//! Reads an input's text by the layout. The constraints are checked afterwards.

use super::constraint::Spec;
use super::eval::{Evaluator, Gap};
use super::expr::{Expr, LoopId, NameId};
use super::input::{Input, Span};
use super::int::{Int, MOST_DIGITS};
use super::layout::{Ending, Item, Layout, NameKind, Node};
use crate::text::describe;

/// How many more turns than bytes an input may have. Only a turn that reads nothing uses these.
const SPARE_TURNS: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Only the bytes that a judge would hold.
    Exact,
    /// Stray blanks, a missing last newline, and numbers such as `+5` and `007` pass too.
    Forgiving,
    /// The same, and blanks at the end of a line are no part of a string that takes the line.
    Trimming,
}

/// Where the text parts from the layout.
pub struct Misfit {
    pub offset: usize,
    pub message: String,
}

type Result<T> = std::result::Result<T, Box<Misfit>>;

pub struct Reader<'a> {
    spec: &'a Spec,
    layout: &'a Layout,
    text: &'a [u8],
    at: usize,
    spacing: Spacing,
    pub input: Input,
    place: Evaluator<'a>,
    /// Whether the line has had an item, so that a space comes before the next.
    is_line_begun: bool,
    /// Whether a value outside its bounds is a misfit, which tells alternatives apart.
    minds_bounds: bool,
    turns_left: usize,
    /// Values whose offsets are wanted, each with its turn and the offset once it is found.
    pub watched: Vec<(NameId, usize, Option<usize>)>,
}

impl<'a> Reader<'a> {
    pub fn new(spec: &'a Spec, text: &'a [u8], spacing: Spacing) -> Self {
        let layout = &*spec.layout;
        Self {
            spec,
            layout,
            text,
            at: 0,
            spacing,
            input: Input::new(layout),
            place: Evaluator::new(layout),
            is_line_begun: false,
            minds_bounds: false,
            turns_left: text.len().saturating_mul(layout.loops.len()) + SPARE_TURNS,
            watched: Vec::new(),
        }
    }

    pub fn read(&mut self) -> Result<()> {
        self.nodes(&self.layout.nodes)?;
        if self.is_at_end() {
            return Ok(());
        }
        if self.spacing != Spacing::Exact {
            self.at = self.text.len() - self.rest().trim_ascii_start().len();
        }
        self.expected("the end of the file")
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn is_at_end(&self) -> bool {
        self.rest().is_empty()
            || (self.spacing != Spacing::Exact && self.rest().trim_ascii_start().is_empty())
    }

    /// The bytes up to the next blank or line end.
    #[inline]
    fn word(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..rest
            .iter()
            .position(|byte| matches!(byte, b' ' | b'\t' | b'\n'))
            .unwrap_or(rest.len())]
    }

    fn line(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())]
    }

    #[cold]
    fn misfit<T>(&self, message: String) -> Result<T> {
        Err(Box::new(Misfit { offset: self.at, message }))
    }

    #[cold]
    fn expected<T>(&self, what: &str) -> Result<T> {
        let word = self.word();
        let found = match word.iter().position(|byte| !byte.is_ascii_graphic()) {
            _ if self.rest().is_empty() => "the end of the file".into(),
            None if !word.is_empty() => format!("`{:.40}`", String::from_utf8_lossy(word)),
            odd => describe(&self.rest()[odd.unwrap_or(0)..]),
        };
        self.misfit(format!("expected {what}, found {found}"))
    }

    #[inline]
    fn skip_blanks(&mut self) {
        while matches!(self.text.get(self.at), Some(b' ' | b'\t')) {
            self.at += 1;
        }
    }

    fn nodes(&mut self, nodes: &'a [Node]) -> Result<()> {
        for node in nodes {
            match node {
                Node::Line { choice: None, alternatives } => self.whole_line(&alternatives[0])?,
                Node::Line { choice: Some(choice), alternatives } => {
                    self.one_of(*choice, alternatives)?
                }
                Node::If { branch, body } => {
                    if self.place.holds(&self.input, &self.layout.branches[*branch]) == Some(true) {
                        self.nodes(body)?;
                    }
                }
                Node::Repeat { over, count, ending: Ending::Counted, body } => {
                    self.counted(*over, count, |reader| reader.nodes(body))?;
                }
                Node::Repeat { over, ending: Ending::Line(count, last), body, .. } => {
                    self.until(*over, *count, body, |reader| reader.skips_line(last))?;
                }
                Node::Repeat { over, ending: Ending::End(count), body, .. } => {
                    self.until(*over, *count, body, |reader| Ok(reader.is_at_end()))?;
                }
            }
        }
        Ok(())
    }

    fn parent_turn(&self, over: LoopId) -> usize {
        self.place.turns[self.layout.loops[over].parent].number
    }

    #[inline]
    fn enter(&mut self, over: LoopId, span: Span, number: usize) -> Result<()> {
        let Some(left) = self.turns_left.checked_sub(1) else {
            return self.misfit("a count is far too large for this input".into());
        };
        self.turns_left = left;
        self.place.enter(over, span, number);
        Ok(())
    }

    fn counted(
        &mut self,
        over: LoopId,
        count: &Expr,
        mut turn: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let line = self.layout.loops[over].visits[0].line;
        let count = match self.place.value(&self.input, count) {
            Ok(count) if !count.is_negative() => count.count().min(self.turns_left + 1),
            Ok(count) => {
                return self
                    .misfit(format!("the count in line {line} of the description is {count}"));
            }
            Err(Gap::Missing | Gap::Undefined) => {
                return self
                    .misfit(format!("the count in line {line} of the description has no value"));
            }
        };
        let parent = self.parent_turn(over);
        let visited = self.input.span(over, parent).inspect(|_| self.place.forget());
        let span = visited.unwrap_or_else(|| self.input.open_span(over, parent, count));
        for number in span.turns() {
            if let Err(misfit) = self.enter(over, span, number).and_then(|()| turn(self)) {
                // The turns that were read are still checked, since their faults come earlier.
                if visited.is_none() {
                    self.input.resize_span(
                        over,
                        parent,
                        Span { len: number + 1 - span.start, ..span },
                    );
                }
                return Err(misfit);
            }
        }
        Ok(())
    }

    fn until(
        &mut self,
        over: LoopId,
        count: NameId,
        body: &'a [Node],
        ends: impl Fn(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let parent = self.parent_turn(over);
        let mut span = self.input.open_span(over, parent, 0);
        while !ends(self)? {
            span.len += 1;
            self.input.resize_span(over, parent, span);
            self.enter(over, span, span.start + span.len - 1)?;
            self.nodes(body)?;
        }
        self.store(count, span.len.into());
        Ok(())
    }

    /// Moves past the next line if it is `last`.
    fn skips_line(&mut self, last: &str) -> Result<bool> {
        let line = self.line();
        let words = line.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty());
        let is_it = match self.spacing {
            Spacing::Exact => line == last.as_bytes(),
            _ => words.eq(last.split_terminator(' ').map(str::as_bytes)),
        };
        if !is_it {
            return if self.is_at_end() {
                self.expected(&format!("the line `{last}`"))
            } else {
                Ok(false)
            };
        }
        self.at += line.len();
        self.end_line().map(|()| true)
    }

    /// Reads the first alternative that fits. If none does, the one that fits furthest is blamed.
    fn one_of(&mut self, choice: NameId, alternatives: &'a [Vec<Item>]) -> Result<()> {
        let (start, mut furthest) = (self.at, None::<Box<Misfit>>);
        let mut are_tied = false;
        for minds_bounds in [true, false] {
            for (number, items) in alternatives.iter().enumerate() {
                (self.at, self.minds_bounds) = (start, minds_bounds);
                self.store(choice, number.into());
                let read = self.whole_line(items);
                self.minds_bounds = false;
                let Err(misfit) = read else { return Ok(()) };
                self.unread(items);
                let best = furthest.as_ref().map(|best| best.offset);
                if !minds_bounds && best <= Some(misfit.offset) {
                    (are_tied, furthest) = (best == Some(misfit.offset), Some(misfit));
                }
            }
        }
        self.input.clear(choice, self.place.turns[self.layout.names[choice].home].number);
        let furthest = furthest.expect("there are alternatives");
        if let (true, NameKind::Choice(written)) = (are_tied, &self.layout.names[choice].kind) {
            self.at = furthest.offset;
            return self.expected(&format!("a line like `{}`", written.join("` or `")));
        }
        Err(furthest)
    }

    fn unread(&mut self, items: &[Item]) {
        for item in items {
            match *item {
                Item::Literal(_) => {}
                Item::Value(name) => {
                    let turn = self.place.turns[self.layout.names[name].home].number;
                    self.input.clear(name, turn);
                    if self.layout.names[name].is_text() {
                        self.input.set_span(self.layout.letters_of(name).1, turn, None);
                    }
                }
                Item::List { over, .. } => self.input.set_span(over, self.parent_turn(over), None),
            }
        }
    }

    #[inline]
    fn whole_line(&mut self, items: &'a [Item]) -> Result<()> {
        self.is_line_begun = false;
        self.items(items)?;
        self.end_line()
    }

    #[inline]
    fn end_line(&mut self) -> Result<()> {
        if self.spacing != Spacing::Exact {
            self.skip_blanks();
        }
        match self.text.get(self.at) {
            Some(b'\n') => self.at += 1,
            None if self.spacing != Spacing::Exact => {}
            _ => return self.expected("the end of the line"),
        }
        Ok(())
    }

    fn items(&mut self, items: &'a [Item]) -> Result<()> {
        for item in items {
            match item {
                Item::List { over, count, items } => {
                    self.counted(*over, count, |reader| reader.items(items))?
                }
                Item::Literal(word) if word.is_empty() => {}
                Item::Literal(word) => {
                    if !self.passes_space(false) || self.word() != word.as_bytes() {
                        return self.expected(&format!("`{word}`"));
                    }
                    self.at += word.len();
                }
                Item::Value(name) => self.value(*name)?,
            }
        }
        Ok(())
    }

    /// Moves to the next item, and returns whether the space before it was as it should be.
    #[inline]
    fn passes_space(&mut self, keeps_blanks: bool) -> bool {
        let is_needed = std::mem::replace(&mut self.is_line_begun, true);
        let has_space = is_needed && self.text.get(self.at) == Some(&b' ');
        self.at += usize::from(has_space);
        if self.spacing != Spacing::Exact && !keeps_blanks {
            self.skip_blanks();
        }
        has_space || !is_needed || self.spacing != Spacing::Exact
    }

    #[inline]
    fn value(&mut self, id: NameId) -> Result<()> {
        let name = &self.layout.names[id];
        if !self.passes_space(name.kind == NameKind::Text { takes_line: true }) {
            return self.expected(&format!("a space and {}", name.text));
        }
        let (value, length) = match &name.kind {
            NameKind::Text { takes_line } => return self.text(id, *takes_line),
            NameKind::Word(words) => {
                let has_spaces = words.iter().any(|word| word.contains(' '));
                let found =
                    if has_spaces { self.rest_of_line(Spacing::Forgiving) } else { self.word() };
                match words.binary_search_by(|word| word.as_bytes().cmp(found)) {
                    Ok(place) => (place.into(), found.len()),
                    Err(_) => {
                        return self.expected(&format!(
                            "{}, one of \"{:.200}\"",
                            name.text,
                            words.join("\", \"")
                        ));
                    }
                }
            }
            NameKind::Decimal { fewest, most } => self.number(id, *fewest, *most)?,
            _ => self.plain_integer().map_or_else(|| self.number(id, 0, 0), Ok)?,
        };
        if self.minds_bounds && !self.spec.bounds[id].contains(&value) {
            return self.misfit(String::new());
        }
        self.store(id, value);
        self.at += length;
        Ok(())
    }

    #[inline]
    fn store(&mut self, name: NameId, value: Int) {
        let turn = self.place.turns[self.layout.names[name].home].number;
        self.input.set(name, turn, value);
        for (.., offset) in
            self.watched.iter_mut().filter(|watched| (watched.0, watched.1) == (name, turn))
        {
            *offset = Some(self.at);
        }
    }

    /// Reads the usual kind of integer quickly, and gives its length too.
    #[inline]
    fn plain_integer(&self) -> Option<(Int, usize)> {
        let rest = self.rest();
        let start = usize::from(rest.first() == Some(&b'-'));
        let (mut end, mut value) = (start, 0_i64);
        while let Some(digit @ b'0'..=b'9') = rest.get(end) {
            (end, value) = (end + 1, value.wrapping_mul(10).wrapping_add((digit - b'0').into()));
        }
        let is_plain = (1..=18).contains(&(end - start))
            && (rest[start] != b'0' || end == 1)
            && matches!(rest.get(end), Some(b' ' | b'\n'));
        is_plain.then(|| (Int::new(if start == 1 { -value } else { value }), end))
    }

    fn number(&self, name: NameId, fewest: u32, most: u32) -> Result<(Int, usize)> {
        let word = self.word();
        let unsigned = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
        let (whole, fraction) =
            unsigned.split_at(memchr::memchr(b'.', unsigned).unwrap_or(unsigned.len()));
        let decimals = fraction.get(1..).unwrap_or_default();
        let expected = |more: &str| {
            let kind = match (fewest, most) {
                (0, 0) => "an integer".into(),
                (0, _) => format!("a number with at most {most} decimals"),
                _ if fewest == most => format!("a number with {most} decimals"),
                _ => format!("a number with {fewest} to {most} decimals"),
            };
            self.expected(&format!("{}, {kind}{more}", self.layout.names[name].text))
        };
        let are_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
        let has_decimals = (fraction.is_empty() || are_digits(decimals))
            && (fewest as usize..=most as usize).contains(&decimals.len());
        if !are_digits(whole) || !has_decimals {
            return expected("");
        } else if whole.len() + decimals.len() > MOST_DIGITS {
            return expected(" within its bounds");
        }
        let size = &Int::from_digits(&[whole, decimals].concat())
            * &Int::power_of_ten(most - decimals.len() as u32);
        let is_untidy = word[0] == b'+'
            || (whole[0] == b'0' && whole.len() > 1)
            || (word[0] == b'-' && size == Int::ZERO);
        if is_untidy && self.spacing == Spacing::Exact {
            return expected(", with no `+`, leading zero or `-0`");
        }
        Ok((if word[0] == b'-' { -&size } else { size }, word.len()))
    }

    /// The rest of the line, without the blanks at its end if the spacing is at least `trims_from`.
    fn rest_of_line(&self, trims_from: Spacing) -> &'a [u8] {
        if self.spacing as u8 >= trims_from as u8 {
            self.line().trim_ascii_end()
        } else {
            self.line()
        }
    }

    fn text(&mut self, name: NameId, takes_line: bool) -> Result<()> {
        let bytes = if takes_line { self.rest_of_line(Spacing::Trimming) } else { self.word() };
        let (letters, over) = self.layout.letters_of(name);
        let label = &self.layout.names[name].text;
        let text = match str::from_utf8(bytes) {
            Ok("") if *self.spec.bounds[name].low() > Int::ZERO => return self.expected(label),
            Ok(text) => text,
            Err(error) => {
                self.at += error.valid_up_to();
                return self.expected(&format!("a character of {label}"));
            }
        };
        let length = Int::from(text.chars().count());
        let is_allowed = |letter: char| self.spec.bounds[letters].contains(&letter.into());
        if self.minds_bounds
            && !(self.spec.bounds[name].contains(&length) && text.chars().all(is_allowed))
        {
            return self.misfit(String::new());
        }
        let (turn, first) = (self.parent_turn(over), self.input.turns(over));
        self.input.set_text(
            self.layout,
            name,
            turn,
            text.chars().map(|letter| u32::from(letter).into()),
        );
        self.store(name, length);
        for (_, wanted, offset) in
            self.watched.iter_mut().filter(|watched| watched.0 == letters && watched.1 >= first)
        {
            *offset = text.char_indices().nth(*wanted - first).map(|(within, _)| self.at + within);
        }
        self.at += bytes.len();
        Ok(())
    }
}
