//! `casesmith suite`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::expectations::Expectations;
use super::options::{Common, ProblemName};
use super::outcome::Outcome;
use super::output;
use crate::export::Exporter;
use crate::export::destination::{self, Destination};
use crate::judge::{Engine, Event};
use crate::matrix::SolutionResults;
use crate::model::{Expectation, Verdict};
use crate::problem::RoleKind;
use crate::run::interrupt;
use crate::suite::manifest::Format;
use crate::suite::{self, SuiteOptions};
use crate::{files, report, units};

/// Write a small, strong test suite, ready for a judge
#[derive(Args)]
#[command(after_help = "\
Examples:
  casesmith suite snake --out tests
  casesmith suite . --out tests --wrong greedy.cpp --accepted sol.cpp
  casesmith suite cube --format kattis --out cube.zip
  casesmith suite snake --from tests/manifest.json --out tests")]
pub struct Suite {
    #[command(flatten)]
    name: ProblemName,
    /// A folder, or an archive if it ends in .zip. Only an unedited suite there is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Whose layout the files have
    #[arg(long, value_name = "F", value_enum, default_value_t)]
    format: Format,
    /// The most tests, samples included
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=1000))]
    cases: u16,
    /// Any u64; the same seed gives the same suite
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Make the tests of this manifest again, byte for byte
    #[arg(long, value_name = "MANIFEST", conflicts_with_all = ["cases", "seed", "search_time"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    solutions: Expectations,
    /// How long to search for tests that fail wrong solutions [default: 30s or 30,000 cases]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    search_time: Option<Duration>,
    #[command(flatten)]
    common: Common,
}

impl Suite {
    pub fn run(&self) -> Result<Outcome> {
        let engine = self.common.judging_engine(&self.name)?;
        interrupt::catch();
        let outcome = self.write(&engine);
        (engine.tell)(Event::Ended);
        outcome
    }

    fn write(&self, engine: &Engine) -> Result<Outcome> {
        let problem = &engine.problem;
        let manifest = self.from.as_deref().map(destination::read_manifest).transpose()?;
        let destination = Destination { path: &self.out, source: self.from.as_deref() };
        destination.inspect()?;

        let expectations = self.expectations(engine);
        let mut notes = problem.notes_on_unused(expectations.iter().map(|one| &*one.path));
        let exporter = Exporter::begin(engine, self.format, &expectations)?;
        let solutions = &mut self.solutions.build(engine, expectations, &RoleKind::ALL)?;
        let options = SuiteOptions {
            seed: self.seed,
            tests: self.cases.into(),
            search_time: self.search_time,
        };
        let suite = match manifest {
            Some(manifest) => suite::rebuild(engine, solutions, manifest)?,
            None => suite::choose(engine, solutions, &options)?,
        };
        let package = exporter.finish(&suite)?;
        (engine.tell)(Event::Ended);
        destination.replace(&package)?;
        for folder in &problem.other_tests {
            notes.push(format!(
                "the stored tests in {} are not in the suite; `grade` tries them",
                folder.display()
            ));
        }
        notes.extend(package.notes.into_iter().chain(self.misnamed()));
        output::report(&report::suite::render(
            problem,
            &suite,
            &self.out,
            &notes,
            self.common.quiet,
        ))?;
        Ok(Outcome::finding_if(!suite.results.iter().all(SolutionResults::is_as_expected)))
    }

    /// The solutions to judge. An exported reference is among them, since a brute force is no
    /// accepted submission. Where there are named files, the reference need not use them.
    fn expectations(&self, engine: &Engine) -> Vec<Expectation> {
        let mut all = self.solutions.with_own(engine);
        if let Some(reference) =
            engine.problem.reference.as_ref().and_then(|reference| reference.program())
            && self.format != Format::Plain
            && reference.arguments.is_empty()
            && engine.problem.io.is_none()
            && !all.iter().any(|one| files::are_same(&one.path, &reference.path))
        {
            all.push(Expectation::new(reference.path.clone(), &[], &[Verdict::Tle, Verdict::Mle]));
        }
        all
    }

    fn misnamed(&self) -> Option<String> {
        let out = self.out.canonicalize().ok().filter(|_| self.format == Format::Kattis)?;
        let name =
            if destination::is_archive(&self.out) { out.file_stem() } else { out.file_name() }?;
        let is_allowed = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        (!name.as_encoded_bytes().iter().all(is_allowed)).then(|| {
            format!(
                "Kattis wants only a to z and 0 to 9 in a package's name, unlike `{}`",
                name.display()
            )
        })
    }
}
