//! Generates inputs from a description, or from one of its groups.

use std::ops::RangeInclusive;

use casesmith_checkers::spec::estimate::Estimator;
use casesmith_checkers::spec::{Hint, Int, Spec, SpecError};

use super::build::{Effort, Failure, build};
use super::constants::Constants;
use super::plan::{MOST_VALUES, PROFILES, Planner, least_volume};
use super::schedule::{self, Size};
use super::structure::Structure;
use crate::source::Source;

const EFFORT: Effort = Effort { inputs: 400, turns: 12, waste: 40_000_000 };
/// The largest size that a run reaches by itself, where a constraint compares all pairs.
const LARGEST_QUADRATIC: u32 = 100;

pub struct Generator {
    pub spec: Spec,
    pub structure: Structure,
    hints: Vec<Vec<Hint>>,
    /// The sizes that it takes, which are only 0 if nothing in the input has one.
    pub sizes: RangeInclusive<u32>,
    /// The numbers of the profiles that make a difference to it.
    pub profiles: Vec<usize>,
}

impl Generator {
    pub fn new(spec: Spec, hints: &[Vec<Hint>]) -> Self {
        let structure = Structure::of(&spec);
        let profiles = (0..PROFILES.len())
            .filter(|&number| schedule::fits(&PROFILES[number], &spec, &structure, hints))
            .collect();
        let mut generator = Self { spec, structure, hints: hints.into(), sizes: 0..=0, profiles };
        if let Some(bounds) = generator.structure.size.map(|size| &generator.spec.bounds[size]) {
            let [least, most] =
                [bounds.low(), bounds.high()].map(|bound| bound.count().min(MOST_VALUES) as u32);
            generator.sizes = least..=most;
            generator.sizes = least..=generator.size_within(most, MOST_VALUES);
        }
        generator
    }

    /// What the size is called, such as `n` or `|s|`.
    pub fn size_name(&self) -> Option<String> {
        self.structure.size.map(|size| self.spec.layout.names[size].label())
    }

    /// The largest size that a run reaches by itself.
    pub fn largest(&self) -> u32 {
        let most = if self.structure.is_quadratic { LARGEST_QUADRATIC } else { u32::MAX };
        most.clamp(*self.sizes.start(), *self.sizes.end())
    }

    /// The greatest size up to `most` at which an input need not have more than `volume` values.
    fn size_within(&self, most: u32, volume: usize) -> u32 {
        let Some(name) = self.structure.size else { return 0 };
        let mut estimator = Estimator::new(&self.spec);
        let (mut fitting, mut too_large) = (*self.sizes.start(), most.max(*self.sizes.start()) + 1);
        while too_large - fitting > 1 {
            let middle = fitting.midpoint(too_large);
            if least_volume(&mut estimator, name, &Int::new(middle.into())) <= volume {
                fitting = middle
            } else {
                too_large = middle
            }
        }
        fitting
    }

    /// The number of the profile and the size of a run's case `index`.
    pub fn planned(&self, index: u64, source: &mut Source) -> (usize, u32) {
        let (profile, size) = schedule::planned(index, &self.profiles, source);
        let least = *self.sizes.start();
        // Without a size, these two make only one input each.
        let is_repeat = self.structure.size.is_none()
            && index > 2
            && matches!(PROFILES[profile].name, "min" | "max");
        let profile = schedule::profile_number("ends").filter(|_| is_repeat).unwrap_or(profile);
        let size = match size {
            Size::Largest => return (profile, self.largest()),
            Size::Above(more) => least + more as u32,
            // Where even the least size is larger, the sizes still differ.
            Size::Between(low, high) => (source.range(low..=high) as u32)
                .max(least + (source.below(high - low + 1) as u32).min(least.saturating_sub(1))),
        };
        (profile, self.size_within(size.min(self.largest()), 4 * (size as usize).pow(2) + 200))
    }

    /// The profile and size to try after a filter has rejected `attempt` inputs. The size moves to
    /// one of the least few, where a condition is most often met by chance. It may also rise to
    /// one, since a filter can rule out the very least.
    pub fn retry(
        &self,
        (profile, size): (usize, u32),
        attempt: u32,
        source: &mut Source,
    ) -> (usize, u32) {
        let least = *self.sizes.start();
        if attempt < 2 {
            return (profile, size);
        }
        let names = ["one-test", "one-test", "tiny", "mixed", "ties", "random", "ends"];
        let other = schedule::profile_number(source.pick(&names))
            .filter(|other| self.profiles.contains(other));
        let smaller = least + (size.saturating_sub(least) >> (attempt - 1).min(31));
        let small = (least + source.below(6) as u32).min(*self.sizes.end());
        (other.unwrap_or_else(|| source.pick(&self.profiles)), smaller.max(small))
    }

    /// The input that a case ID stands for, if there are no `constants`.
    pub fn generate(
        &self,
        profile: usize,
        size: u32,
        seed: u64,
        constants: &Constants,
    ) -> Result<Vec<u8>, SpecError> {
        let sizes = (size as usize, *self.sizes.end() as usize);
        let mut planner =
            Planner::new(&self.structure, &self.hints, constants, &PROFILES[profile], sizes, seed);
        let mut source = Source::new("repairs", seed, size.into());
        let pads_decimals = source.chance(1, 3);
        let input = build(&self.spec, &mut planner, source, EFFORT).map_err(|Failure(lines)| {
            SpecError::across(lines, "no input was found that meets all of these lines. If there is one, leave the hardest line to a validator or a generator beside the description")
        })?;
        Ok(self.spec.layout.print(&input, pads_decimals))
    }
}
