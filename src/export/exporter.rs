//! The steps of an export: the problem's side first, then the solutions and the tests.

use std::path::PathBuf;

use anyhow::Result;
use casesmith_checkers::situation::SituationSet;

use super::bundle::{Bundle, Bundler};
use super::package::Package;
use super::trial::{JudgeRules, Trial};
use super::{kattis, polygon, statement};
use crate::judge::Engine;
use crate::matrix::SolutionResults;
use crate::model::{Expectation, folders};
use crate::suite::Suite;
use crate::suite::manifest::{self, Format};
use crate::units::MIB;

pub struct Exporter<'a> {
    engine: &'a Engine,
    format: Format,
    package: Package,
}

impl<'a> Exporter<'a> {
    /// Exports all that does not depend on the tests, so that a refusal comes before any search.
    pub fn begin(engine: &'a Engine, format: Format, solutions: &[Expectation]) -> Result<Self> {
        let (problem, mut package) = (&engine.problem, Package::default());
        match format {
            Format::Plain => {}
            Format::Kattis => {
                let roles = problem.programs().map(|program| program.path.clone());
                let secret: Vec<PathBuf> =
                    solutions.iter().map(|one| one.path.clone()).chain(roles).collect();
                statement::add(&mut package, problem, engine.languages(), &secret)?;
                kattis::add_roles(&mut package, problem, bundler(engine))?;
            }
            Format::Polygon => polygon::add_roles(&mut package, problem, bundler(engine))?,
        }
        Ok(Self { engine, format, package })
    }

    /// Adds the solutions, the tests and the manifest, having tried every program.
    pub fn finish(mut self, suite: &Suite) -> Result<Package> {
        match self.format {
            Format::Plain => {}
            Format::Kattis => {
                let output_limit = Some(kattis::output_limit_mib(self.engine, suite) * MIB);
                self.add_solutions(
                    suite,
                    "submissions",
                    JudgeRules { output_limit, limits_address_space: true },
                )?;
                kattis::add_settings(&mut self.package, self.engine, suite)?;
            }
            Format::Polygon => {
                self.add_solutions(
                    suite,
                    "solutions",
                    JudgeRules { output_limit: None, limits_address_space: false },
                )?;
            }
        }
        let Self { engine, format, mut package } = self;
        let mut manifest = suite.manifest.clone();
        manifest.layout = format;
        manifest.files = package
            .files
            .iter()
            .map(|(path, bytes)| (path.clone(), manifest::sha256(bytes)))
            .collect();
        for ([input, answer], test) in format.test_paths(&manifest).zip(&suite.tests) {
            package.add(input, &*test.case.input)?;
            package.add(answer, test.case.answer.bytes())?;
            if !test.case.group.has_flags_of(engine.problem.groups.usual()) {
                package.notes.push(format!(
                    "only the manifest has the flags of {}, which differ from the other tests'",
                    test.name
                ));
            }
        }
        package.add(manifest::FILE, manifest.render())?;
        Ok(package)
    }

    /// Files each solution under `root` by the verdicts that it gets from the package.
    fn add_solutions(&mut self, suite: &Suite, root: &str, rules: JudgeRules) -> Result<()> {
        let trial = Trial::of_roles(self.engine, &self.package, &suite.tests, rules)?;
        let solutions = self.solutions(suite)?;
        let bundles: Vec<_> = solutions.iter().map(|(_, bundle)| bundle).collect();
        let all_results = trial.run(&bundles)?;
        for ((expectation, mut bundle), results) in solutions.into_iter().zip(all_results) {
            let results = SolutionResults { expectation, ..results };
            let verdicts: Vec<_> = results.results.iter().map(|result| result.verdict).collect();
            match (difference(&results, suite), folders::filing(&verdicts)) {
                (Some(why), _) => self.leave_out(
                    &results.expectation,
                    &format!("built and run as a judge does it, {why}"),
                ),
                (None, None) => {
                    self.leave_out(&results.expectation, "the format has no folder for its verdict")
                }
                (None, Some(filing)) => {
                    filing.tag.inspect(|tag| bundle.add_comment(tag));
                    self.package.add_program(&format!("{root}/{}", filing.folder), &bundle)?;
                }
            }
        }
        Ok(())
    }

    /// Bundles the solutions that fared as expected and that a judge can take.
    fn solutions(&mut self, suite: &Suite) -> Result<Vec<(Expectation, Bundle)>> {
        let (problem, bundler, mut solutions) =
            (&self.engine.problem, bundler(self.engine), Vec::new());
        let covered: SituationSet = suite.tests.iter().map(|test| &test.case.situations).sum();
        let is_covered =
            |start| covered.iter().any(|index| problem.situations()[index].name.starts_with(start));
        for shipped in
            problem.shipped.iter().filter(|shipped| shipped.fails_in.is_none_or(is_covered))
        {
            let expectation = match shipped.fails_in {
                Some(_) => Expectation::to_fail(shipped.name.into()),
                None => Expectation::to_pass(shipped.name.into()),
            };
            solutions.push((expectation, bundler.text(shipped.name, shipped.source)?));
        }
        for results in &suite.results {
            let expectation = &results.expectation;
            match bundler.solution(&expectation.path) {
                _ if !results.is_as_expected() => {
                    self.leave_out(expectation, "it did not fare as expected")
                }
                Err(error) => self.leave_out(expectation, &format!("{error:#}")),
                Ok(bundle) if let Some(why) = bundle.unfit_to_submit() => {
                    self.leave_out(expectation, why)
                }
                Ok(bundle) => solutions.push((expectation.clone(), bundle)),
            }
        }
        Ok(solutions)
    }

    fn leave_out(&mut self, solution: &Expectation, why: &str) {
        self.package.notes.push(format!("{} is left out: {why}", solution.path.display()));
    }
}

fn bundler(engine: &Engine) -> Bundler<'_> {
    Bundler { languages: engine.languages(), includes: &engine.problem.includes }
}

/// Says how the results fall short of what is expected of the solution, if they do.
fn difference(results: &SolutionResults, suite: &Suite) -> Option<String> {
    if results.compile_error.is_some() {
        return Some("it does not compile".into());
    }
    match results.breach() {
        Some(place) => {
            let (result, test) = (&results.results[place], &suite.tests[place].name);
            Some(format!("it gets {} on {test}: {}", result.verdict, result.reason))
        }
        None => {
            results.survived().then(|| format!("it never gets {}", results.expectation.wanted()))
        }
    }
}
