//! `casesmith shrink`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::options::{Common, ProblemName, Solutions};
use super::outcome::Outcome;
use super::{output, replay};
use crate::check::summary::SolutionSummary;
use crate::engine::Event;
use crate::judge::Verdict;
use crate::problem::Role;
use crate::report::finding;
use crate::report::text::{BAD, escape, paint};
use crate::shrink::{Finding, Shrinking, investigate};

/// Make a failing input small, and print it
#[derive(Args)]
#[command(after_help = "Example:\n  casesmith shrink cube big.in sol.cpp > small.in")]
pub struct Shrink {
    #[command(flatten)]
    name: ProblemName,
    /// An input file (which is left as it is), or a case ID
    file: PathBuf,
    #[command(flatten)]
    solution: Solutions,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    shrinking: Shrinking,
}

impl Shrink {
    pub fn run(&self) -> Result<Outcome> {
        let sources = self.solution.sources()?;
        let [source] = &sources[..] else { bail!("shrink takes one solution") };
        let mut solution = SolutionSummary { name: source.name(), ..Default::default() };
        let engine = &self.common.announced_engine(&self.name)?;
        let origin = replay::origin(&engine.problem, &self.file)?;
        let program = match engine
            .build(&sources, &[Role::Reference, Role::Validator, Role::Checker])?
            .remove(0)
        {
            Ok(program) => program,
            Err(error) => bail!("{} does not compile\n{}", solution.name, error.0),
        };
        let mut found = engine.at_desk(|desk| {
            let case = desk.case(&origin)?;
            desk.judge(&case, &program).map(|judgement| Finding::new(case, judgement))
        })?;
        let verdict = found.judgement.verdict;
        if verdict == Verdict::Ac {
            bail!("{} passes {}, so there is nothing to shrink", solution.name, found.case.name());
        }
        solution.contrast.add(&found.case.situations, false);
        let investigated =
            investigate(engine, &program, &mut found, &mut solution.contrast, Some(self.shrinking));
        (engine.tell)(Event::Ended);
        investigated?;
        let details = match self.common.quiet {
            true => finding::observations(&engine.problem, &found)
                .iter()
                .map(|line| escape(line) + "\n")
                .collect(),
            false => finding::details(&engine.problem, &solution, &found),
        };
        output::say(&format!(
            "{} {}: {}\n{details}",
            paint(BAD, verdict),
            escape(&solution.name),
            verdict.meaning()
        ));
        output::data(&found.smallest().0.input)?;
        Ok(Outcome::finding_if(found.search.is_none()))
    }
}
