//! Splits one line into tokens. Text that is pasted from a statement becomes plain tokens here.

use std::fmt;

use super::term::Relation;
use crate::spec::int::{Int, MOST_DIGITS};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: [(&str, &str); 2] = [("₀₁₂₃₄₅₆₇₈₉", "0123456789"), ("ᵢⱼₖₙ", "ijkn")];
/// What may stand between the groups of three digits in a number.
const DIGIT_GAPS: [&str; 7] = ["\\,", "\\ ", "\\;", "{,}", "~", "\u{2009}", "\u{202f}"];

/// Each way to write a sign, the longer ones first.
const SIGNS: [(&str, Kind); 36] = [
    ("<=", Kind::Relation(Relation::AtMost)),
    (">=", Kind::Relation(Relation::AtLeast)),
    ("!=", Kind::Relation(Relation::Unequal)),
    ("==", Kind::Relation(Relation::Equal)),
    ("≤", Kind::Relation(Relation::AtMost)),
    ("⩽", Kind::Relation(Relation::AtMost)),
    ("≦", Kind::Relation(Relation::AtMost)),
    ("≥", Kind::Relation(Relation::AtLeast)),
    ("⩾", Kind::Relation(Relation::AtLeast)),
    ("≧", Kind::Relation(Relation::AtLeast)),
    ("≠", Kind::Relation(Relation::Unequal)),
    ("<", Kind::Relation(Relation::Less)),
    (">", Kind::Relation(Relation::Greater)),
    ("=", Kind::Relation(Relation::Equal)),
    ("...", Kind::Sign('…')),
    ("..", Kind::Range),
    ("**", Kind::Sign('^')),
    ("//", Kind::Sign('/')),
    ("−", Kind::Sign('-')),
    ("–", Kind::Sign('-')),
    ("×", Kind::Sign('*')),
    ("⋅", Kind::Sign('*')),
    ("·", Kind::Sign('*')),
    ("∗", Kind::Sign('*')),
    ("∣", Kind::Sign('|')),
    ("\\{", Kind::Sign('{')),
    ("\\}", Kind::Sign('}')),
    ("\\%", Kind::Sign('%')),
    ("∈", Kind::Keyword("in")),
    ("&&", Kind::Keyword("and")),
    ("∑", Kind::Sign('∑')),
    ("…", Kind::Sign('…')),
    ("\\,", Kind::Blank),
    ("\\;", Kind::Blank),
    ("\\ ", Kind::Blank),
    ("~", Kind::Blank),
];

const KEYWORDS: [&str; 9] = ["and", "or", "not", "if", "then", "else", "in", "matches", "where"];

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Number {
        value: Int,
        scale: u32,
        written: String,
    },
    Name(String),
    Keyword(&'static str),
    Text(String),
    /// A class of characters, with its brackets.
    Class(String),
    Relation(Relation),
    Sign(char),
    /// `..`
    Range,
    /// `\frac`
    Fraction,
    /// The `$` that ends a formula.
    FormulaEnd,
    Blank,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub kind: Kind,
    /// Whether no blank stands before it.
    pub is_attached: bool,
    /// How many brackets are open around it. A bracket is outside itself.
    pub depth: usize,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { written: text, .. } | Self::Name(text) | Self::Class(text) => {
                f.write_str(text)
            }
            Self::Keyword(word) => f.write_str(word),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Relation(relation) => f.write_str(relation.sign()),
            Self::Sign(sign) => write!(f, "{sign}"),
            Self::Range => f.write_str(".."),
            Self::Fraction => f.write_str("\\frac"),
            Self::FormulaEnd => f.write_str("$"),
            Self::Blank => f.write_str(" "),
        }
    }
}

struct Lexer<'a> {
    rest: &'a str,
    tokens: Vec<Token>,
    is_attached: bool,
    is_in_formula: bool,
    /// For each open bracket, the character that closes it and the sign that this stands for.
    open: Vec<(char, char)>,
}

pub fn tokens(line: &str) -> Result<Vec<Token>, String> {
    let mut lexer = Lexer {
        rest: line,
        tokens: Vec::new(),
        is_attached: false,
        is_in_formula: false,
        open: Vec::new(),
    };
    while let Some(first) = lexer.rest.chars().next().filter(|&first| first != '#') {
        lexer.token(first)?;
    }
    match lexer.open.pop() {
        Some((closer, _)) => Err(format!("a closing `{closer}` is missing")),
        None => Ok(lexer.tokens),
    }
}

