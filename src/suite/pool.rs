//! Draws the candidates for a suite, and picks among them.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use anyhow::Result;
use casesmith_checkers::situation::SituationSet;
use casesmith_generators::cover::Cover;

use super::candidate::{self, Candidate, Trait};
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

pub fn situations_of<'a>(cases: impl Iterator<Item = &'a Case>) -> SituationSet {
    cases.map(|case| &case.situations).sum()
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
            Ok(problem.is_fair(&case.input).then(|| Candidate::of(problem, recipe, &case)))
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
        self.cover(
            |one| one.weight(self.problem, &self.given),
            |cover| cover.with_lengths(self.candidates.iter().map(|one| one.length)).best(count),
        )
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
        for (candidate, traits) in
            self.candidates.iter().zip(candidate::traits(self.problem, &self.candidates))
        {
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
}
