//! The passes that shrink an input by its description.

use std::sync::{Arc, OnceLock};

use casesmith_checkers::spec::{Input, Int};

use super::cuts;
use super::edit::simplest;
use super::lowering::Lowering;
use super::values::{self, Change};
use crate::reduce::{Candidates, Gate, PassKind, Reducer, Weight, reduce};
use crate::spec::generator::Generator;

const PASSES: usize = 6;
/// The passes from this one on run only once the others gain nothing.
const FIRST_LAST_RESORT: usize = 4;

/// Offers `gate` ever smaller inputs that the generator could have made, if `text` is one. Returns
/// whether it is.
pub fn shrink(generator: &Generator, text: &[u8], gate: &mut Gate) -> bool {
    let Some(made) = Made::read(generator, text.into()) else { return false };
    reduce(&Shrinker(generator), Candidate { recipe: None, made: Some(made).into() }, gate);
    true
}

/// A legal input.
struct Made {
    input: Input,
    text: Vec<u8>,
    weight: Weight,
}

enum Proposal {
    Lowering(Lowering),
    Change(Change),
}

/// An input that is only made when it is looked at, since a pass that resumes skips many.
struct Candidate {
    recipe: Option<(Arc<Made>, Proposal)>,
    made: OnceLock<Option<Arc<Made>>>,
}

impl Made {
    fn read(generator: &Generator, text: Vec<u8>) -> Option<Arc<Self>> {
        let (spec, input) = (&generator.spec, generator.spec.parse(&text, false).ok()?);
        let (mut values, mut bits, mut distance) = (0, 0, 0_u64);
        for (name, own) in spec.layout.names.iter().enumerate() {
            let simplest = simplest(spec, name);
            for (_, value) in input.values(name, 0..input.turns(own.home)) {
                // A negative number is a little less simple than its opposite.
                let own = &(&(&value - &simplest).abs() * 2) + i64::from(value < simplest);
                (values, bits) = (values + 1, bits + own.bits().saturating_sub(40));
                distance = distance.saturating_add(own.min(Int::power_of_two(40)).count() as u64);
            }
        }
        let turns = (0..spec.layout.loops.len()).map(|over| input.turns(over) as u64).sum::<u64>();
        Some(Arc::new(Self { input, text, weight: vec![turns + values, bits, distance] }))
    }
}

struct Shrinker<'a>(&'a Generator);

impl Shrinker<'_> {
    fn made<'c>(&self, candidate: &'c Candidate) -> Option<&'c Arc<Made>> {
        let make = || {
            let (old, proposal) = candidate.recipe.as_ref()?;
            let edit = match proposal {
                Proposal::Lowering(lowering) => lowering.edit(self.0, &old.input),
                Proposal::Change(change) => change.edit(self.0, &old.input),
            };
            Made::read(self.0, edit.apply(self.0)?)
        };
        candidate.made.get_or_init(make).as_ref()
    }
}

impl Reducer for Shrinker<'_> {
    type Input = Candidate;

    fn weight(&self, candidate: &Candidate) -> Weight {
        self.made(candidate).map_or(vec![u64::MAX], |made| made.weight.clone())
    }

    /// Of two inputs that weigh the same, the one whose first different value is simpler wins.
    fn wins_tie(&self, candidate: &Candidate, best: &Candidate) -> bool {
        let distances = |candidate| {
            let cells = self
                .made(candidate)
                .map(|made| values::cells(self.0, &made.input, usize::MAX, false));
            Vec::from_iter(
                cells
                    .into_iter()
                    .flatten()
                    .map(|cell| (&cell.value - &simplest(&self.0.spec, cell.name)).abs()),
            )
        };
        distances(candidate) < distances(best)
    }

    fn print(&self, candidate: &Candidate) -> Vec<u8> {
        self.made(candidate).map(|made| made.text.clone()).unwrap_or_default()
    }

    fn pass_count(&self) -> usize {
        PASSES
    }

    fn pass_kind(&self, pass: usize) -> PassKind {
        if pass >= FIRST_LAST_RESORT { PassKind::LastResort } else { PassKind::Resuming }
    }

    fn propose<'a>(&'a self, pass: usize, best: &'a Candidate) -> Candidates<'a, Candidate> {
        let (generator, old) = (self.0, self.made(best).expect("the best input is legal"));
        let lowerings =
            |all: Vec<Lowering>| Vec::from_iter(all.into_iter().map(Proposal::Lowering));
        let changes = |all: Vec<Change>| Vec::from_iter(all.into_iter().map(Proposal::Change));
        let proposals = match pass {
            0 => lowerings(cuts::windows_to_keep(generator, &old.input)),
            1 => lowerings(cuts::windows_to_drop(generator, &old.input)),
            2 => changes(values::in_bulk(generator, &old.input)),
            3 => changes(values::one_by_one(generator, &old.input)),
            4 => lowerings(cuts::different_items(generator, &old.input)),
            _ => changes(values::in_pairs(generator, &old.input)),
        };
        Box::new(proposals.into_iter().map(|proposal| Candidate {
            recipe: Some((old.clone(), proposal)),
            made: OnceLock::new(),
        }))
    }
}
