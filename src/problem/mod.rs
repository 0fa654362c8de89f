//! A problem is a set of roles that exchange bytes. Each is Rust code or a user's program.

pub mod builtin;
pub mod case_id;
pub mod config;
pub mod flags;
mod folder;
mod helper;
pub mod kattis;
mod key;
pub mod overrides;
pub mod schedule;
mod spelling;
pub mod stored;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use casesmith_checkers::compare::Comparison;
use casesmith_checkers::situation::Situation;

use builtin::{BUILTINS, Builtin};
use flags::FlagsByTest;
pub use helper::{Helper, Role};
use kattis::timing::Timing;
use overrides::Overrides;

use crate::build::Languages;
use crate::judge::Verdict;
use crate::run::Limits;
use crate::units::MIB;

pub struct Problem {
    pub name: String,
    /// The rules behind situations, drawings and typed shrinking.
    pub builtin: Option<&'static dyn Builtin>,
    /// Its name for people.
    pub title: Option<String>,
    pub statement: Option<PathBuf>,
    pub limits: Limits,
    /// How to find the time limit, while that is still open.
    pub timing: Option<Timing>,
    pub output_limit: Option<u64>,
    pub ref_time_limit: Option<Duration>,
    /// For a validator or checker that the command line gives it.
    pub protocol: Protocol,
    /// Where compilers look for headers.
    pub includes: Vec<PathBuf>,
    pub generators: Vec<Generator>,
    /// An input is legal if all of them accept it.
    pub validators: Vec<Validator>,
    pub reference: Option<Reference>,
    pub checker: Checker,
    /// The inputs that a statement shows.
    pub samples: Vec<Sample>,
    /// The problem's own stored tests.
    pub tests: Option<PathBuf>,
    pub test_flags: FlagsByTest,
    pub solutions: Vec<Expected>,
    /// Solutions that come with it but cannot be judged here, each with the reason.
    pub left_out: Vec<String>,
    /// What it asks for and does not get.
    pub warnings: Vec<String>,
}

pub struct Sample {
    pub name: String,
    /// `None` if it is built in.
    pub path: Option<PathBuf>,
    pub input: Vec<u8>,
}

impl Sample {
    fn read(path: &Path) -> Result<Self> {
        let name = case_id::word(&path.file_stem().unwrap_or_default().to_string_lossy());
        Ok(Self { name, path: Some(path.into()), input: stored::read_clean(path)?.0 })
    }
}

/// A solution that comes with the problem, and how it must fare on a suite.
#[derive(Clone)]
pub struct Expected {
    pub path: PathBuf,
    /// Some test must give one of these. Empty for an accepted solution.
    pub required: Vec<Verdict>,
    /// No test may give any other verdict than these and AC.
    pub permitted: Vec<Verdict>,
}

impl Expected {
    /// With AC among `required`, it need not fail.
    fn new(path: PathBuf, required: &[Verdict], permitted: &[Verdict]) -> Self {
        let required = if required.contains(&Verdict::Ac) { Vec::new() } else { required.into() };
        let permitted = permitted.iter().copied().filter(|&verdict| verdict != Verdict::Ac);
        Self { path, required, permitted: permitted.collect() }
    }
}

pub struct Generator {
    pub name: String,
    pub about: String,
    /// `None` if it takes no size.
    pub sizes: Option<Sizes>,
    /// Used only when asked for by name.
    pub on_request: bool,
    pub maker: Maker,
}

#[derive(Debug, Clone)]
pub struct Sizes {
    pub allowed: RangeInclusive<u32>,
    /// The largest that a run reaches by itself.
    pub largest: u32,
}

