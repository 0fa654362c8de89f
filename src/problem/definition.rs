//! All that is known of a problem.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use casesmith_checkers::compare::Comparison;
use casesmith_checkers::situation::Situation;

use super::comparer::Comparer;
use super::groups::Groups;
use super::role_program::{Protocol, RoleKind, RoleProgram};
use super::roles::{
    Checker, Cost, Explainer, Explorer, Generator, Observer, Reference, Role, Shrinker, Validator,
};
use crate::build::Includes;
use crate::files;
use crate::model::{Expectation, Limits, TestFile, case_id};
use crate::units::MIB;

pub struct Problem {
    pub name: String,
    /// Its name for people.
    pub title: Option<String>,
    pub statement: Option<Statement>,
    /// What `--size` counts, if that is known.
    pub size_means: Option<String>,

    pub limits: Limits,
    /// How to find the time limit, while that is still open.
    pub timing: Option<Timing>,
    pub output_limit: Option<u64>,
    pub ref_time_limit: Option<Duration>,
    /// The files that solutions use instead of their standard streams.
    pub io: Option<NamedFiles>,
    /// The protocol of a validator or checker that does not come with one.
    pub protocol: Protocol,
    /// Its own folder, and the others in which compilers look for headers.
    pub includes: Includes,
    /// Whether it is kept as a judge holds it. Its solutions then run in the judge's languages, and
    /// its tests must be legal byte for byte.
    pub is_packaged: bool,

    pub generators: Vec<Box<dyn Generator>>,
    /// An input is legal if all of them accept it.
    pub validators: Vec<Box<dyn Validator>>,
    pub reference: Option<Box<dyn Reference>>,
    /// Where the reference is only one of several right solutions, the others, the best first.
    pub spare_references: Option<Vec<Box<dyn Reference>>>,
    pub checker: Box<dyn Checker>,
    /// Whether the checker is meant to accept outputs that look like junk.
    pub has_lenient_checker: bool,
    pub observer: Option<Box<dyn Observer>>,
    pub shrinker: Option<Box<dyn Shrinker>>,
    pub explainer: Option<Box<dyn Explainer>>,
    pub explorer: Option<Box<dyn Explorer>>,
    /// The file that describes its input, if it has one.
    pub spec_file: Option<PathBuf>,
    /// That description, once it is read.
    pub description: Option<DescriptionText>,

    /// The inputs that a statement shows.
    pub samples: Vec<Sample>,
    /// The folder of its own stored tests.
    pub tests: Option<PathBuf>,
    pub groups: Groups,
    pub solutions: Vec<Expectation>,
    /// Solutions that it holds as text, for exported packages.
    pub shipped: Vec<ShippedSolution>,

    /// Solutions that come with it but cannot be judged here, each with the reason.
    pub left_out: Vec<String>,
    /// Files that look like a part of it, but are none.
    pub unused: Vec<Unused>,
    /// Folders with tests that only `--tests` would run.
    pub other_tests: Vec<PathBuf>,
    /// What it asks for and does not get.
    pub warnings: Vec<String>,
}

/// A description of the input, for showing it and for telling it from others.
pub struct DescriptionText {
    pub written: String,
    /// The lines as they were understood.
    pub lines: Vec<String>,
    /// Each name with its bounds.
    pub bounds: Vec<[String; 2]>,
}

pub enum Statement {
    File(PathBuf),
    Latex(&'static str),
}

/// How a time limit follows from the times of some solutions.
pub struct Timing {
    pub submissions: Vec<PathBuf>,
    pub multiplier: f64,
    /// The limit is a whole number of these.
    pub step: Duration,
}

pub struct Sample {
    pub name: String,
    pub data: SampleData,
}

pub enum SampleData {
    File(TestFile),
    Input(&'static [u8]),
}

impl Sample {
    pub fn of_file(test: TestFile) -> Self {
        let name = case_id::word(&test.input.file_stem().unwrap_or_default().to_string_lossy());
        Self { name, data: SampleData::File(TestFile { is_sample: true, ..test }) }
    }
}

pub struct ShippedSolution {
    /// The name of its file.
    pub name: &'static str,
    pub source: &'static str,
    /// For a wrong one, how the names start of the situations that show its mistake.
    pub fails_in: Option<&'static str>,
}

pub struct Unused {
    pub path: PathBuf,
    pub why: String,
}

/// The names of the files that a program reads and writes in its working folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedFiles {
    pub input: String,
    pub output: String,
}

impl FromStr for NamedFiles {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (input, output) = match text.split_once(',') {
            Some((input, output)) => (input.trim().to_owned(), output.trim().to_owned()),
            None => {
                let stem = text.strip_suffix(".in").unwrap_or(text);
                (format!("{stem}.in"), format!("{stem}.out"))
            }
        };
        let is_plain = |name: &str| {
            !name.is_empty() && !name.starts_with('.') && !name.contains(['/', ',', '\0'])
        };
        let lacks_second_name = text.ends_with(".txt") && !text.contains(',');
        if is_plain(&input) && is_plain(&output) && input != output && !lacks_second_name {
            return Ok(Self { input, output });
        }
        Err(
            "expected NAME for NAME.in and NAME.out, or two file names such as input.txt,output.txt",
        )
    }
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.input.strip_suffix(".in") {
            Some(stem) if self.output.strip_suffix(".out") == Some(stem) => f.write_str(stem),
            _ => write!(f, "{},{}", self.input, self.output),
        }
    }
}

