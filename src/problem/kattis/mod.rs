//! A Kattis problem package, legacy or 2025-09, which is also what DOMjudge imports.

mod constants;
mod data;
mod metadata;
mod programs;
mod submissions;
pub mod timing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;

use constants::Constants;
use metadata::Metadata;

use super::{Checker, Helper, Problem, Protocol, Role, Validator, within};
use crate::build::Languages;
use crate::files;

pub use data::JUDGED_GROUPS;

struct Package<'a> {
    folder: &'a Path,
    languages: &'a Languages,
    metadata: Metadata,
    constants: Constants,
}

pub fn is_package(folder: &Path) -> bool {
    [metadata::FILE, metadata::DOMJUDGE_FILE].iter().any(|name| folder.join(name).exists())
}

pub fn apply(folder: &Path, languages: &Languages, problem: &mut Problem) -> Result<()> {
    let metadata = Metadata::read(folder, &mut problem.warnings)?;
    let package = Package { folder, languages, constants: metadata.constants(), metadata };
    for (name, feature) in [
        ("include", "adds files to every submission"),
        ("static_validator", "has a static validator"),
    ] {
        if !package.entries(name)?.is_empty() {
            return Err(refusal(&package.path(name), feature));
        }
    }
    problem.protocol = Protocol::Kattis;
    problem.title = package.metadata.title();
    problem.statement = package.statement()?;
    package.set_validators(problem)?;
    package.set_checker(problem)?;
    package.set_tests(problem)?;
    let timed = package.set_submissions(problem)?;
    package.metadata.set_limits(folder, timed, problem)
}

/// For what would be misjudged if it were passed over.
fn refusal(place: &Path, feature: &str) -> anyhow::Error {
    anyhow!("{}: the problem {feature}, which casesmith cannot judge", place.display())
}

/// A file that is missing, or has only comments, gives the default.
fn read_yaml<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let text = constants.fill(&files::read_text(path)?);
    // Otherwise an argument `n` or `y` would reach its program as `false` or `true`.
    let options = serde_saphyr::options! { strict_booleans: true };
    let read = serde_saphyr::from_str_with_options::<Option<T>>(&text, options);
    let read = read.map_err(|error| anyhow!("{}", error.without_snippet()));
    Ok(read.with_context(|| path.display().to_string())?.unwrap_or_default())
}

impl Package<'_> {
    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        within(self.folder, name)
    }

    /// Empty if there is no such folder.
    fn entries(&self, name: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = self.path(name);
        if folder.is_dir() { files::list(&folder) } else { Ok(Vec::new()) }
    }

    /// The English one, if there are several.
    fn statement(&self) -> Result<Option<PathBuf>> {
        let mut found = [self.entries("statement")?, self.entries("problem_statement")?].concat();
        let name = |path: &PathBuf| programs::file_name(path);
        found.retain(|path| name(path).starts_with("problem."));
        Ok(found.into_iter().min_by_key(|path| !name(path).contains(".en.")))
    }

    fn set_validators(&self, problem: &mut Problem) -> Result<()> {
        for path in
            [self.programs("input_validators")?, self.programs("input_format_validators")?].concat()
        {
            if let Err(why) = self.speed_rank(&path) {
                problem.warnings.push(format!(
                    "no input, stored or shrunk, is checked by {}: {why}",
                    path.display()
                ));
                continue;
            }
            let path = self.constants.fill_program(&path)?;
            let home = if path.is_dir() { &path } else { path.parent().unwrap_or(self.folder) };
            let helper = Helper::new(Role::Validator, path.clone(), Vec::new()).at_home_in(home)?;
            problem.validators.push(Validator::Program(helper, Protocol::Kattis));
        }
        Ok(())
    }

    fn set_checker(&self, problem: &mut Problem) -> Result<()> {
        let mut found = self.programs("output_validators")?;
        match &self.programs("output_validator")?[..] {
            [] => {}
            // Drafts of 2025-09 kept the program one folder further down.
            [only] if only.is_dir() => found.push(only.clone()),
            _ => found.push(self.path("output_validator")),
        }
        let place = self.path(metadata::FILE);
        let path = match (self.metadata.has_custom_validation(), &found[..]) {
            (None | Some(false), []) => return Ok(()),
            (Some(true), []) => {
                bail!(
                    "{}: `validation` is custom, but there is no output validator",
                    place.display()
                )
            }
            (Some(false), [unused, ..]) => {
                let unused = unused.display();
                problem.warnings.push(format!("{unused} is not used: `validation` is not custom"));
                return Ok(());
            }
            (_, [only]) => self.constants.fill_program(only)?,
            (_, _) => {
                let place = self.path("output_validators");
                return Err(refusal(&place, "has several output validators"));
            }
        };
        let helper = Helper::new(Role::Checker, path, Vec::new());
        problem.checker = Checker::Program(helper, Protocol::Kattis);
        Ok(())
    }
}
