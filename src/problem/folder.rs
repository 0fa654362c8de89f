//! Loads a user's own problem from a folder: a Kattis package if it is one, then `casesmith.toml`,
//! then the names of its files for what is still open.

use std::path::Path;

use anyhow::{Result, bail};

use super::definition::{Problem, Sample, Statement, Unused};
use super::kattis::{self, layout};
use super::overrides::Overrides;
use super::programs::{ProgramChecker, ProgramGenerator, ProgramReference, ProgramValidator};
use super::role_files::RoleFiles;
use super::role_program::{RoleKind, RoleProgram};
use super::{config, described, test_files};
use crate::build::Languages;
use crate::files::{self, within};
use crate::model::TestFile;

const SAMPLE_FOLDERS: [&str; 2] = ["samples", "sample"];
/// Parts of the names of folders that may hold tests.
const TEST_FOLDERS: [&str; 7] = ["test", "sample", "example", "secret", "case", "data", "input"];

pub fn open(folder: &Path, overrides: &Overrides, languages: &Languages) -> Result<Problem> {
    let mut problem = Problem::new(files::name(&folder.canonicalize()?));
    problem.includes.home = Some(folder.into());
    let role_files = RoleFiles::new(folder, languages)?;
    let (is_package, has_config) = (layout::is_package(folder), folder.join(config::FILE).exists());
    refuse_what_would_be_misjudged(folder, &role_files, is_package || has_config, &mut problem)?;

    let mut has_checker = is_package;
    if is_package {
        kattis::apply(folder, languages, &mut problem)?;
    }
    if has_config {
        has_checker |= config::apply(folder, overrides, &mut problem)?;
    }

    let protocol = overrides.protocol.unwrap_or(problem.protocol);
    let find = |kind, is_open: bool| {
        let path = if is_open && !overrides.replaces(kind) { role_files.find(kind)? } else { None };
        path.map(|path| RoleProgram::new(kind, path, protocol).at_home_in(folder)).transpose()
    };
    if let Some(program) = find(RoleKind::Generator, problem.generators.is_empty())? {
        problem.generators.push(Box::new(ProgramGenerator::new(program)?));
    }
    if let Some(program) = find(RoleKind::Validator, problem.validators.is_empty())? {
        problem.validators.push(Box::new(ProgramValidator { program }));
    }
    if let Some(program) = find(RoleKind::Reference, problem.reference.is_none())? {
        problem.set_reference(Box::new(ProgramReference { program }));
    }
    if let Some(program) = find(RoleKind::Checker, !has_checker)? {
        problem.checker = Box::new(ProgramChecker { program });
    }
    problem.unused.extend(role_files.lookalikes());

    let statement = within(folder, "statement.tex");
    if problem.statement.is_none() && statement.is_file() {
        problem.statement = Some(Statement::File(statement));
    }
    find_description(folder, &mut problem)?;
    find_tests(folder, &mut problem)?;
    Ok(problem)
}

/// `is_described` says whether a file that we do read gives the problem's limits and roles.
fn refuse_what_would_be_misjudged(
    folder: &Path,
    role_files: &RoleFiles,
    is_described: bool,
    problem: &mut Problem,
) -> Result<()> {
    if let Some(interactor) = role_files.interactor() {
        bail!("{}: the problem is interactive, which casesmith cannot judge", interactor.display());
    }
    let polygon = within(folder, "problem.xml");
    if polygon.is_file() && !is_described {
        bail!(
            "{}: casesmith cannot read a Polygon package; state its limits, checker and tests in {}",
            polygon.display(),
            config::FILE
        );
    } else if polygon.is_file() {
        problem.unused.push(Unused { path: polygon, why: "casesmith cannot read it".into() });
    }
    Ok(())
}

/// Takes `input.spec` unless the settings name another, and notes the other descriptions.
fn find_description(folder: &Path, problem: &mut Problem) -> Result<()> {
    for path in files::list(folder)?.iter().map(|path| within("".as_ref(), path)) {
        let name = files::name(&path).to_lowercase();
        if name == described::FILE && problem.spec_file.is_none() {
            problem.spec_file = Some(path);
        } else if name.ends_with(".spec") || name.ends_with(".spec.txt") {
            problem.unused.push(Unused { path, why: "--spec makes it the description".into() });
        }
    }
    Ok(())
}

/// Takes the samples from a folder that is named for them, and notes where other tests lie.
fn find_tests(folder: &Path, problem: &mut Problem) -> Result<()> {
    for inner in files::list(folder)?.iter().map(|path| within("".as_ref(), path)) {
        let name = files::name(&inner).to_lowercase();
        let (has_samples, has_tests) = (
            SAMPLE_FOLDERS.contains(&&*name),
            name == "in" || TEST_FOLDERS.iter().any(|part| name.contains(part)),
        );
        // A suite that casesmith wrote is made of generated cases.
        let is_suite = || {
            String::from_utf8_lossy(&files::read_start(&inner.join("manifest.json"), 100))
                .contains("\"casesmith\"")
        };
        if !has_tests
            || !inner.is_dir()
            || name == test_files::SAVED_FOLDER
            || inner.join(test_files::SAVED_MARK).exists()
            || is_suite()
        {
            continue;
        }
        let found = test_files::find_any(&inner)?;
        if has_samples && problem.samples.is_empty() {
            problem.warnings.extend(found.note());
            problem.samples = found.tests.into_iter().map(Sample::of_file).collect();
        } else if found.tests.into_iter().any(|test| !problem.recognise(test).is_sample) {
            problem.other_tests.push(inner);
        }
    }
    let is_test = |test: TestFile| test.answer.is_some() && !problem.recognise(test).is_sample;
    if test_files::find_directly_in(folder)?.into_iter().any(is_test) {
        problem.other_tests.push(folder.into());
    }
    if let Some(own) = problem
        .tests
        .clone()
        .filter(|own| !problem.other_tests.iter().any(|other| files::are_same(own, other)))
    {
        problem.other_tests.push(own);
    }
    Ok(())
}