impl Problem {
    /// Makes a problem with no roles but a comparison of tokens, and the default limits.
    pub fn new(name: String) -> Self {
        Self {
            name,
            title: None,
            statement: None,
            size_means: None,
            limits: Limits { time: Duration::from_secs(2), memory: 1024 * MIB },
            timing: None,
            output_limit: None,
            ref_time_limit: None,
            io: None,
            protocol: Protocol::default(),
            includes: Includes::default(),
            is_packaged: false,
            generators: Vec::new(),
            validators: Vec::new(),
            reference: None,
            spare_references: None,
            checker: Comparer::fixed(Comparison::TOKENS),
            has_lenient_checker: false,
            observer: None,
            shrinker: None,
            explainer: None,
            explorer: None,
            spec_file: None,
            description: None,
            samples: Vec::new(),
            tests: None,
            groups: Groups::default(),
            solutions: Vec::new(),
            shipped: Vec::new(),
            left_out: Vec::new(),
            unused: Vec::new(),
            other_tests: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Sets the reference, and drops what spoke of the answers of the one before.
    pub fn set_reference(&mut self, reference: Box<dyn Reference>) {
        self.reference = Some(reference);
        (self.spare_references, self.observer, self.explainer) = (None, None, None);
        self.shipped.clear();
    }

    /// Whether a fair reading of the statement allows only the reference's answer.
    pub fn is_fair(&self, input: &[u8]) -> bool {
        self.validators.iter().all(|validator| validator.ambiguity(input).is_none())
    }

    pub fn situations(&self) -> &[Situation] {
        self.observer.as_ref().map_or(&[], |observer| observer.situations())
    }

    /// Whether its situations speak of what happens in an input, and not only of its values.
    pub fn has_deep_situations(&self) -> bool {
        self.observer.is_some() && self.description.is_none()
    }

    /// The comparison for generated cases, unless there is a checker that does more.
    pub fn comparison(&self) -> Option<Comparison> {
        self.checker.comparison(self.groups.usual())
    }

    /// What making one case costs: that of the dearest role that has a part in it.
    pub fn cost_of_case(&self) -> Cost {
        let roles = self
            .roles()
            .filter(|role| role.program().is_none_or(|program| program.kind != RoleKind::Checker));
        roles.map(|role| role.cost()).max().unwrap_or(Cost::InProcess)
    }

    pub fn generator(&self, name: &str) -> Result<&dyn Generator> {
        let found = self.generators.iter().find(|generator| generator.profile().name == name);
        found.map(Box::as_ref).with_context(|| {
            let known: Vec<_> =
                self.generators.iter().map(|generator| &*generator.profile().name).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            format!("unknown profile `{name}`; {} has: {known}", self.name)
        })
    }

    fn roles(&self) -> impl Iterator<Item = &dyn Role> {
        let generators = self.generators.iter().map(|role| &**role as &dyn Role);
        let validators = self.validators.iter().map(|role| &**role as &dyn Role);
        let reference = self.reference.iter().map(|role| &**role as &dyn Role);
        generators.chain(validators).chain(reference).chain([&*self.checker as &dyn Role])
    }

    /// The users' programs behind its roles.
    pub fn programs(&self) -> impl Iterator<Item = &RoleProgram> {
        self.roles().filter_map(Role::program)
    }

    /// The samples that are files.
    pub fn sample_files(&self) -> impl Iterator<Item = &TestFile> {
        self.samples.iter().filter_map(|sample| match &sample.data {
            SampleData::File(test) => Some(test),
            SampleData::Input(_) => None,
        })
    }

    /// Marks `test` as a sample, if it is one of the problem's.
    pub fn recognise(&self, test: TestFile) -> TestFile {
        let has_name = |sample: &&TestFile| sample.input.file_name() == test.input.file_name();
        let is_sample = self
            .sample_files()
            .filter(has_name)
            .any(|sample| files::are_same(&sample.input, &test.input));
        TestFile { is_sample, ..test }
    }

    /// Names the files that look like roles or solutions, but are neither a role nor among `solutions`.
    pub fn notes_on_unused<'a>(&self, solutions: impl Iterator<Item = &'a Path>) -> Vec<String> {
        let mut used: Vec<_> = solutions.map(Path::to_owned).collect();
        used.extend(self.spec_file.clone());
        used.extend(self.programs().map(|program| program.path.clone()));
        used.extend(self.solutions.iter().map(|solution| solution.path.clone()));
        let unused = self
            .unused
            .iter()
            .filter(|file| !used.iter().any(|path| files::are_same(path, &file.path)));
        unused
            .map(|Unused { path, why }| format!("{} is not used: {why}", path.display()))
            .collect()
    }
}
