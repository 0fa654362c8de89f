//! Sorts a description's lines into layout, constraints, hints and groups.

use super::lexer::{self, Kind, Token};
use super::parser::{Parser, Result as ParseResult};
use super::term::{PREDICATES, Term};
use crate::spec::error::{Result, SpecError};

const MOST_BYTES: usize = 64 << 10;
const MOST_LINE_BYTES: usize = 4 << 10;
/// How deeply blocks may nest, and how deeply lists may.
const MOST_NESTING: usize = 8;
const MOST_GROUPS: usize = 64;

#[derive(Debug, Default)]
pub struct Document {
    pub layout: Vec<NodeText>,
    pub statements: Vec<Statement>,
    /// Each `try`, with its line, its name and its values.
    pub hints: Vec<(usize, String, Vec<Term>)>,
    pub groups: Vec<GroupText>,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub line: usize,
    pub term: Term,
    /// Whether it stands in brackets after another, as `(1 <= i <= n)` does.
    pub is_trailing: bool,
    /// The line of the innermost `if` or `else` block that it stands in.
    pub inside_if: Option<usize>,
}

#[derive(Debug)]
pub struct GroupText {
    pub line: usize,
    pub name: String,
    pub points: Option<f64>,
    pub statements: Vec<Statement>,
}

#[derive(Debug)]
pub enum NodeText {
    Line { line: usize, alternatives: Vec<Vec<ItemText>> },
    Repeat { line: usize, repetition: Repetition, body: Vec<NodeText> },
    If { line: usize, condition: Term, body: Vec<NodeText> },
    Else { line: usize, body: Vec<NodeText> },
}

#[derive(Debug)]
pub struct Repetition {
    pub count: Term,
    pub is_tests: bool,
    /// The name after `as`.
    pub index: Option<String>,
    pub is_until_end: bool,
    pub last_line: Option<String>,
}

#[derive(Debug)]
pub enum ItemText {
    Literal(String),
    Name(String),
    /// Items that are repeated with subscripts from `first`, or from 1, to `last`.
    List {
        items: Vec<ItemText>,
        first: Option<Term>,
        last: Term,
    },
}

impl ItemText {
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::List { items, .. } => items.iter().flat_map(Self::names).collect(),
        }
    }
}

/// A block that is still being read.
struct Open<'a> {
    header: NodeText,
    header_indent: &'a str,
    /// The indentation of its lines, once it has one.
    indent: Option<&'a str>,
    /// Whether its body followed the colon, so that it takes no more lines.
    is_full: bool,
}

#[derive(Default)]
struct Reader<'a> {
    document: Document,
    open: Vec<Open<'a>>,
    top_indent: Option<&'a str>,
    /// The indentation of the header of the group that is being read.
    group_indent: Option<&'a str>,
    line: usize,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            return Err(SpecError::across(
                [],
                format!("a description may have at most {} KiB", MOST_BYTES >> 10),
            ));
        }
        let mut reader = Reader::default();
        for (index, line) in text.lines().enumerate() {
            reader.line = index + 1;
            reader.read(line).map_err(|why| SpecError::at(index + 1, why))?;
        }
        while !reader.open.is_empty() {
            reader.close();
        }
        Ok(reader.document)
    }

    /// Parses constraints that come from elsewhere, as if they stood on `line`.
    pub fn parse_constraints(text: &str, line: usize) -> Result<Vec<Statement>> {
        let parse = || statements(&line_tokens(text)?, line, None);
        parse().map_err(|why| SpecError::at(line, why))
    }
}

fn line_tokens(text: &str) -> ParseResult<Vec<Token>> {
    if text.len() > MOST_LINE_BYTES {
        return Err(format!("a line may have at most {MOST_LINE_BYTES} bytes"));
    }
    lexer::tokens(text)
}

fn is_deeper(indent: &str, than: &str) -> bool {
    indent.len() > than.len() && indent.starts_with(than)
}

