//! Shapes of strings, beyond those of lists. A string is its code points.

use casesmith_checkers::spec::Domain;
use casesmith_checkers::spec::pattern::Pattern;

use crate::source::Source;
use crate::spec::random;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextShape {
    Fibonacci,
    ThueMorse,
    /// Made from a string before it: the same, a part of it, or a near miss.
    Inside,
}

/// The start of the Fibonacci word over two letters.
pub fn fibonacci(length: usize, [a, b]: [i64; 2]) -> Vec<i64> {
    let (mut word, mut before) = (vec![a, b], 1);
    while word.len() < length {
        word.extend_from_within(..before);
        before = word.len() - before;
    }
    word.truncate(length);
    word
}

/// The start of the Thue-Morse word, whose halves have equal polynomial hashes modulo 2^64.
pub fn thue_morse(length: usize, letters: [i64; 2]) -> Vec<i64> {
    (0..length).map(|at| letters[at.count_ones() as usize % 2]).collect()
}

/// Changes, adds, drops or swaps one letter, or changes its case.
pub fn near_miss(mut text: Vec<i64>, letters: &[i64], source: &mut Source) -> Vec<i64> {
    let (anywhere, letter) = (source.below(text.len().max(1)), source.pick(letters));
    let at = source.pick(&[0, text.len().saturating_sub(1), anywhere, anywhere]);
    match source.below(6) {
        _ if text.is_empty() => text.push(letter),
        0 => text[at] = letter,
        1 => text.insert(at, letter),
        2 => text.push(letter),
        3 => drop(text.remove(at)),
        4 => text.swap(at, at.saturating_sub(1)),
        _ => {
            text[at] ^= if u8::try_from(text[at]).is_ok_and(|byte| byte.is_ascii_alphabetic()) {
                0x20
            } else {
                0
            }
        }
    }
    text
}

/// A string of about `length` made of `parts`, pieces of them, and single letters.
pub fn of_parts(
    length: usize,
    parts: &[Vec<i64>],
    letters: &[i64],
    source: &mut Source,
) -> Vec<i64> {
    let (mut text, of_letters) = (Vec::new(), source.pick(&[0, 2, 4, 6]));
    while text.len() < length {
        let part = random::one_of(source, parts);
        let cut = source.range(0..=part.len());
        match source.below(8) {
            choice if choice < of_letters || part.is_empty() => text.push(source.pick(letters)),
            6 => text.extend(&part[..cut.max(1)]),
            7 if source.chance(1, 2) => text.extend(&part[cut..]),
            _ => text.extend(part),
        }
    }
    text
}

/// The letters of a class that are worth using: of a wide one, those of ASCII.
pub fn usual_letters(class: &Domain) -> Domain {
    let ascii = class.within(' ', '~');
    if class.len() > 400_usize.into() && !ascii.is_empty() { ascii } else { class.clone() }
}

/// A match of `pattern` whose length is near `wanted`. `letter` picks from each class.
pub fn matching(
    pattern: &Pattern,
    wanted: usize,
    letter: &mut dyn FnMut(&Domain, &mut Source) -> i64,
    source: &mut Source,
    text: &mut Vec<i64>,
) {
    let end = text.len() + wanted;
    match pattern {
        Pattern::Letter(class) if class.is_empty() => {}
        Pattern::Letter(class) => text.push(letter(class, source)),
        Pattern::Either(options) => {
            let miss = |option: &Pattern| {
                let (shortest, longest) = option.lengths();
                shortest.saturating_sub(wanted) + wanted.saturating_sub(longest)
            };
            let (first, second) =
                (random::one_of(source, options), random::one_of(source, options));
            let option =
                if miss(second) < miss(first) && source.chance(1, 2) { second } else { first };
            matching(option, wanted, letter, source, text);
        }
        Pattern::Sequence(parts) => {
            let lengths = Vec::from_iter(parts.iter().map(Pattern::lengths));
            for (place, part) in parts.iter().enumerate() {
                let later = lengths[place + 1..]
                    .iter()
                    .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
                matching(
                    part,
                    share(end.saturating_sub(text.len()), lengths[place], later, source),
                    letter,
                    source,
                    text,
                );
            }
        }
        Pattern::Repeated { part, fewest, most } => {
            let (shortest, longest) = part.lengths();
            let most_that_fit = (wanted / shortest.max(1)).clamp(*fewest, *most);
            let count = source.range(
                wanted.div_ceil(longest.max(1)).clamp(*fewest, most_that_fit)..=most_that_fit,
            );
            for left in (0..count.min(1 << 26)).rev() {
                let room = end.saturating_sub(text.len());
                let own = share(
                    room,
                    (shortest, longest.min(shortest + 2 * room / (left + 1))),
                    (left * shortest, left.saturating_mul(longest)),
                    source,
                );
                matching(part, own, letter, source, text);
            }
        }
    }
}

/// How much of `room` to give a part, so that the `later` ones can take the rest. Each pair is a least and a most.
fn share(room: usize, own: (usize, usize), later: (usize, usize), source: &mut Source) -> usize {
    let least = room.saturating_sub(later.1).clamp(own.0, own.1);
    source.range(least..=room.saturating_sub(later.0).clamp(least, own.1))
}
