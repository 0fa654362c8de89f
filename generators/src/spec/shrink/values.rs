//! Edits that make values simpler: whole lists at once, single values, and related ones together.

use casesmith_checkers::spec::expr::NameId;
use casesmith_checkers::spec::{Input, Int};

use super::edit::{Edit, simplest};
use crate::spec::generator::Generator;

/// Single values are edited only in an input with at most this many that are not simplest.
const MOST_SINGLE: usize = 300;
/// The same for pairs of values.
const MOST_PAIRED: usize = 14;
/// How many of the values just above the simplest are each tried.
const FIRST_FEW: i64 = 6;

/// One value of an input.
#[derive(Debug, Clone)]
pub struct Cell {
    pub name: NameId,
    pub turn: usize,
    pub value: Int,
}

#[derive(Debug, Clone)]
pub enum Change {
    /// Gives these cells these values.
    Set(Vec<Cell>),
    /// Changes the values of these names, within a part of their turns given in eighths.
    All { names: Vec<NameId>, eighths: [usize; 2], how: Bulk },
}

#[derive(Debug, Clone, Copy)]
pub enum Bulk {
    Simplest,
    /// Each becomes its rank among the different values, which keeps their order and their ties.
    Ranks,
    /// The distance from the simplest value is divided by this.
    Divided(i64),
    Remainder(i64),
    /// All move by as much as the lowest can.
    Shifted,
}

fn free_names(generator: &Generator) -> impl Iterator<Item = NameId> {
    (0..generator.spec.layout.names.len()).filter(|&name| !generator.structure.names[name].is_count)
}

fn cells_of(generator: &Generator, input: &Input, name: NameId) -> impl Iterator<Item = Cell> {
    input
        .values(name, 0..input.turns(generator.spec.layout.names[name].home))
        .map(move |(turn, value)| Cell { name, turn, value })
}

/// The values that are not counts, if there are at most `most`. With `only_complex`, the simplest do not count.
pub fn cells(generator: &Generator, input: &Input, most: usize, only_complex: bool) -> Vec<Cell> {
    let of = |name| {
        let simplest = simplest(&generator.spec, name);
        cells_of(generator, input, name).filter(move |cell| !only_complex || cell.value != simplest)
    };
    let all = Vec::from_iter(free_names(generator).flat_map(of).take(most.saturating_add(1)));
    if all.len() <= most { all } else { Vec::new() }
}

/// Changes to all the numbers together, and to each name's values.
pub fn in_bulk(generator: &Generator, _: &Input) -> Vec<Change> {
    let numbers = Vec::from_iter(
        free_names(generator).filter(|&name| generator.spec.layout.names[name].is_number()),
    );
    let ways = [
        Bulk::Simplest,
        Bulk::Ranks,
        Bulk::Shifted,
        Bulk::Remainder(2),
        Bulk::Remainder(10),
        Bulk::Divided(1000),
        Bulk::Divided(10),
        Bulk::Divided(2),
    ];
    let mut all = Vec::new();
    for names in [numbers].into_iter().chain(free_names(generator).map(|name| vec![name])) {
        all.extend(ways.map(|how| Change::All { names: names.clone(), eighths: [0, 8], how }));
    }
    for eighths in [4, 2, 1]
        .into_iter()
        .flat_map(|size| (0..8).step_by(size).map(move |start| [start, start + size]))
    {
        all.extend(free_names(generator).map(|name| Change::All {
            names: vec![name],
            eighths,
            how: Bulk::Simplest,
        }));
    }
    all
}

/// Values between `simplest` and `value`, the simpler first.
fn simpler(simplest: &Int, value: &Int) -> Vec<Int> {
    let (distance, sign) = ((value - simplest).abs(), if value < simplest { -1 } else { 1 });
    let halves = std::iter::successors(Some(distance.div_floor(&Int::new(2))), |half| {
        Some(half.div_floor(&Int::new(2)))
    });
    let powers = (1..)
        .map(|exponent| &Int::power_of_ten(exponent) - &simplest.abs())
        .take_while(|power| *power < distance);
    let mut distances =
        Vec::from_iter((0..FIRST_FEW).map(Int::new).chain(powers).chain([&distance - 2]));
    distances.extend(halves.take_while(|half| *half > Int::ZERO).map(|half| &distance - &half));
    distances.retain(|less| !less.is_negative() && *less < distance);
    distances.sort();
    distances.dedup();
    distances
        .iter()
        .map(|less| simplest + &(less * sign))
        .chain(value.is_negative().then(|| -value))
        .collect()
}

