//! `casesmith replay`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{Common, ProblemName, SolutionArguments, origin};
use super::outcome::Outcome;
use super::reports::Reports;
use crate::check::selection::{Cases, Selection};
use crate::check::{CheckOptions, check};
use crate::judge::Rigor;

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
    solutions: SolutionArguments,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    common: Common,
}

impl Replay {
    pub fn run(&self) -> Result<Outcome> {
        let sources = self.solutions.sources()?;
        let engine = self.common.judging_engine(&self.name)?;
        let problem = &engine.problem;
        let selection = Selection::of(Cases::Listed(vec![origin(problem, &self.case)?]));
        let saved = &self.reports.saved(&engine)?;
        let options = CheckOptions {
            selection,
            rigor: Rigor::Exact,
            keep_going: false,
            shrinking: None,
            saved,
            explores: None,
        };
        let summary = check(&engine, &sources, &options);
        self.reports.deliver(
            problem,
            summary,
            saved,
            &self.common.replay(&self.name, &sources),
            self.common.quiet,
        )
    }
}
