//! `casesmith gen`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{Common, Generation, ProblemName};
use super::outcome::Outcome;
use super::output;
use crate::export::GeneratedFolder;
use crate::judge::{Engine, Event, Judge, Rigor};
use crate::model::{Case, CaseFacts, CaseId, CaseStats, Origin};
use crate::problem::RoleKind;
use crate::run::{WorkItem, interrupt};

/// Print one generated input, or write many inputs and answers
#[derive(Args)]
#[command(after_help = "\
Examples:
  casesmith gen cube --size 3
  casesmith gen snake --seed 7 --cases 50 --out tests")]
pub struct Generate {
    #[command(flatten)]
    name: ProblemName,
    /// How many cases; more than one needs --out
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    #[command(flatten)]
    generation: Generation,
    /// The case with this ID
    #[arg(long, conflicts_with_all = ["cases", "seed", "profile", "size"])]
    case: Option<CaseId>,
    /// Write 0001.in, 0001.ans and so on here, and print their case IDs
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Generate {
    pub fn run(&self) -> Result<Outcome> {
        ensure!(self.cases == 1 || self.out.is_some(), "more than one case needs --out DIR");
        let engine = &if self.out.is_some() {
            self.common.asking(&self.generation).answering_engine(&self.name)?
        } else {
            self.common.asking(&self.generation).engine(&self.name)?
        };
        let mut origins: Box<dyn Iterator<Item = Origin> + Send> = match &self.case {
            Some(id) => Box::new(std::iter::once(Origin::Identified(id.clone()))),
            None => {
                let (schedule, _) = self.generation.schedule(&engine.problem)?;
                Box::new(
                    (0..self.cases).map(move |index| Origin::Generated(schedule.recipe(index))),
                )
            }
        };
        if let Some(folder) = &self.out {
            let written = self.write_all(engine, origins, folder);
            (engine.tell)(Event::Ended);
            written?;
        } else if let Some(origin) = origins.next() {
            let case = engine.with_judge(|judge| judge.legal_input(&origin))?;
            if !self.common.quiet && self.case.is_none() {
                output::say(&format!("{}\n", case.name()));
            }
            output::data(&case.input)?;
        }
        Ok(Outcome::Fine)
    }

    fn write_all(
        &self,
        engine: &Engine,
        origins: impl Iterator<Item = Origin> + Send,
        folder: &Path,
    ) -> Result<()> {
        interrupt::catch();
        engine.build(&[], &[RoleKind::Generator, RoleKind::Validator, RoleKind::Reference])?;
        (engine.tell)(Event::Began {
            doing: "generating",
            cases: Some(self.cases),
            duration: None,
        });
        let (folder, mut listing, mut stats) =
            (GeneratedFolder::open(folder), String::new(), CaseStats::default());
        let work = |item: WorkItem, origin| {
            Ok((item.position, Judge::new(engine, item, Rigor::Exact).case(&origin)?))
        };
        let write = |(position, case): (usize, Case)| {
            let stem = format!("{:04}", position + 1);
            folder.write(&stem, &case)?;
            stats.add(&CaseFacts::of(&case));
            listing.extend(case.id.map(|id| format!("{stem} {id}\n")));
            (engine.tell)(Event::Advanced);
            Ok(ControlFlow::Continue(()))
        };
        engine.workers.in_order(origins, work, write)?;
        (engine.tell)(Event::Ended);
        stats.expect_answers()?;
        for note in stats.notes().into_iter().chain(engine.notes()) {
            (engine.tell)(Event::Warning(&note));
        }
        if self.common.quiet { Ok(()) } else { output::report(&listing) }
    }
}
