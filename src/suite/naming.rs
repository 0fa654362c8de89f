//! Names tests for what they test.

use std::path::Path;

use super::candidate::{self, Feature};
use super::pool::Pool;
use crate::matrix::Solution;
use crate::model::case_id::word;
use crate::problem::Problem;

/// What the generated tests at `places` are for, in their order.
pub fn purposes(
    problem: &Problem,
    pool: &Pool,
    places: &[usize],
    solutions: &[Solution],
) -> Vec<String> {
    let features = candidate::features(problem, &pool.candidates);
    let mut in_pool = vec![0_usize; problem.situations().len()];
    for candidate in &pool.candidates {
        candidate.situations.iter().for_each(|situation| in_pool[situation] += 1);
    }
    let mut taken = Vec::new();
    let purpose = |&place: &usize| {
        let candidate = &pool.candidates[place];
        let is_only_one = |solution: &&usize| {
            places.iter().filter(|&&other| pool.candidates[other].fails.contains(solution)).count()
                == 1
        };
        if let Some(&solution) = candidate.fails.iter().find(is_only_one) {
            return format!("fails-{}", stem(&solutions[solution].expectation.path));
        }
        let rarity = |&situation: &usize| {
            let has_it = |other: &&usize| pool.candidates[**other].situations.contains(situation);
            (taken.contains(&situation), places.iter().filter(has_it).count(), in_pool[situation])
        };
        if let Some(rarest) = candidate.situations.iter().min_by_key(rarity) {
            taken.push(rarest);
            return word(&problem.situations()[rarest].name);
        }
        let recipe = &candidate.recipe;
        let end = features[place].iter().find_map(|one| match one {
            Feature::SmallestOf(_) => Some("smallest".into()),
            Feature::LargestOf(_) => Some("largest".into()),
            _ => None,
        });
        let size = match recipe.size {
            0 => format!("{}-bytes", candidate.length),
            size => format!("size-{size}"),
        };
        format!("{}-{}", recipe.profile, end.unwrap_or(size))
    };
    places.iter().map(purpose).collect()
}

/// Makes a name such as `07-purpose`, with as many digits as keep `count` names in order.
pub fn numbered(number: usize, count: usize, purpose: &str) -> String {
    word(&format!("{number:0digits$}-{purpose}", digits = count.to_string().len().max(2)))
}

fn stem(path: &Path) -> String {
    word(&path.file_stem().unwrap_or_default().to_string_lossy())
}
