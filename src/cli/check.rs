//! `casesmith check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::options::{Common, Generation, ProblemName, Solutions};
use super::outcome::Outcome;
use super::{output, watch};
use crate::check::saved::Saved;
use crate::check::selection::{Cases, Selection, Shard};
use crate::check::summary::Summary;
use crate::check::{Plan, check};
use crate::files;
use crate::judge::{Fault, Origin};
use crate::problem::Problem;
use crate::problem::stored::StoredTest;
use crate::report::{self, replay::Replay};
use crate::shrink::Shrinking;
use crate::units;

const DEFAULT_CASES: u64 = 1000;

/// Stress solutions against the reference, and shrink what fails
#[derive(Args)]
#[command(after_help = "\
Examples:
  casesmith check snake sol.cpp
  casesmith check cube a.cpp b.py --seed 7 --cases 10000
  casesmith check . sol.cpp --duration 30s --sanitize
  casesmith check . --tests tests -- java -cp out Main")]
pub struct Check {
    #[command(flatten)]
    name: ProblemName,
    #[command(flatten)]
    solutions: Solutions,
    /// How many cases [default: 1000, or all of --tests]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Run for this long instead, such as 30s
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    duration: Option<Duration>,
    #[command(flatten)]
    generation: Generation,
    /// Stored inputs instead of generated ones: NAME.in, with NAME.ans or NAME.out if present
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "profile", "size"])]
    tests: Option<PathBuf>,
    /// Only slice I of N, from 1; the slices of one seed together are the whole run
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Do not stop at a solution's first failure
    #[arg(long)]
    keep_going: bool,
    /// Report the failure as found
    #[arg(long)]
    no_shrink: bool,
    /// Run again whenever a solution is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    shrinking: Shrinking,
}

/// Where the results of `check` and `replay` go.
#[derive(Args)]
pub struct Reports {
    /// Where failures are saved [default: casesmith-out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write a JSON report; `-` is standard output
    #[arg(long, value_name = "FILE", value_parser = output::json_path())]
    json: Option<PathBuf>,
    /// Write a page with each failure and a player that steps through it
    #[arg(long, value_name = "FILE", value_parser = output::html_path())]
    html: Option<PathBuf>,
}

impl Check {
    pub fn run(&self) -> Result<Outcome> {
        if self.watch {
            ensure!(!self.solutions.paths.is_empty(), "--watch needs a solution that is a file");
            return watch::repeat(&self.solutions.paths, || self.once());
        }
        self.once()
    }

    fn once(&self) -> Result<Outcome> {
        let sources = self.solutions.sources()?;
        let engine = self.common.announced_engine(&self.name)?;
        let problem = &engine.problem;
        let saved = &self.reports.saved(problem)?;
        let (selection, seed) = self.selection(problem, saved)?;
        let shrinking = (!self.no_shrink).then_some(self.shrinking);
        let plan = Plan { selection, keep_going: self.keep_going, shrinking, saved };
        let summary = Summary { seed, ..check(&engine, &sources, &plan) };
        self.reports.deliver(
            problem,
            summary,
            saved,
            &self.common.replay(&self.name, &sources),
            self.common.quiet,
        )
    }

    fn selection<'a>(
        &self,
        problem: &'a Problem,
        saved: &Saved,
    ) -> Result<(Selection<'a>, Option<u64>)> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let with =
            |cases, count, saved| Selection { saved, cases, count, duration: self.duration, shard };
        let Generation { profile, size, .. } = &self.generation;
        let generates = !problem.generators.is_empty() || profile.is_some() || size.is_some();
        if let Some(folder) = self.tests.as_ref().or(problem.tests.as_ref().filter(|_| !generates))
        {
            let tests = StoredTest::all_in(folder)?.into_iter().map(Origin::Stored);
            return Ok((with(Cases::Listed(tests.collect()), self.cases, Vec::new()), None));
        }
        let has_seed = self.generation.seed.is_some();
        ensure!(
            self.shard.is_none() || has_seed,
            "--shard needs --seed, so that the slices are of one run"
        );
        let (schedule, seed) = self.generation.schedule(problem)?;
        let count = self.cases.or(self.duration.is_none().then_some(DEFAULT_CASES));
        let earlier = if self.generation.picks_cases() { Vec::new() } else { saved.inputs()? };
        Ok((with(Cases::Generated(schedule), count, earlier), Some(seed)))
    }
}

impl Reports {
    /// A folder that the user names is tried at once, not after a long run.
    pub fn saved(&self, problem: &Problem) -> Result<Saved> {
        if let Some(out) = &self.out {
            let probe = std::fs::create_dir_all(out).and_then(|()| tempfile::tempfile_in(out));
            probe.with_context(|| format!("cannot write to {}", out.display()))?;
        }
        Saved::new(self.out.as_deref().unwrap_or("casesmith-out".as_ref()), problem)
    }

    pub fn deliver(
        &self,
        problem: &Problem,
        summary: Summary,
        saved: &Saved,
        replay: &Replay,
        brief: bool,
    ) -> Result<Outcome> {
        let text = report::summary::render(problem, &summary, replay, brief);
        let json = || report::json::render(problem, &summary, replay);
        output::report_with_json(&text, self.json.as_deref(), json)?;
        if let Some(path) = &self.html {
            files::write(path, report::html::of_run(problem, &summary, replay)?.as_bytes())?;
        }
        let Some(mut error) = summary.error else {
            return Ok(Outcome::finding_if(
                summary.solutions.iter().any(|solution| solution.failed()),
            ));
        };
        if let Some(fault) = error.downcast_mut::<Fault>()
            && let Ok(Some(path)) = saved.save_fault(fault)
        {
            fault.what += &format!(" (the input is saved as {})", path.display());
        }
        Err(error)
    }
}