fn find_outside(tokens: &[Token], kind: &Kind) -> Option<usize> {
    tokens.iter().position(|token| token.depth == 0 && token.kind == *kind)
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str) -> ParseResult<()> {
        let (indent, text) = line.split_at(line.len() - line.trim_start().len());
        if text.is_empty() || text.starts_with('#') {
            return Ok(());
        }
        self.group_indent = self.group_indent.filter(|header| is_deeper(indent, header));
        if let Some(header) =
            text.strip_prefix("group").filter(|rest| rest.starts_with(char::is_whitespace))
        {
            self.group_indent = Some(indent);
            return self.group(header);
        }
        let tokens = line_tokens(text)?;
        if let [Token { kind: Kind::Name(first), .. }, Token { kind: Kind::Name(_), .. }, ..] =
            &tokens[..]
            && first == "try"
        {
            return self.hint(&tokens[1..]);
        }
        if let Some(group) = self.document.groups.last_mut().filter(|_| self.group_indent.is_some())
        {
            group.statements.extend(statements(&tokens, self.line, None)?);
            return Ok(());
        }
        if is_constraint(&tokens) {
            let around = self
                .open
                .iter()
                .filter(|open| !open.is_full && is_deeper(indent, open.header_indent));
            let inside_if = innermost_if(around);
            self.document.statements.extend(statements(&tokens, self.line, inside_if)?);
            return Ok(());
        }
        self.move_to(indent)?;
        self.layout(&tokens, indent)
    }

    /// Closes the blocks that a layout line with this indentation is not part of.
    fn move_to(&mut self, indent: &'a str) -> ParseResult<()> {
        while self
            .open
            .last()
            .is_some_and(|open| open.is_full || !is_deeper(indent, open.header_indent))
        {
            self.close();
        }
        let expected = self.open.last_mut().map_or(&mut self.top_indent, |open| &mut open.indent);
        if *expected.get_or_insert(indent) != indent {
            return Err("the indentation matches no block; indent the lines under a `repeat` or `if` alike, with the same spaces or tabs".into());
        }
        Ok(())
    }

    fn close(&mut self) {
        let closed = self.open.pop().expect("a block is open").header;
        self.body().push(closed);
    }

    fn body(&mut self) -> &mut Vec<NodeText> {
        match self.open.last_mut().map(|open| &mut open.header) {
            Some(
                NodeText::Repeat { body, .. }
                | NodeText::If { body, .. }
                | NodeText::Else { body, .. },
            ) => body,
            _ => &mut self.document.layout,
        }
    }

    fn layout(&mut self, tokens: &[Token], indent: &'a str) -> ParseResult<()> {
        let colon = find_outside(tokens, &Kind::Sign(':'));
        let (before, after) =
            colon.map_or((tokens, &[][..]), |at| (&tokens[..at], &tokens[at + 1..]));
        let Some(header) = self.header(before, colon.is_some())? else {
            return self.items(before, colon.map(|_| after));
        };
        if self.open.len() >= MOST_NESTING {
            return Err(format!("blocks may nest at most {MOST_NESTING} deep"));
        }
        self.open.push(Open { header, header_indent: indent, indent: None, is_full: false });
        if after.is_empty() {
            return Ok(());
        }
        let own = self.open.len() - 1;
        if is_constraint(after) {
            self.document.statements.extend(statements(
                after,
                self.line,
                innermost_if(self.open.iter()),
            )?);
        } else {
            self.layout(after, indent)?;
        }
        self.open[own].is_full = true;
        Ok(())
    }

    /// Parses what stands before a line's colon, if it is the header of a block.
    fn header(&self, tokens: &[Token], has_colon: bool) -> ParseResult<Option<NodeText>> {
        let (mut parser, line, body) = (Parser::new(tokens), self.line, Vec::new());
        let is_tests = tokens.len() > 1 && parser.eat_word("tests");
        let header = if is_tests || (tokens.len() > 1 && parser.eat_word("repeat")) {
            NodeText::Repeat { line, repetition: repetition(&mut parser, is_tests)?, body }
        } else if parser.eat_word("if") {
            NodeText::If { line, condition: parser.term()?, body }
        } else if parser.eat_word("else") {
            NodeText::Else { line, body }
        } else {
            return Ok(None);
        };
        if !has_colon || parser.peek().is_some() {
            return parser.expected("the `:` that starts the block");
        }
        Ok(Some(header))
    }

    /// Reads a line of the layout, and the shorthand after its colon.
    fn items(&mut self, tokens: &[Token], shorthand: Option<&[Token]>) -> ParseResult<()> {
        let tokens =
            Vec::from_iter(tokens.iter().filter(|token| token.kind != Kind::FormulaEnd).cloned());
        let mut parser = Parser::new(&tokens);
        let mut alternatives = vec![items(&mut parser, 0)?];
        while parser.eat_sign('|') {
            alternatives.push(items(&mut parser, 0)?);
        }
        parser.expect_end()?;
        if let Some(shorthand) = shorthand {
            let mut names = Vec::new();
            for name in alternatives.iter().flatten().flat_map(ItemText::names) {
                names.extend(Some(name).filter(|name| !names.contains(name)));
            }
            self.shorthand(shorthand, &names)?;
        }
        let line = self.line;
        self.body().push(NodeText::Line { line, alternatives });
        Ok(())
    }

    fn shorthand(&mut self, tokens: &[Token], names: &[&str]) -> ParseResult<()> {
        let (line, inside_if) = (self.line, innermost_if(self.open.iter()));
        let mut parser = Parser::new(tokens);
        if is_constraint(&tokens[..find_outside(tokens, &Kind::Sign(';')).unwrap_or(tokens.len())])
            && parser.peek() != Some(&Kind::Keyword("matches"))
            && find_outside(tokens, &Kind::Range).is_none()
        {
            return Err(
                "after the colon come ranges such as 1..100; put a constraint on a line of its own"
                    .into(),
            );
        }
        let allowed = parser.list(Parser::allowed)?;
        if names.is_empty() || (allowed.len() != 1 && allowed.len() != names.len()) {
            return Err(format!(
                "there are {} names and {} ranges; give one range for all, or one for each",
                names.len(),
                allowed.len()
            ));
        }
        for (name, allowed) in names.iter().zip(allowed.iter().cycle()) {
            let term = allowed.of(&Term::name(name));
            self.document.statements.push(Statement { line, term, is_trailing: false, inside_if });
        }
        if !parser.eat_sign(';') {
            return parser.expect_end();
        }
        self.document.statements.extend(statements(parser.rest, line, inside_if)?);
        Ok(())
    }

    fn hint(&mut self, tokens: &[Token]) -> ParseResult<()> {
        let mut parser = Parser::new(tokens);
        let names = parser.list(|parser| match parser.next() {
            Some(Kind::Name(name)) => Ok(name),
            _ => Err("expected a name, as in `try n: 5, 10^9`".into()),
        })?;
        parser.expect_sign(':')?;
        let values = parser.list(Parser::sum)?;
        self.document
            .hints
            .extend(names.into_iter().map(|name| (self.line, name.clone(), values.clone())));
        parser.expect_end()
    }

    fn group(&mut self, text: &str) -> ParseResult<()> {
        let (header, rest) = text.split_at(text.find([':', '#']).unwrap_or(text.len()));
        let is_word = |name: &str| {
            name.len() <= 40
                && !name.starts_with('-')
                && name.chars().all(|one| one.is_ascii_alphanumeric() || "-_".contains(one))
        };
        let points = |text: &str| {
            text.parse::<f64>().ok().filter(|points| points.is_finite() && *points >= 0.0)
        };
        let (name, points) = match header.split_whitespace().collect::<Vec<_>>()[..] {
            [name] if is_word(name) => (name, None),
            [name, number] if is_word(name) && points(number).is_some() => (name, points(number)),
            _ => return Err("expected `group NAME:` or `group NAME POINTS:`, where the name has up to 40 letters, digits, `-` and `_`".into()),
        };
        let groups = &mut self.document.groups;
        if groups.iter().any(|group| group.name == name) {
            return Err(format!("there is a group `{name}` already; give this one another name"));
        } else if groups.len() >= MOST_GROUPS {
            return Err(format!("a description may have at most {MOST_GROUPS} groups"));
        }
        let statements = statements(&line_tokens(rest.trim_start_matches(':'))?, self.line, None)?;
        groups.push(GroupText { line: self.line, name: name.into(), points, statements });
        Ok(())
    }
}

