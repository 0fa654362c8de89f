//! Regular expressions for whole strings.
//!
//! `regex-syntax` parses them. The matcher is ours, because statements have counts such as
//! `{1,1000000}`, which an automaton would have to spell out.

use regex_syntax::hir::{Class, Hir, HirKind, Look};
use rustc_hash::FxHashSet;

use super::domain::{Domain, Interval};
use super::int::Int;

const MOST_NESTING: u32 = 20;
/// The count of a repetition that has no upper limit.
pub const ANY_NUMBER: usize = u32::MAX as usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pattern {
    /// One of these characters.
    Letter(Domain),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Repeated {
        part: Box<Pattern>,
        fewest: usize,
        most: usize,
    },
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parser = regex_syntax::ParserBuilder::new().nest_limit(MOST_NESTING).build();
        let hir = parser.parse(text).map_err(|error| {
            let why = error.to_string();
            let why = why.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("`{text}` is no regular expression: {why}")
        })?;
        Self::of(&hir, true, true)
    }

    /// Matches one string and nothing else.
    pub fn literal(text: &str) -> Self {
        Self::Sequence(
            text.chars().map(|one| Self::Letter(Interval::point(one.into()).into())).collect(),
        )
    }

    /// The flags say whether nothing can come before `hir`, and whether nothing can come after.
    fn of(hir: &Hir, is_first: bool, is_last: bool) -> Result<Self, String> {
        Ok(match hir.kind() {
            HirKind::Empty => Self::Sequence(Vec::new()),
            HirKind::Look(Look::Start) if is_first => Self::Sequence(Vec::new()),
            HirKind::Look(Look::End) if is_last => Self::Sequence(Vec::new()),
            HirKind::Look(_) => {
                return Err("a pattern covers the whole string, and cannot look around; leave out `\\b`, and any `^` or `$` inside it".into());
            }
            HirKind::Literal(bytes) => Self::literal(&String::from_utf8_lossy(&bytes.0)),
            HirKind::Class(class) => {
                let class = match class {
                    Class::Unicode(class) => Some(class.clone()),
                    Class::Bytes(class) => class.to_unicode_class(),
                };
                let ranges = class.iter().flat_map(|class| class.ranges());
                let letters: Domain =
                    ranges.map(|range| Interval::new(range.start(), range.end())).collect();
                Self::Letter(letters.intersection(&possible_letters()))
            }
            HirKind::Capture(capture) => Self::of(&capture.sub, is_first, is_last)?,
            HirKind::Repetition(repetition) => Self::Repeated {
                part: Box::new(Self::of(&repetition.sub, false, false)?),
                fewest: repetition.min as usize,
                most: repetition.max.map_or(ANY_NUMBER, |most| most as usize),
            },
            HirKind::Concat(parts) => {
                let part = |(place, part)| {
                    Self::of(part, is_first && place == 0, is_last && place + 1 == parts.len())
                };
                let mut parts =
                    parts.iter().enumerate().map(part).collect::<Result<Vec<_>, _>>()?;
                parts.retain(|part| *part != Self::Sequence(Vec::new()));
                if parts.len() == 1 { parts.remove(0) } else { Self::Sequence(parts) }
            }
            HirKind::Alternation(parts) => {
                let parts = parts.iter().map(|part| Self::of(part, is_first, is_last));
                Self::Either(parts.collect::<Result<_, _>>()?)
            }
        })
    }

    /// Every character that a match can have.
    pub fn letters(&self) -> Domain {
        match self {
            Self::Letter(letters) => letters.clone(),
            Self::Repeated { part, .. } => part.letters(),
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter().flat_map(|part| part.letters().pieces().to_vec()).collect()
            }
        }
    }

    /// The lengths of its shortest and its longest match, which are at most [`ANY_NUMBER`].
    pub fn lengths(&self) -> (usize, usize) {
        let (shortest, longest) = match self {
            Self::Letter(_) => (1, 1),
            Self::Sequence(parts) => parts
                .iter()
                .map(Self::lengths)
                .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1)),
            Self::Either(parts) => {
                let hull =
                    |all: (usize, usize), one: (usize, usize)| (all.0.min(one.0), all.1.max(one.1));
                parts.iter().map(Self::lengths).fold((ANY_NUMBER, 0), hull)
            }
            Self::Repeated { part, fewest, most } => {
                let (shortest, longest) = part.lengths();
                (shortest * fewest, longest * most)
            }
        };
        (shortest.min(ANY_NUMBER), longest.min(ANY_NUMBER))
    }

    /// Whether it says no more than its letters and lengths do.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Repeated { part, .. } => matches!(**part, Self::Letter(_)),
            other => matches!(other, Self::Letter(_)),
        }
    }

    /// Whether it matches the whole of a string, which is given as code points.
    pub fn matches(&self, text: &[i64]) -> bool {
        self.ends(text, vec![0]).last() == Some(&text.len())
    }

    /// Where a match that begins at one of `starts` can end. Both lists are in rising order.
    fn ends(&self, text: &[i64], mut starts: Vec<usize>) -> Vec<usize> {
        let has = |letters: &Domain, at: usize| {
            text.get(at).is_some_and(|&one| letters.contains(&Int::new(one)))
        };
        let mut ends = Vec::new();
        match self {
            Self::Letter(letters) => {
                starts.retain(|&at| has(letters, at));
                starts.iter_mut().for_each(|at| *at += 1);
                return starts;
            }
            Self::Sequence(parts) => {
                return parts.iter().fold(starts, |starts, part| part.ends(text, starts));
            }
            Self::Either(parts) => {
                ends.extend(parts.iter().flat_map(|part| part.ends(text, starts.clone())))
            }
            Self::Repeated { part, fewest, most } if let Self::Letter(letters) = &**part => {
                let mut run_end = 0;
                for start in starts {
                    run_end = run_end.max(start);
                    while run_end < start + most && has(letters, run_end) {
                        run_end += 1;
                    }
                    let first_new = ends.last().map_or(0, |last| last + 1);
                    ends.extend(first_new.max(start + fewest)..=run_end);
                }
            }
            Self::Repeated { part, fewest, most } => {
                // A part that may be empty can make up any count.
                let fewest = if part.lengths().0 == 0 { 0 } else { *fewest };
                let (mut seen, mut count) = (FxHashSet::default(), 0);
                while !starts.is_empty() && count <= *most {
                    if count >= fewest {
                        starts.retain(|&at| seen.insert(at));
                    }
                    (starts, count) = (part.ends(text, starts), count + 1);
                }
                ends.extend(seen);
            }
        }
        ends.sort_unstable();
        ends.dedup();
        ends
    }
}

