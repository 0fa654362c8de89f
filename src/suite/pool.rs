//! The candidates for a suite, and the traits by which they are chosen.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;

use anyhow::Result;
use casesmith_checkers::situation::SituationSet;
use casesmith_generators::cover::Cover;

use crate::engine::{Engine, Event};
use crate::hash::Hash;
use crate::judge::{Case, Desk, Origin};
use crate::problem::case_id::Recipe;
use crate::problem::schedule::Schedule;
use crate::problem::{Maker, Problem};
use crate::run::workers::Shift;

/// How many cases of a default run are drawn. A user's programs cost a hundred times more a case.
const FROM_BUILTIN: usize = 1500;
const FROM_PROGRAMS: usize = 120;
/// Of each profile at each of its largest sizes, and at each of its smallest.
const LARGE_EACH: u64 = 2;
const SMALL_EACH: u64 = 3;
const SMALL_EACH_BUILTIN: u64 = 12;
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
    fn weight(&self, problem: &Problem, given: SituationSet) -> u64 {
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
            situations: case.situations,
            fails: Vec::new(),
            own_traits,
        }
    }
}

pub struct Pool<'a> {
    problem: &'a Problem,
    pub candidates: Vec<Candidate>,
    /// Those of the tests that are there already.
    given: SituationSet,
    seen: HashSet<Hash>,
}

/// The cases to draw for a suite of `tests`: both ends of each profile's sizes, and then those of a
/// default run. Also gives how many make a pool; a search may go on beyond them.
pub fn recipes(
    problem: &Problem,
    seed: u64,
    tests: usize,
) -> Result<(impl Iterator<Item = Recipe> + Send, usize)> {
    let schedule = Schedule::new(problem, seed, None, None)?;
    let (mut ends, mut usual) = (Vec::new(), FROM_BUILTIN);
    for generator in problem.generators.iter().filter(|generator| !generator.on_request) {
        let is_builtin = matches!(generator.maker, Maker::Builtin(..));
        if !is_builtin {
            usual = FROM_PROGRAMS.max(16 * problem.generators.len());
        }
        let Some(sizes) = &generator.sizes else { continue };
        let (depth, each) = if is_builtin { (5, SMALL_EACH_BUILTIN) } else { (2, SMALL_EACH) };
        let small = (0..depth).map(|above| (sizes.allowed.start().saturating_add(above), each));
        let large = (0..2).map(|below| (sizes.largest.saturating_sub(below), LARGE_EACH));
        for (size, times) in small.chain(large) {
            if generator.allows(size) && size <= sizes.largest {
                let fixed = Schedule::new(problem, !seed, Some(&generator.name), Some(size))?;
                for _ in 0..times {
                    ends.push(fixed.recipe(ends.len() as u64));
                }
            }
        }
    }
    let count = ends.len() + usual.max(3 * tests);
    Ok((ends.into_iter().chain((0..).map(move |index| schedule.recipe(index))), count))
}

/// Whether a fair reading of the statement allows only the reference's answer.
pub fn is_fair(problem: &Problem, input: &[u8]) -> bool {
    problem.builtin.is_none_or(|rules| rules.ambiguity(input).is_none())
}

pub fn situations_of<'a>(cases: impl Iterator<Item = &'a Case>) -> SituationSet {
    cases.fold(SituationSet::default(), |all, case| all | case.situations)
}

