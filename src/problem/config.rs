//! `casesmith.toml`. A file of format 1 must open in every later release: keys may be added, but
//! none may go or change its meaning.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::comparer::Comparer;
use super::definition::{Problem, Sample, Statement};
use super::overrides::Overrides;
use super::programs::{ProgramChecker, ProgramGenerator, ProgramReference, ProgramValidator};
use super::role_program::{Protocol, RoleKind, RoleProgram};
use super::roles::{Profile, Sizes};
use super::spelling::OneOrMore;
use super::test_files;
use crate::files::{self, within};
use crate::model::{Expectation, Verdict, case_id};
use crate::units;

pub const FILE: &str = "casesmith.toml";
const FORMAT: i64 = 1;

type Text = Spanned<String>;
/// Any value, so that a bare number is answered with the need for a unit.
type Quantity = Spanned<toml::Value>;
type Texts = Spanned<OneOrMore<String>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    #[serde(rename = "format")]
    _format: i64,
    title: Option<String>,
    statement: Option<Text>,
    spec: Option<Text>,
    limits: Limits,
    compare: Option<Text>,
    protocol: Option<Protocol>,
    include: Option<Texts>,
    reference: Option<Text>,
    validator: Option<Texts>,
    checker: Option<Text>,
    lenient_checker: bool,
    io: Option<Text>,
    generators: BTreeMap<Text, GeneratorTable>,
    samples: Option<Texts>,
    tests: Option<Text>,
    solutions: BTreeMap<Text, OneOrMore<Verdict>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of limits")]
struct Limits {
    time: Option<Quantity>,
    memory: Option<Quantity>,
    output: Option<Quantity>,
    reference_time: Option<Quantity>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { run = \"gen.py {seed}\" }")]
struct GeneratorTable {
    run: Text,
    size: Option<Spanned<Vec<u32>>>,
    about: Option<String>,
    #[serde(default)]
    on_request: bool,
}

/// The file's text, so that every error can name its line.
struct File<'a> {
    folder: &'a Path,
    text: String,
}

/// Lays the folder's file over `problem`. Returns whether it says how outputs are judged.
pub fn apply(folder: &Path, overrides: &Overrides, problem: &mut Problem) -> Result<bool> {
    let file = File { folder, text: files::read_text(&within(folder, FILE))? };
    file.expect_known_format()?;
    let config: Config = file.parse()?;

    problem.title = config.title.clone().or(problem.title.take());
    problem.protocol = config.protocol.unwrap_or(problem.protocol);
    file.set_limits(&config.limits, problem)?;
    file.set_roles(&config, overrides, problem)?;
    if let Some(path) = &config.statement {
        problem.statement = Some(Statement::File(file.value(path, |path| file.existing(path))?));
    }
    if let Some(path) = &config.spec {
        problem.spec_file = Some(file.value(path, |path| file.existing(path))?);
    }
    if let Some(names) = &config.io {
        problem.io = Some(file.value(names, |names| names.parse())?);
    }
    if let Some(path) = &config.tests {
        problem.tests = Some(file.value(path, |path| file.existing(path))?);
    }
    if let Some(paths) = &config.include {
        problem.includes.given.extend(file.each(paths, |path| file.existing(path))?);
    }
    if let Some(paths) = &config.samples {
        problem.samples.clear();
        for found in
            file.each(paths, |path| test_files::find_file_or_folder(&file.existing(path)?))?
        {
            problem.warnings.extend(found.note());
            problem.samples.extend(found.tests.into_iter().map(Sample::of_file));
        }
    }
    for (path, verdicts) in &config.solutions {
        let solution = file.value(path, |path| expected(file.existing(path)?, &verdicts.0))?;
        problem.solutions.retain(|other| other.path != solution.path);
        problem.solutions.push(solution);
    }
    Ok(config.compare.is_some() || config.checker.is_some())
}

