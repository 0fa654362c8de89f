//! The options that change a problem's roles and limits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use casesmith_checkers::compare::Comparison;

use super::comparer::Comparer;
use super::definition::{NamedFiles, Problem};
use super::programs::{ProgramChecker, ProgramGenerator, ProgramReference, ProgramValidator};
use super::role_program::{Protocol, RoleKind, RoleProgram};
use crate::units;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "The problem")]
pub struct Overrides {
    /// A description of the input [default: the problem's input.spec]
    #[arg(long, value_name = "FILE")]
    pub spec: Option<PathBuf>,
    /// One more constraint on the generated inputs, such as 'n <= 8'; repeatable
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true)]
    pub narrowings: Vec<String>,
    /// The profile and the size that the command asks for, if it does.
    #[arg(skip)]
    pub asked: (Option<String>, Option<u32>),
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
    /// Do not refuse a checker that accepts junk
    #[arg(long)]
    pub lenient_checker: bool,
    /// How validators and checkers are called [default: the problem's, or testlib]
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// lines, exact, tokens, or kattis:FLAGS such as kattis:case_sensitive,float_tolerance=1e-6
    #[arg(long, value_name = "MODE")]
    pub compare: Option<Comparison>,
    /// Accept real numbers within this absolute or relative error; integers stay exact
    #[arg(long, value_name = "E", value_parser = parse_eps, conflicts_with = "checker")]
    pub eps: Option<f64>,
    /// Accept words in any letter case
    #[arg(long, conflicts_with = "checker")]
    pub ignore_case: bool,
    /// Solutions read NAME.in and write NAME.out; or name both, as in input.txt,output.txt
    #[arg(long, value_name = "NAME")]
    pub io: Option<NamedFiles>,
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
    pub fn replaces(&self, role: RoleKind) -> bool {
        match role {
            RoleKind::Generator => self.generator.is_some(),
            RoleKind::Validator => self.validator.is_some(),
            RoleKind::Reference => self.reference.is_some(),
            RoleKind::Checker => self.checker.is_some() || self.compare.is_some(),
        }
    }

    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        let protocol = self.protocol.unwrap_or(problem.protocol);
        let given = |kind, text: &Option<String>| {
            text.as_deref()
                .map(|text| RoleProgram::parse(kind, Path::new("."), text, protocol))
                .transpose()
        };
        if let Some(program) = given(RoleKind::Generator, &self.generator)? {
            problem.generators = vec![Box::new(ProgramGenerator::new(program)?)];
        }
        if let Some(program) = given(RoleKind::Validator, &self.validator)? {
            problem.validators = vec![Box::new(ProgramValidator { program })];
        }
        if let Some(program) = given(RoleKind::Reference, &self.reference)? {
            problem.set_reference(Box::new(ProgramReference { program }));
        }
        if let Some(program) = given(RoleKind::Checker, &self.checker)? {
            problem.checker = Box::new(ProgramChecker { program });
        }
        if let Some(comparison) = self.compare {
            problem.checker = Comparer::fixed(comparison);
        }
        if self.eps.is_some() || self.ignore_case {
            let comparison = problem.comparison().context("--eps and --ignore-case have no effect beside a checker; --compare tokens replaces it")?;
            problem.checker = Comparer::fixed(comparison.with(self.eps, self.ignore_case));
        }
        problem.has_lenient_checker |= self.lenient_checker;
        problem.spec_file = self.spec.clone().or(problem.spec_file.take());
        problem.io = self.io.clone().or(problem.io.take());
        if let Some(time) = self.time_limit {
            (problem.limits.time, problem.timing) = (time, None);
        }
        problem.limits.memory = self.memory_limit.unwrap_or(problem.limits.memory);
        problem.includes.given.extend(self.include.iter().cloned());
        Ok(())
    }
}

fn parse_eps(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|eps| (0.0..1.0).contains(eps))
        .ok_or("expected a number from 0 to below 1, such as 1e-6")
}
