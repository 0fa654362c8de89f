//! Judging a solution: when its failure stands, and when it is flaky.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::answers::Doubt;
use super::engine::Engine;
use super::judgement::{Judgement, Tally};
use super::named_files::Feed;
use super::runs::{Believed, Judge, Rigor};
use crate::model::{Case, Verdict};
use crate::problem::roles::Checked;
use crate::run::{Exit, Job, Program, Traced};
use crate::units::MIB;

/// How often a warm failure is tried fresh before the warm start is suspected.
const FRESH_TRIES: u32 = 3;
/// How often, and for how long, fresh starts get to show a failure that rests on addresses.
const FRESH_TRIES_FOR_CHANCE: (u32, Duration) = (2000, Duration::from_secs(2));
const REPEATS_FOR_REPORT: (u32, Duration) = (13, Duration::from_millis(400));

/// How often in a row a failure must occur before it is relied on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    /// Another test already fails the solution every time.
    Few,
    Usual,
    /// The solution is flaky on some other input.
    Many,
}

impl Repeats {
    /// Timeouts are slow, so they get fewer.
    fn runs(self, verdict: Verdict) -> u32 {
        let (of_timeout, of_other) = match self {
            Self::Few => (1, 2),
            Self::Usual => (3, 8),
            Self::Many => (6, 64),
        };
        if verdict == Verdict::Tle { of_timeout } else { of_other }
    }
}

impl Engine {
    /// The least rigor under which this failure shows, for a search among inputs like it. A mistake
    /// that rests on uninitialised memory may not show in a quick run.
    pub fn rigor_that_shows(
        &self,
        case: &Case,
        solution: &Program,
        verdict: Verdict,
    ) -> Result<Rigor> {
        if !matches!(verdict, Verdict::Wa | Verdict::Re) {
            return Ok(Rigor::Quick);
        }
        let quick = self
            .workers
            .one(|item| Judge::new(self, item, Rigor::Quick).judge(&mut case.clone(), solution))?;
        Ok(if quick.verdict == verdict { Rigor::Quick } else { Rigor::Exact })
    }
}