/// Changes to one value, and to all that are equal to it.
pub fn one_by_one(generator: &Generator, input: &Input) -> Vec<Change> {
    let (cells, mut all) = (cells(generator, input, MOST_SINGLE, true), Vec::new());
    let kind = |cell: &Cell| std::mem::discriminant(&generator.spec.layout.names[cell.name].kind);
    for (place, cell) in cells.iter().enumerate() {
        let is_equal = |other: &&Cell| other.value == cell.value && kind(other) == kind(cell);
        let equals = Vec::from_iter(cells.iter().filter(is_equal));
        let is_first_of_several =
            equals.len() > 1 && !cells[..place].iter().any(|other| is_equal(&other));
        let values = simpler(&simplest(&generator.spec, cell.name), &cell.value);
        for group in is_first_of_several.then_some(equals).into_iter().chain([vec![cell]]) {
            let set = |value: &Int| {
                Change::Set(
                    group
                        .iter()
                        .map(|&cell| Cell { value: value.clone(), ..cell.clone() })
                        .collect(),
                )
            };
            all.extend(values.iter().map(set));
        }
    }
    all
}

/// Changes to two values at once, which keep their difference, their sum or their ratio, or swap them.
pub fn in_pairs(generator: &Generator, input: &Input) -> Vec<Change> {
    let layout = &generator.spec.layout;
    let mut cells = cells(generator, input, MOST_PAIRED, false);
    if cells.is_empty() {
        cells = self::cells(generator, input, MOST_PAIRED, true);
    }
    let mut all = Vec::new();
    for (a, b) in
        (0..cells.len()).flat_map(|a| (0..cells.len()).map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        let (is_in_order, a, b) = (a < b, &cells[a], &cells[b]);
        let mut set = |x, y| {
            all.push(Change::Set(vec![
                Cell { value: x, ..a.clone() },
                Cell { value: y, ..b.clone() },
            ]))
        };
        if is_in_order && a.name == b.name {
            set(b.value.clone(), a.value.clone());
        }
        let lowered = simpler(&simplest(&generator.spec, a.name), &a.value);
        for value in lowered
            .iter()
            .step_by(lowered.len() / 12 + 1)
            .chain(lowered.last())
            .filter(|_| layout.names[a.name].is_number() && layout.names[b.name].is_number())
        {
            let change = value - &a.value;
            set(value.clone(), &b.value + &change);
            set(value.clone(), &b.value - &change);
            if a.value != Int::ZERO {
                set(value.clone(), (&b.value * value).div_floor(&a.value));
            }
        }
    }
    all
}

impl Change {
    pub fn edit(&self, generator: &Generator, input: &Input) -> Edit {
        let mut edit = Edit::of(input);
        let (names, [start, end], how) = match self {
            Self::Set(cells) => {
                cells
                    .iter()
                    .for_each(|cell| edit.input.set(cell.name, cell.turn, cell.value.clone()));
                return edit;
            }
            Self::All { names, eighths, how } => (names, *eighths, *how),
        };
        let all = || names.iter().flat_map(|&name| cells_of(generator, input, name));
        let mut sorted = Vec::from_iter(
            all().map(|cell| cell.value).filter(|_| matches!(how, Bulk::Ranks | Bulk::Shifted)),
        );
        sorted.sort();
        sorted.dedup();
        let simplests = Vec::from_iter(
            (0..generator.spec.bounds.len()).map(|name| simplest(&generator.spec, name)),
        );
        let floor = names.iter().map(|&name| simplests[name].clone()).max().unwrap_or(Int::ZERO);
        for Cell { name, turn, value } in all() {
            let (turns, simplest) =
                (input.turns(generator.spec.layout.names[name].home), &simplests[name]);
            let (distance, sign) =
                ((&value - simplest).abs(), if value < *simplest { -1 } else { 1 });
            let rank = |value: &Int| sorted.partition_point(|other| other < value) as i64;
            let new = match how {
                Bulk::Simplest => simplest.clone(),
                Bulk::Ranks => &floor + (rank(&value) - rank(&floor)),
                Bulk::Shifted => &value - &(&sorted[0] - &floor),
                Bulk::Divided(by) => simplest + &(&distance.div_floor(&by.into()) * sign),
                Bulk::Remainder(by) => simplest + &(&distance.mod_floor(&by.into()) * sign),
            };
            if (turns * start / 8..turns * end / 8).contains(&turn) {
                edit.input.set(name, turn, new);
            }
        }
        edit
    }
}
