//! Builds and runs the exported programs from the package's files alone, as its judge would.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::bundle::Bundle;
use super::package::{ExportedRole, Package};
use crate::build::Cache;
use crate::judge::{Engine, Event, Judge, Rigor};
use crate::matrix::{SolutionResults, Solutions};
use crate::model::{Answer, Case, Expectation, Review, Verdict};
use crate::problem::roles::Strictness;
use crate::problem::{Comparer, Problem, ProgramChecker, ProgramValidator, RoleKind, RoleProgram};
use crate::suite::Test;

/// What the judge does besides holding solutions to the problem's limits.
pub struct JudgeRules {
    pub output_limit: Option<u64>,
    pub limits_address_space: bool,
}

pub struct Trial {
    engine: Engine,
    limits_address_space: bool,
    tests: Vec<(String, Case)>,
}

impl Trial {
    /// Fails unless the package's validators accept every test, and its checker every answer.
    pub fn of_roles(
        engine: &Engine,
        package: &Package,
        tests: &[Test],
        rules: JudgeRules,
    ) -> Result<Self> {
        let original = &engine.problem;
        let mut problem = Problem {
            limits: original.limits,
            output_limit: rules.output_limit,
            io: original.io.clone(),
            is_packaged: true,
            has_lenient_checker: original.has_lenient_checker,
            ..Problem::new(original.name.clone())
        };
        if let Some(comparison) = original.comparison() {
            problem.checker = Comparer::fixed(comparison);
        }
        // The programs at the top of a package share the files there.
        problem.includes.home =
            Some(place(package.files.iter().filter(|(path, _)| !path.contains('/')))?);
        for role in &package.roles {
            let program = RoleProgram::new(role.kind, place_role(package, role)?, role.protocol);
            match role.kind {
                RoleKind::Checker => problem.checker = Box::new(ProgramChecker { program }),
                _ => problem.validators.push(Box::new(ProgramValidator { program })),
            }
        }
        let as_packaged = |test: &Test| {
            let answer = match &test.case.answer {
                Answer::Reference(bytes, _) | Answer::Stored(bytes, _) => {
                    Answer::Stored(bytes.clone(), Review::NoReference)
                }
                other => other.clone(),
            };
            (test.name.clone(), Case { answer, ..test.case.clone() })
        };
        let trial = Self {
            engine: engine.for_problem(problem, engine.languages().as_on_judge())?,
            limits_address_space: rules.limits_address_space,
            tests: tests.iter().map(as_packaged).collect(),
        };
        // It is the export that fails, not the problem, so the error is no fault any more.
        trial.try_roles().map_err(|error| anyhow!("{error:#}")).context(
            "the package is not written, since a program does not work from its files alone",
        )?;
        Ok(trial)
    }

    fn try_roles(&self) -> Result<()> {
        let engine = &self.engine;
        engine.build(&[], &RoleKind::ALL)?;
        (engine.tell)(Event::Began {
            doing: "trying the package",
            cases: Some(self.tests.len() as u64),
            duration: None,
        });
        let tried = engine.workers.map(&self.tests, |item, (name, case)| {
            let mut judge = Judge::new(engine, item, Rigor::Exact);
            if let Some(why) = judge.validate(&case.group, &case.input, Strictness::Exact)? {
                bail!("the exported validator rejects the test {name}: {why}");
            }
            (engine.tell)(Event::Advanced);
            judge.expect_sound_checker(case)
        });
        tried.map(drop)
    }

    /// Runs each solution on every test.
    pub fn run(&self, solutions: &[&Bundle]) -> Result<Vec<SolutionResults>> {
        let mut expectations = Vec::new();
        for bundle in solutions {
            let mut alone = Package::default();
            let path = alone.add_program("submission", bundle)?;
            let path = place(alone.files.iter())?.join(path);
            expectations.push(Expectation::new(path, &[], &Verdict::FAILURES));
        }
        let mut built = Solutions::build(&self.engine, expectations.clone(), &[])?;
        // One that looks for a file only when a judge builds it simply fails there.
        built.built.iter().for_each(|solution| self.engine.assume_streams(&solution.program));
        for solution in built.built.iter_mut().filter(|_| self.limits_address_space) {
            let bundle = expectations
                .iter()
                .position(|one| *one == solution.expectation)
                .map(|place| solutions[place]);
            let export = bundle.and_then(|bundle| bundle.language.as_ref()?.export.as_ref());
            let is_exempt = export.is_some_and(|export| export.unlimited_address_space);
            solution.program.address_space = (!is_exempt).then_some(solution.program.limits.memory);
        }
        let cases: Vec<_> = self.tests.iter().map(|(_, case)| case).collect();
        let results = built.judge(&self.engine, &cases)?;
        Ok(built.with_broken(&self.engine, results))
    }
}

/// Puts the files of one role on disk, and returns its path there. A role in a folder has that
/// folder to itself, and one at the top has the other files at the top.
fn place_role(package: &Package, role: &ExportedRole) -> Result<PathBuf> {
    let is_own = |path: &str| {
        Path::new(path).starts_with(&role.path) || !(path.contains('/') || role.path.contains('/'))
    };
    Ok(place(package.files.iter().filter(|(path, _)| is_own(path)))?.join(&role.path))
}

fn place<'a>(files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>) -> Result<PathBuf> {
    Cache::open()?
        .folder_of(&files.map(|(path, bytes)| (path.into(), &bytes[..])).collect::<Vec<_>>())
}
