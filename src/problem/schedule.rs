//! Which profile, size and seed each case of a run gets.

use anyhow::{Result, bail, ensure};
use casesmith_generators::source::{Source, case_seed};

use super::definition::Problem;
use super::roles::{Generator, Sizes};
use crate::model::Recipe;

pub struct Schedule<'a> {
    generators: Vec<&'a dyn Generator>,
    seed: u64,
    size: Option<u32>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        problem: &'a Problem,
        seed: u64,
        profile: Option<&str>,
        size: Option<u32>,
    ) -> Result<Self> {
        let mut generators: Vec<_> = match profile {
            Some(name) => vec![problem.generator(name)?],
            None => problem
                .generators
                .iter()
                .map(Box::as_ref)
                .filter(|generator| !generator.profile().on_request)
                .collect(),
        };
        let name = &problem.name;
        ensure!(
            !generators.is_empty(),
            "{name} has no generator: add an input.spec or a gen.* file, or pass --gen or --tests"
        );
        if let Some(size) = size {
            let ranges =
                generators.iter().filter_map(|generator| generator.profile().sizes.as_ref());
            let ends = ranges.map(|sizes| sizes.allowed.clone().into_inner());
            let Some((low, high)) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
                ensure!(
                    problem.description.is_none(),
                    "the input has no count or length for --size to set; --where narrows its values"
                );
                bail!(
                    "--size needs a generator whose arguments have {{size}}, as in --gen 'gen.py {{seed}} {{size}}'"
                );
            };
            generators.retain(|generator| {
                generator.profile().sizes.is_some() && generator.profile().allows(size)
            });
            let whose = profile.unwrap_or(name);
            ensure!(
                !generators.is_empty(),
                "{whose} has no size {size}; its sizes go from {low} to {high}"
            );
        }
        Ok(Self { generators, seed, size })
    }

    pub fn recipe(&self, index: u64) -> Recipe {
        let mut source = Source::new("schedule", self.seed, index);
        let (planners, others): (Vec<_>, Vec<_>) =
            self.generators.iter().copied().partition(|one| one.has_plan());
        let count = (others.len() + planners.len().min(1)) as u64;
        let (turn, seed) = (index / count, case_seed(self.seed, index));
        let in_turn: &dyn Generator =
            match ((index % count) as usize).checked_sub(planners.len().min(1)) {
                Some(place) => others[place],
                None => planners[(turn % planners.len() as u64) as usize],
            };
        let planned = in_turn.plan(turn, seed, &mut source);
        let mut profiles = self.generators.iter().map(|generator| generator.profile());
        let profile = profiles
            .find(|profile| planned.as_ref().is_some_and(|planned| planned.profile == profile.name))
            .unwrap_or(in_turn.profile());
        let size = profile.sizes.as_ref().map_or(0, |sizes| {
            let size = self.size.or(planned.as_ref().map(|planned| planned.size));
            let size = size.unwrap_or_else(|| mostly_small(sizes, turn, &mut source));
            size.clamp(*sizes.allowed.start(), *sizes.allowed.end())
        });
        Recipe {
            profile: profile.name.clone(),
            size,
            seed: planned.map_or(seed, |planned| planned.seed),
        }
    }
}

/// Picks the size of case number `turn` of a generator without a plan. Both ends come early, and each order of
/// magnitude between them now and then.
fn mostly_small(sizes: &Sizes, turn: u64, source: &mut Source) -> u32 {
    let smallest = *sizes.allowed.start();
    let span = sizes.largest.saturating_sub(smallest);
    let above = match turn % 64 {
        2 => 0,
        5 => span,
        _ if turn % 4 == 3 => {
            let bits = source.range(0..=span.max(1).ilog2() as usize);
            (1 << bits) + source.below(1 << bits) as u32
        }
        _ => source.below(span.min(10) as usize + 1) as u32,
    };
    smallest + above.min(span)
}
