//! What a built-in problem provides: its profiles, its schedule and its shrinking passes.

use std::ops::RangeInclusive;

use casesmith_checkers::Rules;

use crate::candidates::{Pass, Weight};
use crate::source::Source;

/// A named generator. Its output for a size and seed never changes once released; a better one
/// gets a new name.
#[derive(Debug)]
pub struct Profile<Input> {
    /// The name, as lower-case words joined by dashes.
    pub name: &'static str,
    pub about: &'static str,
    pub sizes: RangeInclusive<u32>,
    /// Whether the profile is used only when it is asked for by name.
    pub on_request: bool,
    pub generate: fn(&mut Source, u32) -> Input,
}

impl<Input> Profile<Input> {
    /// The input that a case ID with this profile, size and seed stands for.
    pub fn case(&self, size: u32, seed: u64) -> Input {
        (self.generate)(&mut Source::new(self.name, seed, size.into()), size)
    }
}

/// How to test a built-in problem.
pub trait Plans: Rules {
    const PROFILES: &'static [Profile<Self::Input>];

    /// The shrinking passes, in the order in which they run.
    const PASSES: &'static [Pass<Self::Input>];

    /// The largest size that tests should reach.
    const LARGEST: u32;

    /// The profile and size of a default run's case `index`. Each case has its own `source`.
    fn schedule(index: u64, source: &mut Source) -> (&'static str, u32);

    fn weight(input: &Self::Input) -> Weight;
}
