//! How each program is started, and when one run of it can be believed.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::engine::Engine;
use super::named_files::{self, Feed};
use crate::files::SIZE_LIMIT;
use crate::model::{Fault, FaultKind};
use crate::problem::roles::{Call, Caller};
use crate::problem::{RoleKind, RoleProgram};
use crate::run::{
    Exit, GiveUp, Job, Program, Run, Runner, Start, Streams, Traced, WorkItem, interrupt,
};
use crate::units::MIB;

/// A warm start skips some time and memory, so a run this close to a limit is made again fresh.
const WARM_TIME_MARGIN: Duration = Duration::from_millis(100);
const WARM_MEMORY_MARGIN: u64 = 16 * MIB;
/// The first cases of a test, which are the likeliest to fail, start fresh.
const FIRST_FRESH: usize = 6;

/// How exact the results of a piece of work must be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rigor {
    /// For a search, whose find is judged again before it counts.
    Quick,
    /// For a test of many cases. Most runs are quick, and every failure is confirmed.
    Sampled,
    /// For what is kept, or shown with its time.
    Exact,
}

/// One worker's view of the engine while it deals with one case.
pub struct Judge<'a> {
    pub engine: &'a Engine,
    pub(super) rigor: Rigor,
    pub(super) start: Start,
    /// Whether any program has started warm since this was last cleared.
    pub(super) ran_warm: bool,
    /// The CPU time of the last run.
    pub(super) last_cpu: Duration,
    /// The length of the longest input whose situations are wanted.
    pub longest_observed: usize,
    runner: &'a mut (dyn Runner + 'static),
    /// The case's place in the run.
    position: usize,
    over: &'a AtomicBool,
    give_up: GiveUp<'a>,
}

/// A run, with the timeout that running it alone cleared.
pub(super) struct Believed {
    pub run: Run,
    pub timed_out_first: Option<Exit>,
}

impl Engine {
    /// Does one piece of work whose results are exact.
    pub fn with_judge<R: Send>(
        &self,
        work: impl FnOnce(&mut Judge) -> Result<R> + Send,
    ) -> Result<R> {
        self.workers.one(|item| work(&mut Judge::new(self, item, Rigor::Exact)))
    }
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a Engine, item: WorkItem<'a>, rigor: Rigor) -> Self {
        let WorkItem { runner, position, over } = item;
        // About 1 in 32, spread so that it keeps step with no cycle of profiles.
        let is_sampled = position < FIRST_FRESH
            || (position as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59 == 0;
        let start = match rigor {
            _ if engine.settings.cold => Start::Fresh,
            Rigor::Exact => Start::Fresh,
            Rigor::Sampled if is_sampled => Start::Fresh,
            Rigor::Sampled | Rigor::Quick => {
                Start::Warm { variation: RandomState::new().hash_one(position) }
            }
        };
        Self {
            engine,
            rigor,
            start,
            ran_warm: false,
            last_cpu: Duration::ZERO,
            longest_observed: usize::MAX,
            runner,
            position,
            over,
            give_up: &|_| false,
        }
    }

    /// The same judge, but it also stops a program when `give_up` says so. A solution that is
    /// stopped gets a TLE that must not be reported.
    pub fn giving_up<'b>(&'b mut self, give_up: GiveUp<'b>) -> Judge<'b> {
        Judge { runner: &mut *self.runner, give_up, ..*self }
    }