fn innermost_if<'a>(blocks: impl DoubleEndedIterator<Item = &'a Open<'a>>) -> Option<usize> {
    blocks.rev().find_map(|open| match open.header {
        NodeText::If { line, .. } | NodeText::Else { line, .. } => Some(line),
        _ => None,
    })
}

fn repetition(parser: &mut Parser, is_tests: bool) -> ParseResult<Repetition> {
    let mut repetition = Repetition {
        count: parser.sum()?,
        is_tests,
        index: None,
        is_until_end: false,
        last_line: None,
    };
    loop {
        if repetition.index.is_none() && parser.eat_word("as") {
            let Some(Kind::Name(name)) = parser.peek() else {
                return parser.expected("a name after `as`");
            };
            repetition.index = Some(name.clone());
        } else if !repetition.is_until_end
            && repetition.last_line.is_none()
            && parser.eat_word("until")
        {
            match parser.peek() {
                Some(Kind::Text(text)) => repetition.last_line = Some(literal(text)?),
                Some(Kind::Name(word)) if word == "end" => repetition.is_until_end = true,
                _ => return parser.expected("`end`, or the last line in double quotes"),
            }
        } else {
            return Ok(repetition);
        }
        parser.next();
    }
}

fn literal(text: &str) -> ParseResult<String> {
    if text.split_whitespace().collect::<Vec<_>>().join(" ") != text
        || text.contains(char::is_control)
    {
        return Err("a literal may hold only single spaces, between its words".into());
    }
    Ok(text.into())
}

