//! The options that change a problem's roles and limits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use casesmith_checkers::compare::Comparison;

use super::{Checker, Generator, Helper, Problem, Protocol, Reference, Role, Validator};
use crate::units;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "The problem")]
pub struct Overrides {
    /// A generator; it gets the seed as its argument, unless written as 'gen.py {seed} {size}'
    #[arg(long = "gen", value_name = "PROGRAM")]
    pub generator: Option<String>,
    /// A reference solution
    #[arg(long = "ref", value_name = "PROGRAM")]
    pub reference: Option<String>,
    /// A validator of inputs
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Option<String>,
    /// A checker of outputs
    #[arg(long, value_name = "PROGRAM", conflicts_with = "compare")]
    pub checker: Option<String>,
    /// How validators and checkers are called [default: the problem's, or testlib]
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// lines, exact, tokens, or kattis:FLAGS such as kattis:case_sensitive,float_tolerance=1e-6
    #[arg(long, value_name = "MODE")]
    pub compare: Option<Comparison>,
    /// CPU time for a solution on one case, such as 1s [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    pub time_limit: Option<Duration>,
    /// Memory for a solution, such as 256M [default: the problem's]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    pub memory_limit: Option<u64>,
    /// A folder of headers for C and C++; repeatable
    #[arg(long, short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
}

impl Overrides {
    pub fn replaces(&self, role: Role) -> bool {
        match role {
            Role::Generator => self.generator.is_some(),
            Role::Validator => self.validator.is_some(),
            Role::Reference => self.reference.is_some(),
            Role::Checker => self.checker.is_some() || self.compare.is_some(),
        }
    }

    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        let given = |role, text: &Option<String>| {
            text.as_deref().map(|text| Helper::parse(role, Path::new("."), text)).transpose()
        };
        let protocol = self.protocol.unwrap_or(problem.protocol);
        if let Some(helper) = given(Role::Generator, &self.generator)? {
            problem.generators = vec![Generator::from_program(helper)?];
        }
        if let Some(helper) = given(Role::Validator, &self.validator)? {
            problem.validators = vec![Validator::Program(helper, protocol)];
        }
        if let Some(helper) = given(Role::Reference, &self.reference)? {
            problem.reference = Some(Reference::Program(helper));
        }
        if let Some(helper) = given(Role::Checker, &self.checker)? {
            problem.set_checker(Checker::Program(helper, protocol));
        }
        if let Some(comparison) = self.compare {
            problem.set_checker(Checker::Compare(comparison));
        }
        if let Some(time) = self.time_limit {
            (problem.limits.time, problem.timing) = (time, None);
        }
        problem.limits.memory = self.memory_limit.unwrap_or(problem.limits.memory);
        problem.includes.extend(self.include.iter().cloned());
        Ok(())
    }
}
