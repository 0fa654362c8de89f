//! Parses expressions and conditions. Precedence is Python's.

use super::lexer::{Kind, Token};
use super::term::{FUNCTIONS, Members, Operator, PREDICATES, Relation, Term};

/// How deeply an expression may nest. Each operator of a long sum counts as a level.
const MOST_DEPTH: usize = 60;
/// The most comparisons that one chain of lists may stand for.
const MOST_COMPARISONS: usize = 400;

pub type Result<T> = std::result::Result<T, String>;

pub struct Parser<'a> {
    pub rest: &'a [Token],
    depth: usize,
    /// Whether a comma may join values into a list. Between arguments it may not.
    allows_lists: bool,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { rest: tokens, depth: 0, allows_lists: true }
    }

    pub fn peek(&self) -> Option<&'a Kind> {
        self.rest.first().map(|token| &token.kind)
    }

    pub fn next(&mut self) -> Option<&'a Kind> {
        self.rest.split_off_first().map(|token| &token.kind)
    }

    pub fn eat(&mut self, kind: &Kind) -> bool {
        self.peek() == Some(kind) && self.next().is_some()
    }

    pub fn eat_sign(&mut self, sign: char) -> bool {
        self.eat(&Kind::Sign(sign))
    }

    pub fn eat_word(&mut self, word: &'static str) -> bool {
        self.eat(&Kind::Keyword(word)) || self.eat(&Kind::Name(word.into()))
    }

    /// Makes the error for a place where `what` should have come next.
    pub fn expected<T>(&self, what: &str) -> Result<T> {
        Err(match self.peek() {
            Some(found) => format!("expected {what}, found `{found}`"),
            None => format!("expected {what}, but the line ends"),
        })
    }

    pub fn expect_sign(&mut self, sign: char) -> Result<()> {
        if self.eat_sign(sign) { Ok(()) } else { self.expected(&format!("`{sign}`")) }
    }

    pub fn expect_end(&self) -> Result<()> {
        match self.peek() {
            None => Ok(()),
            Some(Kind::Number { written, .. }) if written.len() == 3 => Err(format!(
                "`{written}` stands alone; write a number without gaps or commas, as 200000 or 200_000"
            )),
            Some(Kind::Sign('|')) => {
                self.expected("the end of the constraint (conditions are joined by `and` and `or`)")
            }
            _ => self.expected("the end of the line"),
        }
    }

    fn deeper(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(format!(
                "an expression may be at most {MOST_DEPTH} levels deep; split it up"
            ));
        }
        Ok(())
    }

    fn nested<T>(
        &mut self,
        allows_lists: bool,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = (self.depth, self.allows_lists);
        self.deeper()?;
        self.allows_lists = allows_lists;
        let parsed = parse(self);
        (self.depth, self.allows_lists) = before;
        parsed
    }

    /// Parses one or more items with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat_sign(',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Parses a condition, or a mere value.
    pub fn term(&mut self) -> Result<Term> {
        self.nested(self.allows_lists, |parser| {
            if !parser.eat_word("if") {
                let term = parser.any()?;
                let filter = parser.eat_word("where").then(|| parser.any()).transpose()?;
                return Ok(filter
                    .into_iter()
                    .fold(term, |term, filter| Term::Where(term.into(), filter.into())));
            }
            let condition = parser.any()?;
            parser.eat_sign(',');
            if !parser.eat_word("then") {
                return parser.expected("`then` for a constraint, or `:` for a block");
            }
            let then = Term::If(condition.clone().into(), parser.term()?.into());
            if !parser.eat_word("else") {
                return Ok(then);
            }
            let otherwise = Term::If(Term::Not(condition.into()).into(), parser.term()?.into());
            Ok(Term::All(vec![then, otherwise]))
        })
    }

    fn any(&mut self) -> Result<Term> {
        self.joined("or", Term::Any, |parser| parser.joined("and", Term::All, Self::negation))
    }

    fn joined(
        &mut self,
        word: &'static str,
        join: fn(Vec<Term>) -> Term,
        part: impl Fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let mut parts = vec![part(self)?];
        while self.eat_word(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn negation(&mut self) -> Result<Term> {
        if self.eat_word("not") {
            return Ok(Term::Not(self.nested(self.allows_lists, Self::negation)?.into()));
        }
        self.chain()
    }

    /// Parses a chain such as `1 <= u, v <= n` into its comparisons.
    fn chain(&mut self) -> Result<Term> {
        let mut operands = vec![vec![self.sum()?]];
        while self.allows_lists && !operands[0][0].is_condition() && self.eat_sign(',') {
            operands[0].push(self.sum()?);
        }
        if let Some(membership) = self.membership(&operands[0])? {
            return Ok(membership);
        }
        let mut relations = Vec::new();
        while let Some(&Kind::Relation(relation)) = self.peek() {
            self.next();
            relations.push(relation);
            operands.push(vec![self.sum()?]);
            self.extend_list(&mut operands, &relations)?;
        }
        if relations.is_empty() {
            return match operands.concat().as_slice() {
                [only] => Ok(only.clone()),
                _ => self.expected("a comparison after this list"),
            };
        }
        if relations.len() > 1 && relations.iter().all(|&relation| relation == Relation::Unequal) {
            return Err("`a != b != c` may or may not mean that a != c; write each pair, with `;` between them".into());
        }
        let mut comparisons = Vec::new();
        for (&relation, sides) in relations.iter().zip(operands.windows(2)) {
            if comparisons.len() + sides[0].len() * sides[1].len() > MOST_COMPARISONS {
                return Err(format!(
                    "a chain may stand for at most {MOST_COMPARISONS} comparisons"
                ));
            }
            comparisons.extend(
                sides[0].iter().flat_map(|a| sides[1].iter().map(move |b| a.compare(relation, b))),
            );
        }
        Ok(all_of(comparisons))
    }

    /// Adds what follows a comma to the last operand, unless that comma ends the constraint.
    fn extend_list(&mut self, operands: &mut [Vec<Term>], relations: &[Relation]) -> Result<()> {
        let (start, last) = (self.rest, operands.len() - 1);
        let mut more = Vec::new();
        while self.allows_lists
            && self.peek() == Some(&Kind::Sign(','))
            && starts_list_item(&self.rest[1..])
        {
            self.next();
            more.push(self.sum()?);
        }
        let Some(first) = more.first() else { return Ok(()) };
        let is_repeated = operands.iter().flatten().any(|earlier| earlier == first);
        let starts_another = matches!(self.peek(), Some(Kind::Keyword("in" | "matches" | "not")));
        if operands[last][0].is_constant() || is_repeated || starts_another {
            self.rest = start;
            return Ok(());
        }
        if let Some(&Kind::Relation(next)) = self.peek() {
            let end = Parser::new(&self.rest[1..]).sum()?;
            let begin = &operands[0][0];
            let has_related_ends = begin.is_constant()
                || end.is_constant()
                || begin.names().any(|name| end.names().any(|other| other == name));
            let is_between = relations.len() == 1
                && next.rises().is_some()
                && next.rises() == relations[0].rises();
            if !(is_between && has_related_ends) {
                let (left, own) = (&operands[last - 1][0], &operands[last][0]);
                let (before, after) = (relations[last - 1].sign(), next.sign());
                return Err(format!(
                    "the comma before `{first}` could make a list or end a constraint. For a list, write `{left} {before} {own} {after} {end}; {left} {before} {first} {after} {end}`. For two constraints, write `{left} {before} {own}; {first} {after} {end}`"
                ));
            }
        }
        operands[last].extend(more);
        Ok(())
    }

    /// Parses `in`, `not in` or `matches` after `subjects`, if one comes next.
    fn membership(&mut self, subjects: &[Term]) -> Result<Option<Term>> {
        let is_negated = self.rest.get(1).is_some_and(|next| next.kind == Kind::Keyword("in"))
            && self.eat_word("not");
        if self.peek() != Some(&Kind::Keyword("matches")) && !self.eat_word("in") {
            return Ok(None);
        }
        let allowed = self.allowed()?;
        let of = |subject| {
            if is_negated { Term::Not(allowed.of(subject).into()) } else { allowed.of(subject) }
        };
        Ok(Some(all_of(subjects.iter().map(of).collect())))
    }

    /// Parses a range, a set, a class with its length, or a pattern.
    pub fn allowed(&mut self) -> Result<Allowed> {
        if self.eat_word("matches") {
            let Some(Kind::Text(pattern)) = self.peek() else {
                return self.expected("a pattern in double quotes");
            };
            self.next();
            return Ok(Allowed::Pattern(pattern.clone()));
        }
        if self.eat_sign('{') {
            let members = self.list(Self::sum)?;
            return self.expect_sign('}').map(|()| Allowed::Listed(members));
        }
        if let Some(Kind::Class(class)) = self.peek() {
            self.next();
            return self.class(class);
        }
        if let Some(Kind::Text(text)) = self.peek() {
            return Err(format!(
                "\"{text}\" could be a word or a pattern; write `{{\"{text}\"}}` or `matches \"{text}\"`"
            ));
        }
        let low = self.sum()?;
        if !self.eat(&Kind::Range) {
            if let Term::Number { written, .. } = &low
                && written.len() == 3
                && written.starts_with('0')
            {
                return Err(format!(
                    "`{written}` stands alone; write a number without gaps or commas, as 200000 or 200_000"
                ));
            }
            return self.expected(
                "`..`, as in 1..100 (or else a set such as {1, 2}, or letters such as [a-z]{n})",
            );
        }
        Ok(Allowed::Range(low, self.sum()?))
    }

    fn class(&mut self, class: &str) -> Result<Allowed> {
        let inner = &class[1..class.len() - 1];
        let is_bound = |side: &str| {
            let side = side.trim().trim_start_matches(['-', '−']);
            side.starts_with(char::is_alphanumeric)
                && side.chars().all(|one| one.is_alphanumeric() || "^*_. {}".contains(one))
        };
        let mut ends = [",", "..", ";"].into_iter().filter_map(|between| inner.split_once(between));
        if let Some((low, high)) = ends.find(|(low, high)| is_bound(low) && is_bound(high)) {
            let (low, high) = (low.trim(), high.trim());
            return Err(format!(
                "`{class}` could be a range of numbers or a class of characters. For numbers, write `{low}..{high}`. For characters, leave out what is between them, or put it first"
            ));
        }
        let (shortest, longest) = if self.eat_sign('{') {
            let shortest = self.sum()?;
            let longest = match self.eat_sign(',') || self.eat(&Kind::Range) {
                true => (self.peek() != Some(&Kind::Sign('}'))).then(|| self.sum()).transpose()?,
                false => Some(shortest.clone()),
            };
            self.expect_sign('}')?;
            (Some(shortest), longest)
        } else {
            let mut signs = [('*', 0), ('+', 1)].into_iter();
            (
                signs.find(|&(sign, _)| self.eat_sign(sign)).map(|(_, least)| Term::integer(least)),
                None,
            )
        };
        Ok(Allowed::Letters { class: class.into(), shortest, longest })
    }

    pub fn sum(&mut self) -> Result<Term> {
        self.operations(&[('+', Operator::Add), ('-', Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term> {
        let signs =
            [('*', Operator::Multiply), ('/', Operator::Divide), ('%', Operator::Remainder)];
        self.operations(&signs, Self::signed)
    }

    fn operations(
        &mut self,
        signs: &[(char, Operator)],
        operand: fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let (mut term, depth) = (operand(self)?, self.depth);
        loop {
            let written = signs.iter().find(|&&(sign, _)| self.eat_sign(sign)).map(|pair| pair.1);
            // As in `2n` and `n(n-1)`.
            let is_juxtaposed = signs[0].1 == Operator::Multiply
                && matches!(
                    self.rest.first(),
                    Some(Token { kind: Kind::Name(_) | Kind::Sign('('), is_attached: true, .. })
                );
            if written.is_none()
                && is_juxtaposed
                && matches!(term, Term::Binary(_, Operator::Divide | Operator::Remainder, _))
            {
                return Err(format!(
                    "what follows `{term}` could multiply all of it or only the divisor; add brackets and a `*`"
                ));
            }
            let Some(operator) = written.or(is_juxtaposed.then_some(Operator::Multiply)) else {
                break;
            };
            self.deeper()?;
            term = Term::Binary(term.into(), operator, operand(self)?.into());
        }
        self.depth = depth;
        Ok(term)
    }

    fn signed(&mut self) -> Result<Term> {
        self.nested(self.allows_lists, |parser| {
            if parser.eat_sign('-') {
                return Ok(Term::Negative(parser.signed()?.into()));
            }
            parser.eat_sign('+');
            let base = parser.primary()?;
            if !parser.eat_sign('^') {
                return Ok(base);
            }
            Ok(Term::Binary(base.into(), Operator::Power, parser.signed()?.into()))
        })
    }

    fn primary(&mut self) -> Result<Term> {
        let start = self.rest;
        Ok(match self.next() {
            Some(Kind::Number { value, scale, written }) => {
                Term::Number { value: value.clone(), scale: *scale, written: written.clone() }
            }
            Some(Kind::Text(text)) => Term::Text(text.clone()),
            Some(Kind::Name(name)) => self.name_or_call(name)?,
            Some(Kind::Sign('(')) => {
                let parts = self.nested(true, |parser| parser.list(Self::term))?;
                self.expect_sign(')')?;
                all_of(parts)
            }
            Some(Kind::Sign('{')) => self.enclosed('}')?,
            Some(Kind::Sign('|')) => Term::Bars(self.enclosed('|')?.into()),
            Some(Kind::Sign('∑')) => Term::Call("sum".into(), vec![self.product()?]),
            Some(Kind::Fraction) => {
                let mut part = || self.expect_sign('{').and_then(|()| self.enclosed('}'));
                Term::Binary(part()?.into(), Operator::Divide, part()?.into())
            }
            _ => {
                self.rest = start;
                return self.expected("a name or a number");
            }
        })
    }

    fn enclosed(&mut self, closer: char) -> Result<Term> {
        let inner = self.sum()?;
        self.expect_sign(closer).map(|()| inner)
    }

    fn name_or_call(&mut self, name: &str) -> Result<Term> {
        if (FUNCTIONS.contains(&name) || PREDICATES.contains(&name)) && self.eat_sign('(') {
            let arguments = self.nested(false, |parser| parser.list(Self::term))?;
            return self.expect_sign(')').map(|()| Term::Call(name.into(), arguments));
        }
        if name.len() > 3
            && matches!(
                self.rest.first(),
                Some(Token { kind: Kind::Sign('('), is_attached: true, .. })
            )
        {
            return Err(format!(
                "there is no function `{name}`; there are {}, {}",
                FUNCTIONS.join(", "),
                PREDICATES.join(", ")
            ));
        }
        let mut subscripts = Vec::new();
        while self.eat_sign('[') {
            subscripts.extend(self.list(Self::sum)?);
            self.expect_sign(']')?;
        }
        Ok(Term::Name(name.into(), subscripts))
    }
}

/// What `in` or a shorthand allows a value to be.
#[derive(Clone)]
pub enum Allowed {
    Range(Term, Term),
    Listed(Vec<Term>),
    Letters { class: String, shortest: Option<Term>, longest: Option<Term> },
    Pattern(String),
}

impl Allowed {
    /// The condition that `subject` is allowed.
    pub fn of(&self, subject: &Term) -> Term {
        let own = Box::new(subject.clone());
        match self {
            Self::Range(low, high) => Term::All(vec![
                low.compare(Relation::AtMost, subject),
                subject.compare(Relation::AtMost, high),
            ]),
            Self::Listed(members) => Term::In(own, Members::Listed(members.clone())),
            Self::Pattern(pattern) => Term::Matches(own, pattern.clone()),
            Self::Letters { class, shortest, longest } => {
                let length = Term::Bars(own.clone());
                let mut parts = vec![Term::In(own, Members::Class(class.clone()))];
                match (shortest, longest) {
                    (Some(exact), _) if shortest == longest => {
                        parts.push(length.compare(Relation::Equal, exact))
                    }
                    _ => {
                        parts.extend(
                            shortest.iter().map(|least| least.compare(Relation::AtMost, &length)),
                        );
                        parts.extend(
                            longest.iter().map(|most| length.compare(Relation::AtMost, most)),
                        );
                    }
                }
                all_of(parts)
            }
        }
    }
}

fn all_of(mut parts: Vec<Term>) -> Term {
    if parts.len() == 1 { parts.remove(0) } else { Term::All(parts) }
}

/// Whether what follows a comma may be part of a list. A number or a predicate starts a constraint.
fn starts_list_item(tokens: &[Token]) -> bool {
    match tokens.first().map(|token| &token.kind) {
        Some(Kind::Name(name)) => !PREDICATES.contains(&&**name),
        Some(Kind::Sign('|')) => true,
        _ => false,
    }
}
