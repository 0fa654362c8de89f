//! The search for a smaller failing input. Passes only propose; the caller's gate decides.

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub use crate::candidates::{Candidates, Weight};
use crate::plans::Plans;

/// How many of the latest candidates are kept, so that an accepted one is seldom made twice.
const MOST_KEPT: usize = 4;

/// When a pass runs, and how it goes on after one of its candidates is accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PassKind {
    /// The pass runs in every round, and goes on from the position that it had reached.
    Resuming,
    /// The pass runs in every round, and goes back to its first candidate.
    Restarting,
    /// The pass runs only once the other kinds gain nothing, and resumes as the first kind does.
    LastResort,
}

/// A way to make inputs smaller.
pub trait Reducer: Sync {
    type Input: Send + Sync;

    /// Measures an input. A candidate is offered only if it is lighter, or wins a tie.
    fn weight(&self, input: &Self::Input) -> Weight;

    /// Whether `candidate` is better than `best`, which weighs the same. It must be a strict order.
    fn wins_tie(&self, _candidate: &Self::Input, _best: &Self::Input) -> bool {
        false
    }

    fn print(&self, input: &Self::Input) -> Vec<u8>;

    fn pass_count(&self) -> usize;

    fn pass_kind(&self, _pass: usize) -> PassKind {
        PassKind::Resuming
    }

    /// Returns a pass's candidates, which must be the same for the same arguments every time.
    fn propose<'a>(&'a self, pass: usize, input: &'a Self::Input) -> Candidates<'a, Self::Input>;
}

/// What a gate found among the candidates that it was offered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Found {
    /// The position of the first candidate that still fails.
    At(usize),
    Nothing,
    /// The search must end.
    OutOfBudget,
}

/// Finds the first failing candidate. It may look ahead, which does not change the result.
pub type Gate<'g> = dyn FnMut(Candidates<'_, Vec<u8>>) -> Found + 'g;

/// Runs the passes in turn until none gains anything, and returns the smallest failing input.
pub fn reduce<R: Reducer>(reducer: &R, mut best: R::Input, gate: &mut Gate<'_>) -> R::Input {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut seen = HashSet::new();
    // Whether each pass has offered all its candidates for the present best input.
    let mut exhausted = vec![false; reducer.pass_count()];
    let (mut current, mut resume_at) = (next_pass(reducer, &exhausted, 0), 0);
    while let Some(pass) = current {
        let weight = reducer.weight(&best);
        let mut offered = Vec::new();
        let (mut fresh, mut kept) = (HashSet::new(), VecDeque::new());
        let proposals = reducer.propose(pass, &best).enumerate().skip(resume_at);
        let found = gate(Box::new(proposals.filter_map(|(position, candidate)| {
            let is_better = match reducer.weight(&candidate).cmp(&weight) {
                Ordering::Equal => reducer.wins_tie(&candidate, &best),
                order => order.is_lt(),
            };
            let text = is_better.then(|| reducer.print(&candidate))?;
            let hash = hasher.hash_one(&text);
            (!seen.contains(&hash) && fresh.insert(hash)).then(|| {
                offered.push((position, hash));
                kept.truncate(MOST_KEPT - 1);
                kept.push_front((position, candidate));
                text
            })
        })));
        match found {
            Found::OutOfBudget => break,
            Found::At(accepted) => {
                // What the gate looked at beyond this depends on its number of workers.
                offered.truncate(accepted + 1);
                resume_at = offered[accepted].0;
                let gain = match kept.into_iter().find(|(position, _)| *position == resume_at) {
                    Some((_, candidate)) => Some(candidate),
                    None => reducer.propose(pass, &best).nth(resume_at),
                };
                best = gain.expect("a pass proposes the same candidates every time");
                exhausted.fill(false);
                if reducer.pass_kind(pass) == PassKind::Restarting {
                    resume_at = 0;
                }
            }
            Found::Nothing => {
                exhausted[pass] = resume_at == 0;
                (current, resume_at) = (next_pass(reducer, &exhausted, pass + 1), 0);
            }
        }
        seen.extend(offered.into_iter().map(|(_, hash)| hash));
    }
    best
}

/// The first pass that is not exhausted, going round from `from`, with last resorts after all
/// others.
fn next_pass(reducer: &impl Reducer, exhausted: &[bool], from: usize) -> Option<usize> {
    let open = (from..exhausted.len()).chain(0..from).filter(|&pass| !exhausted[pass]);
    open.min_by_key(|&pass| reducer.pass_kind(pass) == PassKind::LastResort)
}

/// The [`Reducer`] of a built-in problem.
pub struct Planned<P>(pub P);

impl<P: Plans + Sync> Reducer for Planned<P> {
    type Input = P::Input;

    fn weight(&self, input: &P::Input) -> Weight {
        P::weight(input)
    }

    fn print(&self, input: &P::Input) -> Vec<u8> {
        P::print(input)
    }

    fn pass_count(&self) -> usize {
        P::PASSES.len()
    }

    fn propose<'a>(&'a self, pass: usize, input: &'a P::Input) -> Candidates<'a, P::Input> {
        P::PASSES[pass](input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lowers a number. Each pass has a kind and the amounts that it takes off.
    struct Subtract(&'static [(PassKind, &'static [u8])]);

    impl Reducer for Subtract {
        type Input = u8;

        fn weight(&self, &input: &u8) -> Weight {
            vec![input.into()]
        }

        fn print(&self, &input: &u8) -> Vec<u8> {
            vec![input]
        }

        fn pass_count(&self) -> usize {
            self.0.len()
        }

        fn pass_kind(&self, pass: usize) -> PassKind {
            self.0[pass].0
        }

        fn propose<'a>(&'a self, pass: usize, input: &'a u8) -> Candidates<'a, u8> {
            Box::new(self.0[pass].1.iter().map(|&amount| input.saturating_sub(amount)))
        }
    }

    /// The candidates that are offered on the way down from 100.
    fn offered(reducer: &Subtract, failing: &[u8]) -> Vec<u8> {
        let mut offered = Vec::new();
        reduce(reducer, 100, &mut |candidates| {
            let mut numbers =
                candidates.map(|text| text[0]).inspect(|&number| offered.push(number));
            numbers.position(|number| failing.contains(&number)).map_or(Found::Nothing, Found::At)
        });
        offered
    }

    #[test]
    fn after_a_gain_a_pass_resumes_or_restarts() {
        assert_eq!(offered(&Subtract(&[(PassKind::Resuming, &[50, 10])]), &[90]), [50, 90, 80, 40]);
        assert_eq!(
            offered(&Subtract(&[(PassKind::Restarting, &[50, 10])]), &[90]),
            [50, 90, 40, 80]
        );
    }

    #[test]
    fn a_last_resort_waits_until_the_other_passes_gain_nothing() {
        let passes = Subtract(&[
            (PassKind::Resuming, &[50]),
            (PassKind::Resuming, &[10]),
            (PassKind::LastResort, &[1]),
        ]);
        assert_eq!(offered(&passes, &[90]), [50, 90, 80, 40, 89]);
    }
}
