//! The one gate of shrinking: legal, solved by the reference, and failing as the original does.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use casesmith_generators::reduce::{Candidates, Found, Gate};

use super::contrast::Contrast;
use super::likeness::Likeness;
use crate::judge::{Engine, Event, Judge, Judgement, Rigor};
use crate::model::{Case, Fault, Group, Recipe};
use crate::problem::roles::Strictness;
use crate::run::{Program, WorkItem};

/// A bound that, unlike time, is the same on every machine.
const MOST_CANDIDATES: u64 = 50_000;
/// The least time that the problem's own programs get for one candidate.
const ROLE_PATIENCE: Duration = Duration::from_secs(2);

/// Finding the situations of a longer candidate would take much of the time, and tell little.
const LONGEST_OBSERVED: usize = 32 << 10;

/// An input to try.
pub enum Proposal {
    Edited(Vec<u8>),
    /// It counts only if its input is at most `longest` bytes.
    Generated {
        recipe: Recipe,
        longest: usize,
    },
}

pub struct Search<'a> {
    pub engine: &'a Engine,
    pub solution: &'a Program,
    pub rigor: Rigor,
    pub likeness: Likeness,
    /// How long the solution may run. A much longer run than the original's is another failure.
    pub patience: Duration,
    pub deadline: Instant,
    pub contrast: &'a mut Contrast,
    /// The smallest failing case so far.
    pub best: Case,
    pub tried: u64,
    pub out_of_budget: bool,
}

impl Search<'_> {
    /// Lets `shrink` offer edits of the best input to the gate.
    pub fn edit(&mut self, shrink: impl FnOnce(&[u8], &mut Gate)) -> Result<()> {
        let (input, mut error) = (self.best.input.clone(), None);
        shrink(&input, &mut |inputs: Candidates<Vec<u8>>| {
            self.first_failing(inputs.map(Proposal::Edited)).unwrap_or_else(|stop| {
                error = Some(stop);
                Found::OutOfBudget
            })
        });
        error.map_or(Ok(()), Err)
    }

    /// Makes the first proposal that passes the gate the best.
    pub fn first_failing(
        &mut self,
        proposals: impl Iterator<Item = Proposal> + Send,
    ) -> Result<Found> {
        let (likeness, mut position, mut found) = (self.likeness, 0, None);
        self.try_all(proposals, |judged| {
            found = judged.filter(|(case, judgement)| likeness.matches(case, judgement));
            position += 1;
            found.is_some()
        })?;
        Ok(match found {
            Some((case, _)) => {
                self.best = case;
                Found::At(position - 1)
            }
            None if self.out_of_budget => Found::OutOfBudget,
            None => Found::Nothing,
        })
    }

    /// Says when to stop one of the problem's own programs.
    pub fn gives_up_on_roles(&self) -> impl Fn(Duration) -> bool + Sync + use<> {
        let (patience, deadline) = (self.patience.max(ROLE_PATIENCE), self.deadline);
        move |spent| spent > patience || Instant::now() > deadline
    }

    /// Judges proposals in parallel and shows them to `is_enough` in order.
    pub fn try_all(
        &mut self,
        proposals: impl Iterator<Item = Proposal> + Send,
        mut is_enough: impl FnMut(Option<(Case, Judgement)>) -> bool + Send,
    ) -> Result<()> {
        let Self { engine, solution, rigor, likeness, patience, deadline, .. } = *self;
        let (group, for_roles) = (&self.best.group.clone(), &self.gives_up_on_roles());
        let for_solution = &|spent| spent > patience || Instant::now() > deadline;
        let judge_one = |item: WorkItem, proposal| -> Result<_> {
            let mut judge = Judge::new(engine, item, rigor);
            judge.longest_observed = LONGEST_OBSERVED;
            let Some(mut case) = legal_case(&mut judge.giving_up(for_roles), proposal, group)?
            else {
                return Ok(None);
            };
            let judgement = judge.giving_up(for_solution).judge(&mut case, solution)?;
            Ok(Some((case, judgement)))
        };
        // The problem's programs may well break on an input that no generator would make.
        let work = |item: WorkItem, proposal| match judge_one(item, proposal) {
            Err(error) if error.is::<Fault>() => Ok(None),
            judged => judged,
        };
        let consume = |judged: Option<(Case, Judgement)>| {
            self.out_of_budget = self.tried >= MOST_CANDIDATES || Instant::now() > deadline;
            if self.out_of_budget {
                return Ok(ControlFlow::Break(()));
            }
            self.tried += 1;
            (engine.tell)(Event::Advanced);
            if let Some((case, judgement)) = &judged
                && (case.input.len() <= LONGEST_OBSERVED || !case.situations.is_empty())
                && (judgement.passed() || judgement.verdict == likeness.verdict())
            {
                self.contrast.add(&case.situations, judgement.passed());
            }
            Ok(if is_enough(judged) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        engine.workers.in_order(proposals, work, consume)
    }
}

/// Makes and solves the case, if it is legal. An edited input stays in its original's `group`.
fn legal_case(judge: &mut Judge, proposal: Proposal, group: &Arc<Group>) -> Result<Option<Case>> {
    let case = match proposal {
        Proposal::Edited(input) => {
            let is_legal = judge.validate(group, &input, Strictness::AsSaved)?.is_none();
            is_legal.then(|| Case::new(input, group.clone()))
        }
        Proposal::Generated { recipe, longest } => {
            let case = judge.generate(&recipe)?;
            let counts = case.input.len() <= longest
                && judge.validate(&case.group, &case.input, Strictness::AsSaved)?.is_none();
            counts.then_some(case)
        }
    };
    case.map(|case| judge.solve(case)).transpose()
}
