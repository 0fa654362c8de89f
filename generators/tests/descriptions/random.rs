//! Random descriptions, and random edits of texts.

use casesmith_generators::source::Source;

use crate::blocks::{BLOCKS, Block};

/// A header to put the whole layout under, and the constraints that go with it.
const FRAMES: [(&str, &str); 7] = [
    ("", ""),
    ("", ""),
    ("t\ntests t:", "1 <= t <= `2~5`"),
    ("t\nrepeat t:", "0 <= t <= 3"),
    ("repeat t until end:", "1 <= t <= 3"),
    ("repeat t until \"END\":", "0 <= t <= 3"),
    ("mode\nif mode > 0:", "0 <= mode <= 4"),
];

pub struct Sample {
    /// A description that some input meets.
    pub text: String,
    /// The first of its blocks, whose suffix is `A`.
    block: &'static Block,
}

fn chosen(template: &str, source: &mut Source) -> String {
    let pieces = template.split('`').enumerate();
    String::from_iter(pieces.map(|(place, piece)| match place % 2 {
        0 => piece,
        _ => source.pick(&Vec::from_iter(piece.split('~'))),
    }))
}

impl Sample {
    /// Consecutive numbers go through all the blocks.
    pub fn new(number: usize, source: &mut Source) -> Self {
        let mut blocks = vec![&BLOCKS[number % BLOCKS.len()]];
        blocks.extend(source.chance(1, 2).then(|| &BLOCKS[source.below(BLOCKS.len())]));
        let (header, constraints) = source.pick(&FRAMES);
        let indent = if header.is_empty() { "" } else { "    " };
        let (mut layout, mut constraints) = (format!("{header}\n"), chosen(constraints, source));
        for (block, suffix) in blocks.iter().zip(["A", "B"]) {
            let lines = chosen(block.layout, source).replace('@', suffix);
            layout.extend(lines.lines().map(|line| format!("{indent}{line}\n")));
            constraints += &format!("\n{}", chosen(block.constraints, source).replace('@', suffix));
        }
        Self { text: format!("{layout}{constraints}\n"), block: blocks[0] }
    }

    /// The description with one more constraint, which may be an error or leave no input.
    pub fn narrowed(&self, source: &mut Source) -> String {
        format!("{}{}\n", self.text, self.condition(2, source).replace('@', "A"))
    }

    fn condition(&self, depth: u32, source: &mut Source) -> String {
        let form = source.below(if depth == 0 { 3 } else { 7 });
        let mut part = || self.condition(depth - 1, source);
        match form {
            0 => source.pick(&Vec::from_iter(self.block.conditions.split(';'))).into(),
            1 | 2 => {
                let relation = source.pick(&["<", "<=", "=", "!=", ">=", ">"]);
                format!("{} {relation} {}", self.number(1, source), self.number(2, source))
            }
            3 => format!("not ({})", part()),
            4 => format!("({}) and ({})", part(), part()),
            5 if depth == 2 => format!("if {} then {}", part(), part()),
            _ => format!("({}) or ({})", part(), part()),
        }
    }

    fn number(&self, depth: u32, source: &mut Source) -> String {
        let form = source.below(if depth == 0 { 4 } else { 7 });
        if form < 3 {
            return source.pick(&Vec::from_iter(self.block.numbers.split(';'))).into();
        } else if form == 3 {
            return source.pick(&["0", "1", "2", "3", "-2"]).into();
        }
        let (a, b) = (self.number(depth - 1, source), self.number(depth - 1, source));
        match source.pick(&["+", "-", "*", "/", "%", "min", "max", "gcd", "abs"]) {
            "abs" => format!("abs({a})"),
            function if function.len() > 1 => format!("{function}({a}, {b})"),
            operator => format!("({a}) {operator} ({b})"),
        }
    }
}

/// The input with one small change, which may leave it legal.
pub fn edited(input: &[u8], source: &mut Source) -> Vec<u8> {
    const STRAYS: [&[u8]; 14] = [
        b" ",
        b"\n",
        b"\t",
        b"\r",
        b"0",
        b"1",
        b"-",
        b"+",
        b".",
        b"a",
        b")",
        b"\xc3",
        b"\xc1\xa1",
        b"18446744073709551616",
    ];
    let mut text = input.to_vec();
    if text.is_empty() {
        return source.pick(&STRAYS).into();
    }
    let (at, other) = (source.below(text.len()), source.below(text.len()));
    let digits = Vec::from_iter((0..text.len()).filter(|&at| text[at].is_ascii_digit()));
    match source.below(10) {
        0 => drop(text.remove(at)),
        1 | 2 => drop(text.splice(at..at, source.pick(&STRAYS).iter().copied())),
        3 => text[at] = text[other],
        4 => text.swap(at, other),
        5 => {
            let mut lines = Vec::from_iter(input.split_inclusive(|&byte| byte == b'\n'));
            let (from, to) = (source.below(lines.len()), source.below(lines.len()));
            if source.chance(1, 2) {
                lines.swap(from, to)
            } else {
                lines[to] = lines[from]
            }
            return lines.concat();
        }
        _ if digits.is_empty() => text.truncate(at),
        _ => text[source.pick(&digits)] = b'0' + source.below(6) as u8,
    }
    text
}

const TOKENS: &str = "n m a s i j x' nA aA uA 0 1 2 1000 10^9 10^1000 2^ 1e18 1e999 0.5 .. : , ; | ( ) [ ] { } \
    [n] [i] [i+1] [0] + - * / % ^ < <= = != >= \" \"a\" \"\" # $ _ \\ \\le \\frac ≤ ⁵ é [a-z] [^a] {n} {0} \
    repeat tests until end as if then else and or not in matches where try group sum( min( max( gcd( \
    count( before( distinct( sorted( permutation( tree( connected( simple( acyclic( balanced( convex( \
    polygon( prime( decimals(";

fn token(source: &mut Source) -> &'static str {
    match source.below(8) {
        0 => source.pick(&["\n", "\n    ", ":\n    ", "\t"]),
        _ => source.pick(&Vec::from_iter(TOKENS.split(' '))),
    }
}

pub fn token_soup(source: &mut Source) -> String {
    let start = source.pick(&["", "n: 1..9\na[n]: 0..9\ns: [ab]{n}\n"]);
    let tokens = Vec::from_iter((0..source.range(1..=12)).map(|_| token(source)));
    start.to_owned() + &tokens.join(source.pick(&[" ", " ", ""]))
}

/// The description with a few of its words dropped, copied or replaced.
pub fn garbled(description: &str, source: &mut Source) -> String {
    let mut words = Vec::new();
    for piece in description.split_inclusive(|one: char| !one.is_alphanumeric()) {
        let (word, end) =
            piece.split_at(piece.trim_end_matches(|one: char| !one.is_alphanumeric()).len());
        words.extend([word, end].into_iter().filter(|part| !part.is_empty()));
    }
    for _ in 0..source.range(1..=2) {
        let (at, other) = (source.below(words.len()), source.pick(&words));
        let is_word = |word: &&str| word.starts_with(char::is_alphanumeric);
        let names = Vec::from_iter(words.iter().copied().filter(is_word));
        match source.below(6) {
            0 => words[at] = "",
            1 => words[at] = token(source),
            2 => words.insert(at, token(source)),
            _ if is_word(&words[at]) => words[at] = source.pick(&names),
            _ => words[at] = other,
        }
    }
    words.concat()
}