fn items(parser: &mut Parser, depth: usize) -> ParseResult<Vec<ItemText>> {
    let mut all = Vec::new();
    while !matches!(parser.peek(), None | Some(Kind::Sign('|' | ')'))) {
        if !all.is_empty() && parser.rest[0].is_attached && parser.peek() != Some(&Kind::Sign(','))
        {
            return parser.expected("a space before the next item");
        }
        let mut items = match parser.next() {
            Some(Kind::Name(name)) => vec![ItemText::Name(name.clone())],
            Some(Kind::Number { written, .. }) => vec![ItemText::Literal(written.clone())],
            Some(Kind::Text(text)) => vec![ItemText::Literal(literal(text)?)],
            Some(Kind::Sign('-')) if let Some(Kind::Number { written, .. }) = parser.next() => {
                vec![ItemText::Literal(format!("-{written}"))]
            }
            Some(Kind::Sign('(')) if depth < MOST_NESTING => {
                let inner = items(parser, depth + 1)?;
                parser.expect_sign(')')?;
                if parser.peek() != Some(&Kind::Sign('[')) {
                    return parser.expected("a count, as in (x y)[n]");
                }
                inner
            }
            Some(Kind::Sign('(')) => {
                return Err(format!("lists may nest at most {MOST_NESTING} deep"));
            }
            Some(Kind::Sign(',')) => {
                return Err("the items of a line have spaces between them, not commas".into());
            }
            Some(Kind::Keyword(word)) => {
                return Err(format!(
                    "`{word}` cannot be a name; choose another, or put a literal word in double quotes"
                ));
            }
            found => {
                let found = found.map(ToString::to_string).unwrap_or_default();
                return Err(format!(
                    "`{found}` cannot be an item of a line. A constraint needs a line of its own and a comparison, and a literal word needs double quotes"
                ));
            }
        };
        if parser.eat_sign('[') {
            let bound = parser.sum()?;
            let (first, last) =
                if parser.eat(&Kind::Range) { (Some(bound), parser.sum()?) } else { (None, bound) };
            if !parser.eat_sign(']') || parser.peek() == Some(&Kind::Sign('[')) {
                return Err("a list has one count. For n lines of m values, write `repeat n: a[m]`; for one line, `(a[m])[n]`".into());
            }
            items = vec![ItemText::List { items, first, last }];
        }
        all.extend(items);
    }
    if all.is_empty() { parser.expected("an item (an empty line is \"\")") } else { Ok(all) }
}