pub enum Maker {
    /// With the number of the profile.
    Builtin(&'static dyn Builtin, usize),
    Program(Helper),
}

/// How a validator or checker is called, and what its exit codes mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

pub enum Validator {
    Builtin(&'static dyn Builtin),
    Program(Helper, Protocol),
}

pub enum Reference {
    Builtin(&'static dyn Builtin),
    Program(Helper),
}

pub enum Checker {
    Compare(Comparison),
    Program(Helper, Protocol),
}

impl Problem {
    /// `name` is a built-in problem's, or a folder.
    pub fn open(name: &Path, overrides: &Overrides, languages: &Languages) -> Result<Self> {
        let mut problem =
            match BUILTINS.iter().find(|builtin| name.as_os_str() == builtin.facts().name) {
                Some(&builtin) => Self::from_builtin(builtin),
                None if name.is_dir() => folder::open(name, overrides, languages)?,
                None => {
                    let known = BUILTINS.map(|builtin| builtin.facts().name).join(", ");
                    bail!(
                        "unknown problem `{}`: expected {known}, or a folder such as `.`",
                        name.display()
                    )
                }
            };
        overrides.apply(&mut problem)?;
        Ok(problem)
    }

    fn from_builtin(builtin: &'static dyn Builtin) -> Self {
        let facts = builtin.facts();
        Self {
            builtin: Some(builtin),
            limits: Limits { time: facts.time_limit, memory: facts.memory_limit_mib * MIB },
            generators: builtin.generators(),
            validators: vec![Validator::Builtin(builtin)],
            reference: Some(Reference::Builtin(builtin)),
            checker: Checker::Compare(Comparison::Lines),
            samples: builtin
                .samples()
                .iter()
                .map(|&(name, input)| Sample { name: name.into(), path: None, input: input.into() })
                .collect(),
            ..Self::without_roles(facts.name.into())
        }
    }

    /// The defaults of a user's own problem.
    fn without_roles(name: String) -> Self {
        Self {
            name,
            builtin: None,
            limits: Limits { time: Duration::from_secs(2), memory: 1024 * MIB },
            title: None,
            statement: None,
            timing: None,
            output_limit: None,
            ref_time_limit: None,
            protocol: Protocol::default(),
            includes: Vec::new(),
            generators: Vec::new(),
            validators: Vec::new(),
            reference: None,
            checker: Checker::Compare(Comparison::TOKENS),
            samples: Vec::new(),
            tests: None,
            test_flags: FlagsByTest::default(),
            solutions: Vec::new(),
            left_out: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn set_checker(&mut self, checker: Checker) {
        self.checker = checker;
        self.test_flags.forget_checking();
    }

    /// The rules, where the answers are theirs.
    pub fn rules(&self) -> Option<&'static dyn Builtin> {
        self.builtin.filter(|_| matches!(self.reference, Some(Reference::Builtin(_))))
    }

    /// Whether a fair reading of the statement allows only the reference's answer.
    pub fn is_fair(&self, input: &[u8]) -> bool {
        self.builtin.is_none_or(|rules| rules.ambiguity(input).is_none())
    }

    pub fn situations(&self) -> &'static [Situation] {
        self.rules().map_or(&[], Builtin::situations)
    }

    pub fn generator(&self, name: &str) -> Result<&Generator> {
        self.generators.iter().find(|generator| generator.name == name).with_context(|| {
            let known: Vec<_> = self.generators.iter().map(|generator| &*generator.name).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            format!("unknown profile `{name}`; {} has: {known}", self.name)
        })
    }

    /// Every role that a user's program takes.
    pub fn helpers(&self) -> Vec<&Helper> {
        let mut helpers = Vec::new();
        for generator in &self.generators {
            if let Maker::Program(helper) = &generator.maker {
                helpers.push(helper);
            }
        }
        for validator in &self.validators {
            if let Validator::Program(helper, _) = validator {
                helpers.push(helper);
            }
        }
        if let Some(Reference::Program(helper)) = &self.reference {
            helpers.push(helper);
        }
        if let Checker::Program(helper, _) = &self.checker {
            helpers.push(helper);
        }
        helpers
    }
}

/// A path in a problem's folder, as its user would write it.
fn within(folder: &Path, name: impl AsRef<Path>) -> PathBuf {
    let path = folder.join(name);
    let shorter = path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty());
    shorter.unwrap_or(&path).into()
}
