//! Finds each name's kind from the constraints on it, before anything is looked up.

use std::collections::{BTreeMap, BTreeSet};

use crate::spec::error::{Result, SpecError};
use crate::spec::layout::NameKind;
use crate::spec::pattern::Pattern;
use crate::spec::syntax::{ItemText, Members, NodeText, Relation, Statement, Term};

const MOST_DECIMALS: u32 = 30;

/// The names that the layout has, with how many loops are around each.
#[derive(Default)]
pub struct Declared {
    depths: BTreeMap<String, usize>,
    /// The names after `as`.
    indices: BTreeSet<String>,
}

impl Declared {
    pub fn of(nodes: &[NodeText]) -> Self {
        let mut declared = Self::default();
        declared.add_nodes(nodes, 0);
        declared
    }

    fn add_nodes(&mut self, nodes: &[NodeText], depth: usize) {
        for node in nodes {
            match node {
                NodeText::Line { alternatives, .. } => {
                    alternatives.iter().for_each(|items| self.add_items(items, depth))
                }
                NodeText::If { body, .. } | NodeText::Else { body, .. } => {
                    self.add_nodes(body, depth)
                }
                NodeText::Repeat { repetition, body, .. } => {
                    let count = repetition
                        .count
                        .as_name()
                        .filter(|_| repetition.is_until_end || repetition.last_line.is_some());
                    self.depths.extend(count.map(|name| (name.into(), depth)));
                    self.indices.extend(repetition.index.clone());
                    self.add_nodes(body, depth + 1);
                }
            }
        }
    }

