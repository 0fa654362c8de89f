//! Which ways to lower a count are tried, and in what order.

use casesmith_checkers::spec::Input;
use casesmith_checkers::spec::expr::NameId;

use super::edit::Cut;
use super::lowering::Lowering;
use crate::spec::generator::Generator;

/// Up to this count, every window of each size is tried. Above it, only a few are.
const EVERY_WINDOW: usize = 256;
const FEW_WINDOWS: usize = 12;
/// Up to this count, windows overlap, and different lists lose different items.
const EVERY_OFFSET: usize = 12;
/// How many of a count's turns are cut, the largest first.
const MOST_TURNS: usize = 40;

/// Each count's values that are above its least, as name, turn, value and least.
fn counts(generator: &Generator, input: &Input) -> Vec<(NameId, usize, usize, usize)> {
    let (spec, mut all) = (&generator.spec, Vec::new());
    for (name, _) in generator.structure.names.iter().enumerate().filter(|(_, uses)| uses.is_count)
    {
        let least = spec.bounds[name].low().count();
        let values = input.values(name, 0..input.turns(spec.layout.names[name].home));
        let mut own = Vec::from_iter(
            values
                .map(|(turn, value)| (name, turn, value.count(), least))
                .filter(|count| count.2 > least),
        );
        own.sort_by_key(|count| std::cmp::Reverse(count.2));
        all.extend(own.into_iter().take(MOST_TURNS));
    }
    all
}

/// Whether lowering a count takes time in proportion to the whole input, however little is kept.
fn is_dear(generator: &Generator, name: NameId) -> bool {
    generator.structure.tests.is_none_or(|tests| tests.count != Some(name))
}

/// Keeps only a few items, at either end or between them. These candidates are cheap to try.
pub fn windows_to_keep(generator: &Generator, input: &Input) -> Vec<Lowering> {
    let mut all = Vec::new();
    for (name, turn, old, least) in counts(generator, input) {
        let grow = |size: &usize| match old {
            ..=EVERY_WINDOW => Some(size + if *size < 4 { 1 } else { *size }),
            _ => Some(8 * size),
        };
        let sizes = std::iter::successors(Some(least.max(1)), grow);
        for new in sizes.take_while(|&new| 2 * new <= old) {
            let places = if new == 1 && (old <= EVERY_WINDOW || !is_dear(generator, name)) {
                old.min(4 * FEW_WINDOWS)
            } else {
                2
            };
            let start = |place: usize| place * (old - new) / (places - 1);
            all.extend((0..places).map(|place| Lowering {
                name,
                turn,
                old,
                new,
                cut: Cut::Keep(start(place)),
                later_cut: None,
                renumbers: true,
            }));
        }
    }
    all.sort_by_key(|lowering| (lowering.new.ilog2(), lowering.name));
    all
}

/// Drops halves, then quarters, and so on down to single items.
pub fn windows_to_drop(generator: &Generator, input: &Input) -> Vec<Lowering> {
    let mut all = Vec::new();
    for (name, turn, old, least) in counts(generator, input) {
        let has_limits = !generator.structure.names[name].limits.is_empty();
        let mut sizes = Vec::from_iter(std::iter::successors(Some(old - least), |size| {
            (*size > 1).then(|| size.div_ceil(2).min(size - 1))
        }));
        sizes.extend([2, 4].into_iter().filter(|size| *size < old - least && old <= EVERY_WINDOW));
        for size in sizes {
            let stride = if old <= EVERY_OFFSET {
                1
            } else if old <= EVERY_WINDOW {
                size - usize::from(size == 2)
            } else {
                size.max(old / FEW_WINDOWS)
            };
            // The last window goes first, since dropping it moves nothing else.
            for start in (0..=old - size).rev().step_by(stride).chain([0]) {
                let lowering = Lowering {
                    name,
                    turn,
                    old,
                    new: old - size,
                    cut: Cut::Drop(start),
                    later_cut: None,
                    renumbers: true,
                };
                all.push(lowering);
                all.extend(
                    (has_limits && old <= EVERY_WINDOW)
                        .then_some(Lowering { renumbers: false, ..lowering }),
                );
            }
        }
    }
    all.sort_by_key(|lowering| (lowering.old / (lowering.old - lowering.new)).ilog2());
    all
}

/// Drops one item from the first list that a count has, and another from the later ones.
pub fn different_items(generator: &Generator, input: &Input) -> Vec<Lowering> {
    let small = counts(generator, input).into_iter().filter(|count| count.2 <= EVERY_OFFSET);
    let pairs = |(name, turn, old, _)| {
        let lowering = move |(first, later)| Lowering {
            name,
            turn,
            old,
            new: old - 1,
            cut: Cut::Drop(first),
            later_cut: Some(Cut::Drop(later)),
            renumbers: false,
        };
        (0..2 * old).flat_map(move |first| (0..old).map(move |later| (first, later))).map(lowering)
    };
    small.flat_map(pairs).collect()
}
