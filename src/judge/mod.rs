//! From a case's origin to a verdict. Every command judges through [`Desk::judge`].

mod case;
mod checking;
mod fault;
pub mod quiet;
mod roles;
mod verdict;

use std::time::Duration;

use anyhow::{Result, bail};

pub use case::{Case, Illegal, Origin};
pub use fault::Fault;
pub use verdict::{Judgement, Verdict};

use crate::engine::Engine;
use crate::run::{Exit, Job, Program, Run, Start, Station};
use crate::units::MIB;

/// A warm start skips some time and memory, so a run this close to a limit is made again fresh.
const WARM_TIME_MARGIN: Duration = Duration::from_millis(100);
const WARM_MEMORY_MARGIN: u64 = 16 * MIB;

/// One worker's view of the engine while it deals with one case.
pub struct Desk<'a> {
    pub engine: &'a Engine,
    pub station: &'a mut Station,
    pub start: Start,
    /// The case's place in the run.
    pub turn: usize,
    /// See [`Job::give_up`]. A solution that is given up on gets a TLE that must not be reported.
    pub give_up: &'a (dyn Fn(Duration) -> bool + Sync),
    /// Whether any program has started warm at this desk.
    pub ran_warm: bool,
}

impl<'a> Desk<'a> {
    pub fn new(engine: &'a Engine, station: &'a mut Station, start: Start) -> Self {
        Self { engine, station, start, turn: 0, give_up: &|_| false, ran_warm: false }
    }

    pub fn judge(&mut self, case: &Case, solution: &Program) -> Result<Judgement> {
        let (run, timed_out_first) = self.run(self.job(case, solution))?;
        let mut judgement = Judgement::of_ending(run);
        judgement.timed_out_first = timed_out_first;
        if judgement.passed() {
            self.check_output(case, &mut judgement).map_err(|error| case.locate(error))?;
        }
        if !judgement.passed() {
            solution.expect_unchanged()?;
            judgement.blame_memory();
        }
        Ok(judgement)
    }

    /// What the sandbox refuses `solution` on this case, within about `patience`.
    pub fn refusals(
        &mut self,
        case: &Case,
        solution: &Program,
        patience: Duration,
    ) -> Result<Vec<String>> {
        self.trace(self.job(case, solution), patience)
    }

    fn trace(&mut self, job: Job, patience: Duration) -> Result<Vec<String>> {
        if self.engine.settings.no_sandbox {
            return Ok(Vec::new());
        }
        let job = Job { start: Start::Traced, give_up: &|spent| spent > patience, ..job };
        Ok(self.engine.quiet.together(|| self.station.run(&job))?.refused)
    }

    fn job<'j>(&self, case: &'j Case, solution: &'j Program) -> Job<'j>
    where
        'a: 'j,
    {
        let usual = (64 * MIB).max(2 * case.answer.len() as u64);
        let job =
            Job::new(solution, self.start, self.engine.settings.output_limit.unwrap_or(usual));
        Job { input: &case.input, give_up: self.give_up, ..job }
    }

    /// Runs until the result can be trusted. Also gives the timeout that running alone cleared.
    fn run(&mut self, job: Job) -> Result<(Run, Option<Exit>)> {
        let fresh = Job { start: Start::Fresh, ..job };
        let Self { engine: Engine { quiet, .. }, station, .. } = self;
        let mut run = quiet.together(|| station.run(&job))?;
        let (limits, began_warm) = (job.program.limits, run.was_warm);
        let near_limit = run.usage.cpu + WARM_TIME_MARGIN.min(limits.time / 2) > limits.time
            || run.usage.peak_kib * 1024 + WARM_MEMORY_MARGIN > limits.memory;
        if (run.was_warm && near_limit && run.exit == Exit::Code(0)) || run.exit == Exit::Orphaned {
            run = quiet.together(|| station.run(&fresh))?;
        }
        if run.exit == Exit::Orphaned && !self.engine.settings.no_sandbox {
            bail!("something keeps killing the process that starts {}", job.program.name);
        }
        let timed_out = |exit| matches!(exit, Exit::OverCpu(_) | Exit::OverWall(_));
        let mut cleared = None;
        if timed_out(run.exit) {
            cleared = Some(run.exit);
            let needless = || (job.give_up)(Duration::ZERO);
            let alone = quiet.alone(self.turn, || (!needless()).then(|| station.run(&fresh)));
            run = alone.transpose()?.unwrap_or(Run { exit: Exit::GivenUp, ..run });
        }
        self.ran_warm |= run.was_warm;
        let cleared = cleared.filter(|_| !timed_out(run.exit));
        if began_warm && cleared.is_some() && run.usage.cpu < WARM_TIME_MARGIN.min(limits.time / 2)
        {
            // Too quick for a busy machine to explain, so each warm start might cost a timeout.
            job.program.go_cold();
        }
        Ok((run, cleared))
    }
}
