//! A case that may go in a suite, and the traits by which it is chosen.

use std::collections::{HashMap, HashSet};

use casesmith_checkers::situation::SituationSet;

use crate::hash::Hash;
use crate::judge::Case;
use crate::problem::Problem;
use crate::problem::case_id::Recipe;

/// With more kinds of answer than this, their first words are data and not kinds.
const MOST_KINDS: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trait {
    /// With the number of the solution.
    Fails(usize),
    Smallest,
    Largest,
    Situation(usize),
    Profile(String),
    SmallestOf(String),
    LargestOf(String),
    /// Of the input's length in bytes.
    Magnitude(u32),
    /// The input has this byte. It tells apart what situations do not, such as a letter for a side.
    Byte(u8),
    AnswerMagnitude(u32),
    /// The answer's first word, if that is such as `NO`, `0` or `-1`.
    AnswerKind(Vec<u8>),
}

impl Trait {
    /// How much it hurts to miss it.
    pub fn weight(&self, problem: &Problem, given: &SituationSet) -> u64 {
        match self {
            Self::Fails(_) => 1 << 30,
            Self::Smallest | Self::Largest => 1 << 10,
            // Most wrong solutions pass the samples, so what these cover is still worth a test.
            Self::Situation(index) => {
                if given.contains(*index) {
                    1
                } else {
                    8
                }
            }
            // Situations say more than any of what follows.
            _ if problem.rules().is_some() => 0,
            Self::Profile(_) => 1 << 5,
            Self::LargestOf(_) | Self::AnswerKind(_) => 1 << 2,
            Self::SmallestOf(_) => 1,
            Self::Magnitude(_) | Self::Byte(_) | Self::AnswerMagnitude(_) => 0,
        }
    }
}

/// A case without its bytes, which are made again if it is chosen.
pub struct Candidate {
    pub recipe: Recipe,
    pub hash: Hash,
    pub length: usize,
    pub situations: SituationSet,
    /// The numbers of the solutions that it is known to fail.
    pub fails: Vec<usize>,
    /// Those that do not depend on the other candidates, situations aside.
    own_traits: Vec<Trait>,
}

impl Candidate {
    pub fn of(problem: &Problem, recipe: Recipe, case: &Case) -> Self {
        let magnitude = |bytes: &[u8]| (bytes.len() + 1).ilog2();
        let mut present = [false; 256];
        case.input.iter().for_each(|&byte| present[usize::from(byte)] = true);
        let bytes = (0..=u8::MAX).filter(|&byte| present[usize::from(byte)]);
        let mut own_traits: Vec<_> =
            bytes.filter(|byte| !byte.is_ascii_digit()).map(Trait::Byte).collect();
        own_traits.push(Trait::Magnitude(magnitude(&case.input)));
        if problem.rules().is_none() {
            own_traits.push(Trait::AnswerMagnitude(magnitude(&case.answer)));
            let word = case.answer.split(u8::is_ascii_whitespace).next().unwrap_or_default();
            if word.len() <= 16
                && (matches!(word, b"0" | b"-1") || !word.iter().any(u8::is_ascii_digit))
            {
                own_traits.push(Trait::AnswerKind(word.into()));
            }
        }
        Self {
            recipe,
            hash: case.hash,
            length: case.input.len(),
            situations: case.situations.clone(),
            fails: Vec::new(),
            own_traits,
        }
    }
}

/// Of each candidate, situations aside.
pub fn traits(problem: &Problem, candidates: &[Candidate]) -> Vec<Vec<Trait>> {
    // Where no generator takes a size, the length of the input stands in for it.
    let measure = |candidate: &Candidate| match candidate.recipe.size {
        0 => (false, candidate.length),
        size => (true, size as usize),
    };
    let mut ends = HashMap::new();
    let mut kinds = Vec::new();
    for candidate in candidates {
        let at = measure(candidate);
        for group in [None, Some(&candidate.recipe.profile)] {
            let (low, high) = ends.entry(group).or_insert((at, at));
            (*low, *high) = (at.min(*low), at.max(*high));
        }
        kinds.extend(candidate.own_traits.iter().filter(|one| matches!(one, Trait::AnswerKind(_))));
    }
    kinds.sort();
    kinds.dedup();
    let mut has_smallest = HashSet::new();
    let traits = |candidate: &Candidate| {
        let mut traits = candidate.own_traits.clone();
        traits.retain(|one| kinds.len() <= MOST_KINDS || !matches!(one, Trait::AnswerKind(_)));
        traits.extend(candidate.fails.iter().copied().map(Trait::Fails));
        let (at, profile) = (measure(candidate), &candidate.recipe.profile);
        let (all, own) = (ends[&None], ends[&Some(profile)]);
        let is_user = problem.rules().is_none();
        // Without situations, nothing speaks for a second test of the smallest size.
        let is_smallest = at == own.0 && (!is_user || has_smallest.insert(profile.clone()));
        let conditional = [
            (true, Trait::Profile(profile.clone())),
            (at == all.0 && is_smallest, Trait::Smallest),
            (at == all.1, Trait::Largest),
            (is_smallest && is_user, Trait::SmallestOf(profile.clone())),
            (at == own.1 && is_user, Trait::LargestOf(profile.clone())),
        ];
        traits.extend(conditional.into_iter().filter(|pair| pair.0).map(|pair| pair.1));
        traits
    };
    candidates.iter().map(traits).collect()
}