    fn add_items(&mut self, items: &[ItemText], depth: usize) {
        for item in items {
            match item {
                ItemText::Literal(_) => {}
                ItemText::Name(name) => drop(self.depths.insert(name.clone(), depth)),
                ItemText::List { items, .. } => self.add_items(items, depth + 1),
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.depths.contains_key(name)
    }

    pub fn is_index(&self, name: &str) -> bool {
        self.indices.contains(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.depths.keys().map(String::as_str)
    }

    /// Turns each `a_i` into `a[i]`, unless the layout has a name `a_i`.
    pub fn with_subscripts(&self, term: &Term) -> Term {
        let term = term.map_parts(&mut |part| self.with_subscripts(part));
        let Term::Name(name, more) = &term else { return term };
        let mut splits = name.rmatch_indices('_').map(|(at, _)| (&name[..at], &name[at + 1..]));
        let Some((stem, ending)) = splits
            .find(|(stem, ending)| self.has(stem) && !ending.is_empty())
            .filter(|_| !self.has(name))
        else {
            return term;
        };
        let of = |text: &str| text.parse().map_or_else(|_| Term::name(text), Term::integer);
        let is_several = ending.chars().all(char::is_alphabetic)
            && !self.has(ending)
            && ending.chars().count() == 2;
        let subscripts = match is_several {
            true => Vec::from_iter(ending.chars().map(|letter| of(&letter.to_string()))),
            false => vec![of(ending)],
        };
        Term::Name(stem.into(), [subscripts, more.clone()].concat())
    }
}

/// What the constraints say of one name.
#[derive(Default)]
struct Signs {
    words: BTreeSet<String>,
    is_text: bool,
    has_bars: bool,
    has_space: bool,
    decimals: Option<(u32, Option<u32>, usize)>,
}

/// The kind of each name that is no integer.
pub fn kinds(statements: &[Statement]) -> Result<BTreeMap<String, NameKind>> {
    let mut all: BTreeMap<String, Signs> = BTreeMap::new();
    for Statement { line, term, .. } in statements {
        for part in term.walk() {
            note(part, *line, &mut all).map_err(|why| SpecError::at(*line, why))?;
        }
    }
    // Two sets of words are compared by their places only if they are the same set.
    for term in statements.iter().flat_map(|statement| statement.term.walk()) {
        let Term::Compare(a, _, b) = term else { continue };
        let (Some(a), Some(b)) = (a.as_name(), b.as_name()) else { continue };
        if all
            .get(a)
            .zip(all.get(b))
            .is_some_and(|(a, b)| a.words != b.words || a.is_text || b.is_text)
        {
            for name in [a, b] {
                all.entry(name.into()).and_modify(|signs| signs.is_text |= !signs.words.is_empty());
            }
        }
    }
    let mut kinds = BTreeMap::new();
    for (name, signs) in all {
        let is_string = signs.is_text || !signs.words.is_empty();
        let kind = match signs.decimals {
            Some((.., line)) if is_string => {
                return Err(SpecError::at(
                    line,
                    format!("`{name}` is a string, so it has no decimals"),
                ));
            }
            Some((fewest, Some(most), _)) if fewest <= most && most <= MOST_DECIMALS => {
                NameKind::Decimal { fewest, most }
            }
            Some((.., line)) => {
                return Err(SpecError::at(
                    line,
                    format!(
                        "`{name}` needs a greatest number of decimals, from its least up to {MOST_DECIMALS}, as in `decimals({name}) <= 6`"
                    ),
                ));
            }
            None if signs.is_text || (is_string && signs.has_bars) => {
                NameKind::Text { takes_line: signs.has_space }
            }
            None if is_string => NameKind::Word(signs.words.into_iter().collect()),
            None => continue,
        };
        kinds.insert(name, kind);
    }
    Ok(kinds)
}

fn note(
    term: &Term,
    line: usize,
    all: &mut BTreeMap<String, Signs>,
) -> std::result::Result<(), String> {
    if let Some((names, relation, count)) = decimals_limit(term)? {
        for name in names {
            let (fewest, most, _) =
                all.entry(name.into()).or_default().decimals.get_or_insert((0, None, line));
            let gap = u32::from(relation.is_strict());
            if relation.rises() != Some(true) {
                *fewest = (*fewest).max(count + gap);
            }
            if relation.rises() != Some(false) {
                *most = Some(most.unwrap_or(u32::MAX).min(count.saturating_sub(gap)));
            }
        }
    }
    let subject = match term {
        Term::In(subject, _) | Term::Matches(subject, _) | Term::Bars(subject) => subject,
        Term::Call(function, arguments) if function == "balanced" => &arguments[0],
        _ => return Ok(()),
    };
    let Some(name) = subject.as_name() else { return Ok(()) };
    let signs = all.entry(name.into()).or_default();
    match term {
        Term::Bars(_) => signs.has_bars = true,
        Term::In(_, Members::Listed(members)) => {
            if members.iter().any(|member| matches!(member, Term::Text(_))) {
                signs.words.extend(members.iter().filter_map(word));
                signs.has_space |= signs.words.iter().any(|word| word.contains(' '));
            }
        }
        Term::In(_, Members::Class(pattern)) | Term::Matches(_, pattern) => {
            signs.is_text = true;
            signs.has_space |= Pattern::parse(pattern)?.letters().contains(&' '.into());
        }
        _ => signs.is_text = true,
    }
    Ok(())
}

/// A member of a set of words, where a number stands for its digits.
pub fn word(member: &Term) -> Option<String> {
    match member {
        Term::Text(text) => Some(text.clone()),
        Term::Number { .. } | Term::Negative(_) if member.is_constant() => Some(member.to_string()),
        _ => None,
    }
}

/// Some names, and how their count of decimals relates to a number.
type DecimalsLimit<'a> = (Vec<&'a str>, Relation, u32);

/// The parts of a constraint such as `decimals(x, y) <= 6`, if it is one.
pub fn decimals_limit(term: &Term) -> std::result::Result<Option<DecimalsLimit<'_>>, String> {
    let Term::Compare(a, relation, b) = term else { return Ok(None) };
    let (arguments, relation, count) = match (&**a, &**b) {
        (Term::Call(function, arguments), count) if function == "decimals" => {
            (arguments, *relation, count)
        }
        (count, Term::Call(function, arguments)) if function == "decimals" => {
            (arguments, relation.flipped(), count)
        }
        _ => return Ok(None),
    };
    match (arguments.iter().map(Term::as_name).collect(), count) {
        (Some(names), Term::Number { value, scale: 0, .. }) if relation != Relation::Unequal => {
            Ok(Some((names, relation, value.count().min(1000) as u32)))
        }
        _ => {
            Err("compare `decimals` of a name with a plain number, as in `decimals(x) <= 6`".into())
        }
    }
}
