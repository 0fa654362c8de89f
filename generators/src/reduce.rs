//! The search for a smaller failing input. Passes only propose; the caller's gate decides.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// How big an input is, compared item by item: the most important measure comes first.
pub type Weight = Vec<u64>;

pub type Candidates<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

/// A way to make inputs smaller.
pub trait Reducer: Sync {
    type Input: Send + Sync;

    fn weight(&self, input: &Self::Input) -> Weight;

    fn print(&self, input: &Self::Input) -> Vec<u8>;

    fn pass_count(&self) -> usize;

    /// The same candidates for the same arguments, every time.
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

/// Runs the passes in turn until a whole round gains nothing, and returns the smallest failing
/// input. After a gain the pass starts again on the new input, at the position that it had reached.
pub fn reduce<R: Reducer>(reducer: &R, mut best: R::Input, gate: &mut Gate<'_>) -> R::Input {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut seen = HashSet::new();
    let (mut pass, mut resume_at, mut passes_without_gain) = (0, 0, 0);
    while passes_without_gain < reducer.pass_count() {
        let weight = reducer.weight(&best);
        let mut offered = Vec::new();
        let mut fresh = HashSet::new();
        let proposals = reducer.propose(pass, &best).enumerate().skip(resume_at);
        let found = gate(Box::new(proposals.filter_map(|(position, candidate)| {
            let text = (reducer.weight(&candidate) < weight).then(|| reducer.print(&candidate))?;
            let hash = hasher.hash_one(&text);
            (!seen.contains(&hash) && fresh.insert(hash)).then(|| {
                offered.push((position, hash));
                text
            })
        })));
        match found {
            Found::OutOfBudget => break,
            Found::At(accepted) => {
                // What the gate looked at beyond this depends on its number of workers.
                offered.truncate(accepted + 1);
                resume_at = offered[accepted].0;
                let gain = reducer.propose(pass, &best).nth(resume_at);
                best = gain.expect("a pass proposes the same candidates every time");
                passes_without_gain = 0;
            }
            Found::Nothing => {
                passes_without_gain += usize::from(resume_at == 0);
                (pass, resume_at) = ((pass + 1) % reducer.pass_count(), 0);
            }
        }
        seen.extend(offered.into_iter().map(|(_, hash)| hash));
    }
    best
}

/// The [`Reducer`] of a built-in problem.
pub struct Planned<P>(pub P);

impl<P: crate::Plans + Sync> Reducer for Planned<P> {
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
