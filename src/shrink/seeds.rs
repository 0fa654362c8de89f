//! Looking among freshly generated cases, which are legal without a validator to say so.

use anyhow::Result;
use casesmith_generators::reduce::Found;
use casesmith_generators::source::case_seed;

use super::search::{Proposal, Search};
use crate::model::Recipe;
use crate::problem::Schedule;
use crate::problem::roles::Profile;

/// How many seeds to try.
struct Effort {
    per_size: usize,
    /// How many are tried for a shorter input, once the size is settled.
    at_last: usize,
}

const SEEDS_ALONE: Effort = Effort { per_size: 48, at_last: 1000 };
/// Edits do better where they are allowed, so most of the time is left to them.
const SEEDS_BEFORE_EDITS: Effort = Effort { per_size: 6, at_last: 24 };
/// How many small cases show which situations go with failing.
const SURVEYED: usize = 120;
const SURVEY_SIZE: u32 = 6;

/// Tries the generators at rising sizes, then more seeds for an input that is shorter still.
pub fn regenerate(search: &mut Search) -> Result<()> {
    let problem = &search.engine.problem;
    let original = search.best.id.clone().map(|id| id.recipe);
    let is_usable = |profile: &&Profile| {
        !profile.on_request
            || original.as_ref().is_some_and(|recipe| recipe.profile == profile.name)
    };
    let profiles: Vec<_> =
        problem.generators.iter().map(|generator| generator.profile()).filter(is_usable).collect();
    let effort = if problem.validators.is_empty() { SEEDS_ALONE } else { SEEDS_BEFORE_EDITS };
    let run_seed = search.best.hash.word();
    let mut seeds = (0..).map(move |index| case_seed(run_seed, index));

    for (size, profile) in smaller_sizes(&profiles, original.as_ref()) {
        // Large inputs cost more, and are less worth having.
        let count = if size <= 16 { effort.per_size } else { effort.per_size / 6 };
        let recipes =
            seeds.by_ref().take(count).map(|seed| Recipe { profile: profile.into(), size, seed });
        if shorter_among(search, &recipes.collect::<Vec<_>>())? != Found::Nothing {
            break;
        }
    }

    let sizeless = profiles.iter().filter(|profile| profile.sizes.is_none());
    let mut kinds: Vec<_> = sizeless.map(|profile| (profile.name.clone(), 0)).collect();
    let settled = search.best.id.clone().map(|id| (id.recipe.profile, id.recipe.size));
    kinds.extend(
        settled.filter(|(name, size)| {
            *size > 0 && profiles.iter().any(|profile| profile.name == *name)
        }),
    );
    // At most about 20 MB of input, however long one is.
    let count = effort.at_last.min(1 + (20 << 20) / (1 + search.best.input.len()));
    let recipes = kinds.into_iter().cycle().zip(seeds).map(|((profile, size), seed)| Recipe {
        profile,
        size,
        seed,
    });
    let recipes: Vec<_> = recipes.take(count).collect();
    let mut rest = &recipes[..];
    while let Found::At(position) = shorter_among(search, rest)? {
        rest = &rest[position + 1..];
    }
    Ok(())
}

/// The sizes to try, each with its profile, the smallest first.
fn smaller_sizes<'a>(profiles: &[&'a Profile], original: Option<&Recipe>) -> Vec<(u32, &'a str)> {
    let mut steps = Vec::new();
    for profile in profiles {
        let Some(sizes) = &profile.sizes else { continue };
        // Each generator has its own idea of size.
        let own = original.filter(|recipe| recipe.profile == profile.name);
        let is_smaller = |size| own.map_or(size <= sizes.largest, |recipe| size < recipe.size);
        let rising = std::iter::successors(Some(*sizes.allowed.start()), |size| {
            size.checked_add(1 + size / 4)
        });
        let sizes = rising.take_while(|&size| is_smaller(size) && profile.allows(size));
        steps.extend(sizes.map(|size| (size, &*profile.name)));
    }
    steps.sort();
    steps
}

fn shorter_among(search: &mut Search, recipes: &[Recipe]) -> Result<Found> {
    let Some(longest) = search.best.input.len().checked_sub(1) else { return Ok(Found::Nothing) };
    search.first_failing(
        recipes.iter().map(|recipe| Proposal::Generated { recipe: recipe.clone(), longest }),
    )
}

/// Adds ordinary small cases to the contrast, since shrinking's own candidates are all alike.
pub fn survey(search: &mut Search) -> Result<()> {
    let schedule = Schedule::new(&search.engine.problem, search.best.hash.word(), None, None)?;
    let recipes = (0..10 * SURVEYED as u64).map(|index| schedule.recipe(index));
    let small = recipes.filter(|recipe| recipe.size <= SURVEY_SIZE).take(SURVEYED);
    search
        .try_all(small.map(|recipe| Proposal::Generated { recipe, longest: usize::MAX }), |_| false)
}
