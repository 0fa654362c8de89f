//! Draws the candidates for a suite, and picks among them.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use anyhow::Result;
use casesmith_checkers::situation::SituationSet;
use casesmith_generators::cover::Cover;

use super::candidate::{self, Candidate, Feature};
use crate::hash::Hash;
use crate::judge::{Engine, Event, Judge, Rigor};
use crate::model::{Case, CaseFacts, CaseStats, Origin, Recipe};
use crate::problem::roles::Cost;
use crate::problem::{Problem, Schedule};
use crate::run::WorkItem;

/// How many cases of a default run are drawn, by what a generator costs.
const DRAWN_IN_PROCESS: usize = 1500;
const DRAWN_FROM_PROGRAMS: usize = 120;
/// How many are drawn of each profile at each of its largest sizes, and at each of its smallest.
const LARGE_EACH: u64 = 2;
const SMALL_EACH: u64 = 3;
const SMALL_EACH_IN_PROCESS: u64 = 12;

pub struct Pool<'a> {
    problem: &'a Problem,
    pub candidates: Vec<Candidate>,
    pub stats: CaseStats,
    /// The situations of the tests that are there already.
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
    let (mut ends, mut usual) = (Vec::new(), DRAWN_IN_PROCESS);
    for generator in problem.generators.iter().filter(|generator| !generator.profile().on_request) {
        let (profile, is_cheap) = (generator.profile(), problem.cost_of_case() == Cost::InProcess);
        if !is_cheap {
            usual = DRAWN_FROM_PROGRAMS.max(16 * problem.generators.len());
        }
        let Some(sizes) = &profile.sizes else { continue };
        let (depth, each) = if is_cheap { (5, SMALL_EACH_IN_PROCESS) } else { (2, SMALL_EACH) };
        let small = (0..depth).map(|above| (sizes.allowed.start().saturating_add(above), each));
        // Large cases are dear, and a description has many profiles.
        let (depth, each) =
            if generator.has_plan() && !is_cheap { (1, 1) } else { (2, LARGE_EACH) };
        let large = (0..depth).map(|below| (sizes.largest.saturating_sub(below), each));
        for (size, times) in small.chain(large) {
            if profile.allows(size) && size <= sizes.largest {
                let fixed = Schedule::new(problem, !seed, Some(&profile.name), Some(size))?;
                for _ in 0..times {
                    ends.push(fixed.recipe(ends.len() as u64));
                }
            }
        }
    }
    let count = ends.len() + usual.max(3 * tests);
    Ok((ends.into_iter().chain((0..).map(move |index| schedule.recipe(index))), count))
}

impl<'a> Pool<'a> {
    pub fn draw(engine: &'a Engine, given: &[&Case], seed: u64, tests: usize) -> Result<Self> {
        let problem = &engine.problem;
        let seen = given.iter().map(|case| case.hash).collect();
        let given = given.iter().map(|case| &case.situations).sum();
        let mut pool =
            Self { problem, candidates: Vec::new(), stats: CaseStats::default(), given, seen };

        let (recipes, count) = recipes(problem, seed, tests)?;
        let cases = Some(count as u64);
        (engine.tell)(Event::Began { doing: "drawing candidates", cases, duration: None });
        let work = |item: WorkItem, recipe: Recipe| {
            let case =
                Judge::new(engine, item, Rigor::Quick).case(&Origin::Generated(recipe.clone()))?;
            let recipe = case.id.clone().map_or(recipe, |id| id.recipe);
            Ok((
                CaseFacts::of(&case),
                problem.is_fair(&case.input).then(|| Candidate::of(problem, recipe, &case)),
            ))
        };
        engine.workers.in_order(recipes.take(count), work, |(facts, candidate)| {
            (engine.tell)(Event::Advanced);
            pool.stats.add(&facts);
            candidate.into_iter().for_each(|candidate| pool.add(candidate));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(pool)
    }

    /// Adds the candidate, unless its input has been seen.
    pub fn add(&mut self, candidate: Candidate) {
        if self.seen.insert(candidate.hash) {
            self.candidates.push(candidate);
        }
    }

    /// Picks the best `count` candidates, and returns their places.
    pub fn best(&self, count: usize) -> Vec<usize> {
        self.cover(
            |one| one.weight(self.problem, &self.given),
            |cover| cover.with_lengths(self.candidates.iter().map(|one| one.length)).best(count),
        )
    }

    /// Picks few candidates that have the situations which the given tests miss.
    pub fn completion(&self) -> Vec<&Candidate> {
        let is_missed = |one: &Feature| matches!(*one, Feature::Situation(index) if !self.given.contains(index));
        let places = self.cover(|one| is_missed(one).into(), |cover| cover.few());
        places.into_iter().map(|place| &self.candidates[place]).collect()
    }

    fn cover(
        &self,
        weight: impl Fn(&Feature) -> u64,
        solve: impl FnOnce(Cover) -> Vec<usize>,
    ) -> Vec<usize> {
        // Situations keep their own numbers, and other features are numbered as they turn up.
        let situations = 0..self.problem.situations().len();
        let mut weights: Vec<_> =
            situations.map(|index| weight(&Feature::Situation(index))).collect();
        let mut numbers = BTreeMap::new();
        let mut lists = Vec::new();
        for (candidate, features) in
            self.candidates.iter().zip(candidate::features(self.problem, &self.candidates))
        {
            let numbered = features.into_iter().map(|one| {
                *numbers.entry(one).or_insert_with_key(|one| {
                    weights.push(weight(one));
                    weights.len() - 1
                })
            });
            lists.push(candidate.situations.iter().chain(numbered).collect());
        }
        solve(Cover::new(&lists, &weights))
    }
}
