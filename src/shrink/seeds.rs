//! Looking among freshly generated cases, which are legal without a validator to say so.

use anyhow::Result;
use casesmith_generators::reduce::Found;
use casesmith_generators::source::case_seed;

use super::search::{Candidate, Search};
use crate::problem::case_id::Recipe;
use crate::problem::schedule::Schedule;
use crate::problem::{Generator, Maker};

/// How many seeds to try.
struct Effort {
    per_size: usize,
    /// For a shorter input, once the size is settled.
    at_last: usize,
}

const SEEDS_ALONE: Effort = Effort { per_size: 48, at_last: 1000 };
/// Edits do better where they are allowed, so most of the time is left to them.
const SEEDS_BEFORE_EDITS: Effort = Effort { per_size: 6, at_last: 24 };
/// How many small cases show which situations go with failing.
const SURVEYED: usize = 120;
const SURVEY_SIZE: u32 = 6;

impl Search<'_> {
    /// Tries a user's generators at rising sizes, then more seeds for an input that is shorter still.
    pub fn regenerate(&mut self) -> Result<()> {
        let problem = &self.engine.problem;
        let original = self.best.id.clone().map(|id| id.recipe);
        let usable = |generator: &&Generator| match &original {
            _ if matches!(generator.maker, Maker::Builtin(..)) => false,
            Some(recipe) => generator.name == recipe.profile || !generator.on_request,
            None => !generator.on_request,
        };
        let generators: Vec<_> = problem.generators.iter().filter(usable).collect();
        let effort = if problem.validators.is_empty() { SEEDS_ALONE } else { SEEDS_BEFORE_EDITS };
        let run_seed = self.best.hash.word();
        let mut seeds = (0..).map(move |index| case_seed(run_seed, index));

        let mut steps = Vec::new();
        for generator in &generators {
            let Some(sizes) = &generator.sizes else { continue };
            // Each generator has its own idea of size.
            let own = original.as_ref().filter(|recipe| recipe.profile == generator.name);
            let is_smaller = |size| own.map_or(size <= sizes.largest, |recipe| size < recipe.size);
            let rising = std::iter::successors(Some(*sizes.allowed.start()), |size| {
                size.checked_add(1 + size / 4)
            });
            let sizes = rising.take_while(|&size| is_smaller(size) && generator.allows(size));
            steps.extend(sizes.map(|size| (size, &generator.name)));
        }
        steps.sort();
        for (size, profile) in steps {
            // Large inputs cost more, and are less worth having.
            let count = if size <= 16 { effort.per_size } else { effort.per_size / 6 };
            let recipes = seeds.by_ref().take(count).map(|seed| Recipe {
                profile: profile.clone(),
                size,
                seed,
            });
            if self.shorter_among(&recipes.collect::<Vec<_>>())? != Found::Nothing {
                break;
            }
        }

        let sizeless = generators.iter().filter(|generator| generator.sizes.is_none());
        let mut kinds: Vec<_> = sizeless.map(|generator| (generator.name.clone(), 0)).collect();
        let settled = self.best.id.clone().map(|id| (id.recipe.profile, id.recipe.size));
        kinds.extend(
            settled.filter(|(name, size)| *size > 0 && generators.iter().any(|g| g.name == *name)),
        );
        // At most about 20 MB of input, however long one is.
        let count = effort.at_last.min(1 + (20 << 20) / (1 + self.best.input.len()));
        let recipes = kinds.into_iter().cycle().zip(seeds).map(|((profile, size), seed)| Recipe {
            profile,
            size,
            seed,
        });
        let recipes: Vec<_> = recipes.take(count).collect();
        let mut rest = &recipes[..];
        while let Found::At(position) = self.shorter_among(rest)? {
            rest = &rest[position + 1..];
        }
        Ok(())
    }

    fn shorter_among(&mut self, recipes: &[Recipe]) -> Result<Found> {
        let Some(longest) = self.best.input.len().checked_sub(1) else { return Ok(Found::Nothing) };
        self.first_failing(
            recipes.iter().map(|recipe| Candidate::Generated(recipe.clone(), longest)),
        )
    }

    /// Adds ordinary small cases to the contrast, since shrinking's own candidates are all alike.
    pub fn survey(&mut self) -> Result<()> {
        let schedule = Schedule::new(&self.engine.problem, self.best.hash.word(), None, None)?;
        let small = (0..10 * SURVEYED as u64)
            .map(|index| schedule.recipe(index))
            .filter(|r| r.size <= SURVEY_SIZE);
        self.try_all(
            small.take(SURVEYED).map(|recipe| Candidate::Generated(recipe, usize::MAX)),
            |_| false,
        )
    }
}
