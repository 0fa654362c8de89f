//! The passes that bring numbers closer to zero.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::FINE;
use super::document::{Document, Edits};
use super::outline::outlines;
use super::plan::{Plan, levels};

/// A plainly written integer or decimal. Longer ones than fit here are shrunk as strings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    /// The digits without the point.
    units: i128,
    decimals: u32,
}

impl Number {
    pub fn parse(word: &[u8]) -> Option<Self> {
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        if digits.len() > 30 {
            return None;
        }
        let mut halves = digits.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) = (halves.next()?, halves.next());
        if whole.is_empty() || whole.len() > 1 && whole[0] == b'0' || fraction == Some(b"") {
            return None;
        }
        let fraction = fraction.unwrap_or_default();
        let append = |units, &byte| Some(units * 10 + i128::from(char::from(byte).to_digit(10)?));
        let units = whole.iter().chain(fraction).try_fold(0, append)?;
        let units = if digits.len() < word.len() { -units } else { units };
        Some(Self { units, decimals: fraction.len() as u32 })
    }

    pub fn integer(self) -> Option<i128> {
        (self.decimals == 0).then_some(self.units)
    }

    /// The same number of decimals, since a validator may insist on it.
    fn with_units(self, units: i128) -> Self {
        Self { units, ..self }
    }

    fn with_whole(self, whole: i128) -> Self {
        self.with_units(whole * 10i128.pow(self.decimals))
    }

    fn whole(self) -> i128 {
        self.units / 10i128.pow(self.decimals)
    }

    fn nearer_zero(self, by: i128) -> Self {
        self.with_units(self.units - self.units.signum() * by)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.decimals == 0 {
            return write!(f, "{}", self.units);
        }
        let (sign, width) = (if self.units < 0 { "-" } else { "" }, self.decimals as usize);
        let fraction = self.units.abs() % 10i128.pow(self.decimals);
        write!(f, "{sign}{}.{fraction:0width$}", self.whole().abs())
    }
}

/// Tokens that are numbers.
type Group = Arc<Vec<usize>>;

fn members<'a>(
    document: &'a Document<'_>,
    tokens: &'a [usize],
) -> impl Iterator<Item = (usize, Number)> + 'a {
    tokens.iter().filter_map(|&token| Some((token, Number::parse(document.word(token))?)))
}

fn change(document: &Document<'_>, tokens: &[usize], to: impl Fn(Number) -> Number) -> Edits {
    let mut edits = Edits::default();
    members(document, tokens).for_each(|(token, number)| edits.set(document, token, to(number)));
    edits
}

/// Numbers that may be of one kind: all data, each row, each block and each of its columns.
fn groups(document: &Document<'_>) -> Vec<Group> {
    const COLUMNS: usize = 6;
    let mut groups: Vec<Group> = Vec::new();
    let mut add = |tokens: &mut dyn Iterator<Item = usize>| {
        let group: Vec<_> =
            tokens.filter(|&token| Number::parse(document.word(token)).is_some()).collect();
        if group.len() > 1 && groups.iter().all(|known| **known != group) {
            groups.push(Arc::new(group));
        }
    };
    for outline in outlines(document) {
        let Some(&header) = outline.lone_lines.first() else { continue };
        let ends = outline
            .lone_lines
            .iter()
            .map(|line| line + 1)
            .chain(outline.blocks.iter().map(|block| block.lines.end));
        let test = document.tokens_within(header..ends.max().unwrap_or(header));
        let is_data =
            |token: &usize| outline.blocks.iter().all(|block| block.count != Some(*token));
        add(&mut (document.tokens_on(header).end..test.end).filter(is_data));
        add(&mut test.clone().skip(1).filter(is_data));
        add(&mut test.filter(is_data));
        outline.lone_lines.iter().for_each(|&line| add(&mut document.tokens_on(line)));
        for block in &outline.blocks {
            add(&mut document.tokens_within(block.lines.clone()));
            for column in 0..COLUMNS {
                add(&mut block
                    .lines
                    .clone()
                    .filter_map(|line| document.tokens_on(line).nth(column)));
            }
        }
    }
    groups
}

