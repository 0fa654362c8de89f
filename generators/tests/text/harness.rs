//! A reader as strict as testlib's, and a gate made of it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use casesmith_generators::reduce::{Found, reduce};
use casesmith_generators::source::Source;
use casesmith_generators::text::TextReducer;

pub const BILLION: i64 = 1_000_000_000;
const SEEDS: u64 = 3;
const MOST_CANDIDATES: usize = 5000;

pub struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    pub fn line(&mut self) -> Option<&'a str> {
        let (line, rest) = self.0.split_once('\n')?;
        self.0 = rest;
        Some(line)
    }

    pub fn at_end(&self) -> bool {
        self.0.is_empty()
    }

    /// A line of integers, with single spaces and no leading zeros.
    pub fn integers(&mut self) -> Option<Vec<i64>> {
        let line = self.line()?;
        let values: Vec<i64> =
            line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        (row(&values).strip_suffix('\n') == Some(line)).then_some(values)
    }

    pub fn row(&mut self, length: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.integers().filter(|row| {
            row.len() as i64 == length && row.iter().all(|value| range.contains(value))
        })
    }

    pub fn fixed<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Option<[i64; N]> {
        self.row(N as i64, range)?.try_into().ok()
    }

    pub fn records<const N: usize>(
        &mut self,
        count: i64,
        range: RangeInclusive<i64>,
    ) -> Option<Vec<[i64; N]>> {
        (0..count).map(|_| self.fixed(range.clone())).collect()
    }

    pub fn word(&mut self, alphabet: &str) -> Option<&'a [u8]> {
        let line = self.line().filter(|line| !line.is_empty());
        line.filter(|line| line.chars().all(|letter| alphabet.contains(letter))).map(str::as_bytes)
    }
}

pub fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

pub fn row(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

pub fn random_row(source: &mut Source, length: usize, range: RangeInclusive<usize>) -> String {
    row((0..length).map(|_| source.range(range.clone())))
}

pub fn random_word(source: &mut Source, length: usize, alphabet: &str) -> String {
    (0..length).map(|_| char::from(source.pick(alphabet.as_bytes()))).chain(['\n']).collect()
}

/// Judges a whole text, which is illegal if anything is left unread.
pub fn verdict(text: &str, judge: impl Fn(&mut Reader<'_>) -> Option<bool>) -> Option<bool> {
    let mut reader = Reader(text);
    judge(&mut reader).filter(|_| reader.at_end())
}

/// Shrinks a failing input from each of a few seeds, and holds every result to `minimum`.
/// `judge` gives `None` for an illegal input, and otherwise whether the wrong solution fails.
#[track_caller]
pub fn shrinks(
    generate: impl Fn(&mut Source) -> String,
    judge: impl Fn(&mut Reader<'_>) -> Option<bool>,
    minimum: impl Fn(&str) -> bool,
) {
    shrinks_from(SEEDS, generate, judge, minimum);
}

/// Does what [`shrinks`] does, from this many failing inputs.
#[track_caller]
pub fn shrinks_from(
    seeds: u64,
    generate: impl Fn(&mut Source) -> String,
    judge: impl Fn(&mut Reader<'_>) -> Option<bool>,
    minimum: impl Fn(&str) -> bool,
) {
    let verdict = |text: &str| verdict(text, &judge);
    let inputs = (0..70 * seeds).map(|seed| generate(&mut Source::new("text", seed, 0)));
    let failing = inputs.filter(|text| verdict(text).expect("generated inputs are legal"));
    let failing: Vec<_> = failing.take(seeds as usize).collect();
    assert_eq!(failing.len() as u64, seeds, "the mistake is too rare");
    for input in failing {
        let mut tried = 0;
        let shrunk = reduce(&TextReducer, input.into_bytes(), &mut |candidates| {
            let fails = |text: Vec<u8>| verdict(str::from_utf8(&text).unwrap()) == Some(true);
            match candidates.take(MOST_CANDIDATES - tried).inspect(|_| tried += 1).position(fails) {
                Some(position) => Found::At(position),
                None if tried == MOST_CANDIDATES => Found::OutOfBudget,
                None => Found::Nothing,
            }
        });
        let shrunk = String::from_utf8(shrunk).unwrap();
        println!("{tried} candidates: {:?}", format!("{shrunk:.200}"));
        assert!(minimum(&shrunk), "not the minimum");
        assert!(tried < MOST_CANDIDATES);
    }
}

/// The minimum, where only the first line is the same from every start.
pub fn header(line: &'static str) -> impl Fn(&str) -> bool {
    move |text| text.lines().next() == Some(line)
}

pub fn exactly(minimum: &'static str) -> impl Fn(&str) -> bool {
    move |text| text == minimum
}
