//! A problem is a set of roles that exchange bytes. Each is Rust code or a user's program.

pub mod builtin;
pub mod case_id;
mod folder;
pub mod overrides;
pub mod schedule;
pub mod stored;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use casesmith_checkers::compare::Comparison;
use casesmith_checkers::situation::Situation;

use builtin::{BUILTINS, Builtin};
use overrides::Overrides;

use crate::build::Languages;
use crate::files;
use crate::hash::Hash;
use crate::judge::Verdict;
use crate::run::{Limits, Program};
use crate::units::MIB;

pub struct Problem {
    pub name: String,
    /// The rules behind situations, drawings and typed shrinking.
    pub builtin: Option<&'static dyn Builtin>,
    pub limits: Limits,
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
    pub solutions: Vec<Expected>,
}

pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
}

/// A solution that comes with the problem, and how it must fare on a suite.
pub struct Expected {
    pub path: PathBuf,
    /// Some test must give one of these. Empty for an accepted solution.
    pub required: Vec<Verdict>,
    /// No test may give any other verdict than these and AC.
    pub permitted: Vec<Verdict>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Generator,
    Validator,
    Reference,
    Checker,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A user's program in one of the problem's roles. It is built when it is first needed.
pub struct Helper {
    pub role: Role,
    pub path: PathBuf,
    /// A generator's may hold `{seed}` and `{size}`. A checker's follow those of its protocol.
    pub arguments: Vec<String>,
    pub program: Mutex<Option<Arc<Program>>>,
}

impl Helper {
    pub fn new(role: Role, path: PathBuf, arguments: Vec<String>) -> Self {
        Self { role, path, arguments, program: Mutex::default() }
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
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
                .map(|&(name, input)| Sample { name: name.into(), input: input.into() })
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
            includes: Vec::new(),
            generators: Vec::new(),
            validators: Vec::new(),
            reference: None,
            checker: Checker::Compare(Comparison::TOKENS),
            samples: Vec::new(),
            tests: None,
            solutions: Vec::new(),
        }
    }

    /// The rules, where the answers are theirs.
    pub fn rules(&self) -> Option<&'static dyn Builtin> {
        self.builtin.filter(|_| matches!(self.reference, Some(Reference::Builtin(_))))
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

    /// Names the folder of saved failures. People reuse one folder for many problems, so it changes
    /// with whatever says what an input is.
    pub fn key(&self) -> Result<String> {
        let mut parts = Vec::new();
        for helper in self.helpers() {
            if matches!(helper.role, Role::Generator | Role::Validator) {
                let path = &helper.path;
                for file in if path.is_dir() { files::walk(path)? } else { vec![path.clone()] } {
                    parts.push(files::read(&file)?);
                }
                parts.push(helper.arguments.join("\0").into_bytes());
            }
        }
        Ok(match (self.builtin, parts.is_empty()) {
            (Some(_), true) => self.name.clone(),
            _ => format!("{}-{}", case_id::word(&self.name), Hash::of_parts(parts).hex(8)),
        })
    }
}
