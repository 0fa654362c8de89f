//! Profiles and shrinking passes for the snake game.

mod catalogue;
mod goals;
mod profiles;
mod reroute;
mod schedule;
mod shrink;
#[cfg(test)]
mod tests;
mod walker;

use casesmith_checkers::snake::{Input, Snake};

use crate::candidates::{Pass, Weight};
use crate::plans::{Plans, Profile};
use crate::source::Source;

impl Plans for Snake {
    const PROFILES: &'static [Profile<Input>] = profiles::PROFILES;

    const PASSES: &'static [Pass<Input>] = &[
        shrink::blank_most_games,
        shrink::drop_games,
        // A pass does not go back to its large chunks, and what follows is slow on many games.
        shrink::drop_games,
        shrink::pad_rows,
        shrink::drop_pellets,
        catalogue::fresh_games,
        shrink::blank_games,
        reroute::end_sooner,
        reroute::skip_steps,
        reroute::tighten_loops,
        reroute::straighten,
        reroute::slide,
    ];

    const LARGEST: u32 = 1000;

    fn schedule(index: u64, source: &mut Source) -> (&'static str, u32) {
        schedule::case(index, source)
    }

    fn weight(input: &Input) -> Weight {
        shrink::weight(input)
    }
}
