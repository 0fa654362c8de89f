//! `casesmith suite`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::options::{Common, ProblemName};
use super::outcome::Outcome;
use super::output;
use crate::engine::{Engine, Event};
use crate::export::destination::{self, Destination};
use crate::export::{Format, Package};
use crate::judge::Verdict;
use crate::problem::{Expected, Problem, Reference, Role};
use crate::report::text::{NOTE, escape, paint};
use crate::run::interrupt;
use crate::suite::panel::{self, Standing};
use crate::suite::{self, Wishes};
use crate::{report, units};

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

/// The solutions that `suite` and `grade` try the tests on.
#[derive(Args)]
pub struct Expectations {
    /// A solution that must fail some test; repeatable
    #[arg(long, value_name = "FILE")]
    pub wrong: Vec<PathBuf>,
    /// A solution that must pass every test; repeatable
    #[arg(long, value_name = "FILE")]
    accepted: Vec<PathBuf>,
}

impl Expectations {
    /// The problem's own and those of the options, each once.
    pub fn with_own(&self, problem: &Problem) -> Vec<Expected> {
        let own = problem.solutions.iter().cloned();
        let accepted = self.accepted.iter().cloned().map(Expected::to_pass);
        for solutions in &problem.left_out {
            output::say(&format!("{} not judged: {}\n", paint(NOTE, "note:"), escape(solutions)));
        }
        let mut all = Vec::new();
        for next in own.chain(accepted).chain(self.wrong.iter().cloned().map(Expected::to_fail)) {
            let repeats = |one: &Expected| {
                one.is_at(&next.path) && one.required.is_empty() == next.required.is_empty()
            };
            if !all.iter().any(repeats) {
                all.push(next);
            }
        }
        all
    }
}

impl Suite {
    pub fn run(&self) -> Result<Outcome> {
        let engine = self.common.announced_engine(&self.name)?;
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

        let package = Package::begin(self.format, problem, &self.name.problem)?;

        let solutions = self.solutions(problem);
        let roles = [Role::Generator, Role::Validator, Role::Reference, Role::Checker];
        let panel = &mut panel::assemble(engine, &solutions, &roles)?;
        let wishes =
            Wishes { seed: self.seed, tests: self.cases.into(), search_time: self.search_time };
        let suite = match manifest {
            Some(manifest) => suite::rebuild(engine, panel, manifest)?,
            None => suite::choose(engine, panel, &wishes)?,
        };
        (engine.tell)(Event::Ended);
        let mut package = package.finish(self.format, engine, &suite)?;
        destination.replace(&package)?;
        package.notes.extend(self.misnamed());
        output::report(&report::suite::render(
            problem,
            &suite,
            &self.out,
            &package.notes,
            self.common.quiet,
        ))?;
        Ok(Outcome::finding_if(!suite.standings.iter().all(Standing::is_as_expected)))
    }

    /// An exported reference is judged too, since a brute force is no accepted submission.
    fn solutions(&self, problem: &Problem) -> Vec<Expected> {
        let mut solutions = self.solutions.with_own(problem);
        if let Some(Reference::Program(reference)) = &problem.reference
            && self.format != Format::Plain
            && reference.arguments.is_empty()
            && !solutions.iter().any(|one| one.is_at(&reference.path))
        {
            let permitted = vec![Verdict::Tle, Verdict::Mle];
            solutions.push(Expected { permitted, ..Expected::to_pass(reference.path.clone()) });
        }
        solutions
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