/// Replaces the numbers by their ranks from `first` on, which keeps their order and their ties.
/// With `signed`, each sign is ranked away from zero.
fn ranks(document: &Document<'_>, tokens: &[usize], first: i128, signed: bool) -> Edits {
    let key = |number: Number| (number.whole(), number.units);
    let mut sorted: Vec<_> = members(document, tokens).map(|(_, number)| key(number)).collect();
    sorted.extend(signed.then_some((0, 0)));
    sorted.sort_unstable();
    sorted.dedup();
    let rank = |key| sorted.partition_point(|&other| other < key) as i128;
    let first = if signed { -rank((0, 0)) } else { first };
    change(document, tokens, |number| number.with_whole(first + rank(key(number))))
}

/// Moves the numbers towards zero by the same step: half of the least of them, a quarter, and so
/// on. The search resumes at the step that last worked, which makes this a bisection.
fn add_bisection(document: &Document<'_>, plan: &mut Plan, group: Group) {
    let least = members(document, &group).map(|(_, number)| number.units.abs()).min().unwrap_or(0);
    let steps = least.checked_ilog2().unwrap_or(0) as usize;
    plan.add(steps, move |document, step| {
        change(document, &group, |number| number.nearer_zero(least >> (step + 1)))
    });
}

/// The first things to try on any number.
const LEAPS: [fn(Number) -> Number; 7] = [
    |number| number.with_whole(0),
    |number| number.with_whole(1),
    |number| number.with_whole(number.units.signum()),
    |number| number.with_units(number.units.abs()),
    |number| Number { units: number.whole(), decimals: 0 },
    |number| number.with_whole(number.whole()),
    // Keeps the parity, and the sign.
    |number| number.with_whole(number.whole().signum() * (2 - number.whole().abs() % 2)),
];

pub fn lower_together(document: &Document<'_>, plan: &mut Plan) {
    for group in groups(document) {
        let tokens = group.clone();
        plan.add(LEAPS.len(), move |document, leap| change(document, &tokens, LEAPS[leap]));
        let tokens = group.clone();
        plan.add(3, move |document, kind| ranks(document, &tokens, kind as i128, kind == 2));
        for divisor in [1000, 10, 2] {
            let tokens = group.clone();
            plan.add(1, move |document, _| {
                change(document, &tokens, |number| number.with_units(number.units / divisor))
            });
        }
        add_bisection(document, plan, group);
    }
}

/// Lowers runs of numbers, equal numbers, single numbers, and in a small input any two.
pub fn lower_singly(document: &Document<'_>, plan: &mut Plan) {
    const PAIRS_UP_TO: usize = 10;
    const BISECTED: usize = 2000;
    let is_lowerable = |&token: &usize| {
        Number::parse(document.word(token)).is_some_and(|number| number.units != 0)
    };
    let all: Group = Arc::new(document.tokens().filter(is_lowerable).collect());
    for level in levels(FINE, all.len() / 4) {
        for leap in &LEAPS[..2] {
            let all = all.clone();
            plan.add_chunks(all.len(), level, move |document, chunk| {
                change(document, &all[chunk], leap)
            });
        }
    }
    let tokens = all.clone();
    plan.add(all.len() * LEAPS.len(), move |document, index| {
        change(document, &[tokens[index / LEAPS.len()]], LEAPS[index % LEAPS.len()])
    });

    let mut equal: BTreeMap<Number, Vec<usize>> = BTreeMap::new();
    let large =
        || members(document, &all).filter(|(_, number)| number.units.abs() > 1).take(BISECTED);
    large().for_each(|(token, number)| equal.entry(number).or_default().push(token));
    let mut groups: Vec<_> = equal.into_values().filter(|tokens| tokens.len() > 1).collect();
    groups.sort_unstable();
    let large: Vec<_> = large().map(|(token, _)| token).collect();
    groups.extend(large.iter().map(|&token| vec![token]));
    if large.len() <= PAIRS_UP_TO {
        groups.extend(
            (0..large.len())
                .flat_map(|b| (0..b).map(move |a| (a, b)))
                .map(|(a, b)| vec![large[a], large[b]]),
        );
    }
    for group in groups.into_iter().map(Arc::new) {
        // A failure that depends on divisibility may skip the values that a bisection tries.
        let tokens = group.clone();
        let small = if tokens.len() == 1 { 2..10 } else { 1..3 };
        plan.add(small.len(), move |document, index| {
            change(document, &tokens, |number| {
                number.with_whole(number.units.signum() * (small.start + index) as i128)
            })
        });
        add_bisection(document, plan, group);
    }
}
