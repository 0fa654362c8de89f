//! The passes that bring numbers closer to zero.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::document::Document;
use super::edits::Edits;
use super::number::Number;
use super::outline::outlines;
use super::plan::{FINE, Plan, levels};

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

/// The changes that are tried on any number before a bisection.
const SHORTCUTS: [fn(Number) -> Number; 7] = [
    |number| number.with_whole(0),
    |number| number.with_whole(1),
    |number| number.with_whole(number.units.signum()),
    |number| number.with_units(number.units.abs()),
    |number| Number { units: number.whole(), decimals: 0 },
    |number| number.with_whole(number.whole()),
    // Keeps the parity, and the sign.
    |number| number.with_whole(number.whole().signum() * (2 - number.whole().abs() % 2)),
];

/// Lowers all the numbers of a row, a column or a test at once.
pub fn lower_together(document: &Document<'_>, plan: &mut Plan) {
    if document.is_huge() {
        return;
    }
    for group in groups(document) {
        let tokens = group.clone();
        plan.add(SHORTCUTS.len(), move |document, shortcut| {
            change(document, &tokens, SHORTCUTS[shortcut])
        });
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
    if document.is_huge() {
        return;
    }
    let is_lowerable = |&token: &usize| {
        Number::parse(document.word(token)).is_some_and(|number| number.units != 0)
    };
    let all: Group = Arc::new(document.tokens().filter(is_lowerable).collect());
    for level in levels(FINE, all.len() / 4) {
        for shortcut in &SHORTCUTS[..2] {
            let all = all.clone();
            plan.add_chunks(all.len(), level, move |document, chunk| {
                change(document, &all[chunk], shortcut)
            });
        }
    }
    let tokens = all.clone();
    plan.add(all.len() * SHORTCUTS.len(), move |document, index| {
        change(document, &[tokens[index / SHORTCUTS.len()]], SHORTCUTS[index % SHORTCUTS.len()])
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
