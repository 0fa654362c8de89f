//! Turns a package into a problem's roles, limits and tests.

use std::path::Path;

use anyhow::{Result, bail};

use super::constants::Constants;
use super::layout::METADATA_FILE;
use super::metadata::{Metadata, Validation};
use super::package::Package;
use super::yaml::{self, refusal};
use super::{data, submissions};
use crate::build::Languages;
use crate::files::{self, within};
use crate::problem::comparer::Comparer;
use crate::problem::definition::{Problem, Statement};
use crate::problem::programs::{ProgramChecker, ProgramValidator};
use crate::problem::role_program::{Protocol, RoleKind, RoleProgram};

pub fn apply(folder: &Path, languages: &Languages, problem: &mut Problem) -> Result<()> {
    let metadata = Metadata::read(folder, &mut problem.warnings)?;
    let written = yaml::read_as_written(&within(folder, METADATA_FILE), &Constants::default())?;
    let package =
        &Package { folder, languages, constants: Constants::new(&written["constants"]), metadata };
    for (name, feature) in [
        ("include", "adds files to every submission"),
        ("static_validator", "has a static validator"),
    ] {
        if !package.entries(name)?.is_empty() {
            return Err(refusal(&package.path(name), feature));
        }
    }
    problem.is_packaged = true;
    problem.protocol = Protocol::Kattis;
    problem.title = package.metadata.title();
    problem.statement = statement(package)?;

    let (validators, checker) = (validators(package, problem)?, checker(package, problem)?);
    data::add_tests(package, &validators, checker.as_ref(), problem)?;
    // What is exported of a program has the arguments of the secret tests.
    let usual = problem.groups.usual().clone();
    for mut program in validators {
        program.arguments = usual.validator_arguments[&files::name(&program.path)].clone();
        problem.validators.push(Box::new(ProgramValidator { program }));
    }
    if let Some(mut program) = checker {
        program.arguments = usual.checker_arguments.clone().unwrap_or_default();
        problem.checker = Box::new(ProgramChecker { program });
    } else if let Some(comparison) = usual.comparison {
        problem.checker = Box::new(Comparer { comparison, follows_groups: true });
    }
    let timed = submissions::add(package, problem)?;
    package.metadata.set_limits(folder, timed, problem)
}

/// Finds the statement, and the English one if there are several.
fn statement(package: &Package) -> Result<Option<Statement>> {
    let mut found = [package.entries("statement")?, package.entries("problem_statement")?].concat();
    found.retain(|path| files::name(path).starts_with("problem."));
    Ok(found
        .into_iter()
        .min_by_key(|path| !files::name(path).contains(".en."))
        .map(Statement::File))
}

fn role_program(package: &Package, kind: RoleKind, path: &Path) -> Result<RoleProgram> {
    let program = RoleProgram::new(kind, package.constants.fill_program(path)?, Protocol::Kattis);
    let path = &program.path;
    let home =
        if path.is_dir() { path } else { path.parent().unwrap_or(package.folder) }.to_owned();
    RoleProgram { follows_groups: true, ..program }.at_home_in(&home)
}

fn validators(package: &Package, problem: &mut Problem) -> Result<Vec<RoleProgram>> {
    let mut validators = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for path in package.programs(folder, &mut problem.unused)? {
            match package.speed_rank(&path) {
                Ok(_) => validators.push(role_program(package, RoleKind::Validator, &path)?),
                Err(why) => problem.warnings.push(format!(
                    "no input, stored or shrunk, is checked by {}: {why}",
                    path.display()
                )),
            }
        }
    }
    Ok(validators)
}

fn checker(package: &Package, problem: &mut Problem) -> Result<Option<RoleProgram>> {
    let mut found = package.programs("output_validators", &mut problem.unused)?;
    match &package.programs("output_validator", &mut Vec::new())?[..] {
        [] => {}
        // Drafts of 2025-09 kept the program one folder further down.
        [only] if only.is_dir() => found.push(only.clone()),
        _ => found.push(package.path("output_validator")),
    }
    match (package.metadata.validation(), &found[..]) {
        (Validation::Default | Validation::CustomIfPresent, []) => Ok(None),
        (Validation::Custom, []) => {
            let place = package.path(METADATA_FILE);
            bail!("{}: `validation` is custom, but there is no output validator", place.display())
        }
        (Validation::Default, [unused, ..]) => {
            problem
                .warnings
                .push(format!("{} is not used: `validation` is not custom", unused.display()));
            Ok(None)
        }
        (_, [only]) => role_program(package, RoleKind::Checker, only).map(Some),
        (_, _) => Err(refusal(&package.path("output_validators"), "has several output validators")),
    }
}
