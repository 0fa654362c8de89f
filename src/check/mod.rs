//! The main job: solutions against the reference, on many cases in parallel.

mod confirm;
mod distinct;
pub mod saved;
pub mod selection;
pub mod summary;
mod trial;

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Result, ensure};
use casesmith_checkers::compare::FloatError;

use saved::Saved;
use selection::{Cases, Selection};
use summary::{Failure, SolutionSummary, Summary};
use trial::{Entrant, Trial};

use crate::build::{Built, Source};
use crate::engine::{Engine, Event};
use crate::judge::{Case, Judgement, Verdict};
use crate::problem::Role;
use crate::run::workers::Shift;
use crate::run::{Exit, Start};
use crate::shrink::{self, Finding, Repeats, Shrinking};

pub struct Plan<'a> {
    pub selection: Selection<'a>,
    pub keep_going: bool,
    /// `None` to report failures as found.
    pub shrinking: Option<Shrinking>,
    pub saved: &'a Saved,
}

pub fn check(engine: &Engine, solutions: &[Source], plan: &Plan) -> Summary {
    let named = |source: &Source| SolutionSummary { name: source.name(), ..Default::default() };
    let mut summary =
        Summary { solutions: solutions.iter().map(named).collect(), ..Default::default() };
    let mut work = || {
        let roles = [Role::Reference, Role::Validator, Role::Checker, Role::Generator];
        let generates = matches!(plan.selection.cases, Cases::Generated(_));
        let built = engine.build(solutions, &roles[..roles.len() - usize::from(!generates)])?;
        let began = Instant::now();
        let judged = judge_all(engine, &built, plan, &mut summary);
        summary.elapsed = began.elapsed();
        judged?;
        summary.remarks.went_cold = !engine.settings.cold && engine.usual_start() == Start::Fresh;
        for (solution, program) in summary.solutions.iter_mut().zip(&built) {
            if let (Some(finding), Ok(program)) = (&mut solution.finding, program) {
                shrink::investigate(
                    engine,
                    program,
                    finding,
                    &mut solution.contrast,
                    plan.shrinking,
                )?;
                if let Some((case, judgement)) = finding.shrunk() {
                    solution.failures[0].shrunk =
                        Some(plan.saved.save(case, &solution.name, &judgement.run.output)?);
                }
            }
        }
        Ok(())
    };
    summary.error = work().err();
    (engine.tell)(Event::Ended);
    summary
}

fn judge_all(engine: &Engine, built: &[Built], plan: &Plan, summary: &mut Summary) -> Result<()> {
    let (mut entrants, mut numbers) = (Vec::new(), Vec::new());
    for (number, built) in built.iter().enumerate() {
        match built {
            Ok(program) => {
                entrants.push(Entrant { program, out_at: usize::MAX.into() });
                numbers.push(number);
            }
            Err(error) => summary.solutions[number].compile_error = Some(error.0.clone()),
        }
    }
    if entrants.is_empty() {
        return Ok(());
    }
    let Plan { selection, keep_going, .. } = plan;
    (engine.tell)(Event::Began {
        doing: "checking",
        cases: selection.len(),
        duration: selection.duration,
    });
    let is_in = |solution: &SolutionSummary| *keep_going || !solution.failed();
    let record = |trial: Trial| {
        (engine.tell)(Event::Advanced);
        summary.count(&trial);
        let Some(case) = &trial.case else { return Ok(ControlFlow::Continue(())) };
        for ((judgement, entrant), &number) in
            trial.judgements.into_iter().zip(&entrants).zip(&numbers)
        {
            let solution = &mut summary.solutions[number];
            let Some(judgement) = judgement.filter(|_| is_in(solution)).transpose()? else {
                continue;
            };
            summary.remarks.timeouts_cleared += u64::from(judgement.timed_out_first.is_some());
            if let Some(finding) = solution.count(case, judgement) {
                if !keep_going {
                    // Every earlier case is in already.
                    entrant.out_at.store(0, Relaxed);
                }
                solution.record(engine, plan.saved, trial.index, finding)?;
            }
        }
        let goes_on = numbers.iter().any(|&number| is_in(&summary.solutions[number]));
        Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    };
    let work = |shift: Shift, item| trial::run(engine, &entrants, *keep_going, shift, item);
    engine.workers.in_order(selection.items(), work, record)?;
    ensure!(summary.cases > 0, "no case was judged: the selection is empty");
    Ok(())
}

impl Summary {
    fn count(&mut self, trial: &Trial) {
        let remarks = &mut self.remarks;
        let Some(case) = &trial.case else {
            remarks.saved_skipped += 1;
            return;
        };
        self.cases += 1;
        self.distinct.add(case.hash);
        self.situations.add_all(&case.situations);
        remarks.saved_rerun += u64::from(trial.index.is_none());
        remarks.generated += u64::from(case.path.is_none());
        remarks.cleaned += u64::from(case.was_cleaned);
        remarks.unconfirmed += u64::from(case.unconfirmed);
        remarks.generator_varies |= trial.generator_varies;
    }
}

impl SolutionSummary {
    /// Returns the failure, if it is one.
    fn count(&mut self, case: &Case, mut judgement: Judgement) -> Option<Finding> {
        self.cases += 1;
        self.warm_starts += u64::from(judgement.run.was_warm);
        self.worst = self.worst.max(judgement.run.usage);
        self.contrast.add(&case.situations, judgement.passed());
        if let Some(FloatError { absolute, relative }) = judgement.largest_error {
            let worst = self.largest_error.get_or_insert(FloatError { absolute, relative });
            *worst = FloatError {
                absolute: worst.absolute.max(absolute),
                relative: worst.relative.max(relative),
            };
        }
        let mut repeats = None;
        // A busy machine does not make a program use four times the CPU, and not twice over.
        if let (true, Some(exit @ Exit::OverCpu(limit))) =
            (judgement.passed(), judgement.timed_out_first)
        {
            self.unexplained_timeouts += u32::from(judgement.run.usage.cpu < limit / 4);
            if self.unexplained_timeouts >= 2 {
                (judgement.verdict, judgement.reason) = (Verdict::Tle, format!("it {exit}"));
                repeats = Some(Repeats { failed: 1, runs: 2 });
            }
        }
        (!judgement.passed())
            .then(|| Finding { flaky: repeats, ..Finding::new(case.clone(), judgement) })
    }

    fn record(
        &mut self,
        engine: &Engine,
        saved: &Saved,
        index: Option<u64>,
        finding: Finding,
    ) -> Result<()> {
        let Finding { case, judgement, .. } = &finding;
        let input = saved.save(case, &self.name, &judgement.run.output);
        self.failures.push(Failure {
            index,
            id: case.id.clone(),
            source: case.path.clone(),
            verdict: judgement.verdict,
            reason: judgement.reason.clone(),
            input: input.as_ref().ok().cloned(),
            shrunk: None,
        });
        if self.finding.is_none() {
            (engine.tell)(Event::Failed {
                solution: &self.name,
                verdict: judgement.verdict,
                case: &case.name(),
            });
            self.finding = Some(finding);
        }
        input.map(drop)
    }
}