    /// The same judge, but its results are exact.
    pub fn exact(&mut self) -> Judge<'_> {
        Judge { runner: &mut *self.runner, rigor: Rigor::Exact, start: Start::Fresh, ..*self }
    }

    /// Whether no result of this piece of work is wanted any more.
    pub fn is_over(&self) -> bool {
        self.give_up()(Duration::ZERO) || interrupt::check().is_err()
    }

    /// What decides when a program is stopped.
    pub(super) fn give_up(&self) -> impl Fn(Duration) -> bool + Sync + use<'a> {
        let (over, give_up) = (self.over, self.give_up);
        move |spent| over.load(Relaxed) || give_up(spent)
    }

    /// Runs a solution or the reference on `input`, through the problem's files if it has any.
    /// `may_use_streams` lets the program use its standard streams even then.
    pub(super) fn run_solver(
        &mut self,
        job: Job,
        input: &[u8],
        may_use_streams: bool,
    ) -> Result<Believed> {
        let (program, io) = (job.program, self.engine.problem.io.as_ref());
        ensure!(
            io.is_none() || program.folder.is_none(),
            "--io needs a source file or an executable, since {} runs in a folder that it cannot write to",
            program.name
        );
        let has_stream = io.is_none() || may_use_streams;
        let feed = Feed::new(io, input, has_stream);
        let job = feed.add_to(job);
        let mut believed = self.run(job)?;
        if !has_stream && !believed.run.wrote_output_file {
            believed.run.output.clear();
        }
        Ok(believed)
    }

    /// Fails if the program of a suspect `run` turns out to use files that it is not served.
    pub(super) fn expect_served(
        &mut self,
        job: Job,
        input: &[u8],
        may_use_streams: bool,
        run: &Run,
    ) -> Result<()> {
        let (program, io) = (job.program, self.engine.problem.io.as_ref());
        if !named_files::is_suspect(run, io)
            || self.engine.history.lock().use_streams.contains(&program.id)
        {
            return Ok(());
        }
        let has_stream = io.is_none() || may_use_streams;
        let patience = (3 * run.usage.cpu + Duration::from_millis(500)).min(Duration::from_secs(1));
        let traced = self.trace(Feed::new(io, input, has_stream).add_to(job), patience)?;
        named_files::expect_none(
            &program.name,
            run,
            has_stream && !run.ignored_input,
            &traced,
            io,
        )?;
        if !self.give_up()(Duration::ZERO) {
            self.engine.history.lock().use_streams.insert(program.id);
        }
        Ok(())
    }

    /// Follows one more run of `job`, for about `patience`.
    pub(super) fn trace(&mut self, job: Job, patience: Duration) -> Result<Vec<Traced>> {
        let (job, give_up) = (Job { start: Start::Traced, ..job }, self.give_up());
        let give_up = &|spent| spent > patience || give_up(spent);
        Ok(self.engine.exclusive.together(|| self.runner.run(&job, give_up))?.traced)
    }

    /// How `program` starts at this judge.
    pub(super) fn start_of(&self, program: &Program) -> Start {
        let learnt = self.engine.history.lock();
        if learnt.went_cold || learnt.start_fresh.contains(&program.id) {
            Start::Fresh
        } else {
            self.start
        }
    }

    /// Runs `job` until the result can be believed.
    fn run(&mut self, job: Job) -> Result<Believed> {
        let (engine, give_up) = (self.engine, &self.give_up());
        let (program, fresh) = (job.program, Job { start: Start::Fresh, ..job });
        let mut run = engine.exclusive.together(|| self.runner.run(&job, give_up))?;
        let (limits, began_warm) = (program.limits, run.was_warm());
        let time_margin = WARM_TIME_MARGIN.min(limits.time / 2);
        let is_near_limit = run.usage.cpu + time_margin > limits.time
            || run.usage.peak_kib * 1024 + WARM_MEMORY_MARGIN > limits.memory;
        if (began_warm && is_near_limit && run.exit == Exit::Code(0)) || run.exit == Exit::Orphaned
        {
            log::debug!(
                "{} runs again fresh: it came near a limit, or lost its server",
                program.name
            );
            run = engine.exclusive.together(|| self.runner.run(&fresh, give_up))?;
        }
        if run.exit == Exit::Orphaned && !engine.settings.no_sandbox {
            bail!("something keeps killing the process that starts {}", program.name);
        }
        let first_exit = run.exit;
        if first_exit.is_timeout() {
            log::debug!("{} runs again alone: it {first_exit}", program.name);
            let is_wanted = || !give_up(Duration::ZERO);
            let alone = engine
                .exclusive
                .alone(self.position, || is_wanted().then(|| self.runner.run(&fresh, give_up)));
            run = alone.transpose()?.unwrap_or(Run { exit: Exit::GivenUp, ..run });
        }
        self.ran_warm |= run.was_warm();
        self.last_cpu = run.usage.cpu;
        let timed_out_first =
            Some(first_exit).filter(|first| first.is_timeout() && !run.exit.is_timeout());
        if began_warm && timed_out_first.is_some() && run.usage.cpu < time_margin {
            // Too quick for a busy machine to explain, so each warm start might cost a timeout.
            engine.history.lock().start_fresh.insert(program.id);
        }
        Ok(Believed { run, timed_out_first })
    }

    /// Runs one call of a role's program.
    fn run_role(&mut self, role: &RoleProgram, job: Job, input: &[u8]) -> Result<Run> {
        if role.kind != RoleKind::Reference {
            return Ok(self.run(job)?.run);
        }
        let run = self.run_solver(job, input, true)?.run;
        self.expect_served(job, input, true, &run).map(|()| run)
    }

    /// Puts the ending of a role's program into words.
    fn fault(
        &mut self,
        role: &RoleProgram,
        job: Job,
        run: &Run,
        advice: Option<&str>,
    ) -> Result<Fault> {
        let mut what = format!("{role} {}{}", run.exit, advice.unwrap_or_default());
        let may_be_refused =
            self.rigor != Rigor::Quick && !self.engine.settings.no_sandbox && advice.is_none();
        if run.exit.is_timeout() {
            what += "; see --ref-time-limit";
        } else if may_be_refused && matches!(run.exit, Exit::Code(_) | Exit::Signal(_)) {
            what.extend(self.trace(job, Duration::from_secs(1))?.iter().find_map(
                |event| match event {
                    Traced::Refused(attempt) => {
                        Some(format!("; the sandbox refused it {attempt} (see --no-sandbox)"))
                    }
                    Traced::RefusedRead(path) => {
                        Some(format!("; the sandbox refused it reading {path} (see --allow-read)"))
                    }
                    _ => None,
                },
            ));
        }
        let is_over_limit =
            run.exit.is_timeout() || matches!(run.exit, Exit::OverMemory(_) | Exit::GivenUp);
        let kind = if is_over_limit { FaultKind::OverLimit } else { FaultKind::Other };
        Ok(Fault { said: String::from_utf8_lossy(&run.errors).into(), kind, ..Fault::new(what) })
    }
}

impl Caller for Judge<'_> {
    fn call(&mut self, role: &RoleProgram, call: Call) -> Result<Run> {
        let program = self.engine.program(self.runner, role)?;
        let job = Job {
            start: self.start_of(&program),
            arguments: &call.arguments,
            streams: Streams::Batch(call.input),
            files: &call.files,
            files_are_arguments: !call.files.is_empty(),
            message_file: call.message_file,
            ..Job::new(&program, SIZE_LIMIT.max(self.engine.settings.output_limit.unwrap_or(0)))
        };
        let mut run = self.run_role(role, job, call.input)?;
        if !(call.is_expected)(&run) && run.was_warm() && run.exit != Exit::GivenUp {
            run = self.run_role(role, Job { start: Start::Fresh, ..job }, call.input)?;
            if (call.is_expected)(&run) {
                self.engine.history.go_cold(&format!("{role} broke only when warm"));
            }
        }
        if (call.is_expected)(&run) {
            return Ok(run);
        }
        program.expect_unchanged()?;
        bail!(self.fault(role, job, &run, (call.advice)(&run))?)
    }
}
