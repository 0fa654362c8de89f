//! `casesmith replay`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;

use super::check::Reports;
use super::options::{Common, ProblemName, Solutions};
use super::outcome::Outcome;
use crate::check::selection::{Cases, Selection, Shard};
use crate::check::{Plan, check};
use crate::judge::Origin;
use crate::problem::Problem;
use crate::problem::stored::StoredTest;

/// Run one case again, from its ID or from an input file
#[derive(Args)]
#[command(after_help = "\
Examples:
  casesmith replay snake random-3-1804289383-5f1c0a sol.cpp
  casesmith replay cube small.in sol.cpp --sanitize")]
pub struct Replay {
    #[command(flatten)]
    name: ProblemName,
    /// A case ID, or an input file
    case: PathBuf,
    #[command(flatten)]
    solutions: Solutions,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    common: Common,
}

impl Replay {
    pub fn run(&self) -> Result<Outcome> {
        let sources = self.solutions.sources()?;
        let mut engine = self.common.announced_engine(&self.name)?;
        engine.start_cold();
        let problem = &engine.problem;
        let cases = Cases::Listed(vec![origin(problem, &self.case)?]);
        let selection = Selection {
            saved: Vec::new(),
            cases,
            count: None,
            duration: None,
            shard: Shard::WHOLE,
        };
        let saved = &self.reports.saved(problem)?;
        let summary = check(
            &engine,
            &sources,
            &Plan { selection, keep_going: false, shrinking: None, saved },
        );
        self.reports.deliver(
            problem,
            summary,
            saved,
            &self.common.replay(&self.name, &sources),
            self.common.quiet,
        )
    }
}

/// What a word that is a file or a case ID stands for. An answer beside the file counts only where
/// there is no reference, since it may be left from another input.
pub fn origin(problem: &Problem, word: &Path) -> Result<Origin> {
    if word.exists() || word == Path::new("-") {
        let test = StoredTest::at(word.into());
        let answer = test.answer.filter(|_| problem.reference.is_none());
        return Ok(Origin::Stored(StoredTest { answer, ..test }));
    }
    let id = word.to_string_lossy().parse();
    Ok(Origin::Identified(
        id.map_err(|why| anyhow!("there is no file {}, and {why}", word.display()))?,
    ))
}
