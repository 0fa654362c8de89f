//! A case that may go in a suite, and the features by which it is chosen.

use std::collections::{HashMap, HashSet};

use casesmith_checkers::situation::SituationSet;

use crate::hash::Hash;
use crate::model::{Case, Recipe};
use crate::problem::Problem;

/// With more kinds of answer than this, their first words are data and not kinds.
const MOST_KINDS: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// It fails the solution with this number.
    Fails(usize),
    Smallest,
    Largest,
    Situation(usize),
    Profile(String),
    SmallestOf(String),
    LargestOf(String),
    /// The binary logarithm of the input's length.
    Magnitude(u32),
    /// The input has this byte. It tells apart what situations do not, such as a letter for a side.
    Byte(u8),
    AnswerMagnitude(u32),
    /// The answer's first word, if that is such as `NO`, `0` or `-1`.
    AnswerKind(Vec<u8>),
}

impl Feature {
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
            _ if problem.has_deep_situations() => 0,
            // No suite has room for all of a description's profiles.
            Self::Profile(_) | Self::SmallestOf(_) if problem.observer.is_some() => 0,
            Self::AnswerKind(_) if problem.observer.is_some() => 1 << 5,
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
    /// The features that do not depend on the other candidates, situations aside.
    own_features: Vec<Feature>,
}

impl Candidate {
    pub fn of(problem: &Problem, recipe: Recipe, case: &Case) -> Self {
        let magnitude = |bytes: &[u8]| (bytes.len() + 1).ilog2();
        let mut present = [false; 256];
        case.input.iter().for_each(|&byte| present[usize::from(byte)] = true);
        let bytes = (0..=u8::MAX).filter(|&byte| present[usize::from(byte)]);
        let mut own_features: Vec<_> =
            bytes.filter(|byte| !byte.is_ascii_digit()).map(Feature::Byte).collect();
        own_features.push(Feature::Magnitude(magnitude(&case.input)));
        if !problem.has_deep_situations() {
            own_features.push(Feature::AnswerMagnitude(magnitude(case.answer.bytes())));
            let word =
                case.answer.bytes().split(u8::is_ascii_whitespace).next().unwrap_or_default();
            if word.len() <= 16
                && (matches!(word, b"0" | b"-1") || !word.iter().any(u8::is_ascii_digit))
            {
                own_features.push(Feature::AnswerKind(word.into()));
            }
        }
        Self {
            recipe,
            hash: case.hash,
            length: case.input.len(),
            situations: case.situations.clone(),
            fails: Vec::new(),
            own_features,
        }
    }
}

/// Lists the features of each candidate, situations aside.
pub fn features(problem: &Problem, candidates: &[Candidate]) -> Vec<Vec<Feature>> {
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
        kinds.extend(
            candidate.own_features.iter().filter(|one| matches!(one, Feature::AnswerKind(_))),
        );
    }
    kinds.sort();
    kinds.dedup();
    let mut has_smallest = HashSet::new();
    let features = |candidate: &Candidate| {
        let mut features = candidate.own_features.clone();
        features.retain(|one| kinds.len() <= MOST_KINDS || !matches!(one, Feature::AnswerKind(_)));
        features.extend(candidate.fails.iter().copied().map(Feature::Fails));
        let (at, profile) = (measure(candidate), &candidate.recipe.profile);
        let (all, own) = (ends[&None], ends[&Some(profile)]);
        let has_situations = problem.observer.is_some();
        // Without situations, nothing speaks for a second test of the smallest size.
        let is_smallest = at == own.0 && (has_situations || has_smallest.insert(profile.clone()));
        let conditional = [
            (true, Feature::Profile(profile.clone())),
            (at == all.0 && is_smallest, Feature::Smallest),
            (at == all.1, Feature::Largest),
            (is_smallest && !has_situations, Feature::SmallestOf(profile.clone())),
            (at == own.1 && !problem.has_deep_situations(), Feature::LargestOf(profile.clone())),
        ];
        features.extend(conditional.into_iter().filter(|pair| pair.0).map(|pair| pair.1));
        features
    };
    candidates.iter().map(features).collect()
}
