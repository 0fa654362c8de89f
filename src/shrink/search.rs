//! The one gate of shrinking: legal, solved by the reference, and failing with the same verdict.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::Result;
use casesmith_generators::reduce::{Candidates, Found, reduce};
use casesmith_generators::text::TextReducer;

use super::Contrast;
use crate::engine::{Engine, Event};
use crate::judge::{Case, Desk, Fault, Judgement, Verdict};
use crate::problem::Validator;
use crate::problem::case_id::Recipe;
use crate::problem::flags::TestFlags;
use crate::run::workers::Shift;
use crate::run::{Program, Start};

/// A bound that, unlike time, is the same on every machine.
const MOST_CANDIDATES: u64 = 50_000;

pub enum Candidate {
    Edited(Vec<u8>),
    /// It counts only if its input is at most this long.
    Generated(Recipe, usize),
}

pub struct Search<'a> {
    pub engine: &'a Engine,
    pub solution: &'a Program,
    pub start: Start,
    pub verdict: Verdict,
    /// A candidate that runs much longer than the original is not failing in the same way.
    pub patience: Duration,
    pub deadline: Instant,
    pub contrast: &'a mut Contrast,
    /// The smallest failing case so far.
    pub best: Case,
    pub tried: u64,
    pub out_of_budget: bool,
}

impl Search<'_> {
    /// Edits the input, which needs a validator: an edited input may be illegal.
    pub fn edit(&mut self) -> Result<()> {
        let (problem, input) = (&self.engine.problem, self.best.input.clone());
        let mut error = None;
        let gate = &mut |inputs: Candidates<Vec<u8>>| {
            self.first_failing(inputs.map(Candidate::Edited)).unwrap_or_else(|stop| {
                error = Some(stop);
                Found::OutOfBudget
            })
        };
        let by_rules = problem.builtin.is_some_and(|builtin| builtin.reduce(&input, gate).is_ok());
        if !by_rules && problem.validators.iter().any(|v| matches!(v, Validator::Program(..))) {
            reduce(&TextReducer, input, gate);
        }
        error.map_or(Ok(()), Err)
    }

    /// Makes the first candidate that passes the gate the best.
    pub fn first_failing(
        &mut self,
        candidates: impl Iterator<Item = Candidate> + Send,
    ) -> Result<Found> {
        let (verdict, mut position, mut found) = (self.verdict, 0, None);
        self.try_all(candidates, |judged| {
            found = judged.filter(|(_, judgement)| judgement.verdict == verdict);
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

    /// Judges candidates in parallel and shows them to `is_enough` in order.
    pub fn try_all(
        &mut self,
        candidates: impl Iterator<Item = Candidate> + Send,
        mut is_enough: impl FnMut(Option<(Case, Judgement)>) -> bool + Send,
    ) -> Result<()> {
        let Self { engine, solution, start, verdict, patience, deadline, .. } = *self;
        let flags = &self.best.flags.clone();
        let work = |Shift { station, position, over }: Shift, candidate| {
            let unwanted = || over.load(Relaxed) || Instant::now() > deadline;
            let for_helpers = &|spent| spent > patience.max(Duration::from_secs(2)) || unwanted();
            let for_solution = &|spent| spent > patience || unwanted();
            let mut desk =
                Desk { turn: position, give_up: for_helpers, ..Desk::new(engine, station, start) };
            let judge = || {
                let Some(case) = legal_case(&mut desk, candidate, flags)? else { return Ok(None) };
                desk.give_up = for_solution;
                desk.judge(&case, solution).map(|judgement| Some((case, judgement)))
            };
            // The problem's programs may well break on an input that no generator would make.
            judge().or_else(
                |error: anyhow::Error| if error.is::<Fault>() { Ok(None) } else { Err(error) },
            )
        };
        let consume = |judged: Option<(Case, Judgement)>| {
            self.out_of_budget = self.tried >= MOST_CANDIDATES || Instant::now() > deadline;
            if self.out_of_budget {
                return Ok(ControlFlow::Break(()));
            }
            self.tried += 1;
            (engine.tell)(Event::Advanced);
            if let Some((case, judgement)) =
                judged.as_ref().filter(|(_, j)| j.passed() || j.verdict == verdict)
            {
                self.contrast.add(&case.situations, judgement.passed());
            }
            Ok(if is_enough(judged) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        engine.workers.in_order(candidates, work, consume)
    }
}

/// An edited input stays in its original's test group.
fn legal_case(desk: &mut Desk, candidate: Candidate, flags: &TestFlags) -> Result<Option<Case>> {
    let case = match candidate {
        Candidate::Edited(input) => {
            let is_legal = desk.validate(flags, &input, false)?.is_none();
            is_legal.then(|| Case { flags: flags.clone(), ..Case::unsolved(input) })
        }
        Candidate::Generated(recipe, longest) => {
            let case = desk.generated(&recipe)?;
            let counts = case.input.len() <= longest
                && desk.validate(&case.flags, &case.input, false)?.is_none();
            counts.then_some(case)
        }
    };
    case.map(|case| desk.solved(case)).transpose()
}
