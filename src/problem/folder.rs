//! A user's own problem, read from the names of the files in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::overrides::Overrides;
use super::{Checker, Generator, Helper, Problem, Reference, Role, Validator};
use crate::build::Languages;
use crate::files;

pub fn open(folder: &Path, overrides: &Overrides, languages: &Languages) -> Result<Problem> {
    let name =
        folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let entries = files::list(folder)?;
    let find = |role| match overrides.replaces(role) {
        true => Ok(None),
        false => find_role(role, &entries, languages),
    };
    let protocol = overrides.protocol.unwrap_or_default();
    let mut problem = Problem::without_roles(name);
    problem.includes.push(folder.into());
    problem.generators.extend(find(Role::Generator)?.map(Generator::from_program));
    problem
        .validators
        .extend(find(Role::Validator)?.map(|found| Validator::Program(found, protocol)));
    problem.reference = find(Role::Reference)?.map(Reference::Program);
    if let Some(found) = find(Role::Checker)? {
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
    let shown = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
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