impl<'a> Pool<'a> {
    pub fn draw(engine: &'a Engine, given: &[&Case], seed: u64, tests: usize) -> Result<Self> {
        let problem = &engine.problem;
        let seen = given.iter().map(|case| case.hash).collect();
        let given = situations_of(given.iter().copied());
        let mut pool = Self { problem, candidates: Vec::new(), given, seen };

        let (recipes, count) = recipes(problem, seed, tests)?;
        let cases = Some(count as u64);
        (engine.tell)(Event::Began { doing: "drawing candidates", cases, duration: None });
        let work = |Shift { station, position, .. }: Shift, recipe: Recipe| {
            let mut desk =
                Desk { turn: position, ..Desk::new(engine, station, engine.usual_start()) };
            let case = desk.case(&Origin::Generated(recipe.clone()))?;
            Ok(is_fair(problem, &case.input).then(|| Candidate::of(problem, recipe, &case)))
        };
        engine.workers.in_order(recipes.take(count), work, |candidate| {
            (engine.tell)(Event::Advanced);
            candidate.into_iter().for_each(|candidate| pool.add(candidate));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(pool)
    }

    /// Unless its input has been seen.
    pub fn add(&mut self, candidate: Candidate) {
        if self.seen.insert(candidate.hash) {
            self.candidates.push(candidate);
        }
    }

    /// The places of the best `count`.
    pub fn best(&self, count: usize) -> Vec<usize> {
        self.cover(|one| one.weight(self.problem, self.given), |cover| cover.best(count))
    }

    /// Few candidates that have the situations which the given tests miss.
    pub fn completion(&self) -> Vec<&Candidate> {
        let is_missed =
            |one: &Trait| matches!(*one, Trait::Situation(index) if !self.given.contains(index));
        let places = self.cover(|one| is_missed(one).into(), |cover| cover.few());
        places.into_iter().map(|place| &self.candidates[place]).collect()
    }

    fn cover(
        &self,
        weight: impl Fn(&Trait) -> u64,
        solve: impl FnOnce(Cover) -> Vec<usize>,
    ) -> Vec<usize> {
        // Situations keep their own numbers, and other traits are numbered as they turn up.
        let situations = 0..self.problem.situations().len();
        let mut weights: Vec<_> =
            situations.map(|index| weight(&Trait::Situation(index))).collect();
        let mut numbers = BTreeMap::new();
        let mut lists = Vec::new();
        for (candidate, traits) in self.candidates.iter().zip(self.traits()) {
            let numbered = traits.into_iter().map(|one| {
                *numbers.entry(one).or_insert_with_key(|one| {
                    weights.push(weight(one));
                    weights.len() - 1
                })
            });
            lists.push(candidate.situations.iter().chain(numbered).collect());
        }
        solve(Cover::new(&lists, &weights))
    }

    /// Of each candidate, situations aside.
    pub fn traits(&self) -> Vec<Vec<Trait>> {
        // Where no generator takes a size, the length of the input stands in for it.
        let measure = |candidate: &Candidate| match candidate.recipe.size {
            0 => (false, candidate.length),
            size => (true, size as usize),
        };
        let mut ends = HashMap::new();
        let mut kinds = Vec::new();
        for candidate in &self.candidates {
            let at = measure(candidate);
            for group in [None, Some(&candidate.recipe.profile)] {
                let (low, high) = ends.entry(group).or_insert((at, at));
                (*low, *high) = (at.min(*low), at.max(*high));
            }
            kinds.extend(
                candidate.own_traits.iter().filter(|one| matches!(one, Trait::AnswerKind(_))),
            );
        }
        kinds.sort();
        kinds.dedup();
        let traits = |candidate: &Candidate| {
            let mut traits = candidate.own_traits.clone();
            traits.retain(|one| kinds.len() <= MOST_KINDS || !matches!(one, Trait::AnswerKind(_)));
            traits.extend(candidate.fails.iter().copied().map(Trait::Fails));
            let (at, profile) = (measure(candidate), &candidate.recipe.profile);
            let (all, own) = (ends[&None], ends[&Some(profile)]);
            let is_user = self.problem.rules().is_none();
            let conditional = [
                (true, Trait::Profile(profile.clone())),
                (at == all.0, Trait::Smallest),
                (at == all.1, Trait::Largest),
                (at == own.0 && is_user, Trait::SmallestOf(profile.clone())),
                (at == own.1 && is_user, Trait::LargestOf(profile.clone())),
            ];
            traits.extend(conditional.into_iter().filter(|pair| pair.0).map(|pair| pair.1));
            traits
        };
        self.candidates.iter().map(traits).collect()
    }
}