impl Judge<'_> {
    /// Judges a solution. Unless the rigor is quick, a failure has been confirmed, which may
    /// correct the case's answer or take away its ID.
    pub fn judge(&mut self, case: &mut Case, solution: &Program) -> Result<Judgement> {
        let mut judgement = self.run_once(case, solution)?;
        if self.rigor == Rigor::Quick || judgement.run.exit == Exit::GivenUp {
            return Ok(judgement);
        }
        if judgement.verdict == Verdict::Wa {
            let was_checked_warm = self.ran_warm;
            if self.doubt_reference(case, Doubt::Usual)? || was_checked_warm {
                judgement = self.exact().check_again(case, solution, judgement)?;
            }
        }
        if !judgement.passed() && judgement.run.was_warm() {
            judgement = self.confirm_warm_failure(case, solution, judgement)?;
        }
        self.count_cleared_timeout(solution, &mut judgement);
        if !judgement.passed() && self.rigor == Rigor::Sampled {
            self.doubt_generator(case)?;
        }
        Ok(judgement)
    }

    /// Runs a failure again until it has occurred often enough in a row, or has not. `is_failure`
    /// says which verdicts count as the same failure.
    pub fn repeat(
        &mut self,
        case: &Case,
        solution: &Program,
        (verdict, mut tally): (Verdict, Tally),
        repeats: Repeats,
        is_failure: impl Fn(Verdict) -> bool,
    ) -> Result<Tally> {
        while !tally.is_flaky() && tally.runs < repeats.runs(verdict) {
            tally.runs += 1;
            tally.failed += u32::from(is_failure(self.exact().run_once(case, solution)?.verdict));
        }
        Ok(tally)
    }

    /// The last doubts before a failure is held against a solution: the reference must stand by its
    /// answer, and the solution runs a few more times to show whether it is flaky.
    pub fn before_blaming(
        &mut self,
        case: &mut Case,
        solution: &Program,
        failure: &mut Judgement,
    ) -> Result<()> {
        if failure.verdict == Verdict::Wa {
            self.expect_steady_answer(case)?;
        }
        if !matches!(failure.verdict, Verdict::Wa | Verdict::Re) || failure.flaky.is_some() {
            return Ok(());
        }
        let (mut tally, began, (most, longest)) =
            (Tally::ONE_FAILURE, Instant::now(), REPEATS_FOR_REPORT);
        while tally.runs < most && (tally.runs < 2 || began.elapsed() < longest) {
            tally.runs += 1;
            tally.failed += u32::from(!self.exact().run_once(case, solution)?.passed());
        }
        failure.flaky = tally.is_flaky().then_some(tally);
        Ok(())
    }

    /// Follows one more run of a failing solution, to see what it was refused.
    pub fn trace_failure(
        &mut self,
        case: &Case,
        solution: &Program,
        failure: &Judgement,
    ) -> Result<Vec<Traced>> {
        let patience = match failure.verdict {
            Verdict::Wa | Verdict::Re => {
                (3 * failure.run.usage.cpu + Duration::from_millis(200)).min(Duration::from_secs(1))
            }
            Verdict::Tle => Duration::from_millis(200),
            _ => return Ok(Vec::new()),
        };
        let (io, is_confined) = (self.engine.problem.io.as_ref(), !self.engine.settings.no_sandbox);
        let feed = Feed::new(io, &case.input, io.is_none());
        let mut traced = self.trace(feed.add_to(self.job(case, solution)), patience)?;
        traced.retain(|event| {
            is_confined || !matches!(event, Traced::Refused(_) | Traced::RefusedRead(_))
        });
        Ok(traced)
    }

    fn job<'j>(&self, case: &Case, solution: &'j Program) -> Job<'j> {
        let usual = (64 * MIB).max(2 * case.answer.bytes().len() as u64);
        let job = Job::new(solution, self.engine.settings.output_limit.unwrap_or(usual));
        Job { start: self.start_of(solution), ..job }
    }

    /// Judges one run, without confirming anything. Afterwards `ran_warm` speaks of the checker.
    fn run_once(&mut self, case: &Case, solution: &Program) -> Result<Judgement> {
        let Believed { run, timed_out_first } =
            self.run_solver(self.job(case, solution), &case.input, false)?;
        self.ran_warm = false;
        let judgement =
            self.check(case, solution, Judgement { timed_out_first, ..Judgement::of_ending(run) })?;
        if !judgement.passed() {
            self.expect_served(self.job(case, solution), &case.input, false, &judgement.run)?;
        }
        Ok(judgement)
    }

    /// Completes a judgement of how a run ended by looking at its output.
    fn check(
        &mut self,
        case: &Case,
        solution: &Program,
        mut judgement: Judgement,
    ) -> Result<Judgement> {
        if judgement.passed() {
            let Checked { objection, mismatch, largest_error } =
                self.check_output(case, &judgement.run.output)?;
            (judgement.mismatch, judgement.largest_error) = (mismatch, largest_error);
            if let Some(reason) = objection {
                (judgement.verdict, judgement.reason) = (Verdict::Wa, reason);
            }
        }
        if !judgement.passed() {
            solution.expect_unchanged()?;
            judgement.blame_memory(solution);
        }
        Ok(judgement)
    }

    /// Judges the same output again, after a warm checker or reference had a part in rejecting it.
    fn check_again(
        &mut self,
        case: &Case,
        solution: &Program,
        rejected: Judgement,
    ) -> Result<Judgement> {
        let Judgement { run, timed_out_first, .. } = rejected;
        let again =
            self.check(case, solution, Judgement { timed_out_first, ..Judgement::of_ending(run) })?;
        if again.passed() {
            self.engine
                .history
                .go_cold("an output was wrong only when the checker or the reference started warm");
        }
        Ok(again)
    }

    /// Decides whether a failure after a warm start is the solution's own.
    fn confirm_warm_failure(
        &mut self,
        case: &Case,
        solution: &Program,
        warm: Judgement,
    ) -> Result<Judgement> {
        let (fresh, tries) =
            self.exact().run_until_failure(case, solution, (FRESH_TRIES, Duration::MAX))?;
        if !fresh.passed() {
            return Ok(Judgement {
                flaky: (tries > 1).then_some(Tally { failed: 2, runs: 1 + tries }),
                ..fresh
            });
        }
        if matches!(warm.verdict, Verdict::Wa | Verdict::Re) {
            let usual = std::mem::replace(&mut self.start, warm.run.start);
            let again = self.run_once(case, solution);
            self.start = usual;
            // If the very same start can pass too, it was not the cause.
            let again = again?;
            if again.passed() && again.run.was_warm() {
                return Ok(Judgement { flaky: Some(Tally { failed: 1, runs: 2 + tries }), ..warm });
            }
            // It rests on addresses or garbage, which some fresh start may happen upon as well.
            let (fresh, more) =
                self.exact().run_until_failure(case, solution, FRESH_TRIES_FOR_CHANCE)?;
            if !fresh.passed() {
                return Ok(Judgement {
                    flaky: Some(Tally { failed: 1, runs: tries + more }),
                    ..fresh
                });
            }
        }
        self.engine.history.go_cold(&format!("{} failed only when warm", solution.name));
        Ok(fresh)
    }

    /// Returns the first failure, or else the last run, and how many runs there were.
    fn run_until_failure(
        &mut self,
        case: &Case,
        solution: &Program,
        (most, longest): (u32, Duration),
    ) -> Result<(Judgement, u32)> {
        let (mut runs, began) = (0, Instant::now());
        loop {
            let judgement = self.run_once(case, solution)?;
            runs += 1;
            if !judgement.passed() || runs >= most || began.elapsed() >= longest {
                return Ok((judgement, runs));
            }
        }
    }

    /// Makes a flaky TLE of a second timeout that then needed under a quarter of the limit. A busy
    /// machine does not make a program use four times the CPU, and not twice over.
    fn count_cleared_timeout(&self, solution: &Program, judgement: &mut Judgement) {
        let Some(exit @ Exit::OverCpu(limit)) = judgement.timed_out_first else { return };
        if !judgement.passed() || judgement.run.usage.cpu >= limit / 4 {
            return;
        }
        let mut learnt = self.engine.history.lock();
        let count = learnt.unexplained_timeouts.entry(solution.id).or_default();
        *count += 1;
        if *count >= 2 {
            (judgement.verdict, judgement.reason) = (Verdict::Tle, format!("it {exit}"));
            judgement.flaky = Some(Tally { failed: 1, runs: 2 });
        }
    }
}
