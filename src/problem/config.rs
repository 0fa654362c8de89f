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

use super::overrides::Overrides;
use super::spelling::OneOrMore;
use super::stored::StoredTest;
use super::{
    Checker, Expected, Generator, Helper, Problem, Protocol, Reference, Role, Sample, Sizes,
    Validator, case_id, within,
};
use crate::judge::Verdict;
use crate::{files, units};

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
    limits: Limits,
    compare: Option<Text>,
    protocol: Option<Protocol>,
    include: Option<Texts>,
    reference: Option<Text>,
    validator: Option<Texts>,
    checker: Option<Text>,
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
        problem.statement = Some(file.value(path, |path| file.existing(path))?);
    }
    if let Some(path) = &config.tests {
        problem.tests = Some(file.value(path, |path| file.existing(path))?);
    }
    if let Some(paths) = &config.include {
        problem.includes.extend(file.each(paths, |path| file.existing(path))?);
    }
    if let Some(paths) = &config.samples {
        let samples = file.each(paths, |path| samples(&file.existing(path)?))?;
        problem.samples = samples.into_iter().flatten().collect();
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

    /// Read by itself, since a newer file would otherwise be refused for some key of its own.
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
        let helper = |role| move |text: &String| Helper::parse(role, self.folder, text);
        if let Some(text) = &config.reference {
            problem.reference =
                Some(Reference::Program(self.value(text, helper(Role::Reference))?));
        }
        if let Some(texts) = &config.validator {
            let helpers = self.each(texts, helper(Role::Validator))?.into_iter();
            problem.validators = helpers.map(|found| Validator::Program(found, protocol)).collect();
        }
        match (&config.checker, &config.compare) {
            (Some(_), Some(compare)) => {
                return Err(self.error(compare.span(), "`compare` has no effect beside `checker`"));
            }
            (Some(text), None) => problem
                .set_checker(Checker::Program(self.value(text, helper(Role::Checker))?, protocol)),
            (None, Some(text)) => {
                problem.set_checker(Checker::Compare(self.value(text, |text| text.parse())?))
            }
            (None, None) => {}
        }
        for (name, table) in &config.generators {
            let generator = self.generator(name, table, problem)?;
            problem.generators.push(generator);
        }
        Ok(())
    }

    fn generator(
        &self,
        name: &Text,
        table: &GeneratorTable,
        problem: &Problem,
    ) -> Result<Generator> {
        let name = self.value(name, |name| match case_id::word(name) {
            word if word == *name => Ok(word),
            word => Err(format!("`{name}` cannot be part of a case ID; name it `{word}`")),
        })?;
        let mut generator = self.value(&table.run, |run| {
            let mut helper = Helper::parse(Role::Generator, self.folder, run)?;
            // Generators that differ only in their arguments share one build.
            let is_twin =
                |other: &&Helper| (other.role, &other.path) == (helper.role, &helper.path);
            if let Some(twin) = problem.helpers().into_iter().find(is_twin) {
                helper.program = twin.program.clone();
            }
            Generator::from_program(helper)
        })?;
        if let Some(size) = &table.size {
            generator.sizes = self.value(size, |ends| match ends[..] {
                _ if generator.sizes.is_none() => Err("`size` needs {size} among the arguments"),
                [low, high] if low <= high => {
                    Ok(Some(Sizes { allowed: low..=high, largest: high }))
                }
                _ => Err("expected the smallest size and the largest, such as [1, 100]"),
            })?;
        }
        let about = table.about.clone().unwrap_or(generator.about);
        Ok(Generator { name, about, on_request: table.on_request, ..generator })
    }
}

/// An input file, or a folder of them.
fn samples(path: &Path) -> Result<Vec<Sample>> {
    if !path.is_dir() {
        return Ok(vec![Sample::read(path)?]);
    }
    StoredTest::all_in(path)?.iter().map(|test| Sample::read(&test.input)).collect()
}

fn expected(path: PathBuf, verdicts: &[Verdict]) -> Result<Expected> {
    ensure!(
        !verdicts.is_empty() && !verdicts.contains(&Verdict::Ce),
        "expected AC, WA, TLE, MLE, OLE or RE, or a list of them"
    );
    Ok(Expected::new(path, verdicts, verdicts))
}