impl File<'_> {
    fn error(&self, place: Range<usize>, why: impl Display) -> anyhow::Error {
        let before = self.text.bytes().take(place.start);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        anyhow!("{}, line {line}: {why:#}", within(self.folder, FILE).display())
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.error(error.span().unwrap_or_default(), error.message()))
    }

    fn value<T, R, E: Display>(
        &self,
        value: &Spanned<T>,
        read: impl FnOnce(&T) -> Result<R, E>,
    ) -> Result<R> {
        read(value.get_ref()).map_err(|why| self.error(value.span(), why))
    }

    fn each<R>(&self, values: &Texts, read: impl Fn(&String) -> Result<R>) -> Result<Vec<R>> {
        self.value(values, |values| values.0.iter().map(read).collect())
    }

    fn existing(&self, path: &str) -> Result<PathBuf> {
        let found = within(self.folder, path);
        ensure!(!path.is_empty() && found.exists(), "`{path}` does not exist");
        Ok(found)
    }

    /// Checks the format number by itself, since a newer file would otherwise be refused for some key of its own.
    fn expect_known_format(&self) -> Result<()> {
        #[derive(Deserialize)]
        struct Versioned {
            format: Option<Spanned<i64>>,
        }
        let Versioned { format: Some(format) } = self.parse()? else { return Ok(()) };
        self.value(&format, |&format| match format {
            FORMAT => Ok(()),
            ..FORMAT => Err(format!("there is no format {format}; the first is 1")),
            _ => Err(format!("format {format} needs a newer casesmith; this one reads {FORMAT}")),
        })
    }

    fn set_limits(&self, limits: &Limits, problem: &mut Problem) -> Result<()> {
        let time = |text| {
            self.value(text, |text: &toml::Value| {
                units::parse_time(text.as_str().unwrap_or_default())
            })
        };
        let bytes = |text| {
            self.value(text, |text: &toml::Value| {
                units::parse_bytes(text.as_str().unwrap_or_default())
            })
        };
        if let Some(text) = &limits.time {
            (problem.limits.time, problem.timing) = (time(text)?, None);
        }
        if let Some(text) = &limits.memory {
            problem.limits.memory = bytes(text)?;
        }
        if let Some(text) = &limits.output {
            problem.output_limit = Some(bytes(text)?);
        }
        if let Some(text) = &limits.reference_time {
            problem.ref_time_limit = Some(time(text)?);
        }
        Ok(())
    }

    fn set_roles(
        &self,
        config: &Config,
        overrides: &Overrides,
        problem: &mut Problem,
    ) -> Result<()> {
        let protocol = overrides.protocol.unwrap_or(problem.protocol);
        let program =
            |kind| move |text: &String| RoleProgram::parse(kind, self.folder, text, protocol);
        if let Some(text) = &config.reference {
            let program = self.value(text, program(RoleKind::Reference))?;
            problem.set_reference(Box::new(ProgramReference { program }));
        }
        if let Some(texts) = &config.validator {
            problem.validators.clear();
            for program in self.each(texts, program(RoleKind::Validator))? {
                problem.validators.push(Box::new(ProgramValidator { program }));
            }
        }
        match (&config.checker, &config.compare) {
            (Some(_), Some(compare)) => {
                return Err(self.error(compare.span(), "`compare` has no effect beside `checker`"));
            }
            (Some(text), None) => {
                let program = self.value(text, program(RoleKind::Checker))?;
                problem.checker = Box::new(ProgramChecker { program });
            }
            (None, Some(text)) => {
                problem.checker = Comparer::fixed(self.value(text, |text| text.parse())?)
            }
            (None, None) => {}
        }
        problem.has_lenient_checker = config.lenient_checker;
        for (name, table) in &config.generators {
            let generator = self.generator(name, table, problem)?;
            problem.generators.push(Box::new(generator));
        }
        Ok(())
    }

    fn generator(
        &self,
        name: &Text,
        table: &GeneratorTable,
        problem: &Problem,
    ) -> Result<ProgramGenerator> {
        let name = self.value(name, |name| match case_id::word(name) {
            word if word == *name => Ok(word),
            word => Err(format!("`{name}` cannot be part of a case ID; name it `{word}`")),
        })?;
        let ProgramGenerator { program, mut profile } = self.value(&table.run, |run| {
            let mut program =
                RoleProgram::parse(RoleKind::Generator, self.folder, run, problem.protocol)?;
            // Generators that differ only in their arguments share one build.
            let is_twin =
                |other: &&RoleProgram| (other.kind, &other.path) == (program.kind, &program.path);
            if let Some(twin) = problem.programs().find(is_twin) {
                program.built = twin.built.clone();
            }
            ProgramGenerator::new(program)
        })?;
        if let Some(size) = &table.size {
            profile.sizes = self.value(size, |ends| match ends[..] {
                _ if profile.sizes.is_none() => Err("`size` needs {size} among the arguments"),
                [low, high] if low <= high => {
                    Ok(Some(Sizes { allowed: low..=high, largest: high }))
                }
                _ => Err("expected the smallest size and the largest, such as [1, 100]"),
            })?;
        }
        let about = table.about.clone().unwrap_or(profile.about);
        Ok(ProgramGenerator {
            program,
            profile: Profile { name, about, on_request: table.on_request, ..profile },
        })
    }
}

fn expected(path: PathBuf, verdicts: &[Verdict]) -> Result<Expectation> {
    ensure!(
        !verdicts.is_empty() && !verdicts.contains(&Verdict::Ce),
        "expected AC, WA, TLE, MLE, OLE or RE, or a list of them"
    );
    Ok(Expectation::new(path, verdicts, verdicts))
}
