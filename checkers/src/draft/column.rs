//! All the values that one name has in the samples, and what kind of thing they are.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::layout::Slot;

/// Longer numbers are taken for strings of digits.
const MOST_DIGITS: usize = 25;
const MOST_WORDS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Integer,
    /// It holds the most digits that follow a point.
    Decimal(usize),
    Text,
}

#[derive(Debug)]
pub struct Column<'a> {
    pub slot: Slot,
    /// The first word of its lines, where that tells kinds of lines apart.
    pub key: Option<&'a str>,
    pub is_list: bool,
    pub values: Vec<&'a str>,
    /// How many of them a line has.
    pub widths: RangeInclusive<usize>,
    /// The earlier values that none of these exceeds.
    pub ceilings: Vec<Slot>,
    /// The earlier values that are the length of each of these.
    pub lengths: Vec<Slot>,
}

/// How many digits follow the point, if this is a number as a judge would write it.
pub fn decimals(word: &str) -> Option<usize> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) =
        unsigned.split_once('.').map_or((unsigned, None), |(a, b)| (a, Some(b)));
    let are_digits = |part: &str| {
        (1..=MOST_DIGITS).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_tidy = whole == "0" || !whole.starts_with('0');
    (is_tidy && are_digits(whole) && fraction.is_none_or(are_digits))
        .then(|| fraction.map_or(0, str::len))
}

/// Whether a word can be put between quotes as it is.
pub fn is_quotable(word: &str) -> bool {
    word.len() <= 20 && word.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte))
}

impl<'a> Column<'a> {
    pub fn kind(&self) -> Kind {
        let most = self.values.iter().try_fold(0, |most, word| Some(decimals(word)?.max(most)));
        let is_row_of_digits = !self.is_list
            && !self.lengths.is_empty()
            && self.values.len() > 1
            && self.values.iter().any(|word| word.len() > 2);
        match most {
            Some(0) if !is_row_of_digits => Kind::Integer,
            Some(0) | None => Kind::Text,
            Some(most) => Kind::Decimal(most),
        }
    }

    /// Whether it has both numbers and words, which suggests a wrong layout.
    pub fn is_mixed(&self) -> bool {
        self.values.iter().any(|word| decimals(word).is_some())
            && self.values.iter().any(|word| word.contains(char::is_alphabetic))
    }

    pub fn numbers(&self) -> impl Iterator<Item = (f64, &'a str)> {
        self.values.iter().filter_map(|&word| Some((word.parse().ok()?, word)))
    }

    /// The words, if there are so few of them that they look like a fixed set.
    pub fn words(&self) -> Option<BTreeSet<&'a str>> {
        let mut words = BTreeSet::new();
        for &word in &self.values {
            words.insert(word);
            let is_row = word.len() > 2 && !word.chars().all(char::is_alphabetic);
            if words.len() > MOST_WORDS || is_row || !is_quotable(word) {
                return None;
            }
        }
        let is_set = self.lengths.is_empty() && words.len() > 1 && self.values.len() > words.len();
        is_set.then_some(words)
    }

    /// The class of its characters. More than a few letters or digits stand for all of them.
    pub fn class(&self) -> String {
        let mut letters = BTreeSet::new();
        letters.extend(self.values.iter().flat_map(|word| word.chars()));
        if letters.iter().any(|letter| !letter.is_ascii_graphic()) {
            return "[^ ]".into();
        }
        let length = self.values.iter().map(|word| word.len()).sum::<usize>();
        let is_small = letters.len() <= 4 && length >= 3 * letters.len();
        let mut class = String::new();
        for (first, last) in [('A', 'Z'), ('a', 'z'), ('0', '9')] {
            let is_binary = letters.range(first..=last).all(|&letter| letter <= '1');
            if !is_small && !is_binary {
                letters.retain(|letter| !(first..=last).contains(letter));
                class.extend([first, '-', last]);
            }
        }
        for letter in letters {
            class.extend(r"\[]^-&~".contains(letter).then_some('\\').into_iter().chain([letter]));
        }
        format!("[{class}]")
    }
}

/// The class for whole lines with these characters.
pub fn line_class(mut letters: impl Iterator<Item = char>) -> &'static str {
    if letters.all(|letter| (' '..='~').contains(&letter)) { "[ -~]" } else { r"[^\n]" }
}