impl<'a> Lexer<'a> {
    fn push(&mut self, kind: Kind) {
        let is_blank = kind == Kind::Blank;
        if !is_blank {
            self.tokens.push(Token { kind, is_attached: self.is_attached, depth: self.open.len() });
        }
        self.is_attached = !is_blank;
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, goes_on: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|next| !goes_on(next)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn token(&mut self, first: char) -> Result<(), String> {
        if let Some((_, kind)) = SIGNS.iter().find(|(sign, _)| self.eat(sign)) {
            return self.sign(kind.clone());
        }
        let follows_value = matches!(
            self.tokens.last(),
            Some(Token { kind: Kind::Name(_) | Kind::Sign(')' | ']'), .. })
        );
        let kind = match first {
            '0'..='9' => self.number()?,
            '"' | '\'' | '“' | '‘' => self.text(first)?,
            '[' if !follows_value => self.class()?,
            '\\' => self.command()?,
            '$' => {
                self.take_while(|next| next == '$');
                self.is_in_formula = !self.is_in_formula;
                if self.is_in_formula { Kind::Blank } else { Kind::FormulaEnd }
            }
            '⁻' => return self.superscript(),
            _ if SUPERSCRIPTS.contains(first) => return self.superscript(),
            _ if first.is_alphabetic() => return self.name(),
            _ => {
                self.rest = &self.rest[first.len_utf8()..];
                match first {
                    _ if first.is_whitespace() || first == '\u{200b}' => Kind::Blank,
                    _ if "+-*/%^|,;:.()[]{}".contains(first) => Kind::Sign(first),
                    '_' => {
                        return Err("a subscript must follow a name; write a sum as sum(a)".into());
                    }
                    _ => {
                        return Err(format!(
                            "`{}` means nothing here; put a literal word in double quotes",
                            first.escape_debug()
                        ));
                    }
                }
            }
        };
        self.sign(kind)
    }

    /// Adds a token, and keeps track of brackets.
    fn sign(&mut self, kind: Kind) -> Result<(), String> {
        match kind {
            Kind::Sign(opener @ ('(' | '[' | '{')) => {
                let closer = match opener {
                    '(' => ')',
                    '[' => ']',
                    _ => '}',
                };
                self.push(kind);
                self.open.push((closer, closer));
            }
            Kind::Sign(found @ (')' | ']' | '}')) => match self.open.pop() {
                Some((closer, meaning)) if closer == found => self.push(Kind::Sign(meaning)),
                Some((closer, _)) => return Err(format!("expected `{closer}`, found `{found}`")),
                None => return Err(format!("`{found}` closes nothing")),
            },
            Kind::Sign('…') => {
                return Err("dots stand for nothing here; write a list as a[n], its bounds as 1 <= a <= 9, and its order as sorted(a) or increasing(a)".into());
            }
            Kind::FormulaEnd if !self.open.is_empty() => self.push(Kind::Blank),
            _ => self.push(kind),
        }
        Ok(())
    }

    fn digits(&mut self) -> String {
        let mut digits = String::new();
        loop {
            digits += self.take_while(|next| next.is_ascii_digit());
            let count = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
            let after = |gap: &&str| self.rest.strip_prefix(*gap).filter(|rest| count(rest) == 3);
            let underscore = self.rest.strip_prefix('_').filter(|rest| count(rest) > 0);
            match underscore.or_else(|| DIGIT_GAPS.iter().find_map(after)) {
                Some(rest) => self.rest = rest,
                None => return digits,
            }
        }
    }

    /// Skips one of `starts`, if a digit follows it.
    fn eat_before_digit(&mut self, starts: &[&'static str]) -> Option<&'static str> {
        let rest = self.rest;
        let has_digit = |start: &&str| {
            rest.strip_prefix(*start)
                .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
        };
        starts.iter().copied().find(has_digit).filter(|start| self.eat(start))
    }

    fn number(&mut self) -> Result<Kind, String> {
        let mut written = self.digits();
        let (mut digits, mut scale) = (written.clone(), 0);
        if self.eat_before_digit(&["."]).is_some() {
            let fraction = self.digits();
            (digits, scale) = (digits + &fraction, fraction.len() as i64);
            written = format!("{written}.{fraction}");
        }
        if let Some(start) = self.eat_before_digit(&["e", "E", "e+", "E+", "e-", "E-"]) {
            let exponent = self.digits();
            let size = exponent.parse::<i32>().map_or(i32::MAX.into(), i64::from);
            scale += if start.ends_with('-') { size } else { -size };
            written = format!("{written}{start}{exponent}");
        }
        if digits.len() as i64 + (-scale).max(0) > MOST_DIGITS as i64 || scale > MOST_DIGITS as i64
        {
            return Err(too_large());
        }
        let mut value =
            &Int::from_digits(digits.as_bytes()) * &Int::power_of_ten((-scale).max(0) as u32);
        while scale > 0 && value.mod_floor(&Int::new(10)) == Int::ZERO {
            (value, scale) = (value.div_floor(&Int::new(10)), scale - 1);
        }
        Ok(Kind::Number { value, scale: scale.max(0) as u32, written })
    }

    fn superscript(&mut self) -> Result<(), String> {
        self.push(Kind::Sign('^'));
        if self.eat("⁻") {
            self.push(Kind::Sign('-'));
        }
        let digit = |raised| {
            SUPERSCRIPTS.chars().position(|known| known == raised).unwrap_or(0).to_string()
        };
        let written: String =
            self.take_while(|next| SUPERSCRIPTS.contains(next)).chars().map(digit).collect();
        let value =
            written.parse::<i64>().map_err(|_| "expected an exponent in raised digits")?.into();
        self.push(Kind::Number { value, scale: 0, written });
        Ok(())
    }

    fn name(&mut self) -> Result<(), String> {
        let is_part =
            |next: char| (next.is_alphanumeric() && !SUPERSCRIPTS.contains(next)) || next == '_';
        let mut name = String::new();
        for letter in self.take_while(is_part).chars() {
            let lowered = SUBSCRIPTS.iter().find_map(|(low, plain)| {
                plain.chars().nth(low.chars().position(|known| known == letter)?)
            });
            if lowered.is_some() && !name.contains('_') {
                name.push('_');
            }
            name.push(lowered.unwrap_or(letter));
        }
        let has_braces = name.ends_with('_') && self.eat("{");
        let simple = self.rest.split_once('}').filter(|(inner, _)| {
            let is_all = |is_it: fn(char) -> bool| inner.chars().all(is_it);
            has_braces
                && !inner.is_empty()
                && (is_all(char::is_alphabetic) || is_all(|one| one.is_ascii_digit()))
        });
        if let Some((inner, rest)) = simple {
            // `x_{1}` is the same as `x_1`, which may be a name of its own.
            (name, self.rest) = (name + inner, rest);
        } else if has_braces {
            self.push(Kind::Name(name.trim_end_matches('_').into()));
            self.push(Kind::Sign('['));
            self.open.push(('}', ']'));
            return Ok(());
        }
        name += &self.take_while(|next| matches!(next, '\'' | '′')).replace('′', "'");
        let keyword = KEYWORDS.iter().find(|keyword| **keyword == name);
        self.push(keyword.map_or(Kind::Name(name), |keyword| Kind::Keyword(keyword)));
        Ok(())
    }

    fn text(&mut self, opener: char) -> Result<Kind, String> {
        let closer = match opener {
            '“' => '”',
            '‘' => '’',
            same => same,
        };
        let (mut text, mut letters) = (String::new(), self.rest[opener.len_utf8()..].chars());
        loop {
            match letters.next().ok_or(format!("a closing {closer} is missing"))? {
                '\\' => match letters.next() {
                    Some(quote) if quote == closer => text.push(quote),
                    other => text.extend(['\\'].into_iter().chain(other)),
                },
                last if last == closer => break,
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        // A pattern reads its own backslashes.
        let is_pattern =
            self.tokens.last().is_some_and(|last| last.kind == Kind::Keyword("matches"));
        Ok(Kind::Text(if is_pattern { text } else { text.replace("\\\\", "\\") }))
    }

    /// Reads up to the first `]` at which the `regex` crate would end the class.
    fn class(&mut self) -> Result<Kind, String> {
        let mut ends = self.rest.match_indices(']').map(|(at, _)| at + 1).take(8);
        let is_whole =
            |&end: &usize| regex_syntax::ast::parse::Parser::new().parse(&self.rest[..end]).is_ok();
        let end = ends.clone().find(is_whole).or(ends.next()).ok_or("a closing `]` is missing")?;
        let (class, rest) = self.rest.split_at(end);
        self.rest = rest;
        Ok(Kind::Class(class.into()))
    }

    /// Reads a command of LaTeX.
    fn command(&mut self) -> Result<Kind, String> {
        self.eat("\\");
        Ok(match self.take_while(|next| next.is_ascii_alphabetic()) {
            "le" | "leq" | "leqslant" => Kind::Relation(Relation::AtMost),
            "ge" | "geq" | "geqslant" => Kind::Relation(Relation::AtLeast),
            "lt" => Kind::Relation(Relation::Less),
            "gt" => Kind::Relation(Relation::Greater),
            "ne" | "neq" => Kind::Relation(Relation::Unequal),
            "cdot" | "times" => Kind::Sign('*'),
            "bmod" | "mod" => Kind::Sign('%'),
            "vert" | "lvert" | "rvert" => Kind::Sign('|'),
            "dots" | "ldots" | "cdots" => Kind::Sign('…'),
            "sum" => Kind::Sign('∑'),
            "frac" | "dfrac" | "tfrac" => Kind::Fraction,
            "in" => Kind::Keyword("in"),
            "left" | "right" | "quad" | "displaystyle" => Kind::Blank,
            "ell" => Kind::Name("l".into()),
            function @ ("min" | "max" | "gcd") => Kind::Name(function.into()),
            other => {
                return Err(format!(
                    "`\\{other}` is not known; write it with plain signs, such as <= and *"
                ));
            }
        })
    }
}

pub fn too_large() -> String {
    format!(
        "a number may have at most {} digits; describe a longer one as a string, as in `n matches \"[1-9][0-9]{{0,99999}}\"`",
        MOST_DIGITS - 1
    )
}
