//! `casesmith check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{Common, Generation, ProblemName, SolutionArguments};
use super::outcome::Outcome;
use super::reports::Reports;
use super::watch;
use crate::check::saved::Saved;
use crate::check::selection::{Cases, Selection, Shard};
use crate::check::summary::Summary;
use crate::check::{CheckOptions, check};
use crate::files;
use crate::judge::Rigor;
use crate::model::{Origin, TestFile};
use crate::problem::{Problem, test_files};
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
    solutions: SolutionArguments,
    /// How many cases [default: 1000, or all of --tests]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Run for this long instead, such as 30s
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    duration: Option<Duration>,
    #[command(flatten)]
    generation: Generation,
    /// Stored tests instead of generated ones, such as NAME.in with NAME.ans or NAME.out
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
        let engine = self.common.asking(&self.generation).judging_engine(&self.name)?;
        let problem = &engine.problem;
        let saved = &self.reports.saved(&engine)?;
        let mut notes = problem.notes_on_unused(self.solutions.paths.iter().map(PathBuf::as_path));
        let (selection, seed) = match self.test_folder(problem) {
            Some(folder) => (self.stored(problem, folder, &mut notes)?, None),
            None => self
                .generated(problem, saved, &mut notes)
                .map(|(selection, seed)| (selection, Some(seed)))?,
        };
        let shrinking = (!self.no_shrink).then_some(self.shrinking);
        let options = CheckOptions {
            selection,
            rigor: Rigor::Sampled,
            keep_going: self.keep_going,
            shrinking,
            saved,
            explores: seed
                .filter(|_| self.generation.profile.is_none() && self.generation.size.is_none()),
        };
        let mut summary = Summary { seed, ..check(&engine, &sources, &options) };
        summary.remarks.extend(notes);
        self.reports.deliver(
            problem,
            summary,
            saved,
            &self.common.replay(&self.name, &sources),
            self.common.quiet,
        )
    }

    /// The folder of stored tests to run, unless cases are to be generated.
    fn test_folder<'a>(&'a self, problem: &'a Problem) -> Option<&'a PathBuf> {
        let Generation { profile, size, .. } = &self.generation;
        let generates = !problem.generators.is_empty() || profile.is_some() || size.is_some();
        self.tests.as_ref().or(problem.tests.as_ref().filter(|_| !generates))
    }

    fn stored<'a>(
        &self,
        problem: &Problem,
        folder: &Path,
        notes: &mut Vec<String>,
    ) -> Result<Selection<'a>> {
        let found = test_files::find(folder)?;
        notes.extend(found.note());
        let tests: Vec<_> = found.tests.into_iter().map(|test| problem.recognise(test)).collect();
        // With the problem's own tests come its samples, unless they are among them.
        let is_missing = |sample: &TestFile| {
            !tests.iter().any(|test| test.is_sample && files::are_same(&test.input, &sample.input))
        };
        let samples = self
            .samples(problem)
            .filter(|sample| self.tests.is_none() && is_missing(sample))
            .collect();
        Ok(Selection {
            samples,
            ..self.selection(Cases::Listed(tests.into_iter().map(Origin::Stored).collect()))
        })
    }

    /// Selects generated cases after the samples and saved failures, and returns the seed too.
    fn generated<'a>(
        &self,
        problem: &'a Problem,
        saved: &Saved,
        notes: &mut Vec<String>,
    ) -> Result<(Selection<'a>, u64)> {
        let has_seed = self.generation.seed.is_some();
        ensure!(
            self.shard.is_none() || has_seed,
            "--shard needs --seed, so that the slices are of one run"
        );
        let (schedule, seed) = self.generation.schedule(problem)?;
        for folder in problem.other_tests.iter().map(|folder| folder.display()) {
            notes.push(format!(
                "the stored tests in {folder} did not run; --tests {folder} runs them"
            ));
        }
        let selection = Selection {
            samples: self.samples(problem).collect(),
            saved: if self.generation.picks_cases() { Vec::new() } else { saved.inputs()? },
            count: self.cases.or(self.duration.is_none().then_some(DEFAULT_CASES)),
            ..self.selection(Cases::Generated(schedule))
        };
        Ok((selection, seed))
    }

    /// The samples that this slice of the run has, and that have an answer or can get one.
    fn samples(&self, problem: &Problem) -> impl Iterator<Item = TestFile> {
        let is_first = self.shard.is_none_or(Shard::is_first);
        problem
            .sample_files()
            .filter(move |test| is_first && (test.answer.is_some() || problem.reference.is_some()))
            .cloned()
    }

    fn selection<'a>(&self, cases: Cases<'a>) -> Selection<'a> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        Selection { count: self.cases, duration: self.duration, shard, ..Selection::of(cases) }
    }
}
