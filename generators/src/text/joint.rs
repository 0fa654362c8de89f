//! The passes that lower related numbers together, each by an amount of its own.

use super::document::Document;
use super::edits::Edits;
use super::list::lists;
use super::number::Number;
use super::plan::Plan;

/// The most numbers above 1 that an input may have for these passes to combine them.
const MOST_NUMBERS: usize = 6;
/// The most candidates that small values are given, which are shared among the sets of numbers.
const SMALL_VALUE_CANDIDATES: usize = 200;
const LARGEST_SMALL_VALUE: i128 = 8;
/// The proportions in which two numbers are lowered. Equal steps are among the usual passes.
const RATIOS: [[i128; 2]; 6] = [[2, 1], [1, 2], [3, 1], [1, 3], [3, 2], [2, 3]];

/// An integer in the text.
#[derive(Clone, Copy)]
struct Integer {
    token: usize,
    value: i128,
}

impl Integer {
    /// Gives the integer this distance from zero, and keeps its sign.
    fn resize(self, document: &Document<'_>, size: i128, edits: &mut Edits) {
        edits.set(document, self.token, self.value.signum() * size);
    }
}

/// The integers beyond 1 and -1 that count nothing on a later line, or none if there are too many
/// to combine.
fn integers(document: &Document<'_>) -> Vec<Integer> {
    let integer =
        |token| Some(Integer { token, value: Number::parse(document.word(token))?.integer()? });
    let large = document.tokens().filter_map(integer).filter(|integer| integer.value.abs() > 1);
    let mut found: Vec<_> = large.take(MOST_NUMBERS + 1).collect();
    if !(2..=MOST_NUMBERS).contains(&found.len()) || document.is_huge() {
        return Vec::new();
    }
    for list in lists(document) {
        let Some(&count) = list.counts.last() else { continue };
        if list.spans.iter().any(|(span, _)| document.tokens_on(span.lines().start).start > count) {
            found.retain(|integer| list.counts != [integer.token]);
        }
    }
    found
}

/// Every two of the integers, neighbours first.
fn pairs(integers: &[Integer]) -> impl Iterator<Item = [Integer; 2]> {
    (1..integers.len()).flat_map(|gap| integers.windows(gap + 1).map(move |run| [run[0], run[gap]]))
}

/// Every way to give the integers small sizes that are no larger than their own, by rising sum.
fn small_sizes(integers: &[Integer]) -> Vec<Vec<i128>> {
    // Three numbers have many more choices than two, so they leave out the 1s.
    let least = if integers.len() > 2 { 2 } else { 1 };
    let mut choices = vec![Vec::new()];
    for integer in integers {
        let sizes = least..=integer.value.abs().min(LARGEST_SMALL_VALUE);
        let longer = |choice: &Vec<i128>| {
            sizes.clone().map(|size| [choice, &[size][..]].concat()).collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(longer).collect();
    }
    choices.sort_by_key(|choice| choice.iter().sum::<i128>());
    choices
}

/// Gives small values to any two numbers, and to any three in a row.
pub fn try_small_values(document: &Document<'_>, plan: &mut Plan) {
    let integers = integers(document);
    let triples = integers.windows(3).map(<[_]>::to_vec);
    let sets: Vec<Vec<Integer>> = pairs(&integers).map(Vec::from).chain(triples).collect();
    let share = |set: &Vec<Integer>| set.len().pow(2);
    let all_shares: usize = sets.iter().map(share).sum();
    for set in sets {
        let most = SMALL_VALUE_CANDIDATES * share(&set) / all_shares;
        let mut choices = small_sizes(&set);
        // A choice that leaves a number as it is belongs to a smaller set.
        let changed = |sizes: &[i128]| {
            set.iter().zip(sizes).filter(|(old, new)| old.value.abs() != **new).count()
        };
        choices.retain(|sizes| changed(sizes) == set.len());
        plan.add(choices.len().min(most), move |document, choice| {
            let mut edits = Edits::default();
            for (integer, &size) in set.iter().zip(&choices[choice]) {
                integer.resize(document, size, &mut edits);
            }
            edits
        });
    }
}

/// Lowers two numbers in a fixed proportion, which keeps a relation such as `n = 2k + 100`.
pub fn lower_in_ratio(document: &Document<'_>, plan: &mut Plan) {
    const MOST_PAIRS: usize = 3;
    // A step that gains is tried again, so a few powers of two reach any total. All but the last
    // keep both parities. They are the same for any values, so that the pass resumes where it was.
    const POWERS: [u32; 22] =
        [60, 57, 54, 51, 48, 45, 42, 39, 36, 33, 30, 27, 24, 21, 18, 15, 12, 9, 6, 3, 1, 0];
    for pair in pairs(&integers(document)).take(MOST_PAIRS) {
        for ratio in RATIOS {
            let room = (pair[0].value.abs() / ratio[0]).min(pair[1].value.abs() / ratio[1]);
            let Some(highest) = room.checked_ilog2() else { continue };
            plan.add(POWERS.len(), move |document, place| {
                let (mut edits, power) = (Edits::default(), POWERS[place]);
                if power <= highest {
                    for (integer, share) in pair.into_iter().zip(ratio) {
                        integer.resize(
                            document,
                            integer.value.abs() - (share << power),
                            &mut edits,
                        );
                    }
                }
                edits
            });
        }
    }
}
