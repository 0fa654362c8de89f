//! A program that reads an input and prints the answer.

use anyhow::Result;

use crate::problem::role_program::RoleProgram;
use crate::problem::roles::{Call, Caller, Reference, Solved};

pub struct ProgramReference {
    pub program: RoleProgram,
}

impl Reference for ProgramReference {
    fn solve(&self, caller: &mut dyn Caller, input: &[u8]) -> Result<Solved> {
        let run = caller.call(&self.program, Call::new(&self.program.arguments, input))?;
        Ok(Solved { answer: run.output, situations: None })
    }
}
