//! The constraints that the samples suggest.

use super::column::{Column, Kind, line_class};
use super::layout::{Count, Ending, Shape};
use super::names::Names;
use super::read::Reading;

/// Fewer values than this are no evidence of a pattern.
const FEWEST_VALUES: usize = 3;

/// A line of the draft.
pub struct Guess {
    /// It holds for the samples, and may be empty.
    pub safe: String,
    /// The first of these that holds for the samples takes its place.
    pub bolder: Vec<String>,
}

impl Guess {
    fn safe(safe: String) -> Self {
        Self { safe, bolder: Vec::new() }
    }

    fn one_of(constraints: &[String]) -> Self {
        Self { safe: String::new(), bolder: constraints.iter().map(|one| marked(one)).collect() }
    }
}

fn marked(constraint: &str) -> String {
    format!("{constraint}  # guess: true of the samples; check the statement")
}

fn bound(constraint: &str, low: impl ToString, high: impl ToString) -> String {
    let (low, high) = (low.to_string(), high.to_string());
    let seen = if low == high { format!("only {low}") } else { format!("{low} to {high}") };
    format!("{constraint}  # guess: the samples have {seen}; take the bounds from the statement")
}

/// A power of ten, from 10 up, that a number does not exceed in size.
pub fn round_up(number: impl ToString) -> String {
    let number = number.to_string();
    let unsigned = number.trim_start_matches('-');
    let digits = unsigned.find('.').unwrap_or(unsigned.len());
    match (digits - usize::from(unsigned.trim_end_matches('0') == "1")).max(1) {
        zeros @ ..=3 => format!("1{}", "0".repeat(zeros)),
        zeros => format!("10^{zeros}"),
    }
}

fn count_bound(name: &str, counts: impl Iterator<Item = usize> + Clone) -> Guess {
    let (low, high) = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0));
    Guess::safe(bound(&format!("{} <= {name} <= {}", low.min(1), round_up(high)), low, high))
}

pub fn guesses(reading: &Reading, names: &Names) -> Vec<Guess> {
    let mut guesses = Vec::new();
    if reading.layout.outer.is_some_and(|(_, ending)| ending != Ending::Counted) {
        guesses.push(count_bound(&names.turns, reading.turns.iter().copied()));
    }
    for (number, (column, name)) in reading.columns.iter().zip(&names.of).enumerate() {
        match column.kind() {
            _ if reading.layout.nodes[column.slot.node].shape == Shape::Text => {
                let class = line_class(column.values.iter().flat_map(|line| line.chars()));
                guesses.push(Guess::safe(marked(&format!("{name} in {class}"))));
                guesses.push(length(column, name));
            }
            Kind::Text => guesses.extend(string(reading, names, column, name)),
            Kind::Integer => guesses.push(range(reading, names, number)),
            Kind::Decimal(most) => {
                guesses.push(range(reading, names, number));
                guesses.push(Guess::safe(marked(&format!("decimals({name}) <= {most}"))));
            }
        }
    }
    guesses.extend(structures(reading, names));
    guesses
}

fn length(column: &Column, name: &str) -> Guess {
    count_bound(&format!("|{name}|"), column.values.iter().map(|word| word.chars().count()))
}

fn string(reading: &Reading, names: &Names, column: &Column, name: &str) -> Vec<Guess> {
    if let Some(words) = column.words() {
        let words = Vec::from_iter(words).join("\", \"");
        return vec![Guess::safe(marked(&format!("{name} in {{\"{words}\"}}")))];
    }
    // A grid's width is rather the size that is not its height.
    let mut sizes = column.lengths.clone();
    sizes.sort_by_key(|&size| reading.layout.counts_by(size));
    let sized =
        sizes.iter().map(|&size| marked(&format!("|{name}| = {}", names.at(reading, size))));
    let mut bolder = Vec::from_iter(sized);
    if column.values.len() > FEWEST_VALUES {
        bolder.push(marked(&format!("|{name}| = {}", column.values[0].len())));
    }
    let class = marked(&format!("{name} in {}", column.class()));
    vec![Guess::safe(class), Guess { bolder, ..length(column, name) }]
}

fn range(reading: &Reading, names: &Names, number: usize) -> Guess {
    let (column, name) = (&reading.columns[number], &names.of[number]);
    let order = |a: &(f64, &str), b: &(f64, &str)| a.0.total_cmp(&b.0);
    let low = column.numbers().min_by(order).unwrap_or_default();
    let high = column.numbers().max_by(order).unwrap_or_default();
    let top = round_up(if -low.0 > high.0 { low.1 } else { high.1 });
    let floor = if low.0 < 0.0 { format!("-{top}") } else { u8::from(low.0 >= 1.0).to_string() };
    let mut guess = Guess::safe(bound(&format!("{floor} <= {name} <= {top}"), low.1, high.1));
    let pair = names.pairs.iter().find(|pair| (pair.first..pair.first + 2).contains(&number));
    let size = column.ceilings.iter().copied().find(|&size| reading.layout.counts_by(size));
    // Weights and flags are small in samples whatever their bounds.
    let is_weight = names.pairs.iter().any(|pair| !pair.is_range && pair.first + 2 == number)
        && column.slot.place >= 2;
    let is_telling = column.values.len() >= FEWEST_VALUES && high.0 > 2.0 && !is_weight;
    let size = size.filter(|_| is_telling);
    if let Some(size) = pair.map(|pair| pair.size).or(size) {
        let size = names.at(reading, size);
        // Both ends of an edge are numbered from the same place.
        let ends = pair.map_or(number..number + 1, |pair| pair.first..pair.first + 2);
        let forms = match reading.columns[ends].iter().any(|end| end.values.contains(&"0")) {
            true => vec![format!("0 <= {name} < {size}"), format!("0 <= {name} <= {size}")],
            false => vec![format!("1 <= {name} <= {size}")],
        };
        guess.bolder = Guess::one_of(&forms).bolder;
    }
    guess
}

/// Guesses at how the values of a list, or those of a pair, bear on each other.
fn structures(reading: &Reading, names: &Names) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for pair in &names.pairs {
        let (a, b) = (&names.of[pair.first], &names.of[pair.first + 1]);
        let column = &reading.columns[pair.first];
        let of_tree = Count::Of { slot: pair.size, times: 1, plus: -1 };
        let mut forms = Vec::new();
        if pair.is_range {
            forms.push(format!("{a} <= {b}"));
        } else if reading.layout.nodes[column.slot.node].repeat == Some(of_tree) {
            forms.push(format!("tree({}, {a}, {b})", names.at(reading, pair.size)));
        } else if column.key.is_none() && column.values.len() >= FEWEST_VALUES {
            forms.extend([format!("simple({a}, {b})"), format!("{a} != {b}")]);
        }
        guesses.push(Guess::one_of(&forms));
    }
    for (column, name) in reading.columns.iter().zip(&names.of) {
        if column.is_list && column.kind() == Kind::Integer && column.values.len() >= FEWEST_VALUES
        {
            let mut forms = vec![format!("permutation({name})")];
            if column.values.len() >= 2 * FEWEST_VALUES {
                forms.extend([format!("increasing({name})"), format!("sorted({name})")]);
            }
            guesses.push(Guess::one_of(&forms));
        }
    }
    guesses
}
