//! A program that says by its exit code whether an input is legal.

use anyhow::Result;

use crate::files;
use crate::model::Group;
use crate::problem::role_program::{Protocol, RoleProgram};
use crate::problem::roles::{Call, Caller, Strictness, Validator};
use crate::run::{Exit, Run};

/// A validator may reject by any exception, but no input makes a runtime say these.
const CANNOT_START: [&str; 8] = [
    "\nModuleNotFoundError: ",
    "\nImportError: ",
    "\nNameError: ",
    "\nFileNotFoundError: ",
    "\nPermissionError: ",
    "Error: Cannot find module",
    "Could not find or load main class",
    "can't open file",
];

pub struct ProgramValidator {
    pub program: RoleProgram,
}

impl Validator for ProgramValidator {
    fn validate(
        &self,
        caller: &mut dyn Caller,
        group: &Group,
        input: &[u8],
        _: Strictness,
    ) -> Result<Option<String>> {
        let program = &self.program;
        let of_group = program
            .follows_groups
            .then(|| group.validator_arguments.get(&files::name(&program.path)));
        let arguments = of_group.flatten().unwrap_or(&program.arguments);
        let run = caller
            .call(program, Call { is_expected: gives_verdict, ..Call::new(arguments, input) })?;
        let hint = match (program.protocol, run.exit) {
            (Protocol::Testlib, Exit::Code(0)) | (Protocol::Kattis, Exit::Code(42)) => {
                return Ok(None);
            }
            (Protocol::Testlib, Exit::Code(42)) => {
                " (for a Kattis validator, pass --protocol kattis)"
            }
            (Protocol::Kattis, Exit::Code(0)) => {
                " (under the Kattis protocol, only 42 means valid)"
            }
            _ => "",
        };
        let last_words =
            run.message().trim().lines().next_back().map(|line| format!(": {line:.300}"));
        Ok(Some(format!(
            "{} {}{hint}{}",
            program.path.display(),
            run.exit,
            last_words.unwrap_or_default()
        )))
    }
}

fn gives_verdict(run: &Run) -> bool {
    match run.exit {
        Exit::Code(0) => true,
        // A shell and the dynamic loader exit with these when they cannot start a program.
        Exit::Code(126 | 127) => false,
        Exit::Code(_) => !run.complains_of(&CANNOT_START),
        // Many validators are a list of asserts.
        exit => exit == Exit::Signal(libc::SIGABRT),
    }
}
