//! `casesmith shrink`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::options::{Common, ProblemName, SolutionArguments, origin};
use super::outcome::Outcome;
use super::output;
use crate::check::summary::SolutionSummary;
use crate::judge::Event;
use crate::model::Verdict;
use crate::problem::RoleKind;
use crate::report::finding;
use crate::report::text::{BAD, escape, paint};
use crate::shrink::{Finding, LeftWhole, Means, Shrinking, investigate};

/// Make a failing input small, and print it
#[derive(Args)]
#[command(after_help = "Example:\n  casesmith shrink cube big.in sol.cpp > small.in")]
pub struct Shrink {
    #[command(flatten)]
    name: ProblemName,
    /// An input file (which is left as it is), or a case ID
    file: PathBuf,
    #[command(flatten)]
    solution: SolutionArguments,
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
        let engine = &self.common.judging_engine(&self.name)?;
        let origin = origin(&engine.problem, &self.file)?;
        let program = match engine.build(&sources, &RoleKind::FOR_STORED)?.remove(0) {
            Ok(program) => program,
            Err(error) => bail!("{} does not compile\n{}", solution.name, error.0),
        };
        let mut found = engine.with_judge(|judge| {
            let mut case = judge.case(&origin)?;
            let judgement = judge.judge(&mut case, &program)?;
            Ok(Finding::new(case, judgement))
        })?;
        let verdict = found.judgement.verdict;
        if verdict == Verdict::Ac {
            bail!("{} passes {}, so there is nothing to shrink", solution.name, found.case.name());
        }
        solution.contrast.add(&found.case.situations, false);
        let investigated = investigate(
            engine,
            &program,
            &mut found,
            &mut solution.contrast,
            Some(Shrinking { shrink_cosmetic: true, ..self.shrinking }),
        );
        (engine.tell)(Event::Ended);
        investigated?;
        let name = found.case.name();
        ensure!(
            found.left_whole != Some(LeftWhole::NoReference),
            "cannot shrink {name} without a reference: add a brute.* file, or pass --ref"
        );
        ensure!(
            found.search.as_ref().is_none_or(|search| search.means != Means::Nothing),
            "cannot shrink {name}, since nothing says which smaller inputs are legal: add a validator.* or gen.* file"
        );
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