/// Whether the line has a comparison or a predicate outside brackets, and is no block's header.
fn is_constraint(tokens: &[Token]) -> bool {
    let tokens = without_outer_brackets(tokens);
    let (end, depth) =
        (find_outside(tokens, &Kind::Sign(':')), tokens.first().map_or(0, |first| first.depth));
    let starts_with_if = tokens.first().is_some_and(|first| first.kind == Kind::Keyword("if"));
    let is_sign = |(at, token): (usize, &Token)| match &token.kind {
        Kind::Relation(_) | Kind::Keyword("in" | "matches" | "and" | "or" | "not" | "then") => {
            token.depth == depth
        }
        Kind::Name(name) => {
            PREDICATES.contains(&&**name)
                && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Sign('('))
        }
        _ => false,
    };
    !(starts_with_if && end.is_some())
        && tokens[..end.unwrap_or(tokens.len())].iter().enumerate().any(is_sign)
}

/// Drops a full stop at the end, and brackets around the whole line.
fn without_outer_brackets(mut tokens: &[Token]) -> &[Token] {
    while let [rest @ .., Token { kind: Kind::Sign('.' | ',' | ';') | Kind::FormulaEnd, .. }] =
        tokens
    {
        tokens = rest;
    }
    match tokens {
        [Token { kind: Kind::Sign('('), .. }, inner @ .., _]
            if inner.iter().all(|token| token.depth > 0) =>
        {
            inner
        }
        _ => tokens,
    }
}

fn statements(
    tokens: &[Token],
    line: usize,
    inside_if: Option<usize>,
) -> ParseResult<Vec<Statement>> {
    // `if $k = 1$ then $l = r$` is one constraint, in two formulas.
    let is_keyword = |at: usize| {
        tokens
            .get(at)
            .is_some_and(|token| matches!(token.kind, Kind::Keyword(word) if word != "if"))
    };
    let kept = tokens
        .iter()
        .enumerate()
        .filter(|(at, token)| token.kind != Kind::FormulaEnd || !is_keyword(at + 1));
    let tokens = Vec::from_iter(kept.map(|(_, token)| token.clone()));
    let (mut parser, mut all) = (Parser::new(without_outer_brackets(&tokens)), Vec::new());
    while parser.peek().is_some() {
        let is_trailing = !all.is_empty() && parser.peek() == Some(&Kind::Sign('('));
        let term = parser.term()?;
        if let Term::Number { written, .. } = &term {
            return Err(format!(
                "`{written}` stands alone; write a number without gaps or commas, as 200000 or 200_000"
            ));
        } else if !term.is_condition() {
            return Err(format!(
                "`{term}` is no constraint: it needs a comparison. Layout needs a line of its own"
            ));
        } else if matches!(term, Term::If(..)) && parser.peek() == Some(&Kind::Sign(',')) {
            return Err("what follows the comma may or may not belong to the `if`; write `and` if it does, and `;` if not".into());
        }
        all.push(Statement { line, term, is_trailing, inside_if });
        let before = parser.rest.len();
        while parser.eat_sign(',') || parser.eat_sign(';') || parser.eat(&Kind::FormulaEnd) {}
        if parser.rest.len() == before && parser.peek() != Some(&Kind::Sign('(')) {
            parser.expect_end()?;
        }
    }
    Ok(all)
}