/// The characters that a string of an input can hold: all but controls and surrogates.
pub fn possible_letters() -> Domain {
    [(' ', '~'), ('\u{a0}', '\u{d7ff}'), ('\u{e000}', char::MAX)]
        .into_iter()
        .map(|(low, high)| Interval::new(low, high))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_pattern(random: &mut fastrand::Rng, depth: u32) -> String {
        let mut part = || random_pattern(&mut random.fork(), depth - 1);
        if depth == 0 {
            return ["a", "b", "[ab]", "ab", ""][random.usize(..5)].into();
        }
        let (first, second) = (part(), part());
        let count = ["*", "+", "?", "{2}", "{1,3}", "{2,}"][random.usize(..6)];
        [format!("{first}{second}"), format!("({first}|{second})"), format!("({first}){count}")]
            [random.usize(..3)]
        .clone()
    }

    #[test]
    fn matching_agrees_with_the_regex_crate() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut matched = 0;
        for _ in 0..400 {
            let written = random_pattern(&mut random, 3);
            let theirs = regex_lite::Regex::new(&format!("^(?:{written})$")).unwrap();
            let ours = Pattern::parse(&written).unwrap();
            for _ in 0..40 {
                let text: String = (0..random.usize(..7)).map(|_| random.char('a'..='b')).collect();
                let is_match = ours.matches(&Vec::from_iter(text.bytes().map(i64::from)));
                assert_eq!(is_match, theirs.is_match(&text), "{written} on {text}");
                matched += u32::from(is_match);
            }
        }
        assert!(matched > 2000, "{matched}");
    }
}
