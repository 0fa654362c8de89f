//! A user's own problem, from a folder: a Kattis package if it is one, then `casesmith.toml`, then
//! the names of its files for the roles that are still open.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::overrides::Overrides;
use super::{
    Checker, Generator, Helper, Problem, Reference, Role, Validator, config, kattis, within,
};
use crate::build::Languages;
use crate::files;

pub fn open(folder: &Path, overrides: &Overrides, languages: &Languages) -> Result<Problem> {
    let name =
        folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut problem = Problem::without_roles(name);
    problem.includes.push(folder.into());
    let mut has_checker = kattis::is_package(folder);
    if has_checker {
        kattis::apply(folder, languages, &mut problem)?;
    }
    if folder.join(config::FILE).exists() {
        has_checker |= config::apply(folder, overrides, &mut problem)?;
    }

    let entries = files::list(folder)?;
    let find = |role, is_open: bool| match is_open && !overrides.replaces(role) {
        true => {
            find_role(role, &entries, languages)?.map(|found| found.at_home_in(folder)).transpose()
        }
        false => Ok(None),
    };
    let protocol = overrides.protocol.unwrap_or(problem.protocol);
    if let Some(found) = find(Role::Generator, problem.generators.is_empty())? {
        problem.generators.push(Generator::from_program(found)?);
    }
    if let Some(found) = find(Role::Validator, problem.validators.is_empty())? {
        problem.validators.push(Validator::Program(found, protocol));
    }
    if let Some(found) = find(Role::Reference, problem.reference.is_none())? {
        problem.reference = Some(Reference::Program(found));
    }
    if let Some(found) = find(Role::Checker, !has_checker)? {
        problem.checker = Checker::Program(found, protocol);
    }
    Ok(problem)
}

fn find_role(role: Role, entries: &[PathBuf], languages: &Languages) -> Result<Option<Helper>> {
    let (stems, option): (&[&str], _) = match role {
        Role::Generator => (&["gen", "generator"], "--gen"),
        Role::Validator => (&["validator"], "--validator"),
        Role::Reference => (&["brute", "ref", "reference"], "--ref"),
        Role::Checker => (&["checker"], "--checker"),
    };
    let has_stem = |path: &&PathBuf| {
        path.is_file()
            && path
                .file_stem()
                .is_some_and(|stem| stems.iter().any(|s| stem.eq_ignore_ascii_case(s)))
    };
    let (sources, mut others): (Vec<_>, Vec<_>) =
        entries.iter().filter(has_stem).partition(|path| languages.by_extension(path).is_some());
    // `gen` beside `gen.cpp` is taken for its build, which may be stale.
    others.retain(|other| {
        let is_build = sources.iter().any(|source| source.file_stem() == other.file_stem());
        !is_build && crate::build::is_executable(other)
    });
    let shown = |path: &Path| within("".as_ref(), path);
    match [sources, others].concat()[..] {
        [] => Ok(None),
        [only] => Ok(Some(Helper::new(role, shown(only), Vec::new()))),
        [first, second, ..] => bail!(
            "both {} and {} could be the {role}; remove one, or choose with {option}",
            shown(first).display(),
            shown(second).display()
        ),
    }
}
